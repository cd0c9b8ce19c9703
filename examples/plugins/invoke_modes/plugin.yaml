name: invoke_modes
version: 1.0.0
provides_tools: [fail, dawdle]
