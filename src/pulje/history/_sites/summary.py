"""What follows "*** SUMMARY ***": the pots, the fees, and a line for each seat."""

import re
from itertools import accumulate

from pulje._base.limits import MAX_SEATS
from pulje.history._compiled import Lines, Player, Transcript
from pulje.history._faults import Unreadable
from pulje.history._sites.phrases import AMOUNT, CARDS, NOISE, RUNS, read_cards, to_chips

_FEES = ("Rake", "Jackpot", "Bingo", "Fortune", "Tax", "Fee")
_PLAIN_TOTAL = re.compile(rf"Total pot {AMOUNT} \| Rake {AMOUNT}").fullmatch
_PART = re.compile(rf"([A-Za-z]+(?: [A-Za-z]+)*?)(?:-[0-9]+| [0-9](?= \S))?:? {AMOUNT}\.?[ |]*").match
_CARDS = re.compile(rf"\b(showed|mucked) {CARDS}").search
_WON = re.compile(rf"\b(?:won|collected) (?:\({AMOUNT}\)|{AMOUNT})").findall
_CUT_IN_AMOUNT = re.compile(r"\b(?:won|collected|Cashout) \([^)]*$").search
_CASH_OUT = re.compile(rf"\b(EV Cashout|Cashout Risk) \({AMOUNT}\)").search
_BOARD = re.compile(rf"(?:(FIRST|SECOND|THIRD) )?Board {CARDS}").fullmatch
_STRAY = re.compile(r"\*\*\* [A-Z]|\*\* Dealing |.* in chips|.* posts (?:the )?(?:small|big) blind").match
_AFTER_NAME = re.compile(r":? .*[0-9]").match


def _paid_out(hand: Transcript) -> int:
    return sum(player.collected for player in hand.players.values())


def _totals(hand: Transcript, line: str) -> None:
    if found := _PLAIN_TOTAL(line):
        hand.pot, hand.rake = to_chips(found[1], hand.places), to_chips(found[2], hand.places)
        return
    start, tax, pots = 0, 0, []
    while found := _PART(line, start):
        start, name, chips = found.end(), found[1], to_chips(found[2], hand.places)
        if name == "Total pot":
            hand.pot = chips
        elif name in _FEES:
            hand.rake, tax = hand.rake + chips, chips if name == "Tax" else tax
            hand.uneven |= name == "Jackpot" and " | Bingo" in line  # GGPoker's, under any header
        elif name in ("Main pot", "Side pot"):
            pots.append(chips)
        elif chips and chips != hand.added:
            raise Unreadable(f"pulje does not know who gets {name[:40]!r}")
    if start < len(line) or hand.pot is None or len(pots) > MAX_SEATS:
        raise Unreadable("the pots and the rake are not understood")
    if 0 < tax <= hand.pot == _paid_out(hand) + hand.rake - tax:  # it is not always taken from the pot
        hand.rake -= tax
    if "| Main pot" not in line:  # or else they are before the rake, which says nothing new
        hand.pots = tuple(pots)


def _cards_in(cards: str) -> set[str]:
    return {cards[start : start + 2] for start in range(0, len(cards), 2)}


def _is_board(hand: Transcript, run: int, cards: str) -> bool:
    """A later run's may leave out the cards that it shares with the first."""
    own = "".join(cards for _, cards in hand.reruns.get(run, ())) if run else hand.board
    shared = hand.board[: len(hand.board) - len(own)]
    return _cards_in(cards) in (_cards_in(own), _cards_in(shared + own))


def _cash_out(hand: Transcript, player: Player, kind: str, chips: int) -> None:
    if kind == "EV Cashout" and chips == player.outside + player.collected:
        player.won = player.won or player.collected  # it holds the part of a pot that the player won
    elif player.outside != (chips if kind == "EV Cashout" else -chips):
        hand.contradiction = player, "cash-out"


def _may_be_cut(hand: Transcript, player: Player, rest: str, lines: Lines) -> bool:
    """Whether a seat's line stops in an amount, or before the last of the player's payments."""
    if _CUT_IN_AMOUNT(rest) or (lines.is_open and rest[-1:] in "0123456789.,"):
        return True
    if not player.won:
        return lines.is_last and bool(hand.reruns or player.outside)
    return lines.is_last and player.won in (*accumulate(player.payments), *accumulate(player.payments[::-1]))


def _result(hand: Transcript, player: Player, rest: str, lines: Lines) -> None:
    if " folded" in rest:
        hand.sum_up_fold(player)
        if "[" not in rest:
            return
    if "[" in rest and (found := _CARDS(rest)):
        hand.sum_up_cards(player, read_cards(found[2]), found[1] == "mucked")
    if amounts := _WON(rest):
        player.won = sum(to_chips("".join(found), hand.places) for found in amounts)
    elif " lost" in rest:
        player.won = 0
    if "Cashout" in rest and (found := _CASH_OUT(rest)):
        _cash_out(hand, player, found[1], to_chips(found[2], hand.places))
    elif (player.won or 0) < player.collected and _may_be_cut(hand, player, rest, lines):
        player.won = None


def _may_move_chips(hand: Transcript, line: str) -> bool:
    """Once the seats have begun, the line may be a banner below the hand, so it takes more than a digit."""
    if line.startswith("Seat "):
        return bool(_WON(line))
    words = line.partition("[")[0]
    if not hand.whole or line.startswith("Total pot"):
        return bool(re.search("[0-9]", words))
    return any(words.startswith(name) and _AFTER_NAME(words, len(name)) for name in hand.players)


def read_summary(hand: Transcript, lines: Lines) -> bool:
    """False where it comes to the lines of another hand, whose header is lost."""
    is_alone = has_totals = True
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
            player.in_summary, hand.whole = True, hand.pot is not None
            _result(hand, player, rest[len(player.name) :], lines)
        elif line.startswith("Total pot") and hand.pot is None:
            _totals(hand, line)
            adds_up, has_rake = hand.pot == _paid_out(hand) + hand.rake, "Rake" in line
            has_totals = adds_up and has_rake if lines.is_open else adds_up or has_rake
        elif found := _BOARD(line):
            runs = [RUNS[found[1]]] if found[1] else [0, *hand.reruns]  # "SECOND" may have a line of its own
            if not any(_is_board(hand, run, read_cards(found[2])) for run in runs):
                hand.contradiction = None, "board"
        elif NOISE(line):
            continue
        elif _STRAY(line):
            is_alone = False
            break
        elif player and not rest.startswith(player.name) and _WON(rest):
            hand.contradiction = player, "seat"
        elif not player and _may_move_chips(hand, line):
            raise Unreadable("it may move chips, and is not understood")
    if not hand.whole:  # not every summary has lines for the seats
        hand.whole = has_totals and hand.pot is not None and _paid_out(hand) > 0
    return is_alone
