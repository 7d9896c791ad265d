"""The lines of PokerStars' text, which other sites have taken over."""

import re
from collections.abc import Callable
from itertools import accumulate
from typing import ClassVar, TypeAlias

from pulje._base.errors import short_repr
from pulje._base.limits import MAX_SEATS
from pulje.history._compiled import HandBuilder, LineScanner, SeatedPlayer, follow
from pulje.history._records import ActionKind, Unreadable
from pulje.history._sites.reader import AMOUNT, CARDS, SiteReader, read_cards

Found: TypeAlias = re.Match[str]
# By a line's first word: the patterns that it may fit, each with the method that then takes it.
Grammar: TypeAlias = dict[str, list[tuple[Callable[[str], Found | None], Callable[..., None]]]]

ALL_IN = r"(?: and is all[- ]in| and has reached the (?:\S+ )?cap)*(?: \(disconnect\))?"
_SEAT = re.compile(rf"Seat ([0-9]{{1,2}}): (.+) \({AMOUNT} in chips(?:, [^()]*)?\)(.*)").fullmatch
_TABLE = re.compile(
    r"Table (?:ID )?'(.*)'(?:\([0-9]+\))?(?: ([0-9]{1,2})-[mM]ax)?( \(\w+ Money\))?"
    r"(?: Seat #([0-9]{1,2}) is the button)?"
).fullmatch
_STREET = re.compile(
    rf"\*\*\* ?(?:(FIRST|SECOND|THIRD) )?([^*]+?) ?\*\*\*\s*((?:\[[^\[\]]*\]\s*)*?)(?:{CARDS})?"
    r"(?:\s*\{Rake: [^{}]*\})?"  # so far; the summary has it all
).fullmatch
_DEALT = re.compile(rf"Dealt to (.+?)(?: {CARDS})??(?: {CARDS})?").fullmatch
_FIRST_DEALS = ("HOLE CARDS", "DEALING HANDS", "3RD STREET", "PRE-FLOP")
_STUD_STREETS = ("4TH STREET", "5TH STREET", "6TH STREET", "7TH STREET", "RIVER")
_MAY_MOVE_CHIPS = re.compile(r"[0-9]|: ").search
_MOVES_CHIPS = re.compile(r":? (?:posts|calls|bets|raises|pays|collected|cashed) ", re.I).match
RUNS = {None: 0, "FIRST": 0, "SECOND": 1, "THIRD": 2}
# Of anyone, seated or not. None of it moves a chip of this hand.
NOISE = re.compile(
    r" said, \"| (?:joins|leaves) the table| (?:is|has) (?:dis|re)?connected| has (?:timed out|returned)"
    r"| (?:is sitting|sits) out| was removed from the table| seconds (?:left )?to | will be allowed to play"
    r"| (?:sits down|stands up)$"
    r"| finished the tournament| wins (?:the tournament|an entry|a .*[Tt]icket)| re-buys | takes the add-on"
    r"| for (?:eliminating|splitting the elimination)|: Table deposit | time bank"
    r"|^Game ended: |^\*+ ?# ?[0-9]+ ?\*+$"
).search
# What follows "*** SUMMARY ***": the pots, the fees, and a line for each seat.
_FEES = ("Rake", "Jackpot", "Bingo", "Fortune", "Tax", "Fee", "Splash Fee")
_PART = re.compile(rf"([A-Za-z]+(?: [A-Za-z]+)*?)(?:-[0-9]+| [0-9](?= \S))?:? {AMOUNT}\.?[ |]*").match
_CARDS = re.compile(rf"\b(showed|mucked) {CARDS}").search
_WON = re.compile(rf"\b(?:won|collected) (?:\({AMOUNT}\)|{AMOUNT})").findall
_CUT_IN_AMOUNT = re.compile(r"\b(?:won|collected|Cashout) \([^)]*$").search
_CASH_OUT = re.compile(rf"\b(EV Cashout|Cashout Risk) \({AMOUNT}\)").search
_BOARD = re.compile(rf"(?:(FIRST|SECOND|THIRD) )?Board {CARDS}").fullmatch
_STRAY = re.compile(r"\*\*\* [A-Z]|\*\* Dealing |.* in chips|.* posts (?:the )?(?:small|big) blind").match
_AFTER_NAME = re.compile(r":? .*[0-9]").match


