"""The ranking calls that need more than the core: games, arrays and explanations."""
