"""What beats what, as data and in words: categories, classes of hands, rank types and the games."""
