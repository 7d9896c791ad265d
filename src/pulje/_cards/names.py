"""The usual notation. A card is the int `4 * rank + suit`."""

RANKS = "23456789TJQKA"
SUITS = "cdhs"
NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
BY_NAME = {name: card for card, name in enumerate(NAMES)}
