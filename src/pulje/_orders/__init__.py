"""What beats what, as data and in words: categories, classes of hands, rank types and the games."""

# The core numbers the orders by their place here. Those before badugi have five-card tables.
ORDERS = (
    "standard", "short-deck", "short-deck-trips", "ace-to-five", "deuce-to-seven", "badugi", "eight-or-better"
)  # fmt: skip
