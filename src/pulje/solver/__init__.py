"""Solves hold'em spots, and has the inner loops for a solver of your own."""

from pulje.solver._compiled import equities, histograms, ranks
from pulje.solver._indexer import Indexer
from pulje.solver._node import Node
from pulje.solver._push_fold import PushFold, push_fold
from pulje.solver._solution import Solution, load
from pulje.solver._solve import memory, solve, solve_many
from pulje.solver._vectors import COMBOS, Showdown, combo_index

__all__ = [
    "COMBOS", "Indexer", "Node", "PushFold", "Showdown", "Solution", "combo_index", "equities", "histograms",
    "load", "memory", "push_fold", "ranks", "solve", "solve_many",
]  # fmt: skip

for _call in (combo_index, equities, histograms, load, memory, push_fold, ranks, solve, solve_many):
    _call.__module__ = __name__  # pickles must not name a private module
del _call
