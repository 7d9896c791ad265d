"""What follows "*** SUMMARY ***": the pots, the fees, and a line for each seat."""

import re
from collections import Counter
from collections.abc import Iterator

from pulje._base.limits import MAX_SEATS
from pulje.history._faults import Unreadable
from pulje.history._sites.phrases import AMOUNT, CARDS, NOISE, read_cards, to_chips
from pulje.history._sites.transcript import Player, Transcript

_FEES = ("Rake", "Jackpot", "Bingo", "Fortune", "Tax", "Fee")
_PLAIN_TOTAL = re.compile(rf"Total pot {AMOUNT} \| Rake {AMOUNT}").fullmatch
_PART = re.compile(rf"([A-Za-z]+(?: [A-Za-z]+)*?)(?:-[0-9]+| [0-9](?= \S))?:? {AMOUNT}\.?[ |]*").match
_CARDS = re.compile(rf"\b(showed|mucked) {CARDS}").search
_WON = re.compile(rf"\b(?:won|collected) (?:\({AMOUNT}\)|{AMOUNT})").findall
_STRAY = re.compile(r"\*\*\* [A-Z]|\*\* Dealing |.* in chips|.* posts (?:the )?(?:small|big) blind").match
_AFTER_NAME = re.compile(r":? .*[0-9]").match


def _totals(hand: Transcript, line: str) -> None:
    if found := _PLAIN_TOTAL(line):
        hand.pot, hand.rake = to_chips(found[1], hand.places), to_chips(found[2], hand.places)
        return
    start, pots = 0, []
    while found := _PART(line, start):
        start, name, chips = found.end(), found[1], to_chips(found[2], hand.places)
        if name == "Total pot":
            hand.pot = chips
        elif name in _FEES:
            hand.rake += chips
        elif name in ("Main pot", "Side pot"):
            pots.append(chips)
        elif chips and chips != hand.added:
            raise Unreadable(f"pulje does not know who gets {name[:40]!r}")
    if start < len(line) or hand.pot is None or len(pots) > MAX_SEATS:
        raise Unreadable("the pots and the rake are not understood")
    if "| Main pot" not in line:  # or else they are before the rake, which says nothing new
        hand.pots = tuple(pots)


def _result(hand: Transcript, player: Player, rest: str) -> None:
    if "[" in rest and (found := _CARDS(rest)):
        if found[1] == "mucked" and not player.shown:
            player.mucked = True
        hand.show(player, read_cards(found[2]))
    if amounts := _WON(rest):
        player.won = sum(to_chips("".join(found), hand.places) for found in amounts)
    elif " lost" in rest:
        player.won = 0


def _may_move_chips(hand: Transcript, line: str) -> bool:
    """Once the seats have begun, the line may be a banner below the hand, so it takes more than a digit."""
    if line.startswith("Seat "):
        return bool(_WON(line))
    words = line.partition("[")[0]
    if not hand.whole or line.startswith("Total pot"):
        return bool(re.search("[0-9]", words))
    return any(words.startswith(name) and _AFTER_NAME(words, len(name)) for name in hand.players)


def read_summary(hand: Transcript, lines: Iterator[str]) -> bool:
    """False where it comes to the lines of another hand, whose header is lost."""
    for line in lines:
        seat, _, rest = line.partition(": ")
        rest = rest.lstrip()
        player = next((each for each in hand.players.values() if seat == f"Seat {each.seat}"), None)
        if (
            player
            and not player.in_summary
            and rest.startswith(player.name)
            and "in chips" not in rest[len(player.name) :]
        ):
            player.in_summary, hand.whole, rest = True, hand.pot is not None, rest[len(player.name) :]
            if " folded" in rest and "[" not in rest:
                player.dealt_in |= not player.away
            else:
                _result(hand, player, rest)
        elif line.startswith("Total pot") and hand.pot is None:
            _totals(hand, line)
        elif line.startswith("Board [") and not hand.whole:
            board = read_cards(line[7:].removesuffix("]"))
            if board != hand.board and not hand.reruns and Counter(hand.board) - Counter(board):
                raise Unreadable("the streets had another board")
        elif NOISE(line):
            continue
        elif _STRAY(line):
            return False
        elif not player and _may_move_chips(hand, line):
            raise Unreadable("it may move chips, and is not understood")
    return True
