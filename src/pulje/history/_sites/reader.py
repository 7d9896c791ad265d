"""The lines that PokerStars' text has, and that other sites have taken over. A site adds its own."""

import re
from collections.abc import Callable
from typing import Any, ClassVar, TypeAlias

from pulje._base.errors import short_repr
from pulje.history._compiled import Lines, Player, Transcript
from pulje.history._faults import Unreadable
from pulje.history._sites.phrases import AMOUNT, CARDS, NOISE, RUNS, read_cards, to_chips
from pulje.history._sites.summary import read_summary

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
    rf"\*\*\* ?(?:(FIRST|SECOND|THIRD) )?([^*]+?) ?\*\*\*\s*(?:\[[^\[\]]*\]\s*)*?(?:{CARDS})?"
    r"(?:\s*\{Rake: [^{}]*\})?"  # so far; the summary has it all
).fullmatch
_DEALT = re.compile(rf"Dealt to (.+?)(?: {CARDS})??(?: {CARDS})?").fullmatch
_FIRST_DEALS = ("HOLE CARDS", "DEALING HANDS", "3RD STREET", "PRE-FLOP")
_STUD_STREETS = ("4TH STREET", "5TH STREET", "6TH STREET", "7TH STREET", "RIVER")
_MAY_MOVE_CHIPS = re.compile(r"[0-9]|: ").search
_MOVES_CHIPS = re.compile(r":? (?:posts|calls|bets|raises|pays|collected|cashed) ", re.I).match


def grammar(*rules: tuple[str, Callable[..., None]], base: Grammar | None = None) -> Grammar:
    """Each pattern starts with a plain word."""
    by_word = {word: list(known) for word, known in (base or {}).items()}
    for pattern, method in rules:
        word = re.split(r"[ (]", pattern)[0]
        by_word.setdefault(word, []).append((re.compile(pattern).fullmatch, method))
    return by_word


