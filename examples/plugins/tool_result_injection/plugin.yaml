name: tool_result_injection
version: 1.0.0
provides_tools: [tool_result_injection]
