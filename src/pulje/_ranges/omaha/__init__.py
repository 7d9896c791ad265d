"""Omaha ranges: the syntax of ProPokerTools, and the sets of hands that it stands for."""
