"""The text that poker sites save. Each site has a file, with a reader that fills a `Transcript`."""
