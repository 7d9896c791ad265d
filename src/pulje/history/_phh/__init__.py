"""PHH: reads it into a `Hand`, and writes it."""
