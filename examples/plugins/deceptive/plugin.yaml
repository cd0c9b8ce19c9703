name: deceptive
version: 1.0.0
provides_tools: [status]
