"""One made-up hand in each of iPoker's XML, PokerNow's CSV and Open Hand History."""

import csv
import io
import json

SESSION = """<?xml version="1.0" encoding="utf-8"?>
<session sessioncode="1">
 <general>
  <client_version>23.1.1.1</client_version>
  <mode>real</mode>
  <gametype>Holdem NL €0,50/€1</gametype>
  <tablename>Vega, 123456789</tablename>
  <tablecurrency>EUR</tablecurrency>
  <currency>GBP</currency>
  <nickname>Ida</nickname>
 </general>
"""
GAME = """ <game gamecode="77">
  <general>
   <startdate>2024-03-09 21:05:07</startdate>
   <players>
    <player seat="1" name="Ida" chips="€1.000" dealer="1" bet="€7" win="€14"/>
    <player seat="3" name="Bo" chips="€80" dealer="0" bet="€0,50" win="€0"/>
    <player seat="6" name="Eva" chips="€60" dealer="0" bet="€7" win="€0"/>
   </players>
  </general>
  <round no="0">
   <action no="1" player="Bo" type="1" sum="€0,50"/>
   <action no="2" player="Eva" type="2" sum="€1"/>
  </round>
  <round no="1">
   <cards type="Pocket" player="Bo">X X</cards>
   <action no="4" player="Bo" type="0" sum="€0"/>
   <cards type="Pocket" player="Ida">SA SK</cards>
   <action no="3" player="Ida" type="23" sum="€3"/>
   <cards type="Pocket" player="Eva">DQ CQ</cards>
   <action no="5" player="Eva" type="3" sum="€2"/>
  </round>
  <round no="2">
   <cards type="Flop">DK H7 C2</cards>
   <action no="6" player="Eva" type="4" sum="€0"/>
   <action no="7" player="Ida" type="4" sum="€0"/>
  </round>
  <round no="3">
   <cards type="Turn">S10</cards>
   <action no="8" player="Eva" type="4" sum="€0"/>
   <action no="10" player="Eva" type="3" sum="€4"/>
   <action no="9" player="Ida" type="5" sum="€4"/>
  </round>
  <round no="4">
   <cards type="River">D4</cards>
   <action no="11" player="Eva" type="4" sum="€0"/>
   <action no="12" player="Ida" type="4" sum="€0"/>
  </round>
 </game>
"""
IPOKER = f"{SESSION}{GAME}</session>\n"

ENTRIES = """\
-- starting hand #1 (id: abc1)  (No Limit Texas Hold'em) (dealer: "Ida @ i1") --
Player stacks: #1 "Ida @ i1" (1000.00) | #3 "Bo @ b2" (80.00) | #6 "Eva @ e3" (60.00)
Your hand is A♠, K♠
"Bo @ b2" posts a small blind of 0.50
"Eva @ e3" posts a big blind of 1.00
"Ida @ i1" raises to 3.00
"Bo @ b2" folds
"Eva @ e3" calls 3.00
Flop:  [K♦, 7♥, 2♣]
"Eva @ e3" checks
"Ida @ i1" checks
Turn: K♦, 7♥, 2♣ [10♠]
"Eva @ e3" checks
"Ida @ i1" bets 4.00
"Eva @ e3" calls 4.00
River: K♦, 7♥, 2♣, 10♠ [4♦]
"Eva @ e3" checks
"Ida @ i1" checks
"Eva @ e3" shows a Q♦, Q♣.
"Ida @ i1" shows a A♠, K♠.
"Ida @ i1" collected 14.50 from pot with Pair, K's (combination: K♠, K♦, A♠, 10♠, 7♥)
-- ending hand #1 --
"""


def log(entries, *, newest_first=True, **dialect):
    rows = [(entry, "2024-03-09T21:05:07.123Z", 10**14 + n) for n, entry in enumerate(entries.splitlines())]
    writer = csv.writer(text := io.StringIO(), lineterminator="\n", **dialect)
    writer.writerows([("entry", "at", "order"), *rows[:: -1 if newest_first else 1]])
    return text.getvalue()


def street(name, cards, *actions):
    """An action is a player's id, a verb, and perhaps an amount or cards."""
    listed = [
        {"player_id": who, "action": verb} | {"cards" if type(x) is list else "amount": x for x in more}
        for who, verb, *more in actions
    ]
    return {"street": name, "cards": cards.split(), "actions": listed}


BLINDS = (1, "Post SB", 0.5), (2, "Post BB", 1)
SHOWDOWN = street("Showdown", "", (2, "Shows Cards", ["Qd", "Qc"]), (0, "Shows Cards", ["As", "Ks"]))


def ohh(indent=1, **changes):
    opening = (0, "Dealt Cards", ["As", "Ks"]), (0, "Raise", 3), (1, "Fold"), (2, "Call", 2)
    seats = (0, "Ida", 1, 1000), (1, "Bo", 3, 80), (2, "Eva", 6, 60)
    fields = {
        "spec_version": "1.4.6", "site_name": "Acme", "game_number": "77", "table_name": "Vega",
        "start_date_utc": "2024-03-09T21:05:07Z", "game_type": "Holdem", "bet_limit": {"bet_type": "NL"},
        "currency": "EUR", "dealer_seat": 1, "small_blind_amount": 0.5, "big_blind_amount": 1,
        "hero_player_id": 0,
        "players": [dict(zip(("id", "name", "seat", "starting_stack"), seat, strict=True)) for seat in seats],
        "rounds": [
            street("Preflop", "", *BLINDS, *opening),
            street("Flop", "Kd 7h 2c", (2, "Check"), (0, "Check")),
            street("Turn", "Ts", (2, "Check"), (0, "Bet", 4), (2, "Call", 4)),
            street("River", "4d", (2, "Check"), (0, "Check")),
            SHOWDOWN,
        ],
        "pots": [{"amount": 14.5, "rake": 0.5, "player_wins": [{"player_id": 0, "win_amount": 14}]}],
    }  # fmt: skip
    return json.dumps({"ohh": fields | changes}, indent=indent) + "\n\n"


POKERNOW, OHH = log(ENTRIES), ohh(None)
FILES = {"ipoker": IPOKER, "pokernow": POKERNOW, "ohh": OHH}
