"""Estimates of work, from counts alone: a clock would make the choice of method differ between runs.

The unit is about a nanosecond on one core of a current processor.
"""

from math import comb, inf, prod

from pulje._equity._compiled import DealSearch, Enumeration, EquityProblem
from pulje._equity.spots import Spot

SECOND = 10**9
CHUNK = 10**7

# By the number of board cards to come: the sets of ranks, and the boards that one suit corrects.
_RANK_SETS = (0, 13, 91, 455, 1820, 6175)
_FLUSH_BOARDS = (0, 10, 100, 700, 3000, 15000)
# By the number of board cards that are known: one suit's corrections of every matchup.
_MATCHUPS_BY_SUIT = (1.5e8, 3e7, 5e6)


def _per_rank(spot: Spot) -> float:
    """Ranking one player's hand, both halves of it."""
    high = 1.5 * comb(spot.hole_size, 2) if spot.spec.two_from_hole else 2
    return high + (4 if spot.spec.low else 0)


def omaha_matchups(spot: Spot) -> float:
    """Were each range as likely to be blocked as any hand."""
    live, size = len(spot.live), spot.hole_size
    matchups, left = 1.0, live
    for own in spot.players:
        cards = size - len(own) if isinstance(own, list) else size
        matchups *= comb(left, cards) * (1 if isinstance(own, list) else len(own) / comb(live, size))
        left -= cards
    return matchups


def omaha_sweep_work(spot: Spot, hands: int) -> float:
    """`hands` are those of both ranges."""
    each = {4: 25, 5: 180, 6: 450}[spot.hole_size]
    return comb(len(spot.live), spot.board_missing) * (
        15_000 + comb(52, spot.hole_size - 1) / 4 + each * hands
    )


def _matchups(spot: Spot, problem: EquityProblem) -> tuple[float, int]:
    """Also the most cards that are dealt to one hand."""
    left = len(spot.spec.deck) - len(spot.board) - len(spot.dead)
    sizes, to_deal = [], []
    for player in spot.players:
        if isinstance(player, list):
            left -= len(player)
            to_deal.append(spot.hole_size - len(player))
        else:
            sizes.append(len(player))
    everything = comb(left, 2)
    if len(sizes) > problem.ranges:  # some are any two cards, which the problem deals
        to_deal += [2] * (len(sizes) - problem.ranges)
        sizes = sorted(sizes)[: problem.ranges]
    matchups: float = prod(sizes)
    if matchups > everything * everything:  # enough for it to matter how many collide
        matchups = DealSearch(problem).matchups(1000) or min(matchups, 1e9)
    left -= 2 * len(sizes)
    for cards in to_deal:
        matchups *= comb(left, cards)
        left -= cards
    return matchups, max(to_deal, default=2)


def exact_work(spot: Spot, problem: EquityProblem, job: Enumeration) -> tuple[float, float]:
    """The deals, and the work of enumerating them."""
    if spot.has_omaha_ranges:
        matchups, most_dealt = omaha_matchups(spot), spot.hole_size
    else:
        matchups, most_dealt = _matchups(spot, problem)
    missing, players = spot.board_missing, len(spot.players)
    tuples = min(job.tuples, matchups)
    work = 10 * min(job.tuples, 100 * matchups) + (12 if missing else 6) * matchups
    work += tuples * 100 + min(tuples * 4**most_dealt, matchups) * (10 + _per_rank(spot))
    if missing:
        work += tuples * (200 + _RANK_SETS[missing] * players * _per_rank(spot))
        flush_board = 4 if spot.spec.low else 1
        work += min(job.corrections, 4 * matchups) * (100 + _FLUSH_BOARDS[missing] * flush_board)
    left = len(spot.spec.deck) - len(spot.board) - len(spot.dead) - players * spot.hole_size
    return matchups * comb(left, missing), work


def heads_up_work(spot: Spot) -> float:
    """Two players with all their hands at once. It is under a second, whatever they hold."""
    if len(spot.players) > 2 or spot.hole_size > 2 or spot.spec.two_from_hole or spot.spec.low:
        return inf
    if len(spot.board) < 3:
        unlike_suits = min(1 + len({card & 3 for card in (*spot.board, *spot.dead)}), 4)
        return 2e7 + unlike_suits * _MATCHUPS_BY_SUIT[len(spot.board)]
    left = len(spot.spec.deck) - len(spot.board) - len(spot.dead)
    hands = sum(len(own) if isinstance(own, dict) else comb(left, 2 - len(own)) for own in spot.players)
    return 12_000 + comb(left, spot.board_missing) * (600 + 4 * min(hands, 800))


def trial_work(spot: Spot) -> float:
    """One trial, less the drawing from ranges."""
    costly = spot.spec.two_from_hole or spot.hole_size + spot.spec.board_cards < 5
    return len(spot.players) * (30 if costly else 4) * (2 if spot.spec.low else 1)


def draw_work(ranges: int, tracked: int, rate: float) -> float:
    """One deal from the ranges, of which a share `rate` is kept."""
    return ranges * (3 + 2 * tracked) / rate


def setup_work(ranges: int, tracked: int) -> float:
    """Setting up a draw that tracks so many cards, at worst."""
    return 2e6 + ranges * 2.0 ** min(tracked, 19) * tracked * 4
