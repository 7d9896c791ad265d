"""Settling: returned bets, pots, rake, halves and odd chips."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise

from pulje._play.arguments import Payments, read_payments
from pulje._play.results import Pot, Settlement
from pulje._play.rules import Rake


def _returned(play: Payments) -> list[int]:
    """What a seat that is still in paid beyond every other seat."""
    second = sorted(play.paid)[-2]
    return [
        0 if rank is None else max(0, paid - second) for paid, rank in zip(play.paid, play.ranks, strict=True)
    ]


def _pots(play: Payments, called: list[int]) -> list[tuple[int, list[int]]]:
    """Each pot's amount, and who can win it. One ends at each amount that a live seat is in for."""
    live = [seat for seat, rank in enumerate(play.ranks) if rank is not None]
    levels = sorted({called[seat] for seat in live})
    pots, counted = [], 0
    for level in levels:
        # What folded seats put in above every live one joins the last pot.
        so_far = play.dead + sum(paid if level == levels[-1] else min(paid, level) for paid in called)
        if so_far > counted:
            pots.append((so_far - counted, [seat for seat in live if called[seat] >= level]))
        counted = so_far
    return pots


def _rake(play: Payments, total: int) -> int:
    if play.rake is None or (play.rake.no_flop_no_drop and not play.saw_flop):
        return 0
    due = total * Fraction(play.rake.percent) // 100
    return due if play.rake.cap is None else min(due, play.rake.cap)


def _best(ranks: Sequence[int | None], seats: list[int]) -> tuple[int, ...]:
    held = {seat: rank for seat in seats if (rank := ranks[seat]) is not None}
    return tuple(seat for seat, rank in held.items() if rank == max(held.values()))


def _split(play: Payments, amount: int, winners: tuple[int, ...], shares: list[int]) -> None:
    each, odd = divmod(amount, len(winners))
    for seat in winners:
        shares[seat] += each
    if play.odd_chip == "left-of-button":
        for seat in winners[:odd]:
            shares[seat] += 1
    else:
        shares[max(winners, key=lambda seat: (play.paid[seat], play.bets[seat], -seat))] += odd


def _share(play: Payments, amount: int, rake: int, eligible: list[int]) -> Pot:
    high, low = _best(play.ranks, eligible), _best(play.lows, eligible)
    shares = [0] * len(play.paid)
    low_half = (amount - rake) // 2 if low else 0
    _split(play, amount - rake - low_half, high, shares)
    if low:
        _split(play, low_half, low, shares)
    return Pot(
        amount=amount,
        rake=rake,
        eligible=tuple(eligible),
        winners=high,
        low_winners=low,
        shares=tuple(shares),
    )


def _rakes(play: Payments, amounts: list[int], main_pot_pays: bool) -> list[int]:
    """Each pot pays what it adds to the rake of the pots so far."""
    totals = list(accumulate(amounts, initial=0))
    if main_pot_pays:  # as far as it reaches, in a play that was stored in format 1
        so_far = [min(total, _rake(play, totals[-1])) for total in totals]
    else:
        so_far = [_rake(play, total) for total in totals]
    return [after - before for before, after in pairwise(so_far)]


def share_out(play: Payments, shown_ranks: tuple[int | None, ...], main_pot_pays: bool = False) -> Settlement:
    returned = _returned(play)
    stakes = _pots(play, [paid - back for paid, back in zip(play.paid, returned, strict=True)])
    rakes = _rakes(play, [amount for amount, _ in stakes], main_pot_pays)
    pots = [_share(play, amount, rake, seats) for (amount, seats), rake in zip(stakes, rakes, strict=True)]
    return Settlement(
        payouts=tuple(back + sum(pot.shares[seat] for pot in pots) for seat, back in enumerate(returned)),
        pots=tuple(pots),
        rake=sum(rakes),
        returned=tuple(returned),
        ranks=shown_ranks,
        lows=play.lows,
    )


def share_run(play: Payments, whole: Sequence[Pot], run: int, runs: int) -> Settlement:
    """Each pot, after rake, is split evenly among the runs, with odd chips to the earliest."""
    pots = [
        _share(play, len(range(run, pot.amount - pot.rake, runs)), 0, list(pot.eligible)) for pot in whole
    ]
    return Settlement(
        payouts=tuple(sum(pot.shares[seat] for pot in pots) for seat in range(len(play.paid))),
        pots=tuple(pots),
        rake=0,
        returned=(0,) * len(play.paid),
        ranks=play.ranks,
        lows=play.lows,
    )


def settle(
    paid: Iterable[int],
    ranks: Iterable[int | None],
    *,
    lows: Iterable[int | None] | None = None,
    bets: Iterable[int] | None = None,
    dead: int = 0,
    rake: Rake | None = None,
    saw_flop: bool = True,
    odd_chip: str = "highest-bet",
) -> Settlement:
    """Shares out what each seat `paid`, by their `ranks`. Higher wins, and None has folded."""
    play = read_payments(paid, ranks, lows, bets, dead, rake, saw_flop, odd_chip)
    return share_out(play, play.ranks)
