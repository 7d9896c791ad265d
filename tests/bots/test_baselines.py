import pickle
import random

import pytest
from plays import BETTING, house_table
from support import GAME_NAMES

import pulje
from pulje import bots, room

RULES = pulje.Rules(blinds=(5, 10))


@pytest.mark.parametrize("game", GAME_NAMES)
def test_they_play_every_game(game):
    rng, players = random.Random(game), [bots.by_equity(1), bots.random(1), bots.caller]
    for number in range(9):
        play = pulje.Play(*house_table(rng, game, BETTING[number % 3]), seed=number)
        while not play.done:
            play.act(players[play.actor % 3](play.view(play.actor)))
        assert sum(play.payoffs) == -play.settlement.rake


def test_eight_in_stud_reach_the_common_card():
    play, bot = (
        pulje.Play(pulje.Rules(game="stud", betting="limit", bets=(2, 4), ante=1), [99] * 8),
        bots.by_equity(),
    )
    while not play.done:
        play.copy().act(bot(play.view(play.actor)))
        play.check_or_call()
    assert len(play.board) == 1


@pytest.mark.parametrize("weak", [bots.caller, bots.random()])
def test_equity_beats_the_others(weak):
    result = room.match({"equity": bots.by_equity(), "weak": weak}, RULES, 1000, 800, seed=1)
    assert result.rates["equity"] > 3 * result.stderr["equity"]


def test_a_seed_repeats_a_bot_and_copies_without_one_differ():
    view = pulje.Play(RULES, [1000, 1000]).view(1)

    def answers(bot):
        return [bot(view) for _ in range(60)]

    assert answers(bots.random(1)) == answers(pickle.loads(pickle.dumps(bots.random(1))))
    stored = pickle.dumps(bots.random())
    assert answers(pickle.loads(stored)) != answers(pickle.loads(stored))
    with pytest.raises(pulje.OptionError, match="seed"):
        bots.random(-1)
