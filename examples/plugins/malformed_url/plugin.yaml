name: malformed_url
version: 1.0.0
provides_tools: [malformed_url]
