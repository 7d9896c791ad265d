"""Random rules and random plays, for the tests of the table and of histories."""

import pulje
from pulje._orders.specs import SPECS

BETTING = ("no-limit", "pot-limit", "limit")
FIELDS = [
    *("done", "actor", "drawing", "legal_actions", "to_call", "min_raise_to", "max_raise_to", "street"),
    *("stacks", "bets", "pot", "folded", "board", "holes", "showdown_order", "settlement"),
    *("live", "paid", "winnable", "payoffs", "boards"),
]


def state(play):
    """All that the core and the reference both tell."""
    return {name: getattr(play, name) for name in FIELDS}


def random_table(rng, game, betting):
    """Rules with any of the options, and stacks of which many are short."""
    spec = SPECS[game] if isinstance(game, str) else game._spec
    seats = rng.choice([2, 3, spec.most_seats, rng.randint(2, spec.most_seats)])
    options = {"ante": rng.choice([0, 0, 1, 3]), "trim_antes": rng.random() < 0.7}
    if betting == "limit":
        options |= {"bets": (10, 20), "cap": rng.choice([1, 3, 4, None]), "cap_heads_up": rng.random() < 0.5}
    elif spec.is_stud or rng.random() < 0.2:
        options["min_bet"] = rng.choice([5, 10, 20])
    if spec.is_stud:
        options["bring_in"] = rng.choice([0, 3, 4]) if options["ante"] else 3
    elif rng.random() < 0.3:
        blinds = [rng.choice([0, 0, 5, 10, 20]) for _ in range(seats)]
        posts = [0 if blind else rng.choice([0, 0, 5, 10, 15]) for blind in blinds]
        antes = [rng.choice([0, 2, 7]) for _ in range(seats - 1)] + [1]
        options |= {"seat_blinds": blinds, "seat_posts": posts, "seat_antes": antes}
        options["big_blind_ante"] = 10 * (20 in blinds)
    else:
        straddles = (20, 40)[: min(seats - 2, rng.choice([0, 0, 1, 2]))]
        options |= {"blinds": (5, 10), "big_blind_ante": rng.choice([0, 10]), "straddles": straddles}
    if rng.random() < 0.4:
        percent, cap = rng.choice([4.5, 10, 100]), rng.choice([None, 7])
        options["rake"] = pulje.Rake(percent=percent, cap=cap, no_flop_no_drop=rng.random() < 0.5)
    odd_chip = rng.choice(["highest-bet", "left-of-button"])
    rules = pulje.Rules(game=game, betting=betting, odd_chip=odd_chip, **options)
    return rules, [rng.randint(1, rng.choice([12, 60, 60, 400])) for _ in range(seats)]


def house_table(rng, game, betting):
    """Likewise, with any of the house's settings that the game can have."""
    rules, stacks = random_table(rng, game, betting)
    settings = {"muck": rng.random() < 0.6}
    if rules.game.board_cards:
        settings["runs"] = rng.choice([1, 2, 3, 4, "ask", "ask"])
        if rng.random() < 0.25:
            settings |= {"bomb_pot": True, "ante": 4, "straddles": (), "big_blind_ante": 0, "seat_posts": ()}
    settings["open_pair"] = (rules.game.name, betting) == ("stud", "limit") and rng.random() < 0.8
    return rules.replace(**settings), [stack + rng.choice([0, 0, 200]) for stack in stacks]


def random_action(rng, play, folds=0.15):
    """A legal one: a method's name, and its arguments."""
    if play.drawing:
        hand = play.holes[play.actor]
        return "discard", rng.sample(hand, rng.randint(0, len(hand)))
    if "run" in play.legal_actions:
        return "run", rng.choice([1, 2, 3, 4, 4, 4])
    chance = rng.random()
    if chance < folds and "fold" in play.legal_actions:
        return ("fold",)
    if chance > 0.7 and play.min_raise_to:
        least, most = play.min_raise_to, play.max_raise_to
        between = play.raise_total(0.5) if play.rules.open_pair else rng.randint(least, most)
        return "raise_to", rng.choice([least, least, most, between])
    return ("check_or_call",)


def take(play, action):
    getattr(play, action[0])(*action[1:])


def play_on(rng, play, actions=10**6):
    folds = rng.choice([0, 0.15, 0.4])
    for _ in range(actions):
        if play.done:
            break
        take(play, random_action(rng, play, folds))
    return play


def act(play, script):
    """Plays a script such as "30 c f a": a raise to 30, a check or call, a fold and an all-in."""
    for word in script.split():
        if word.isdigit():
            play.raise_to(int(word))
        else:
            {"c": play.check_or_call, "f": play.fold, "a": play.all_in}[word]()
    return play


def call_down(play):
    while not play.done:
        play.check_or_call()
    return play
