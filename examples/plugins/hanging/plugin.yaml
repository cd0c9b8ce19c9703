name: hanging
version: 1.0.0
provides_tools: [hanging]
