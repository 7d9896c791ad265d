"""The rules of a play, as C functions over one flat `PlayState`, with no Python object and no GIL.

`flow` takes an action as far as it goes without cards, and `dealer` or a history's replay supplies those.
A log is optional. A function that can refuse returns a `Refusal`'s number, and has then changed nothing.
"""
