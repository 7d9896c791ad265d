"""What a postflop strategy is worth, and what can be won against it, hand against hand."""

from collections.abc import Collection, Sequence
from functools import cache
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
    stack: Sequence[int] = (),
    rake: Rake | None = None,
    payouts: Sequence[float] | None = None,
    others: Sequence[float] = (),
    locks: Collection[tuple[str, ...]] = (),
) -> tuple[tuple[float, ...], float]:
    """The `ev` and the `exploitability` of the strategy below a solution's root node. It is for small spots.

    It takes only the actions and their probabilities from the nodes. The other arguments are those of
    `solver.solve`, where `stack` is needed only with `payouts`. It tries every card, whatever its suit.
    """
    pot, ranked = root.pot, cache(rank)
    ranges: list[Reach] = [
        {frozenset(hand): weight for hand, weight in Range(text).without(root.board)} for text in players
    ]

    @cache
    def worth(first: float, second: float) -> Sequence[float]:
        return (
            (first, second)
            if payouts is None
            else icm([stack[0] + first, stack[1] + second, *others], payouts)
        )

    @cache
    def outcome(winner: int | None, paid: int) -> Sequence[float]:
        won = pot + 2 * paid - settle([paid, paid], [1, 0], dead=pot, rake=rake).rake
        return worth(*(won * (0.5 if winner is None else player == winner) - paid for player in (0, 1)))

    def values(
        node: Any,
        own: int,
        best: bool,
        hands: list[frozenset[int]],
        reach: Reach,
        before: int,
        bets: list[int],
    ) -> Reach:
        """`before` is what each player paid on earlier streets, and `bets` what they have on this one."""
        board, paid = frozenset(node.board), before + min(bets)
        found = dict.fromkeys(hands, 0.0)
        if node.done:
            for hand, other in ((hand, other) for hand in hands for other in reach if not hand & other):
                lead = bets[own] - bets[1 - own] or ranked(hand | board) - ranked(other | board)
                found[hand] += (
                    reach[other] * outcome(own if lead > 0 else 1 - own if lead else None, paid)[own]
                )
        elif node.player is None:
            for card in set(range(52)) - board:
                left = [hand for hand in hands if card not in hand]
                odds = {
                    other: weight / (48 - len(board)) for other, weight in reach.items() if card not in other
                }
                for hand, value in values(node.child(card), own, best, left, odds, paid, [0, 0]).items():
                    found[hand] += value
        else:
            responds = best and node.player == own and node.path not in locks
            for number, (action, row) in enumerate(zip(node.actions, node.strategy, strict=True)):
                taken = {hand: float(row[combination_index(*hand)]) for hand in (*hands, *reach)}
                after, (word, _, total) = list(bets), action.partition(" ")
                after[node.player] = (
                    int(total) if total else max(bets) if word == "call" else bets[node.player]
                )
                odds = (
                    reach if node.player == own else {other: reach[other] * taken[other] for other in reach}
                )
                for hand, value in values(node.child(action), own, best, hands, odds, before, after).items():
                    if responds:
                        found[hand] = max(found[hand], value) if number else value
                    else:
                        found[hand] += value * taken[hand] if node.player == own else value
        return found

    pairs = sum(one * other for a, one in ranges[0].items() for b, other in ranges[1].items() if not a & b)

    def expected(own: int, best: bool) -> float:
        by_hand = values(root, own, best, [*ranges[own]], ranges[1 - own], 0, [0, 0])
        return sum(weight * by_hand[hand] for hand, weight in ranges[own].items()) / pairs

    ev = expected(0, False), expected(1, False)
    at_stake = worth(pot, 0)[0] - worth(0, pot)[0] + worth(0, pot)[1] - worth(pot, 0)[1]
    return ev, (expected(0, True) + expected(1, True) - sum(ev)) / at_stake
