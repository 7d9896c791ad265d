"""Small hands to count, as PHH and as a site writes them."""

import io

from hands import phh

from pulje import history


def scripted(script, holes="AsAh KdKc 7c2d", stacks=None, blinds=(5, 10), **fields):
    """No-limit hold'em from actions such as "3 cbr 30, 1 f, db 2c7d9h", with seats from 1."""
    holes = holes.split()
    actions = [f"d dh p{seat} {hole}" for seat, hole in enumerate(holes, 1)]
    actions += [f"p{each}" if each[0].isdigit() else f"d {each}" for each in script.split(", ")]
    usual = {
        "antes": [0] * len(holes),
        "blinds_or_straddles": [*blinds, *[0] * len(holes)][: len(holes)],
        "starting_stacks": stacks or [1000] * len(holes),
        "finishing_stacks": None,
    }
    return phh(actions=actions, **usual | fields)


def lists(text, call=None):
    """The columns of `history.players`, or of another call."""
    return {name: column.tolist() for name, column in (call or history.players)(io.StringIO(text)).items()}


def site_hand(number=1, hero="Ida", seen="Dealt to Ida [As Ah]", cash_out=False):
    """Bo is all-in on the turn, and hits one of two kings among the 44 cards."""
    paid = (
        "Bo cashed out the hand for $0.87 | Cash Out Fee $0.01"
        if cash_out
        else "Bo collected $19.35 from pot"
    )
    return f"""PokerStars Hand #{number}:  Hold'em No Limit ($0.05/$0.10 USD) - 2024/03/01 20:00:00 ET
Table 'Vega' 6-max Seat #1 is the button
Seat 1: Ida ($12.30 in chips)
Seat 2: Cy ($8 in chips)
Seat 5: Bo ($10 in chips)
Cy: posts small blind $0.05
Bo: posts big blind $0.10
*** HOLE CARDS ***
{seen}
Ida: raises $0.20 to $0.30
Cy: folds
Bo: calls $0.20
*** FLOP *** [2c 7d 9h]
Bo: checks
Ida: checks
*** TURN *** [2c 7d 9h] [3s]
Bo: bets $9.70 and is all-in
Ida: calls $9.70
*** RIVER *** [2c 7d 9h 3s] [Ks]
*** SHOW DOWN ***
Bo: shows [Kd Kc] (three of a kind, Kings)
Ida: shows [As Ah] (a pair of Aces)
{paid}
*** SUMMARY ***
Total pot $20.05 | Rake $0.70
Board [2c 7d 9h 3s Ks]
Seat 1: Ida (button) showed [As Ah] and lost with a pair of Aces
Seat 2: Cy (small blind) folded before Flop
Seat 5: Bo (big blind) showed [Kd Kc] and won ($19.35) with three of a kind, Kings


""".replace("Ida", hero)


def tournament_hand(number=1):
    return f"""PokerStars Hand #{number}: Tournament #77, $1+$0.10 USD Hold'em No Limit - Level I (10/20) - \
2024/03/02 10:00:00 ET
Table '77 1' 9-max Seat #1 is the button
Seat 1: Ida (1500 in chips)
Seat 2: Bo (1500 in chips)
Ida: posts small blind 10
Bo: posts big blind 20
*** HOLE CARDS ***
Dealt to Ida [As Ah]
Ida: raises 40 to 60
Bo: folds
Uncalled bet (40) returned to Ida
Ida collected 40 from pot
*** SUMMARY ***
Total pot 40 | Rake 0
Seat 1: Ida (button) (small blind) collected (40)
Seat 2: Bo (big blind) folded before Flop


"""
