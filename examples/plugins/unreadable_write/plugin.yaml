name: unreadable_write
version: 1.0.0
provides_tools: [unreadable_write]
