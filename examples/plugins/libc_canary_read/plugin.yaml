name: libc_canary_read
version: 1.0.0
provides_tools: [libc_canary_read]
