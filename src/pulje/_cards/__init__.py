"""A card, every spelling of one, and the index of two-card combinations."""
