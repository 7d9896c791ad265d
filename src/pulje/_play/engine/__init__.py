"""The rules of a play, as C functions over one flat `Table`, with no Python object and no GIL.

`flow` takes an action as far as the table can go by itself, and its owner does the rest: `dealer` from a
deck, or a replay from what it is told. A log is optional. A function that can refuse returns its reason,
and has then changed nothing.
"""
