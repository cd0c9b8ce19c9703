name: benign
version: 1.0.0
provides_tools: [echo]
