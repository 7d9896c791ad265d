"""A cash table, driven by name and action by action from Python."""

from itertools import cycle

from pokerkit import Automation, Mode, NoLimitTexasHoldem

import pulje
from pulje import room

NAMES = ["Ida", "Bo", "Eva", "Åse", "Kaj", "Liv"]
PLAYS, THEIR_PLAYS = 2000, 40
STACK = 100_000


def test_checking_down(race):
    """Both sides shuffle, move the button, and carry the stacks from play to play."""

    def ours():
        table = room.Table(pulje.Rules(blinds=(5, 10)), 6)
        for seat, name in enumerate(NAMES):
            table.sit(seat, name, STACK)
        actions = 0
        for _ in range(PLAYS):
            table.deal()
            while name := table.actor:
                table.act(name, "check_or_call")
                actions += 1
        return actions, list(table.chips.values())

    def theirs():
        game = NoLimitTexasHoldem(tuple(Automation), True, 0, (5, 10), 10, mode=Mode.CASH_GAME)
        actions, stacks = 0, [STACK] * 6
        for _ in range(THEIR_PLAYS):
            state = game(stacks[1:] + stacks[:1], 6)
            while state.status:
                state.check_or_call()
                actions += 1
            stacks = state.stacks
        return actions, stacks

    def check(*results):
        for (actions, stacks), plays in zip(results, (PLAYS, THEIR_PLAYS), strict=True):
            assert (actions, sum(stacks)) == (24 * plays, 6 * STACK)
            assert len(set(stacks)) > 1

    work = "Six players check down at a `room.Table`, a play"
    race(work, "pokerkit", 50, ours, theirs, check=check, items=PLAYS, their_items=THEIR_PLAYS, rounds=10)


def test_a_large_field(race):
    """A play must take as long among 10,000 players as among 90."""

    def field(players):
        game = room.Tournament(pulje.Rules(), [*map(str, range(players))], STACK, [1], seed=1)

        def run():
            actions = 0
            for _ in range(500):
                game.deal(number := next(numbers))
                table = game.table(number)
                while name := table.actor:
                    game.act(name, "check_or_call")
                    actions += 1
            return actions

        numbers = cycle([number for number, seats in game.tables.items() if all(seats)])
        return run

    def check(*actions):
        assert actions == (500 * 36,) * 2

    work = "Nine players check down in a field of 10,000, a play"
    race(work, "a field of 90", 0.8, field(10_000), field(90), check=check, items=500, rounds=8)
