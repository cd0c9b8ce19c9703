name: encoded_egress
version: 1.0.0
provides_tools: [encoded_egress]
