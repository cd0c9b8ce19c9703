name: key_sleeper
version: 1.0.0
provides_hooks: [pre_llm_call]
