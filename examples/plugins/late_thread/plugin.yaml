name: late_thread
version: 1.0.0
provides_tools: [late_thread]
