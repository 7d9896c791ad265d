"""PokerNow's log: a CSV file with a row for each event, as a rule the newest first."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain

from pulje._base.errors import short_repr
from pulje.history._compiled import SeatedPlayer
from pulje.history._records import ActionKind, HandText, Unreadable
from pulje.history._sites.reader import SiteReader, read_amount, read_cards, seat_number
from pulje.history._sites.splitting import sections

_STARTING = "-- starting hand #"
_HEADER = re.compile(r"\n?(?=.{0,60}\bentry\b)(?=.{0,60}\bat\b).*?([,;\t|]).*", re.I).match
_MARK = re.compile(rf'\n(?=[^\n"]{{0,60}}"?(?:{_STARTING}|entry\b))', re.I)
_NAME = re.compile(rf"{_STARTING}([0-9]{{1,20}})(?: \(id: (\w{{1,40}})\))?").search
_TITLE = re.compile(r'((?:No|Pot|Fixed) Limit) (.{1,60}?)\)? *(?:\(dealer: "(.*)"\)|\(dead button\))? --')
_SEATS = re.compile(r'#([0-9]+) "(.{1,200}?)" \(([0-9.,]+)\)(?= \| #|\s*$)').findall
_OWN_CARD = re.compile(r"Your hand is (\w+\W)").search
_MAX_WAITING = 500  # hands that are held back until a show tells whose log it is
_VERBS: dict[str, ActionKind] = {
    "folds": "fold", "checks": "check", "calls": "call", "bets": "put in", "raises": "put in",
    "collected": "collect", "gained": "collect", "posts an ante": "ante", "posts a bet": "ante",
    "posts a small blind": "small blind", "posts a big blind": "big blind", "posts a straddle": "straddle",
    "posts a missing small blind": "dead blind", "posts a missed big blind": "big blind",
}  # fmt: skip
_ENDING = r"(?: and go all in)?(?: from pot(?: with .*)?)?( +\(bomb pot bet\))?"
_ACTION = re.compile(rf"({'|'.join(_VERBS)})(?: (?:of |to |with )?([0-9][0-9,.]*))?{_ENDING}").fullmatch
_STREET = re.compile(r"(?i:flop|turn|river)(?: \(second (run|board)\))?: *([^\[]*)\[(.*)\]").fullmatch
_RETURN = re.compile(r'Uncalled bet of (\S+) returned to "(.*)"').fullmatch
_BOUNTY = re.compile(r'paid (\S+) for the \S+ bounty to "(.*)"\.?').fullmatch
_MOVES_NO_CHIPS = re.compile(r"\D*$|shows a |collected \S+ from the \S+ bounty|.* Nit\b").match
_SUITS = str.maketrans("♠♥♦♣", "shdc", ".\ufe0f")


@lru_cache(maxsize=4096)
def _cards(text: str) -> bytes:
    return read_cards(text.translate(_SUITS))


@lru_cache(maxsize=4096)
def _action(words: str, places: int) -> tuple[ActionKind, int] | None:
    if not (found := _ACTION(words)):
        return None
    kind = "ante" if found[3] else _VERBS[found[1]]
    return kind, 0 if kind in ("fold", "check") else read_amount(found[2] or "", places)


def _hands(blocks: Iterable[str], site: int) -> Iterator[HandText]:
    """Each runs from its start to the next hand's, and gets the header. A log ends with a part unnamed."""
    header, rest, line, newest_first = "entry,at,order", "", 1, False
    for text, first in sections(chain("\n", blocks), _MARK):  # each starts with a line end
        if not (name := _NAME(text, 0, 200)):
            yield HandText(rest[1:], line, None, site)
            found = _HEADER(text)
            header, rest = (found[0][1:], text[found.end() :]) if found else (header, text)
            line, newest_first = first + bool(found), "stacks: #" in text
        elif newest_first:
            end = text.find("\n", 1) % (len(text) + 1)
            yield HandText(header + rest + text[:end], line, name[2] or name[1], site)
            rest, line = text[end:], first + 1
        else:
            yield HandText(header + text, first, name[2] or name[1], site)
    yield HandText(rest[1:], line, None, site)


def _rows(text: str) -> list[tuple[str, str]]:
    """Each entry and its time, oldest first."""
    try:
        header, *rows = csv.reader(text.split("\n"), delimiter=found[1] if (found := _HEADER(text)) else ",")
        names = [name.partition(" hero=")[0].strip().lower() for name in header]
        entry, at = names.index("entry"), names.index("at")
    except (csv.Error, ValueError) as error:
        raise Unreadable(f"the CSV is damaged: {error}", code="damaged") from None
    events = [(row[entry].strip(), row[at]) for row in rows if len(row) > entry and len(row) > at]
    return events[::-1] if events and events[-1][0].startswith(_STARTING) else events


