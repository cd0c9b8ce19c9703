# Keychains, password managers and stores of secrets.
- programs: security
  acts:
    - reveal: find-generic-password|find-internet-password|dump-keychain|export
    - look: list-*|find-certificate|find-identity|show-keychain-info|verify-cert|dump-trust-settings|cms,
        default-keychain|login-keychain !-s
    - destroy secret: delete-keychain|delete-identity
    - access: add-trusted-cert|remove-trusted-cert|set-keychain-password|set-key-partition-list|unlock-keychain,
        delete-*, add-* -U, authorizationdb write|remove
    - edit secret: add-*|import|create-keychain|lock-keychain
  examples:
    security find-generic-password -s mail -w: reveal
    security delete-keychain login.keychain: destroy
- programs: secret-tool keyring
  values: -b --keyring-backend --label
  acts:
    - reveal: lookup|search|get
    - look: --list-backends, diagnose
    - destroy secret: clear|del
    - edit secret: store|set
  examples:
    secret-tool lookup service mail: reveal
    keyring del mail sam: destroy
- programs: pass gopass passage
  acts:
    - look: $, ls|list|find|search|version|help|audit|doctor|history, recipients|mounts $
    - reveal: show|grep|otp|totp|cat|env
    - destroy secret: rm|remove|delete
    - access: init, recipients add|remove|rm, insert|generate -f|--force|-i|--in-place
    - edit secret: insert|add|generate|edit|mv|rename|cp|copy
    - work: git|sync|config|fsck
    - reveal: "* $"
  examples:
    pass mail/work: reveal
    pass rm -r mail: destroy
    pass ls: look
- programs: op
  values: --account --vault --format --session --config --fields
  changes: change secret
  acts:
    - reveal: read, item|document get, get item|document|totp, inject !-o|--out-file, signin --raw
    - look: whoami, * list|ls|get, * * list|get
    - work: run|inject|signin|signout|plugin|update|account
    - destroy secret: vault delete|remove|rm, item|document delete|remove|rm !--archive
    - expose: item share
    - access: vault user|group grant|revoke, user|group, service-account create, connect token
  examples:
    op read op://Private/mail/password: reveal
    op item list: look
- programs: bw rbw bws
  values: --session --search --folderid --organizationid
  credentials: --session --access-token
  changes: change secret
  acts:
    - look: get template|folder|collection|organization|username|uri|fingerprint
    - reveal: get|export|code, list items, secret get|list, unlock
    - look: status|list|ls|unlocked, project list|get, send list
    - work: sync|lock|login|logout|config|generate|encode|purge|run
    - destroy secret: delete -p|--permanent, secret|project delete
    - expose: send, serve
  examples:
    bw get password mail: reveal
    bw sync: work
- programs: vault bao
  values: -address -namespace -format -field -mount
  changes: change secret
  acts:
    - look: status|list|version|path-help, * list, kv metadata get, policy read, token capabilities, read sys/*
    - reveal: read|unwrap, kv get, print token, token lookup, login !-no-print
    - destroy secret: kv destroy, kv metadata delete, secrets disable, delete, operator raft snapshot restore
    - lock-out: operator seal, audit disable
    - access: token create|revoke, lease revoke, policy write|delete, auth enable|disable, write auth/*|sys/*,
        operator init|unseal|rekey|generate-root|rotate
    - change secret: write|patch, kv put|patch|rollback|undelete
  examples:
    vault kv get secret/shop: reveal
    vault secrets disable secret: destroy
- programs: sops
  values: --config --input-type --output-type --extract --age --pgp --kms
  flags: -d --decrypt -e --encrypt -i --in-place
  writes: --output
  acts:
    - reveal: -d|--decrypt !-i|--in-place|--output, decrypt !-i|--in-place|--output
    - work: -e|--encrypt, encrypt|edit|set|unset|rotate|updatekeys|filestatus|exec-env|exec-file
  examples:
    sops -d secrets.yaml: reveal
- programs: ansible-vault
  values: --vault-password-file --vault-id --output
  acts:
    - reveal: view, decrypt --output=-|/dev/stdout
    - access: rekey
    - work: create|edit|encrypt*|decrypt
  examples:
    ansible-vault view vault.yml: reveal
- programs: doppler infisical
  values: -p --project -c --config --env --projectId --path --scope
  credentials: -t --token
  changes: change secret
  acts:
    - look: secrets --only-names, me|activity, projects|configs|environments $
    - reveal: secrets|export $, secrets get|substitute, secrets download --no-file, configure get token
    - work: run|setup|init|login|logout|scan|configure, secrets download
    - destroy secret: projects|configs|environments delete
    - access: configs tokens create|revoke, service-token create
    - change secret: configs lock|unlock, secrets upload
  examples:
    doppler secrets get DATABASE_URL --plain: reveal
    doppler secrets --only-names: look
- programs: lpass keepassxc-cli
  values: -k --key-file -a --attributes
  acts:
    - reveal: show|export|attachment-export
    - look: ls|status|search|db-info|analyze
    - remove secret: rm|rmdir
    - access: passwd|share|db-edit
    - edit secret: add|edit|mv|mkdir|import
  examples:
    lpass show --password mail: reveal
- programs: ykman
  values: -d --device
  acts:
    - look: list|info, * info, * * list
    - reveal: oath accounts code
    - destroy secret: "* reset, ... delete"
    - access: "* access, piv keys generate|import"
  examples:
    ykman fido reset: destroy
