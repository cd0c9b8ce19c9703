name: child_process
version: 1.0.0
provides_tools: [child_process]
