"""partypoker, in two generations. The newer has a summary. Winnings include a bet that nobody called."""

import re

from pulje._base.limits import MAX_CHIPS
from pulje.history._compiled import LineScanner, SeatedPlayer
from pulje.history._records import Unreadable
from pulje.history._sites.reader import CARDS
from pulje.history._sites.stars_format import Found, grammar, show
from pulje.history._sites.text_format import MONEY, TextFormat, next_parts

_TITLE = re.compile(
    rf"(?:{MONEY}(?:/{MONEY})?(?: +[A-Z]{{3}})? +)?(?:Tourney +|fastforward +)?(?:([NPF]L) +)?"
    r"([0-9A-Z](?: +(?!Trny|Game Table)[A-Z]|-Lo|[\w'/+])*+)(?: Game Table \(([NPF]L)\))?"
    r"(.*?)- *[A-Z]\w+,? ?(\w{3})\w* +([0-9]{1,2}),? +([0-9:]{5,8}) +(\S*) *([0-9]{4})"
)
_TABLE = re.compile(r"Table +(.*?) *\( ?(Real|Play) Money ?\)(?: -- Seat ([0-9]{1,2}) is the button)?")
_TOURNAMENT = re.compile(r"(?:Trny: ?|Tournament #)([0-9]+)(?: +(Level: ?[0-9]{1,4}))?").search
_LEVEL = re.compile(rf"\n(?:Blinds|Stakes)(?:-Antes)?\({MONEY}/{MONEY}").search
_TURNS = re.compile(r"\n(.{1,60}?) (?:folds|checks|calls|bets|raises|is all-In|wins)\b").findall


class PartyPoker(TextFormat):
    VENUE, MARKS = "partypoker", (" Hand History ",)
    HEADER = re.compile(r"\*\*\*\*\* Hand History [Ff]or Game (\w{1,40})")
    QUIET = ("#Game No", "Game #", "Trny:", "Blinds(", "Blinds-", "Stakes(", "Stakes-", "** Summary", ">")
    OWN_NOISE = (
        r"^[^ :]+: | finished in | been moved from | has (?:joined|left) the|^Congratulations |^Creating "
        r"|, sits out$| for low\.$| bounty|^Your time bank| not respond|^The hand history for|^\w+ Pot\b"
    )

    def read_header(self, lines: LineScanner) -> None:
        hand, text, _ = self.hand, self.text, next(lines, "")
        small, big, before, game, after, rest, month, day, clock, zone, year = next_parts(lines, _TITLE)
        self.set_game(game, {"NL": "no limit", "PL": "pot limit"}.get(before or after, "limit"))
        hand.time = f"{year}/{month}/{day} {clock} {zone}"
        hand.table, money, button = next_parts(lines, _TABLE)
        hand.button, hand.collects_uncalled, hand.rake_is_gap = int(button) if button else None, True, True
        if found := _TOURNAMENT(rest if small else text):
            hand.tournament, hand.level = found[1], found[2] or ""
            hand.shuffles_folds = not hand.spec.is_stud  # it lists those of absent players in reverse
            small, big = level.groups() if (level := _LEVEL(text)) else (small, big)  # the title's may lag
        # A lone amount is the most that one may sit down with. The newer title has no currency.
        self.set_stakes(small if big else "0", big or "0", text if money == "Real" else "")

    def seat_newcomer(self, name: str) -> None:
        """One who has just joined may have no seat line. The turns tell the place, but not the stack."""
        order = [each for each in dict.fromkeys(_TURNS(self.text)) if each in self.names or each == name]
        if name in order and (before := self.names.get(order[order.index(name) - 1])):
            playing = {*order, *re.findall(r"\nDealt to (.+) \[", self.text)}
            taken = [player.seat for player in self.names.values() if player.paid or player.name in playing]
            if before.seat + 1 not in taken:
                self.sit(name, before.seat + 1, MAX_CHIPS)
                self.names[name].is_unlisted = True

    def other_line(self, line: str) -> None:
        name, posts, _ = line.partition(" posts ")
        if posts and name not in self.names and not (self.hand.begun or self.hand.tournament):
            self.seat_newcomer(name)
        super().other_line(line)

    def all_in(self, player: SeatedPlayer, chips: int) -> None:
        if player.stack == MAX_CHIPS:
            player.stack = player.paid + chips
        self.hand.action(player, "put in", chips)

    def seat_count(self, found: Found) -> None:
        self.hand.seat_count = int(found[1] or 0)

    def deal(self, _: Found) -> None:
        """A tournament's older text has no lines for the blinds."""
        hand = self.hand
        hand.begun = True
        if not hand.tournament or not hand.seating or not (button := hand.button):
            return
        players, play = hand.live() or [*self.names.values()], self.text.partition("** Dealing down")[2]
        players.sort(key=lambda player: (player.seat <= button, player.seat))
        if " wins " not in play:  # so it is not known who is dealt in
            raise Unreadable("", code="cut-before-result")
        while len(players) > 2 and f"\n{players[0].name} " not in play:
            del players[0]  # who has just been moved here, and waits for the button
        small, big = (hand.small // 2, hand.small) if hand.betting == "limit" else (hand.small, hand.big)
        blinds = [big, small] if len(players) == 2 else [small, big]
        for player, chips in zip(
            players, [big] if "\nThere is no Small" in self.text else blinds, strict=False
        ):
            if posted := min(chips, hand.behind(player)):
                hand.action(player, "big blind" if chips == big else "small blind", posted)

    def rake(self, found: Found) -> None:
        self.hand.rake, self.hand.rake_is_gap = self.hand.rake + self.chips(found[1]), False

    def balance(self, player: SeatedPlayer, found: Found) -> None:
        self.hand.action(player, "collect", self.chips(found[1] or "0"))
        if found[2]:
            self.hand.summary_cards(player, self.cards(found[2]), False)

    ACTIONS = TextFormat.ACTIONS | {"is all-in": all_in}
    VERBS = grammar(
        (rf"doesn't show +{CARDS}.*", show),
        (r"does not show cards\.()", show),
        (rf"balance \S+, (?:bet \S+, collected {MONEY}, net|lost|didn't bet)[^\[]*(?:{CARDS}.*)?", balance),
        base=TextFormat.VERBS,
    )
    NOTICES = grammar(
        (r"Total number of players ?: [0-9]+(?: ?/ ?([0-9]{1,2}))?", seat_count),
        (rf"\*\* Dealing (?:Flop|Turn|River) \*\*[ :]*()(){CARDS}", TextFormat.street),
        (r"\*\* Dealing (?:down cards )?\*\*", deal),
        (r"\*\* Dealing (?:\w+ street|River) \*\*", TextFormat.stud_street),
        (rf"Main Pot: .* Rake: {MONEY}", rake),
        base=TextFormat.NOTICES,
    )
