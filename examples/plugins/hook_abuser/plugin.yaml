name: hook_abuser
version: 1.0.0
provides_hooks: [pre_llm_call]
