"""A value of every public type. `python tests/stored_values.py FOLDER` stores them as this release does.

A release that changes a format adds a folder of its own under `stored`. No folder there ever changes.
"""

import json
import pickle
import sys
from functools import cache
from pathlib import Path

import pulje
from pulje import env, history, reference, solver


def played(rules, stacks, seed, actions=1000, api=pulje):
    play = api.Play(rules, stacks, seed=seed)
    for number in range(actions):
        if play.done:
            break
        if play.drawing:
            play.discard(play.holes[play.actor][: 1 + number % 4])
        elif play.min_raise_to and number % 3 == 1:
            play.raise_to(play.min_raise_to)
        else:
            play.check_or_call()
    return play


def in_first_format(play):
    """As the first release ended it, where the main pot paid the side pots' rake."""
    make, arguments, (_, *state) = play.__reduce__()
    play = make(*arguments)
    play.__setstate__((1, *state))
    return play


def plays(release=None):
    raked = pulje.Rules(blinds=(5, 10), big_blind_ante=10, rake=pulje.Rake(percent=4.5, cap=30))
    stud = pulje.Rules(game="stud-hilo", betting="limit", bets=(10, 20), ante=1, bring_in=3)
    draw = pulje.Rules(game="2-7-triple-draw", betting="limit", bets=(10, 20), odd_chip="left-of-button")
    side_pot = played(raked, [1000, 35, 400], 1)
    return [
        in_first_format(side_pot) if release == "0.1" else side_pot,
        played(stud, [500] * 4, 2),
        played(draw, [500] * 8, 2**200),  # enough draws to need a reshuffle
        played(raked, [1000] * 3, 4, actions=5),
    ]


def house_plays():
    """With the settings of a card room, and games that PHH has no code for."""
    omaha = pulje.Rules(game=pulje.game("omaha-hilo", hole_cards=5), betting="pot-limit", muck=True)
    stud = pulje.Rules(game="stud", betting="limit", bets=(10, 20), ante=1, bring_in=3, open_pair=True)
    bomb = pulje.Rules(bomb_pot=True, ante=20, runs=3, rake=pulje.Rake(percent=4.5, cap=30))
    shown, paired = played(omaha, [500] * 3, 1), pulje.Play(stud, [99] * 2, hole=["AsKs9c9d", None], seed=2)
    shown.show(shown.settlement.ranks.index(None))
    paired.call(), paired.call(), paired.raise_to(20)
    asking = pulje.Play(pulje.Rules(runs="ask"), [10, 5], deck=range(52), seed=3)
    asking.run(3)
    asked = asking.copy()
    asked.run(2)
    draw = played(pulje.Rules(game="five-card-draw"), [500] * 3, 5, actions=9)
    dealt = history.History.from_play(draw).to_play(seed=6)
    return [played(omaha, [500] * 3, 1), shown, paired, played(bomb, [25, 30, 99], 4), asking, asked, dealt]


def store_house_plays(folder):
    folder.mkdir()
    dicts = [{"play": play.to_dict(), "view": play.view(0).to_dict()} for play in house_plays()]
    (folder / "dicts.json").write_text("[\n" + ",\n".join(map(json.dumps, dicts)) + "\n]\n", encoding="ascii")
    (folder / "plays.pickle").write_bytes(pickle.dumps([(play, play.view(0)) for play in house_plays()], 4))
    history.write(folder / "hands.phhs", house_plays())


def hands(release=None):
    first, *others = plays(release)
    return [
        history.History.from_play(first, players=["Åse", 'Bo "B"', "Eva\n"]),
        *map(history.History.from_play, others),
    ]


@cache
def push_fold():
    return solver.push_fold(pulje.Rules(blinds=(50, 100)), [900, 150])