def _totals(reader: SiteReader, line: str) -> None:
    hand, start, tax, pots = reader.hand, 0, 0, []
    while found := _PART(line, start):
        start, name, chips = found.end(), found[1], reader.chips(found[2])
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
    if 0 < tax <= hand.pot == hand.paid_out() + hand.rake - tax:  # it is not always taken from the pot
        hand.rake -= tax
    if "| Main pot" not in line:  # or else they are before the rake, which says nothing new
        hand.pots = tuple(pots)


def _cash_out(hand: HandBuilder, player: SeatedPlayer, kind: str, chips: int) -> None:
    if kind == "EV Cashout" and chips == player.outside + player.collected:
        player.won = player.won or player.collected  # it holds the part of a pot that the player won
    elif player.outside != (chips if kind == "EV Cashout" else -chips):
        hand.contradiction = player, "cash-out"


def _may_be_cut(hand: HandBuilder, player: SeatedPlayer, rest: str, lines: LineScanner) -> bool:
    """Whether a seat's line stops in an amount, or before the last of the player's payments."""
    if _CUT_IN_AMOUNT(rest) or (lines.is_open and rest[-1:] in "0123456789.,"):
        return True
    if not player.won:
        return lines.is_last and bool(hand.reruns or player.outside)
    return lines.is_last and player.won in (*accumulate(player.payments), *accumulate(player.payments[::-1]))


def _result(reader: SiteReader, player: SeatedPlayer, rest: str, lines: LineScanner) -> None:
    hand = reader.hand
    if " folded" in rest:
        hand.summary_fold(player)
        if "[" not in rest:
            return
    if "[" in rest and (found := _CARDS(rest)):
        hand.summary_cards(player, read_cards(found[2]), found[1] == "mucked")
    if amounts := _WON(rest):
        player.won = sum(reader.chips("".join(found)) for found in amounts)
    elif " lost" in rest:
        player.won = 0
    if "Cashout" in rest and (found := _CASH_OUT(rest)):
        _cash_out(hand, player, found[1], reader.chips(found[2]))
    elif (player.won or 0) < player.collected and _may_be_cut(hand, player, rest, lines):
        player.won = None


def _may_move_chips(hand: HandBuilder, line: str) -> bool:
    """Once the seats have begun, the line may be a banner below the hand, so it takes more than a digit."""
    if line.startswith("Seat "):
        return bool(_WON(line))
    words = line.partition("[")[0]
    if not hand.whole or line.startswith("Total pot"):
        return bool(re.search("[0-9]", words))
    return any(words.startswith(name) and _AFTER_NAME(words, len(name)) for name in hand.players)


def _read_summary(reader: SiteReader, lines: LineScanner) -> bool:
    """False where it comes to the lines of another hand, whose header is lost."""
    hand, is_alone, has_totals = reader.hand, True, True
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
            _result(reader, player, rest[len(player.name) :], lines)
        elif line.startswith("Total pot") and hand.pot is None:
            _totals(reader, line)
            adds_up, has_rake = hand.pot == hand.paid_out() + hand.rake, "Rake" in line
            has_totals = adds_up and has_rake if lines.is_open else adds_up or has_rake
        elif found := _BOARD(line):
            runs = [RUNS[found[1]]] if found[1] else [0, *hand.reruns]  # "SECOND" may have a line of its own
            if not any(hand.is_board(read_cards(found[2]), run) for run in runs):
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
        hand.whole = has_totals and hand.pot is not None and hand.paid_out() > 0
    return is_alone


def action(kind: ActionKind) -> Callable[..., None]:
    """A grammar's method that passes an action to the builder. The pattern's last group is its amount."""

    def method(reader: SiteReader, player: SeatedPlayer, found: Found) -> None:
        reader.hand.action(player, kind, reader.chips(found[found.lastindex]) if found.lastindex else 0)

    return method


def show(reader: SiteReader, player: SeatedPlayer, found: Found) -> None:
    """Any other verb than "shows" is a muck."""
    reader.hand.show(player, reader.cards(found[1] or ""), not found[0].startswith("shows"))


def ignore(*_: object) -> None:
    pass


def grammar(*rules: tuple[str, Callable[..., None]], base: Grammar | None = None) -> Grammar:
    """Each pattern starts with a plain word."""
    by_word = {word: list(known) for word, known in (base or {}).items()}
    for pattern, method in rules:
        word = re.split(r"\\?[ (]", pattern)[0].replace("\\", "")
        by_word.setdefault(word, []).append((re.compile(pattern).fullmatch, method))
    return by_word


