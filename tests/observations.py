"""The plain twin of `pulje.env`: its shuffle, observations and actions, as the manual states them."""

import hashlib
import random

import numpy as np
from plays import BETTING, random_table

import pulje
from pulje._orders.specs import SPECS

GAMES = [name for name, spec in SPECS.items() if not any(street.draw for street in spec.streets)]
WORD = 2**64 - 1


def decks(seed, table, game, seats, runs=1):
    """Each deck that the table deals from, in turn."""
    stream = hashlib.shake_256(seed.to_bytes(32, "little")).digest(32 * table + 32)[-32:]
    s = [int.from_bytes(stream[i : i + 8], "little") for i in range(0, 32, 8)]

    def turned(word, by):
        return (word << by | word >> 64 - by) & WORD

    def below(count):
        while True:  # xoshiro256++
            result, shifted = (turned((s[0] + s[3]) & WORD, 23) + s[0]) & WORD, s[1] << 17 & WORD
            s[2] ^= s[0]
            s[3] ^= s[1]
            s[1] ^= s[2]
            s[0] ^= s[3]
            s[2] ^= shifted
            s[3] = turned(s[3], 45)
            place, rest = divmod((result >> 32) * count, 2**32)
            if rest >= 2**32 % count:
                return place

    deck = list(game.deck)
    while True:
        for top in range(min(len(deck), seats * game.hole_cards + runs * game.board_cards)):
            place = top + below(len(deck) - top)
            deck[top], deck[place] = deck[place], deck[top]
        yield deck.copy()


def bits(cards):
    return [card in cards for card in range(52)]


def observation(view):
    """From a view alone, so it has nothing that the seat may not see."""
    rules, seats, scale = view.rules, len(view.stacks), max(view.starting_stacks)
    order = [(view.seat + i) % seats for i in range(seats)]
    streets = [street.name for street in rules._spec.streets]
    big_bet = rules._spec.streets[streets.index(view.street)].big_bet
    turn = (view.to_call, view.min_raise_to or 0, view.max_raise_to or 0)
    raises = [(e.seat, e.street) for e in view.log if e.kind in ("bet", "complete", "raise")]
    put_in = [start - paid for start, paid in zip(view.starting_stacks, view.paid, strict=True)]
    features = [
        bits(view.hole),
        bits(view.board),
        [street == view.street for street in streets],
        [seat == view.seat for seat in range(seats)],
        [amount / scale for amount in (view.pot, *(turn if view.seat == view.actor else (0, 0, 0)))],
        [min(1, (rules.bets[big_bet] if rules.bets else rules._smallest_bet) / scale)],
        *([amounts[seat] / scale for seat in order] for amounts in (view.stacks, view.bets, view.paid)),
        [seat in view.live for seat in order],
        [seat in view.live and not put_in[seat] for seat in order],
        [raises.count((seat, street)) for seat in order for street in streets],
        *(bits(view.holes[seat][2:6]) for seat in order if rules._spec.is_stud),
    ]
    return np.concatenate(features, dtype=np.float32)


def history(view, length):
    seats, streets = len(view.stacks), [street.name for street in view.rules._spec.streets]
    kinds = {"fold": 0, "check": 1, "call": 1, "bring-in": 1, "bet": 2, "complete": 2, "raise": 2}
    rows = np.zeros((length, seats + len(streets) + 4))
    for row, event in zip(rows, [e for e in reversed(view.log) if e.kind in kinds], strict=False):
        row[
            [(event.seat - view.seat) % seats, seats + streets.index(event.street), kinds[event.kind] - 4]
        ] = 1
        row[-1] = event.amount / max(view.starting_stacks)
    return rows.ravel()


def totals(play, raises):
    return [*map(play.raise_total, raises), play.max_raise_to]


def mask(play, raises):
    sizes = totals(play, raises)
    may_raise = [total is not None and total not in sizes[i + 1 :] for i, total in enumerate(sizes)]
    return [play.to_call > 0 and "fold" in play.legal_actions, True, *may_raise]


def take(play, action, raises, total=0):
    if action < 2:
        (play.fold, play.check_or_call)[action]()
    else:
        play.raise_to(total if total > 0 else totals(play, raises)[action - 2])


def random_tables(game, seed, count, table=random_table):
    """Rules, and for each table stacks with which somebody acts."""
    rng = random.Random(seed)
    rules, stacks = table(rng, game, BETTING[seed % 3])
    rules = rules.replace(runs=2) if rules.runs == "ask" else rules
    rows = []
    while len(rows) < count:
        if not pulje.Play(rules, stacks).done:
            rows.append(stacks)
        stacks = [rng.randint(1, rng.choice([12, 60, 400, 10**16])) for _ in stacks]
    return rules, rows


def random_actions(rng, state):
    return ((1 + rng.random(state.mask.shape)) * state.mask).argmax(axis=1)
