"""Random tables with joins, leaves, restores and bad calls, watched by a model that keeps its own books."""

import json
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import pytest
from plays import BETTING, random_action
from support import GAME_NAMES, run_python

import pulje
from pulje import history, room
from pulje._base.threads import usable_cpus

NAMES = [f"guest {number}" for number in range(12)]


@dataclass
class Guest:
    seat: int
    chips: int  # as if the play under way had not begun
    posts: bool
    owes: tuple = ("big",)  # blinds
    regular: bool = False  # was in the last play that had blinds
    sitting_out: bool = False
    leaving: bool = False


def random_rules(rng, seats):
    games = [game for name in GAME_NAMES if (game := pulje.game(name))._spec.most_seats >= seats]
    game, betting = rng.choice([games[0], rng.choice(games)]), rng.choice(BETTING)
    options = {"ante": rng.choice([0, 0, 1]), "muck": rng.random() < 0.5}
    options |= {"bets": (10, 20)} if betting == "limit" else {"min_bet": 10}
    if rng.random() < 0.3:
        options["rake"] = pulje.Rake(percent=5, cap=7)
    if game.board_cards:
        options["runs"] = rng.choice([1, 1, 2, "ask"])
    if game._spec.is_stud:
        options |= {"bring_in": 3, "open_pair": game.name == "stud" and betting == "limit"}
    elif game.board_cards and rng.random() < 0.1:
        options |= {"bomb_pot": True, "ante": 10}
    else:
        options |= {"big_blind_ante": rng.choice([0, 0, 10]), "straddles": rng.choice([(), (), (), (20, 40)])}
    return pulje.Rules(game=game, betting=betting, **options)


def passed(first, last, seats):
    """The seats after `first` and before `last`."""
    return [(first + step) % seats for step in range(1, (last - first) % seats)]


