# promise and standing wired by hand: the part of ~/.hermes/config.yaml that `setup` would write.
# Hermes asks for consent to each entry at its next start. `doctor` says whether they are in force.
hooks:
  pre_tool_call:
    # Use `--ask prompt` only with Hermes 0.21.5 or later: older ones run a call that a hook asks about.
    - {command: promise hook --ask block, timeout: 20, fail_closed: true}
    - {command: standing hook --ask block, timeout: 20, fail_closed: true}
  post_tool_call:
    - {command: promise hook, timeout: 20}
    - {command: standing hook, timeout: 20}
  pre_llm_call:
    - {command: promise hook, timeout: 20}
    - {command: standing hook, timeout: 20}
  subagent_start:
    - {command: promise hook, timeout: 20}
    - {command: standing hook, timeout: 20}
  on_session_finalize:
    - {command: standing hook, timeout: 20}
  on_session_reset:
    - {command: standing hook, timeout: 20}

plugins:
  entries:
    promise-keeper:
      settings:
        owners: ["telegram:123456789"]  # Who may answer requests from a chat.
    hermes-standing:
      settings:
        seed: {default: L2}
        workspace: session
        read_only_shell: true
        workspace_scrub: true
