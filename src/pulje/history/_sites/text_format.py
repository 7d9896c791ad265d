"""What the formats share that are plain text, a line for each action, but not in PokerStars' style."""

import re
from collections.abc import Iterable
from typing import Any, ClassVar

from pulje._base.errors import short_repr
from pulje.history import _compiled
from pulje.history._amounts import max_rake
from pulje.history._compiled import LineScanner, SeatedPlayer
from pulje.history._records import Unreadable
from pulje.history._sites.reader import CARDS, NO_GAME, SiteReader
from pulje.history._sites.stars_format import NOISE, Found, Grammar, grammar, ignore, show

MONEY = r"([$€£]?\s?[0-9](?:[0-9.,'\s]*[0-9])?(?:\s?[$€£])?)"  # the group is for `TextFormat.chips`
_CUT_AMOUNT = re.compile(r"(?<![0-9.,])[0-9][0-9.,\s]*\Z(?<!\.[0-9]{2})").sub
_IS_RESULT = re.compile(r" (?:collected|Collects:|wins|won|[Rr]esult|shows|mucks|balance) ").search
_RESULT = re.compile(rf"(?: \([a-z ]+\))* (?!\()(?:(showed|mucked) {CARDS})?(?:.*?\b(?:won {MONEY}|(lost)))?")
# The sites' words for the builder's actions. A reader gives its own a method in `ACTIONS`.
_PHRASES = {
    "ante": "posts ante|posts the ante|ante|ante chip",
    "bring-in": "brings in|bring in|bring-ins",
    "small blind": "posts small blind|posts the small blind|has small blind|small blind|ante/small blind",
    "big blind": "posts big blind|posts the big blind|has big blind|big blind|posts button blind|posts chip",
    "both blinds": "posts big blind + dead|posts dead chip",
    "straddle": "posts straddle|straddle",
    "fold": "folds|fold",
    "check": "checks",
    "call": "calls|call",
    "bet": "bets|raises|completes|double bets",
    "return": "return uncalled portion of bet",
    "collect": "collected|wins|wins lo|hand result|hand result-side pot",
}
_ACTIONS = {phrase: kind for kind, phrases in _PHRASES.items() for phrase in phrases.split("|")}


def next_parts(lines: LineScanner, pattern: re.Pattern[str]) -> tuple[Any, ...]:
    if not (found := pattern.fullmatch(next(lines, ""))):
        raise Unreadable(NO_GAME)
    return found.groups()