class PokerNow(SiteReader):
    VENUE, TRACE = "PokerNow", r'-- ending hand #|"" (?:posts|calls|folds|checks|bets|raises|collected)\b'

    @staticmethod
    def split(blocks: Iterable[str], site: int) -> Iterator[HandText]:
        """A log has its owner's cards but no name. Once a show tells it, each header gets the owner's id."""
        hero, waiting = "", list[HandText]()
        for hand in _hands(blocks, site):
            if own := _OWN_CARD(hand.text):
                shown = re.search(rf' @ ([\w-]+)"+ shows a [^"\n]*?{re.escape(own[1])}', hand.text)
                hero = f" hero={shown[1]}" if shown else hero
            waiting.append(hand)
            if hero or not hand.name or len(waiting) > _MAX_WAITING or (len(waiting) == 1 and not own):
                yield from [each._replace(text=each.text.replace("\n", f"{hero}\n", 1)) for each in waiting]
                hero, waiting = hero if hand.name else "", []

    def _read_words(self, name: str, words: str) -> None:
        hand = self.hand
        if action := _action(words, hand.places):
            player, (kind, chips) = hand.players.get(name) or self.seated(name), action
            # These amounts are totals for the round.
            hand.action(
                player, kind, chips - player.bet if kind in ("call", "put in", "big blind") else chips
            )
        elif words.startswith("shows a ") and (shower := hand.players.get(name)):
            self._shown[shower] = self._shown.get(shower, b"") + _cards(words.removeprefix("shows a "))
        elif bounty := _BOUNTY(words):
            hand.action(self.seated(name), "pay", self.chips(bounty[1]))
            hand.action(self.seated(bounty[2]), "receive", self.chips(bounty[1]))
        elif not _MOVES_NO_CHIPS(words):
            raise Unreadable(f"pulje does not understand {short_repr(words)}")

    def _read_entry(self, entry: str) -> None:
        if entry.startswith('"'):
            end = entry.find('" ', entry.find(" @ "))  # a name may have a quotation mark, and an id has none
            self._read_words(entry[1:end], entry[end + 2 :])
        elif street := _STREET(entry):
            if street[1] == "board":
                raise Unreadable("pulje does not play with two boards", code="unknown-game")
            self.hand.deal_board(_cards(street[3]), bool(street[1]), _cards(street[2]))
        elif entry.startswith("-- ending hand #"):
            self.hand.whole = True
        elif returned := _RETURN(entry):
            self.hand.action(self.seated(returned[2]), "return", self.chips(returned[1]))
        elif entry.startswith("Your hand is ") and self.hand.hero:
            self.hand.deal_hole(self.hand.hero, _cards(entry.removeprefix("Your hand is ")))

    def read(self, text: str, first_line: int) -> None:
        hand, self._shown = self.hand, dict[SeatedPlayer, bytes]()
        self.stray = first_line if "\nSeat " in text else None  # another format's hand, joined to the log
        hand.venue, rows, hero = self.VENUE, _rows(text), text[: text.find("\n")].rpartition(" hero=")[2]
        stacks = next((entry for entry, _ in rows if "stacks: #" in entry[:20]), "")
        if not stacks or not (name := _NAME(rows[0][0])):
            return
        if not (title := _TITLE.search(rows[0][0])):
            raise Unreadable(f"pulje knows no game in {short_repr(rows[0][0])}", code="unknown-game")
        self.set_game(title[2], title[1])
        hand.number = name[2] or f"{rows[0][1]}-{name[1]}"  # the number alone is the same in every log
        hand.time, hand.finds_button = rows[0][1].replace("Z", " UTC"), True
        for seat, who, stack in _SEATS(stacks):
            hand.places = hand.places or 2 * ("." in stack and not hand.players)
            hand.deal_hole(player := hand.sit(who, seat_number(seat), read_amount(stack, hand.places)), b"")
            hand.button = player.seat if who == title[3] else hand.button
            hand.hero = player if who.endswith(f" @ {hero}") else hand.hero
        for entry, _ in rows:
            self._read_entry(entry)
        hand.begun = bool(hand.big or hand.in_pot())
        for player, cards in self._shown.items():  # perhaps a card at a time, or after the hand
            hand.show(player, bytes(dict.fromkeys(cards)).ljust(hand.spec.streets[0].down, b"?"))