class StarsFormat(SiteReader):
    """One hand's lines. A site's reader gives `read_header`, and may add to the two grammars."""

    QUICK: ClassVar[bool] = True  # the lines that `LineScanner` knows mean what they do on PokerStars

    def read_header(self, line: str) -> None:
        raise NotImplementedError

    def fold(self, player: SeatedPlayer, found: Found) -> None:
        if found[1]:
            player.shown = read_cards(found[1])
        self.hand.action(player, "fold")

    def discard(self, player: SeatedPlayer, found: Found) -> None:
        count = int(found[1] or 0)
        cards = read_cards(found[2]) if found[2] else b"?" * count
        if len(cards) != count:
            raise Unreadable(f"that is not {count} cards")
        self.hand.discard(player, cards)

    def sit_out(self, player: SeatedPlayer, _: Found) -> None:
        player.away = True

    def give_back(self, found: Found) -> None:
        self.hand.action(self.seated(found[2]), "return", self.chips(found[1]))

    def add_to_pot(self, found: Found) -> None:
        self.hand.added += self.chips(found[1])

    def cancel(self, _: Found) -> None:
        self.hand.cancelled = True

    # What follows a seated player's name.
    VERBS: ClassVar[Grammar] = grammar(
        (rf"posts (?:the |an )?ante (?:of )?{AMOUNT}{ALL_IN}", action("ante")),
        (rf"posts small blind {AMOUNT}{ALL_IN}", action("small blind")),
        (rf"posts (?:big|button) blind {AMOUNT}{ALL_IN}", action("big blind")),
        (rf"posts small & big blinds {AMOUNT}{ALL_IN}", action("both blinds")),
        (rf"posts straddle {AMOUNT}{ALL_IN}", action("straddle")),
        (rf"folds(?: {CARDS})?(?: \(\w+\))?", fold),
        (r"checks(?: \(\w+\))?", action("check")),
        (rf"calls {AMOUNT}{ALL_IN}", action("call")),
        (rf"bets {AMOUNT}{ALL_IN}", action("bet")),
        (rf"raises (?:{AMOUNT} )?to {AMOUNT}{ALL_IN}", action("raise")),  # rooms differ on the first amount
        (rf"brings in (?:low )?for {AMOUNT}{ALL_IN}", action("bring-in")),
        (rf"brings-in (?:low )?(?:for )?{AMOUNT}{ALL_IN}", action("bring-in")),
        (rf"discards ([0-7]) cards?(?: {CARDS})?", discard),
        (rf"stands pat()()(?: on {CARDS})?", discard),
        (rf"shows {CARDS}(?: \(.*\)| for .*)?", show),
        (rf"mucks(?: hand)?(?: {CARDS})?", show),
        (r"doesn't show hand", ignore),
        (rf"collected {AMOUNT} from (?:the )?(?:main |side )?pot(?:[- ][0-9]+)?", action("collect")),
        (r"sits out", sit_out),
        (r"is sitting out", sit_out),
        (r"will be allowed to play after the button", sit_out),
        (r"said, \".*", ignore),
        # GGPoker's, which converters keep under a PokerStars header.
        (rf"Bet & Muck {AMOUNT}{ALL_IN}", action("bet")),
        (rf"Bet & Muck folds(?: {CARDS})?", fold),
        (rf"straddle {AMOUNT}{ALL_IN}", action("straddle")),
        (rf"posts missed blind {AMOUNT}{ALL_IN}", action("dead blind")),
        (r"Chooses to EV Cashout", ignore),
        (rf"Pays Cashout Risk \({AMOUNT}\)", action("pay")),
        (rf"Receives (?:Cashout|All-in Insurance compensation) \({AMOUNT}\)", action("receive")),
        (r"get an all-in insurance .*", ignore),  # an offer: a later line says what was paid
        (rf"pay premium of all-in insurance \({AMOUNT}\)", action("pay")),
        (rf"get (?:\w+ )?compensation (?:of|for) all-in insurance \({AMOUNT}\)", action("receive")),
    )
    # Whole lines.
    NOTICES: ClassVar[Grammar] = grammar(
        (rf"Uncalled bet \({AMOUNT}\) returned to (.+)", give_back),
        (rf"Cash Drop to Pot ?: total {AMOUNT}", add_to_pot),
        (r"Hand (?:was )?cancell?ed\.?", cancel),
    )

    def street(self, found: Found) -> None:
        hand, name = self.hand, found[2].upper()
        if name in _FIRST_DEALS and not (hand.begun and hand.moves) and not found[4]:
            hand.begun = True
        elif not hand.begun:
            raise Unreadable("the cards have not been dealt")
        elif found[4] and name in ("FLOP", "TURN", "RIVER"):
            earlier = b"".join(map(read_cards, re.findall(CARDS, found[3])))
            hand.deal_board(read_cards(found[4]), RUNS[found[1]], earlier)
        elif name in _STUD_STREETS:
            hand.deal_stud_street()
        elif name not in ("SHOW DOWN", "SHOWDOWN", "DRAW"):
            raise Unreadable("no street has this name, or its cards are missing")

    def dealt(self, line: str) -> bool:
        hand = self.hand
        if player := hand.players.get(line[9:]):  # a name can end in brackets
            cards = b""
        elif line.endswith("]") and (name := line[9:].rpartition(" [")[0]) in hand.players:
            player, cards = hand.players[name], read_cards(line[len(name) + 11 :].removesuffix("]"))
        elif (found := _DEALT(line)) and found[1].strip() in hand.players:
            player, cards = self.seated(found[1]), read_cards(found[3] or "")
        else:
            return False
        hand.deal_hole(player, cards)
        return True

    def seat(self, found: Found) -> None:
        number, name, stack, remark = found.groups()
        player = self.hand.sit(name.strip(), int(number), self.chips(stack))
        player.away = "out of hand" in remark or "sitting out" in remark

    def table(self, found: Found) -> None:
        hand = self.hand
        hand.table, hand.seat_count = found[1], int(found[2] or 0)
        hand.button = int(found[4]) if found[4] else None
        if found[3] == " (Play Money)":
            hand.currency = None

    def other_line(self, line: str) -> None:
        """Any but the usual line of a player with a usual name."""
        if line.startswith("***") and (found := _STREET(line)):
            return self.street(found)
        if (line.startswith("Dealt to ") and self.dealt(line)) or follow(self.NOTICES, line, (self,)):
            return None
        names = [name for name in self.hand.players if line.startswith(name)]
        rest = ""
        for name in sorted(names, key=len, reverse=True):
            verb = line[len(name) :]
            if verb[:1] in ": ":
                if follow(self.VERBS, verb.lstrip(": "), (self, self.hand.players[name])):
                    return None
                rest = rest or verb or " "
        rest = rest or line
        if _MOVES_CHIPS(rest) or (_MAY_MOVE_CHIPS(rest) and not NOISE(rest)):
            raise Unreadable("it may move chips, and is not understood")
        return None

    def read_play(self, lines: LineScanner) -> bool:
        """Gives whether it came to the summary."""
        hand = self.hand
        for line in lines:
            if line == "*** SUMMARY ***":
                return True
            seating = hand.seating and not hand.begun
            name, _, verb = line.rpartition(": ")
            if seating and (found := _SEAT(line)):
                self.seat(found)
            elif seating and not hand.players and (found := _TABLE(line)):
                self.table(found)
            elif name not in hand.players or not follow(self.VERBS, verb, (self, hand.players[name])):
                self.other_line(line)
        return False

    def read(self, text: str, first_line: int) -> None:
        if not text.endswith("\n") and "*** SUMMARY ***" not in text:
            text = text[: text.rfind("\n") + 1]  # an amount may have lost its last digits
        lines = LineScanner(text, self.hand, self.QUICK)
        try:
            if header := next(lines, None):
                self.read_header(header)
            if self.read_play(lines) and not _read_summary(self, lines):
                self.stray = first_line + lines.number
        except Unreadable as fault:
            self.hand.cancelled |= "\nHand cancelled" in text
            if not ((lines.is_last and not self.hand.whole) or self.hand.cancelled):
                reason = (
                    f"cannot read {short_repr(lines.line)}: {fault.reason}" if lines.number else fault.reason
                )
                raise Unreadable(reason, line=first_line + lines.number, code=fault.code) from None
            self.hand.whole = False  # the text stops in the middle of this line
        self.hand.hero = self.hand.only_seen()
