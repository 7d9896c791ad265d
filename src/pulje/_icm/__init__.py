"""The Independent Chip Model: what tournament chips are worth in prizes."""
