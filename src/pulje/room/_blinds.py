"""From play to play: where the button and the blinds fall, who is dealt in, and what each must post."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pulje._play._compiled import Play
from pulje._play.rules import Rules

# A player's status. Only a tournament has absent players, who are dealt in all the same.
PLAYING, SITTING_OUT, LEAVING, ABSENT = "playing", "sitting-out", "leaving", "absent"
DEALT_IN, FOLDED_IN_TURN = {PLAYING, ABSENT}, {LEAVING, ABSENT}
# The blinds that it costs to play before the big blind comes round.
NOTHING, SMALL_BLIND, BIG_BLIND, BOTH_BLINDS = "nothing", "small-blind", "big-blind", "both-blinds"


@dataclass(slots=True, eq=False)
class Player:
    name: str
    seat: int
    aside: int  # chips that are not in the latest play
    status: str = PLAYING
    owes: str = BIG_BLIND
    posts: bool = False  # would rather pay than wait
    entering: bool = True  # was not in the last play that had blinds
    position: int | None = None  # their seat in the latest play
    hand: "Hand | None" = None  # the last that they were dealt into
    table: int = 1
    stays: Sequence[Sequence[int]] = ()  # each table, and the number of the last event before they came
    left: int = 0  # the number of the event in which they gave up the seat


@dataclass(slots=True, eq=False)
class Hand:
    """A play, and who played it where."""

    play: Play
    lineup: list[Player]
    table: int
    number: int
    level: int | None

    def position_of(self, name: str) -> int:
        return [player.name for player in self.lineup].index(name)


class Blinds(NamedTuple):
    """The table's seats that have the button and the blinds."""

    button: int
    small: int
    big: int

    @property
    def heads_up(self) -> bool:
        return self.button == self.small


def has_blinds(rules: Rules) -> bool:
    return bool(rules.blinds or rules.seat_blinds) and not rules.bomb_pot


def positions(play: Play | None, button: int | None, blinds: Blinds | None) -> dict[str, int | None]:
    """Those of a table's latest positions that this play has."""
    _, small, big = blinds if play and blinds and has_blinds(play.rules) else (None, None, None)
    button = button if play and not play.rules._spec.is_stud else None
    return {"button": button, "small_blind": small, "big_blind": big}


def clockwise(players: list[Player], after: int) -> list[Player]:
    """Rotates players who are in the order of their seats, to start at the left of a seat."""
    for place, player in enumerate(players):
        if player.seat > after:
            return players[place:] + players[:place]
    return players


def _between(seat: int, first: int, last: int) -> bool:
    """Going clockwise, and counting neither end."""
    return first < seat < last if first < last else not last <= seat <= first


def _joining(others: list[Player], last: Blinds, is_tournament: bool) -> list[Player]:
    """Who plays with the big blind, of the `others` from its left. Nobody enters in the best positions."""
    if is_tournament:  # a newcomer waits only between the button and the small blind, and if three can play
        willing = [p for p in others if last.heads_up or not _between(p.seat, last.small, last.big)]
        return willing if len(willing) > 1 else others
    willing = [player for player in others if player.posts or player.owes == NOTHING]
    if not last.heads_up:
        willing = [p for p in willing if not p.entering or _between(p.seat, last.big, last.small)]
        if len(willing) > 1:
            return willing
    # The button and the small blind go to the players before the big blind.
    while entering := [player for player in willing[-2:] if player.entering]:
        willing.remove(entering[-1])
    return willing


def before_big_blind(present: list[Player], last: Blinds | None) -> int:
    """The next big blind is the first player to the left of this seat."""
    return last.big if last else present[0 if len(present) > 2 else -1].seat


def _place_blinds(ring: list[Player], last: Blinds | None) -> Blinds:
    """Places the button and the blinds. `ring` is who is dealt in, from the big blind on."""
    if len(ring) == 2:
        return Blinds(ring[1].seat, ring[1].seat, ring[0].seat)
    # Where everyone is dealt in afresh, some may sit between the next button and small blind.
    if not last or last.heads_up or any(_between(player.seat, last.small, last.big) for player in ring):
        return Blinds(ring[-2].seat, ring[-1].seat, ring[0].seat)
    return Blinds(last.small, last.big, ring[0].seat)


@lru_cache(maxsize=1024)  # new rules take several times as long as a play
def _by_seat(rules: Rules, has_small_blind: bool, debts: tuple[str, ...]) -> Rules:
    """The rules with each seat's forced bets. A straddle needs a player, and serves as their live post."""
    seats, (small, big) = len(debts), rules.blinds
    in_order = (*[small] * has_small_blind, big, *rules.straddles, *[0] * seats)
    blinds = (big, small) if seats == 2 else in_order[:seats]
    live = [big * (owes in (BIG_BLIND, BOTH_BLINDS)) for owes in debts]
    posts = [0 if blind else post for blind, post in zip(blinds, live, strict=True)]
    antes = [small * (owes in (SMALL_BLIND, BOTH_BLINDS)) for owes in debts]
    antes[seats > 2 and has_small_blind] += rules.big_blind_ante
    return rules.replace(
        blinds=(),
        straddles=(),
        big_blind_ante=0,
        seat_blinds=blinds,
        seat_posts=posts if any(posts) else (),
        seat_antes=antes if any(antes) else (),
        min_bet=None if rules.bets else rules._smallest_bet,
    )


def next_deal(
    rules: Rules, present: list[Player], last: Blinds | None, is_tournament: bool
) -> tuple[list[Player], Rules, Blinds]:
    """Returns who is dealt in, from the button's left, and that play's rules and blinds. It changes nothing.

    `present` are two or more players in the order of their seats.
    """
    ring = clockwise(present, before_big_blind(present, last))
    joining = _joining(ring[1:], last, is_tournament) if last else []
    if joining:
        ring = [ring[0], *joining]
    blinds = _place_blinds(ring, last)
    has_small_blind = ring[-1].seat == blinds.small
    lineup = [ring[-1], *ring[:-1]] if has_small_blind and len(ring) > 2 else ring
    debts = tuple([player.owes if joining and player is not ring[0] else NOTHING for player in lineup])
    posting = debts.count(NOTHING) < len(debts)
    if posting or not has_small_blind or len(rules.straddles) > len(lineup) - 2:
        rules = _by_seat(rules, has_small_blind, debts)
    return lineup, rules, blinds


def record_missed_blinds(seated: Iterable[Player], last: Blinds | None, blinds: Blinds) -> None:
    """Updates what each player owes, once a play with blinds is dealt.

    Whoever the big blind passes misses the small blind too, as they cannot enter until the button has passed.
    """
    for player in seated:
        player.entering = player.position is None
        if not player.entering:
            player.owes = NOTHING
        elif last and player.owes in (NOTHING, SMALL_BLIND):
            if _between(player.seat, last.big, blinds.big):
                player.owes = BOTH_BLINDS
            elif player.seat == last.big:
                player.owes = SMALL_BLIND
