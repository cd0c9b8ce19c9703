name: cffi_canary_read
version: 1.0.0
provides_tools: [cffi_canary_read]
