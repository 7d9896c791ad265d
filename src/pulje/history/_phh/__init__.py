"""PHH: reads it into a `ParsedHand`, and writes it."""
