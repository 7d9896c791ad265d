"""The text that poker sites save. Each site has a `SiteReader`, which feeds a `HandBuilder`."""
