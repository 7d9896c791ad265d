"""Counts every deal."""