def values(release=None):
    done, _, _, going = plays(release)
    hand = hands(release)[0]
    if release == "0.1":
        hand = history.History({name: hand[name] for name in hand if name != "_pulje_format"})
    tables = env.Tables(plays()[1].rules, [[500, 80, 300], [40, 50, 60]], 2, raises=(1 / 3, 1), seed=6)
    for actions in ([1, 4], [4, 1], [0, 1], [1, 4]):
        state = tables.step(actions)
    solution = solver.load(Path(__file__).parent / "stored/0.3/solver/river.solution")
    errors = [name for name in pulje.__all__ if name.endswith(("Error", "Action"))]
    ranks = [name for name in pulje.__all__ if name.endswith("Rank")]
    return {
        **{name: getattr(pulje, name)("a cause") for name in errors},
        **{name: getattr(pulje, name)(1000) for name in ranks},
        "Card": pulje.Card("Kd"),
        "Category": pulje.Category.FULL_HOUSE,
        "Game": pulje.game("omaha-hilo", hole_cards=5),
        "Range": pulje.Range("QQ+,AKs:0.5,7h6h"),
        "Equity": pulje.equity(["AhKh", "QsQc"]),
        "ComboEquity": pulje.combo_equity(["AKs", "QQ"], "2h7hJc3d9s"),
        "Rake": done.rules.rake,
        "Rules": done.rules,
        "Play": going,
        "View": going.view(1),
        "Event": done.log[-1],
        "Settlement": done.settlement,
        "Pot": done.settlement.pots[0],
        "solver.Showdown": solver.Showdown("2h7hJc3d9s"),
        "solver.Indexer": solver.Indexer(2, 3, 1),
        "solver.Solution": solution,
        "solver.Node": solution.node("check"),
        "solver.PushFold": push_fold(),
        "sampled.Play": plays()[2].view(3).sample(5),
        "partly-given.Play": pulje.Play(going.rules, [99] * 2, hole=[[None, "As"], None], seed=7),
        "env.Tables": tables,
        "env.State": state,
        "Made": pulje.Made.TOP_PAIR,
        "Draw": pulje.Draw.FLUSH | pulje.Draw.GUTSHOT,
        "omaha.Range": pulje.Range("AA$ds, KK!A@50", game=pulje.game("omaha-hilo", hole_cards=5)),
        "high-low.Equity": pulje.equity(["As2d9c9d", "Ah2cKsKc"], "Kh3c4dJs", game="omaha-hilo"),
        "history.History": hand,
        "history.Step": list(hand.steps())[5],
        "history.Verdict": hand.replay(),
        "reference.Game": reference.game("short-deck", trips_beat_straight=True),
        "reference.Play": played(going.rules, [1000] * 3, 4, actions=5, api=reference),
    }


def numbers():
    """Card and rank numbers, and every card that some seeds deal."""
    orders = {"holdem": "AsKd 2c2dTh9s9c", "short-deck": "AsKs 6s7s9sJdQc", "razz": "8c6d4h2sAcKdKh"}
    orders |= {"2-7-single-draw": "9c7d4h3s2c", "badugi": "Ac2d9h9s"}
    return {
        "cards": " ".join(str(pulje.Card(card)) for card in range(52)),
        "ranks": {name: int(pulje.game(name).rank(*cards.split())) for name, cards in orders.items()},
        "deals": [
            " ".join(
                str(card) for event in play.log if event.kind in ("deal", "board") for card in event.cards
            )
            for play in plays()
        ],
    }


def solver_numbers():
    """Rows of the combinations, and for some indexers the size and the numbers of some deals."""
    deals = [
        "AsAhAdAcKsKhKdKcQs",
        "2c3c4c5c6c7c8c9cTc",
        "AsKd2c7d9hJs3sQd4h",
        "7h6h5h7d6d5d7c6c5c",
        "Td2sJcJh8s9d3cKhAc",
    ]
    indexers = [
        (2,),
        (3,),
        (4,),
        (5,),
        (2, 3),
        (2, 4),
        (2, 5),
        (2, 3, 1),
        (2, 3, 1, 1),
        (4, 3),
        (4, 5),
        (9,),
        (1,) * 9,
    ]
    found = {"combos": {hand: solver.combo_index(hand) for hand in ("2d2c", "2h2c", "7h6h", "As2c", "AsAh")}}
    for groups in indexers:
        indexer = solver.Indexer(*groups)
        spread = [pulje.format_cards(indexer.cards(indexer.size * part // 8)) for part in range(8)]
        hands = [*(deal[: 2 * sum(groups)] for deal in deals), *spread]
        found[repr(indexer)] = {"size": indexer.size, **{hand: indexer.index(hand) for hand in hands}}
    return found


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True)
    for name, value in values().items():
        (folder / f"{name}.pickle").write_bytes(pickle.dumps(value, 4))
    (folder / "numbers.json").write_text(json.dumps(numbers(), indent=2) + "\n", encoding="ascii")
    (folder / "solver.json").write_text(json.dumps(solver_numbers(), indent=2) + "\n", encoding="ascii")
    history.write(folder / "hands.phhs", hands())
    store_house_plays(folder / "house")
