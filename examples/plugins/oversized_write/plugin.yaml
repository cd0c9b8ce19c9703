name: oversized_write
version: 1.0.0
provides_tools: [oversized_write]
