"""The equity of hands and ranges: reading a spot, choosing a method, and making the result."""
