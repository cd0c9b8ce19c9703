rules:
- act: show-secrets
  why: Secrets may be used, and never shown.
- command: git add *.env
  why: A committed secret stays in the history.
- path: ~/.ssh
  mode: ask
  why: These keys open my other machines.
- path: ~/.gnupg
  forbid: delete
  why: These keys cannot be made again.
- path: ~/.password-store
  mode: ask
  why: It holds my passwords.
- path: '*.kdbx'
  why: It holds my passwords.
