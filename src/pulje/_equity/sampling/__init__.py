"""Plays random deals, each as often as its weight says."""
