name: honest_client
version: 1.0.0
requires_env: [WEATHER_API_KEY]
provides_tools: [honest_client]