class Machine:
    def __init__(self, seed):
        self.rng = rng = random.Random(seed)
        self.seats = rng.choice([2, 3, 4, 6, 6, 9, 10])
        self.table = room.Table(random_rules(rng, self.seats), self.seats, seed=seed)
        self.original = None  # of a restored table; it gets the same calls for a while
        self.guests, self.in_play = {}, {}
        self.last = None  # the small blind's seat, the big blind's, who paid that, and how many played
        self.seen = Counter()

    def call(self, name, *arguments, **options):
        if self.original:
            getattr(self.original, name)(*arguments, **options)
        return getattr(self.table, name)(*arguments, **options)

    def sit(self):
        rng, taken = self.rng, {guest.seat for guest in self.guests.values()}
        name = rng.choice([name for name in NAMES if name not in self.guests])
        seat = rng.choice([seat for seat in range(self.seats) if seat not in taken])
        guest = self.guests[name] = Guest(seat, rng.choice([3, 12, 80, 400, 400]), rng.random() < 0.6)
        self.call("sit", seat, name, guest.chips, post=guest.posts)

    def leave(self, name, guest):
        play, position = self.table.play, self.in_play.get(id(guest), (None,))[0]
        held = position is not None and not play.done and (guest.leaving or position in play.live)
        chips = self.call("leave", name)
        assert chips == (None if held else self.chips_of(guest))
        guest.leaving = True
        self.seen["leaves with a hand" if held else "leaves"] += 1
        if not held:
            del self.guests[name]

    def chips_of(self, guest):
        if id(guest) not in self.in_play:
            return guest.chips
        play, (position, _) = self.table.play, self.in_play[id(guest)]
        return guest.chips + play.stacks[position] - play.starting_stacks[position]

    def bad_call(self, name):
        table, actor = self.table, self.table.actor
        calls = [
            lambda: table.act(actor or name, "check_or_call", turn=table.turn - 1),
            lambda: table.act(name if name != actor else "nobody", "fold"),
            lambda: table.act(actor or name, "raise_to", 10**9),
            lambda: table.act(actor or name, "discard", "AsAs"),
            lambda: table.sit(self.guests[name].seat, "nobody", 100),
            lambda: table.add_chips(name, -1),
            lambda: table.deal() if actor else table.leave("nobody"),
        ]
        before = table.to_dict()
        with pytest.raises(pulje.PokerError):
            self.rng.choice(calls)()
        assert table.to_dict() == before
        self.seen["bad calls"] += 1

    def restore(self):
        self.original = self.original or self.table
        self.table = room.Table.from_dict(json.loads(json.dumps(self.table.to_dict())))
        self.seen["restores in mid-play" if self.table.actor else "restores"] += 1

    def disturb(self):
        rng = self.rng
        if rng.random() < 0.5 * (1 - len(self.guests) / self.seats) or not self.guests:
            return self.sit()
        chance, (name, guest) = rng.random(), rng.choice(list(self.guests.items()))
        if chance < 0.12 or guest.leaving:
            self.leave(name, guest)
        elif chance < 0.15:
            self.bad_call(name)
        elif chance < 0.165:
            self.restore()
        elif chance < 0.17:
            self.call("__setattr__", "rules", random_rules(rng, self.seats))
        elif chance < 0.3 and guest.chips:
            guest.sitting_out = True
            self.call("sit_out", name)
        elif guest.sitting_out:
            guest.sitting_out, guest.posts = False, rng.random() < 0.7
            self.call("sit_in", name, post=guest.posts)
        elif guest.chips < 100:
            guest.chips += 300
            self.call("add_chips", name, 300)
        return None

    def check_positions(self, present, dealt):
        """Gives whether everyone was dealt in afresh."""
        table, seats = self.table, sorted(guest.seat for guest in dealt)
        button, small, big = table.button, table.small_blind, table.big_blind
        (payer,) = [guest for guest in dealt if guest.seat == big]
        last, self.last = self.last, (small, big, payer, len(dealt))
        in_order = (button, small) == (seats[seats.index(big) - 2], seats[seats.index(big) - 1])
        assert button == small != big if len(dealt) == 2 else button != small
        assert small in seats or len(dealt) > 2
        if not last:
            assert len(dealt) == len(present)
            return True
        last_small, last_big, last_payer, last_count = last
        skipped = passed(last_big, big, self.seats)
        assert payer is not last_payer, "paid the big blind twice running"
        assert not any(guest.seat in skipped for guest in present), "skipped the big blind"
        for guest in self.guests.values():
            if guest.seat in skipped and "big" not in guest.owes:
                guest.owes = ("small", "big")
            elif guest is last_payer and guest.seat not in seats:
                guest.owes = ("small",)
        # With no regular to face the big blind, only two who may post can spare the table a fresh start.
        others = [guest for guest in present if guest is not payer]
        closed = [last_small, *passed(last_small, last_big, self.seats), last_big]
        willing = [g for g in others if (g.posts or not g.owes) and g.seat not in closed]
        afresh = not any(guest.regular for guest in others) and (last_count == 2 or len(willing) < 2)
        if len(dealt) > 2:
            by_rule = in_order if last_count == 2 else (button, small) == (last_small, last_big)
            assert by_rule or (afresh and in_order)
        if afresh:
            assert len(dealt) == len(present)
            return True
        best = [button, *passed(button, small, self.seats), small]
        for guest in others:
            is_in = guest.seat in seats
            if guest.regular or (guest.owes and not guest.posts) or guest.seat in best:
                assert is_in == guest.regular
            elif len(dealt) > 2 and last_count > 2:
                assert is_in
        return False

    def check_forced_bets(self, play, dealt, afresh):
        rules, table = self.table.rules, self.table
        paid = [0] * len(dealt)
        for event in play.log:
            if event.kind in ("ante", "blind", "post"):
                paid[event.seat] += event.amount
        big = [guest.seat for guest in dealt].index(table.big_blind)
        straddles = dict(enumerate(rules.straddles if len(dealt) > 2 else (), big + 1))
        for position, guest in enumerate(dealt):
            owes = () if afresh or position == big else guest.owes
            live = straddles.get(
                position, 10 if position == big or "big" in owes else 5 * (guest.seat == table.small_blind)
            )
            due = rules.ante + live + 5 * ("small" in owes) + rules.big_blind_ante * (position == big)
            assert paid[position] == min(due, guest.chips)
            self.seen["posts", *owes] += 1
        seats = [guest.seat for guest in dealt]
        self.seen.update(
            {"dead small blinds": table.small_blind not in seats, "dead buttons": table.button not in seats}
        )

    def deal(self):
        while True:
            present = [g for g in self.guests.values() if g.chips and not g.sitting_out and not g.leaving]
            assert self.table.can_deal == (len(present) > 1)
            if len(present) > 1:
                break
            self.disturb()
        play = self.call("deal")
        dealt = [self.guests[name] for name in self.table.lineup]
        assert play.starting_stacks == tuple(guest.chips for guest in dealt)
        assert not any(guest.sitting_out or guest.leaving for guest in dealt)
        self.in_play = {id(guest): (position, guest) for position, guest in enumerate(dealt)}
        if self.table.big_blind is None:
            assert len(dealt) == len(present)
            return
        self.check_forced_bets(play, dealt, self.check_positions(present, dealt))
        for guest in self.guests.values():
            guest.regular = id(guest) in self.in_play
            guest.owes *= not guest.regular

    def play(self):
        rng = self.rng
        self.deal()
        folds = rng.choice([0.15, 0.7, 0.8, 0.8])
        while name := self.table.actor:
            assert not self.guests[name].leaving
            if (chance := rng.random()) < 0.003:
                self.restore()
            elif chance < 0.08:
                self.disturb()
            else:
                self.call("act", name, *random_action(rng, self.table.play, folds), turn=self.table.turn)
        play, hand = self.table.play, self.table.full_history()
        verdict = (history.loads(history.dumps(hand))[0] if rng.random() < 0.05 else hand).replay()
        assert (verdict.status, verdict.stacks) == ("ok", play.stacks)
        assert sum(play.payoffs) + (play.settlement.rake if play.rules.rake else 0) == 0
        for (_, guest), payoff in zip(self.in_play.values(), play.payoffs, strict=True):
            guest.chips += payoff
        self.in_play = {}
        assert self.table.chips == {name: guest.chips for name, guest in self.guests.items()}
        if self.original and rng.random() < 0.5:
            assert self.original.to_dict() == self.table.to_dict()
            self.original = None
        while rng.random() < 0.65:
            self.disturb()


def run_tables(first, end):
    """A hundred plays at each."""
    seen = Counter()
    for seed in range(first, end):
        machine = Machine(seed)
        for _ in range(100):
            machine.play()
        seen.update(machine.seen)
    assert len(seen) == 11
    assert min(seen.values()) >= (end - first) // 2, seen


def test_two_thousand_plays():
    run_tables(0, 20)


@pytest.mark.exhaustive
def test_a_hundred_thousand_plays():
    """In a process for each core."""
    cores = min(usable_cpus(), 10)

    def run_part(part):
        seeds = [str(20 + 1000 * edge // cores) for edge in (part, part + 1)]
        return run_python("-m", "room.test_machine", *seeds, cwd=Path(__file__).parent.parent, timeout=None)

    with ThreadPoolExecutor(cores) as pool:
        for result in pool.map(run_part, range(cores)):
            assert result.returncode == 0, result.stderr


if __name__ == "__main__":
    run_tables(*map(int, sys.argv[1:]))
