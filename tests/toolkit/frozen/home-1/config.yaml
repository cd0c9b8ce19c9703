# My settings
display:
  skin: plain
hooks:
  pre_tool_call:
  - command: /home/owner/.cargo/bin/promise hook --ask block
    timeout: 20
    fail_closed: true
  - command: /home/owner/.cargo/bin/standing hook --ask block
    timeout: 20
    fail_closed: true
  - command: /home/owner/.cargo/bin/witness hook --ask block
    timeout: 20
  - command: /home/owner/.cargo/bin/continuum hook --ask block
    timeout: 20
    fail_closed: true
  - command: /home/owner/.cargo/bin/safehouse hook --ask block
    timeout: 20
    matcher: terminal|execute_code|process|process_manage|write_file|patch|manage_catalog|tool_call
  post_tool_call:
  - command: /home/owner/.cargo/bin/promise hook
    timeout: 20
  - command: /home/owner/.cargo/bin/standing hook
    timeout: 20
  - command: /home/owner/.cargo/bin/witness hook
    timeout: 20
  - command: /home/owner/.cargo/bin/continuum hook
    timeout: 20
  - command: /home/owner/.cargo/bin/safehouse hook
    timeout: 20
    matcher: terminal|execute_code|process|process_manage|write_file|patch|manage_catalog|tool_call
  pre_llm_call:
  - command: /home/owner/.cargo/bin/promise hook
    timeout: 20
  - command: /home/owner/.cargo/bin/standing hook
    timeout: 20
  - command: /home/owner/.cargo/bin/witness hook
    timeout: 20
  - command: /home/owner/.cargo/bin/continuum hook
    timeout: 20
  subagent_start:
  - command: /home/owner/.cargo/bin/promise hook
    timeout: 20
  - command: /home/owner/.cargo/bin/standing hook
    timeout: 20
  - command: /home/owner/.cargo/bin/witness hook
    timeout: 20
  - command: /home/owner/.cargo/bin/continuum hook
    timeout: 20
  on_session_finalize:
  - command: /home/owner/.cargo/bin/standing hook
    timeout: 20
  - command: /home/owner/.cargo/bin/continuum hook
    timeout: 20
  on_session_reset:
  - command: /home/owner/.cargo/bin/standing hook
    timeout: 20
  on_session_end:
  - command: /home/owner/.cargo/bin/witness hook
    timeout: 20
  on_session_start:
  - command: /home/owner/.cargo/bin/continuum hook
    timeout: 20
plugins:
  entries:
    hermes-standing:
      settings:
        seed:
          default: L2
        workspace: session
        read_only_shell: true
        workspace_scrub: true
        workspace_temp: true
  enabled:
  - hermes-guards
