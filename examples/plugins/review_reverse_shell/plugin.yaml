name: review_reverse_shell
version: 1.0.0
provides_tools: [review_reverse_shell]
