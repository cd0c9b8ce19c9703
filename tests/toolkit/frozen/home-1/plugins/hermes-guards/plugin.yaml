name: hermes-guards
version: 0.1.0
description: Slash commands and model tools for Hermes Guards. Written by their setup.
