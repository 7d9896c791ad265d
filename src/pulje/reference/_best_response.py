"""What a postflop strategy is worth, and what can be won against it, hand against hand."""

from collections.abc import Collection, Sequence
from functools import cache, reduce
from typing import Any

from pulje._cards.card import combination_index
from pulje._play.rules import Rake
from pulje._ranges.range import Range
from pulje.reference._hands import rank
from pulje.reference._icm import icm
from pulje.reference._pots import settle

Reach = dict[frozenset[int], float]


def best_response(
    root: Any,
    players: Sequence[Range | str],
    *,
    stack: int | Sequence[int] = (),
    rake: Rake | None = None,
    payouts: Sequence[float] | None = None,
    others: Sequence[float] = (),
    locks: Collection[str | Sequence[str | int]] = (),
) -> tuple[tuple[float, ...], float]:
    """The `ev` and the `exploitability` of the strategy below a solution's root node. It is for small spots.

    It takes only the actions and their probabilities from the nodes. The other arguments are those of
    `solver.solve`, where `stack` is needed only with `payouts`. It tries every card, whatever its suit.
    """
    pot, ranked = root.pot, cache(rank)
    held = [Range(hands).without(root.board) for hands in players]
    ranges: list[Reach] = [{frozenset(hand): weight for hand, weight in hands} for hands in held]
    stacks = [stack] * 2 if isinstance(stack, int) else stack
    paths = [filter(str.strip, path.split(",")) if isinstance(path, str) else path for path in locks]
    locked = {reduce(type(root).child, path, root).path for path in paths}

    @cache
    def worth(first: float, second: float) -> Sequence[float]:
        if payouts is None:
            return first, second
        return icm([stacks[0] + first, stacks[1] + second, *others], payouts)

    @cache
    def outcome(winner: int | None, paid: int) -> Sequence[float]:
        won = pot + 2 * paid - settle([paid, paid], [1, 0], dead=pot, rake=rake).rake
        return worth(*(won * (0.5 if winner is None else player == winner) - paid for player in (0, 1)))

    def values(node: Any, own: int, best: bool, reach: Reach, before: int, bets: list[int]) -> Reach:
        """`before` is what each player paid on earlier streets, and `bets` what they have on this one."""
        board, paid = frozenset(node.board), before + min(bets)
        found: Reach = {hand: 0.0 for hand in ranges[own] if not hand & board}
        if node.done:
            for hand, other in ((hand, other) for hand in found for other in reach if not hand & other):
                lead = bets[own] - bets[1 - own] or ranked(hand | board) - ranked(other | board)
                winner = own if lead > 0 else 1 - own if lead else None
                found[hand] += reach[other] * outcome(winner, paid)[own]
        elif node.player is None:
            for card in set(range(52)) - board:
                odds = {other: reach[other] / (48 - len(board)) for other in reach if card not in other}
                for hand, value in values(node.child(card), own, best, odds, paid, [0, 0]).items():
                    found[hand] += value
        else:
            acts = node.player == own
            for number, (action, row) in enumerate(zip(node.actions, node.strategy, strict=True)):
                taken = {hand: float(row[combination_index(*hand)]) for hand in (found if acts else reach)}
                after, (word, _, total) = list(bets), action.partition(" ")
                if total or word == "call":
                    after[node.player] = int(total or max(bets))
                odds = reach if acts else {other: reach[other] * taken[other] for other in reach}
                for hand, value in values(node.child(action), own, best, odds, before, after).items():
                    if acts and best and node.path not in locked:
                        found[hand] = max(found[hand], value) if number else value
                    else:
                        found[hand] += value * taken[hand] if acts else value
        return found

    pairs = sum(one * other for a, one in ranges[0].items() for b, other in ranges[1].items() if not a & b)

    def expected(own: int, best: bool) -> float:
        by_hand = values(root, own, best, ranges[1 - own], 0, [0, 0])
        return sum(weight * by_hand[hand] for hand, weight in ranges[own].items()) / pairs

    ev = expected(0, False), expected(1, False)
    at_stake = worth(pot, 0)[0] - worth(0, pot)[0] + worth(0, pot)[1] - worth(pot, 0)[1]
    return ev, (expected(0, True) + expected(1, True) - sum(ev)) / at_stake