class Reader:
    """One hand's lines. A site's reader gives `read_header`, and may add to the two grammars."""

    NAMES: ClassVar[str]  # a pattern for what its headers have before " Hand #"
    QUICK: ClassVar[bool] = True  # the lines that `Lines` knows mean what they do on PokerStars

    def __init__(self, places: int = 0) -> None:
        self.hand = Transcript()
        self.hand.places = places
        self.stray: int | None = None  # where the lines of a hand without a header start

    def read_header(self, line: str) -> None:
        raise NotImplementedError

    def chips(self, number: str) -> int:
        return to_chips(number, self.hand.places)

    def seated(self, name: str) -> Player:
        if (player := self.hand.players.get(name.strip())) is None:
            raise Unreadable(f"{short_repr(name)} has no seat")
        return player

    def ante(self, player: Player, found: Found) -> None:
        self.hand.post_ante(player, self.chips(found[1]))

    def post(self, player: Player, found: Found) -> None:
        kind = {"small blind": "small", "small & big blinds": "both", "straddle": "straddle"}.get(found[1])
        self.hand.post(player, kind or "big", self.chips(found[2]))

    def fold(self, player: Player, found: Found) -> None:
        player.shown = read_cards(found[1]) if found[1] else player.shown
        self.hand.fold(player)

    def check(self, player: Player, _: object = None) -> None:
        self.hand.act(player, "cc")

    def call(self, player: Player, found: Found) -> None:
        self.hand.call(player, self.chips(found[1]))

    def bring_in(self, player: Player, found: Found) -> None:
        self.hand.bring_in_for(player, self.chips(found[1]))

    def bet(self, player: Player, found: Found) -> None:
        self.hand.raise_to(player, player.bet + self.chips(found[1]))

    def raise_to(self, player: Player, found: Found) -> None:
        """Rooms do not agree on what the first amount is."""
        self.hand.raise_to(player, self.chips(found[2]))

    def discard(self, player: Player, found: Found) -> None:
        count = int(found[1])
        cards = read_cards(found[2]) if found[2] else "??" * count
        if len(cards) != 2 * count:
            raise Unreadable(f"that is not {count} cards")
        self.hand.draw(player, cards)

    def stand_pat(self, player: Player, _: Found) -> None:
        self.hand.draw(player, "")

    def show(self, player: Player, found: Found) -> None:
        self.hand.show(player, read_cards(found[1]))

    def muck(self, player: Player, found: Found) -> None:
        player.mucked = True
        self.hand.show(player, read_cards(found[1] or ""))

    def collect(self, player: Player, found: Found) -> None:
        player.collect(self.chips(found[1]))

    def straddle(self, player: Player, found: Found) -> None:
        self.hand.post(player, "straddle", self.chips(found[1]))

    def missed_blind(self, player: Player, found: Found) -> None:
        self.hand.post(player, "missed", self.chips(found[1]))

    def receive(self, player: Player, found: Found) -> None:
        player.outside += self.chips(found[1])

    def pay(self, player: Player, found: Found) -> None:
        player.outside -= self.chips(found[1])

    def sit_out(self, player: Player, _: Found) -> None:
        player.away = True

    def pass_over(self, *_: object) -> None:
        pass

    def give_back(self, found: Found) -> None:
        self.hand.give_back(self.seated(found[2]), self.chips(found[1]))

    def add_to_pot(self, found: Found) -> None:
        self.hand.added += self.chips(found[1])

    def cancel(self, _: Found) -> None:
        self.hand.cancelled = True

    # What follows a seated player's name.
    VERBS: ClassVar[Grammar] = grammar(
        (rf"posts (?:the |an )?ante (?:of )?{AMOUNT}{ALL_IN}", ante),
        (rf"posts (small blind|big blind|small & big blinds|button blind|straddle) {AMOUNT}{ALL_IN}", post),
        (rf"folds(?: {CARDS})?(?: \(\w+\))?", fold),
        (r"checks(?: \(\w+\))?", check),
        (rf"calls {AMOUNT}{ALL_IN}", call),
        (rf"bets {AMOUNT}{ALL_IN}", bet),
        (rf"raises (?:{AMOUNT} )?to {AMOUNT}{ALL_IN}", raise_to),
        (rf"brings in (?:low )?for {AMOUNT}{ALL_IN}", bring_in),
        (rf"brings-in (?:low )?(?:for )?{AMOUNT}{ALL_IN}", bring_in),
        (rf"discards ([0-7]) cards?(?: {CARDS})?", discard),
        (rf"stands pat(?: on {CARDS})?", stand_pat),
        (rf"shows {CARDS}(?: \(.*\)| for .*)?", show),
        (rf"mucks(?: hand)?(?: {CARDS})?", muck),
        (r"doesn't show hand", pass_over),
        (rf"collected {AMOUNT} from (?:the )?(?:main |side )?pot(?:[- ][0-9]+)?", collect),
        (r"sits out", sit_out),
        (r"is sitting out", sit_out),
        (r"will be allowed to play after the button", sit_out),
        (r"said, \".*", pass_over),
        # GGPoker's, which converters keep under a PokerStars header.
        (rf"Bet & Muck {AMOUNT}{ALL_IN}", bet),
        (rf"Bet & Muck folds(?: {CARDS})?", fold),
        (rf"straddle {AMOUNT}{ALL_IN}", straddle),
        (rf"posts missed blind {AMOUNT}{ALL_IN}", missed_blind),
        (r"Chooses to EV Cashout", pass_over),
        (rf"Pays Cashout Risk \({AMOUNT}\)", pay),
        (rf"Receives (?:Cashout|All-in Insurance compensation) \({AMOUNT}\)", receive),
        (r"get an all-in insurance .*", pass_over),  # an offer: a later line says what was paid
        (rf"pay premium of all-in insurance \({AMOUNT}\)", pay),
        (rf"get (?:\w+ )?compensation (?:of|for) all-in insurance \({AMOUNT}\)", receive),
    )
    # Whole lines.
    NOTICES: ClassVar[Grammar] = grammar(
        (rf"Uncalled bet \({AMOUNT}\) returned to (.+)", give_back),
        (rf"Cash Drop to Pot ?: total {AMOUNT}", add_to_pot),
        (r"Hand (?:was )?cancell?ed\.?", cancel),
    )

    def follows(self, rules: Grammar, text: str, *who: Any) -> bool:
        for fits, method in rules.get(text.partition(" ")[0], ()):
            if found := fits(text):
                method(self, *who, found)
                return True
        return False

    def street(self, found: Found) -> None:
        hand, name = self.hand, found[2].upper()
        if name in _FIRST_DEALS and not (hand.begun and hand.moves) and not found[3]:
            hand.begun = True
        elif not hand.begun:
            raise Unreadable("the cards have not been dealt")
        elif found[3] and name in ("FLOP", "TURN", "RIVER"):
            hand.turn_up(read_cards(found[3]), RUNS[found[1]])
        elif name in _STUD_STREETS and hand.spec.is_stud:
            hand.next_deal("??")
        elif name not in ("SHOW DOWN", "SHOWDOWN", "DRAW"):
            raise Unreadable("no street has this name, or its cards are missing")

    def dealt(self, line: str) -> bool:
        hand = self.hand
        if player := hand.players.get(line[9:]):  # a name can end in brackets
            cards = ""
        elif line.endswith("]") and (name := line[9:].rpartition(" [")[0]) in hand.players:
            player, cards = hand.players[name], read_cards(line[len(name) + 11 :].removesuffix("]"))
        elif (found := _DEALT(line)) and found[1].strip() in hand.players:
            player, cards = self.seated(found[1]), read_cards(found[3] or "")
        else:
            return False
        player.dealt_in = True
        if not hand.moves:
            player.hole = cards
        elif cards and cards != hand.board:  # stud's common card may be told as each player's
            if player not in hand.deal:
                raise Unreadable("no card is due to this player")
            hand.deal[player] = cards
        return True

    def seat(self, found: Found) -> None:
        number, name, stack, remark = found.groups()
        player = self.hand.sit(name.strip(), int(number), self.chips(stack))
        player.away = "out of hand" in remark or "sitting out" in remark

    def table(self, found: Found) -> None:
        hand = self.hand
        hand.table, hand.seat_count, hand.button = (
            found[1],
            int(found[2] or 0),
            int(found[4]) if found[4] else None,
        )
        if found[3] == " (Play Money)":
            hand.currency = None

    def other_line(self, line: str) -> None:
        """Any but the usual line of a player with a usual name."""
        if line.startswith("***") and (found := _STREET(line)):
            return self.street(found)
        if (line.startswith("Dealt to ") and self.dealt(line)) or self.follows(self.NOTICES, line):
            return None
        names = [name for name in self.hand.players if line.startswith(name)]
        rest = ""
        for name in sorted(names, key=len, reverse=True):
            verb = line[len(name) :]
            if verb[:1] in ": ":
                if self.follows(self.VERBS, verb.lstrip(": "), self.hand.players[name]):
                    return None
                rest = rest or verb or " "
        rest = rest or line
        if _MOVES_CHIPS(rest) or (_MAY_MOVE_CHIPS(rest) and not NOISE(rest)):
            raise Unreadable("it may move chips, and is not understood")
        return None

    def read_play(self, lines: Lines) -> bool:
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
            elif name not in hand.players or not self.follows(self.VERBS, verb, hand.players[name]):
                self.other_line(line)
        return False

    def read(self, text: str, first_line: int) -> Transcript:
        """Raises `Unreadable`, or `Finer`."""
        if not text.endswith("\n") and "*** SUMMARY ***" not in text:
            text = text[: text.rfind("\n") + 1]  # an amount may have lost its last digits
        lines = Lines(text, self.hand, self.QUICK)
        try:
            if header := next(lines, None):
                self.read_header(header)
            if self.read_play(lines) and not read_summary(self.hand, lines):
                self.stray = first_line + lines.number
        except Unreadable as fault:
            self.hand.cancelled |= "\nHand cancelled" in text
            if not ((lines.is_last and not self.hand.whole) or self.hand.cancelled):
                reason = (
                    f"cannot read {short_repr(lines.line)}: {fault.reason}" if lines.number else fault.reason
                )
                raise Unreadable(reason, line=first_line + lines.number) from None
            self.hand.whole = False  # the text stops in the middle of this line
        self.hand.square_up()
        return self.hand
