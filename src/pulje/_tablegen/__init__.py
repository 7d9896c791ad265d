"""Builds the lookup tables when the wheel is built. Standard library only.

`_orders.classes` lists the hands of each order. `keys` and `hashing` give each one a slot, `orders` and
`omaha` fill the slots, and `header` writes them as C. docs/evaluator.md explains the method.
"""