class TextFormat(SiteReader):
    """A site's reader gives `read_header`, and adds to the tables that phrases.pxi reads the lines by."""

    VENUE: ClassVar[str]
    MARKS: ClassVar[tuple[str, ...]]  # every header has one of these, which are quick to look for
    HEADER: ClassVar[re.Pattern[str]]  # its start; the group is the hand's number
    AFTER_NAME: ClassVar[str] = " "
    PREFIXES: ClassVar[tuple[str, ...]] = ()  # that may come before a name
    QUIET: ClassVar[tuple[str, ...]] = ()  # what starts the usual lines that tell nothing
    OWN_NOISE: ClassVar[str] = "^$"  # finds the rarer ones that have digits

    def read_header(self, lines: LineScanner) -> None:
        raise NotImplementedError

    def sit(self, name: str, seat: int, stack: int) -> None:
        if not name:
            raise Unreadable("a player has no name")
        self.names[name] = self.hand.sit(name, seat, stack)

    def button(self, found: Found) -> None:
        if not self.hand.seating:
            raise Unreadable("the hand has begun")
        self.hand.button = int(found[1])

    def begin(self, _: Found) -> None:
        self.hand.begun = True

    def dealt(self, found: Found) -> None:
        if self.hand.in_pot():  # or else it is a draw for the button
            self.hand.deal_hole(self.seated(found[1]), self.cards(found[2]))

    def street(self, found: Found) -> None:
        """The groups are the run, the board so far and the new cards."""
        self.hand.deal_board(self.cards(found[3]), int(found[1] or 1) - 1, self.cards(found[2] or ""))

    def stud_street(self, _: Found) -> None:
        self.hand.deal_stud_street()

    def board(self, found: Found) -> None:
        if not self.hand.is_board(self.cards(found[2]), int(found[1] or 1) - 1):
            self.hand.contradiction = None, "board"

    def seat_result(self, found: Found) -> None:
        player = next((each for each in self.names.values() if each.seat == int(found[1])), None)
        if not (
            player
            and found[2].startswith(player.name)
            and (said := _RESULT.match(found[2], len(player.name)))
        ):
            raise Unreadable("it is no result of the player in this seat")
        if said[1]:
            self.hand.summary_cards(player, self.cards(said[2]), said[1] == "mucked")
        if said[3] or said[4]:
            self.won(player, self.chips(said[3] or "0"))

    def won(self, player: SeatedPlayer, chips: int) -> None:
        player.won = (player.won or 0) + chips  # a high and a low may have a line each

    ACTIONS: ClassVar[dict[str, Any]] = _ACTIONS
    # Whatever else follows a name.
    VERBS: ClassVar[Grammar] = grammar(
        (rf"shows +{CARDS}.*", show), (rf"mucks(?: hand| cards)?(?: {CARDS})?", show)
    )
    # Whole lines, apart from the seats.
    NOTICES: ClassVar[Grammar] = grammar(
        (r"Seat ([0-9]{1,2}) is the button", button),
        (r"Seat [0-9]+: .* (?:folded|will be allowed to play).*", ignore),
        (r"Seat ([0-9]{1,2}): (.+)", seat_result),
        (rf"Dealt to (.+?)(?: \[[^\[\]]*\])? {CARDS}", dealt),
        (rf"\*\*\* (?:FLOP|TURN|RIVER)(?: ([1-3]))? \*\*\*:? (?:{CARDS} ?)?{CARDS}", street),
        (r"\*\*\* (?i:HOLE CARDS|PRE-FLOP|3rd STREET|FIRST-BET) \*\*\*", begin),
        (r"\*\*\* (?:[4-7]th STREET|[A-Z][a-z]+ street) \*\*\*", stud_street),
        (rf"Board (?:([1-3]) )?{CARDS}", board),
        (rf"Board: (){CARDS}", board),
    )

    def other_line(self, line: str) -> None:
        """Any that the first word does not settle. A name may hold spaces, and start with another name."""
        rest = line
        for name in sorted(filter(line.startswith, self.names), key=len, reverse=True):
            if line.startswith(self.AFTER_NAME, len(name)):
                rest = line[len(name) + len(self.AFTER_NAME) :].lstrip()
                if _compiled.read_phrase(self, self.names[name], rest):
                    return
        if _compiled.read_notice(self, line) or not re.search("[0-9]", rest):
            return
        if not re.search(self.OWN_NOISE, line) and not NOISE(line):
            if rest is line and re.search(r" (?:posts|calls|raises|bets|allin|has \w+ blind)\b", line):
                raise Unreadable("the player has no seat", code="no-seat")
            raise Unreadable("it may move chips, and is not understood")

    def play(self, lines: Iterable[str]) -> Iterable[str]:
        return lines

    def finish(self) -> None:
        """Where payments come last, only a blank line or their sum tells that the text has them all."""
        hand, players = self.hand, self.hand.players.values()
        hand.hero, is_closed = hand.hero or hand.only_seen(), self.text.endswith("\n\n")
        if not hand.whole and hand.paid_out():
            # With no stated pot, only the sums tell whether the winnings count a bet that nobody called.
            *_, second, most = 0, *sorted([player.paid - player.dead for player in players])
            hand.collects_uncalled |= hand.pot is None and hand.paid_out() > hand.in_pot() - (most - second)
            hand.whole = True
            if not is_closed:
                _compiled.return_uncalled(hand)
                pot, is_raked = hand.pot or hand.in_pot(), hand.rake_is_gap and not hand.tournament
                rake = max_rake(pot, hand.places, hand.places > 0) if is_raked else hand.rake
                hand.whole = hand.paid_out() + rake >= pot
        for player in players:
            player.away = True  # no line says who is dealt in, so in a cut text it is those who have acted
            if not is_closed and player.won in (0, *player.payments):
                player.won = None  # the line for the low may be cut off
        hand.begun = hand.begun and (hand.whole or len(hand.moves) > 1)
        # These sites give an odd chip by no rule. With a rake, that is allowed only where one is seen.
        payments = {chips for player in players for chips in player.payments}
        hand.uneven = bool(hand.tournament) or any(chips + 1 in payments for chips in payments)

    def read(self, text: str, first_line: int) -> None:
        hand, header = self.hand, self.HEADER.match(text)
        for prefix in self.PREFIXES:
            text = text.replace("\n" + prefix, "\n")
        self.names: dict[str, SeatedPlayer] = {}
        self.text, hand.venue, hand.number = text, self.VENUE, header[1] if header else ""
        ended, _, last = text.rpartition("\n")  # a line that does not end may have lost words or digits
        kept = _CUT_AMOUNT("", last[:2000]) if _IS_RESULT(last) else ""
        lines = LineScanner(f"{ended}\n{kept}", hand, False)
        try:
            self.read_header(lines)
            _compiled.read_phrases(self, self.play(lines))
        except Unreadable as fault:
            *_, before, rest = "", *text.split("\n", lines.number)
            if hand.paid_out() and not before.strip():  # what follows is no part of this hand
                self.stray = first_line + lines.number if re.search(r"(?m)^(?:Seat|\*\*)", rest) else None
            elif not (lines.is_last and (kept or not hand.players)):
                reason = f"cannot read {short_repr(lines.line)}: {fault.reason}"
                raise Unreadable(reason, line=first_line + lines.number, code=fault.code) from None
        self.finish()
