"""Omaha ranges, which are too large for the ways of two-card ones."""
