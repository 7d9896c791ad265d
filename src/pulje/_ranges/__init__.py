"""`Range`, and its text."""
