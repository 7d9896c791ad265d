"""PokerNow's log: a CSV file with a row for each event, as a rule the newest first."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby

from pulje._base.errors import short_repr
from pulje.history._compiled import SeatedPlayer
from pulje.history._records import ActionKind, HandText, Unreadable
from pulje.history._sites.reader import BETTINGS, read_cards, read_game
from pulje.history._sites.structured import (
    Move,
    StructuredReader,
    blinds_in,
    dead_button,
    sections,
    small_number,
)

_STARTING = "-- starting hand #"
_HEADER = re.compile(r'\n(?i:[^\n]{0,60}?\bentry"? ?([,;\t|]) ?"?at\b.*)')
_MARK = re.compile(rf'\n(?=[^\n"]{{0,60}}"?(?:{_STARTING}|entry"? ?[,;\t|]))', re.I)
_NAME = re.compile(rf"{_STARTING}([0-9]{{1,20}})(?: \(id: (\w{{1,40}})\))?")
_TITLE = re.compile(
    r"(No|Pot|Fixed) Limit (.{1,60}?)\)? *(?:\(dealer: \"(.*)\"\)|\(dead button\))? --"
).search
_SEATS = re.compile(r'#([0-9]+) "(.{1,200}?)" \(([0-9.,]+)\)(?= \| #|\s*$)').findall
_OWN_CARDS = re.compile(r"Your hand is (\w+\W)").search
_MAX_WAITING = 500  # hands that are held back until a show tells whose log it is
_VERBS: dict[str, ActionKind] = {
    "folds": "fold", "checks": "check", "calls": "call", "bets": "raise", "raises": "raise",
    "collected": "collect", "gained": "collect", "wins": "collect", "posts an ante": "ante",
    "posts a ante": "ante", "posts a bet": "ante", "posts a small blind": "small blind",
    "posts a big blind": "big blind", "posts a straddle": "straddle",
    "posts a missing small blind": "dead blind", "posts a missed big blind": "big blind",
}  # fmt: skip
_ACTION = re.compile(
    rf"({'|'.join(_VERBS)})(?: (?:of |to |with )?([0-9][0-9,]*(?:\.[0-9]+)?))?(?: and go all in)?"
    r"(?: from pot)?(?: with .*?(?:\(hand: (.*)\))?)?( +\(bomb pot bet\))?"
).fullmatch
_STREET = re.compile(r"(?i:flop|turn|river)(?: \(second (run|board)\))?: *([^\[]*)\[(.*)\]").fullmatch
_RETURN = re.compile(r'Uncalled bet of (\S+) returned to "(.*)"').fullmatch
_BOUNTY = re.compile(r'paid (\S+) for the \S+ bounty to "(.*)"\.?').fullmatch
_SIDE_GAME = re.compile(r"collected \S+ from the \S+ bounty|.* Nit\b").match
_SUITS = str.maketrans({"♠": "s", "♥": "h", "♦": "d", "♣": "c", ".": None, "\ufe0f": None})


@lru_cache(maxsize=4096)
def _cards(text: str) -> bytes:
    return read_cards(text.translate(_SUITS))


def _hands_of(parts: Iterator[tuple[str, int]], site: int) -> Iterator[HandText]:
    """Of one log, whose parts each start with a line end. A hand runs from its start to the next hand's."""
    rest, line = next(parts)
    header = found[0] if (found := _HEADER.match(rest)) else "\nentry,at,order"
    newest_first = "stacks: #" in rest
    if _STARTING in rest or not newest_first:
        parts = chain([(rest, line)], parts)
    else:
        rest, line = rest.removeprefix(header), line + bool(found)
    for text, first in parts:
        name = _NAME.search(text, 0, 200)
        if newest_first and name:
            end = text.find("\n", 1) % (len(text) + 1)
            text, first, rest, line = rest + text[:end], line, text[end:], first + 1
        elif newest_first:
            text, first, rest, line = rest, line, text, first
        yield HandText(header[1:] + text if name else text[1:], first, name and (name[2] or name[1]), site)
    if newest_first:
        yield HandText(rest[1:], line, None, site)


def _with_hero(hands: Iterator[HandText]) -> Iterator[HandText]:
    """The log gives its owner's cards but not their name. Once known, their id is added to the header."""
    hero, waiting = "", list[HandText]()
    for hand in chain(hands, [None]):
        own = hand and _OWN_CARDS(hand.text)
        if (
            hand
            and own
            and (shown := re.search(rf' @ ([\w-]+)"+ shows a [^"\n]*?{re.escape(own[1])}', hand.text))
        ):
            hero = shown[1]
        waiting += [hand] if hand else []
        if hero or not hand or len(waiting) > _MAX_WAITING or (len(waiting) == 1 and not own):
            for each in waiting:
                is_marked = hero and each.name and "hero=" not in each.text[:200]
                yield each._replace(text=each.text.replace("\n", f" hero={hero}\n", 1)) if is_marked else each
            waiting = []


def _rows(text: str) -> list[tuple[str, str]]:
    """Each entry and its time, oldest first."""
    found = _HEADER.match("\n" + text[:200])
    try:
        header, *rows = csv.reader(
            text.split("\n"), delimiter=found[1] if found else ",", skipinitialspace=True
        )
        column = [name.strip().lower() for name in header].index("entry")
    except (csv.Error, ValueError) as error:
        raise Unreadable(f"the CSV is damaged: {error}", code="damaged") from None
    events = [(row[column].strip(), row[column + 1]) for row in rows if len(row) > column + 1]
    return events[::-1] if events and events[-1][0].startswith(_STARTING) else events


class PokerNow(StructuredReader):
    VENUE = "PokerNow"
    TRACE = r'-- ending hand #|"" (?:posts|calls|folds|checks|bets|raises|collected)\b'
    _first_round: list[Move] | None  # until it is played

    @classmethod
    def split(cls, blocks: Iterable[str], site: int) -> Iterator[HandText]:
        logs = 0

        def log_of(part: tuple[str, int]) -> int:
            nonlocal logs
            logs += _STARTING not in part[0][:100] and bool(_HEADER.match(part[0]))
            return logs

        for _, parts in groupby(sections(chain("\n", blocks), _MARK), log_of):
            yield from _with_hero(_hands_of(parts, site))

    def _read_title(self, title: str, time: str) -> None:
        hand, name, found = self.hand, _NAME.match(title), _TITLE(title)
        if not name or not found:
            raise Unreadable(f"pulje knows no game in {short_repr(title)}", code="unknown-game")
        # Without an id, the number alone would be the same in every log.
        hand.number = name[2] or f"{re.sub('[^0-9]', '', time)}-{name[1]}"
        hand.time, hand.betting = (
            time.replace("T", " ", 1).replace("Z", " UTC"),
            BETTINGS[f"{found[1].lower()} limit"],
        )
        game = (
            re.sub(r"Omaha ([56])(?: Cards?)?", r"\1 card Omaha", found[2])
            if "Omaha" in found[2]
            else found[2]
        )
        hand.spec = read_game(game.removesuffix(" 8 or Better").removesuffix(" Hi"))
        hand.button = dealer.seat if (dealer := hand.players.get(found[3] or "")) else None

    def _read_entry(self, entry: str) -> None:
        if entry.startswith('"'):
            name, _, words = entry[1:].partition('" ')
            if (player := self.hand.players.get(name)) is None:  # a name may have a quotation mark
                player = next(
                    (p for name, p in self.hand.players.items() if entry.startswith(f'"{name}" ')), None
                )
                words = entry[len(player.name) + 3 :] if player else words
            self._read_words(player, name, words)
        elif street := _STREET(entry):
            if street[1] == "board":
                raise Unreadable("pulje does not play with two boards", code="unknown-game")
            self._play_first_round()
            self.hand.deal_board(_cards(street[3]), bool(street[1]), _cards(street[2]))
        elif entry.startswith("Your hand is "):
            if self.hand.hero:
                self.hand.deal_hole(self.hand.hero, _cards(entry[len("Your hand is ") :]))
        elif entry.startswith("-- ending hand #"):
            self.hand.whole = True
        elif returned := _RETURN(entry):
            self._move(self.seated(returned[2]), "return", self.chips(returned[1]))
        elif entry.startswith(("Flop", "Turn", "River", "Uncalled")):
            raise Unreadable("pulje does not understand it")

    def _read_words(self, player: SeatedPlayer | None, name: str, words: str) -> None:
        if found := _ACTION(words):
            verb, amount, cards, is_bomb_pot = found.groups()
            player, kind = player or self.seated(name), "ante" if is_bomb_pot else _VERBS[verb]
            self._move(player, kind, 0 if kind in ("fold", "check") else self.chips(amount or ""))
            words = f"shows a {cards}" if cards else ""
        if words.startswith("shows a ") and player:  # perhaps a card at a time, or after the hand
            known, cards = self._shown.get(player, b""), _cards(words[len("shows a ") :])
            self._shown[player] = known + bytes(card for card in cards if card not in known)
        elif words and (bounty := _BOUNTY(words)):
            self._move(player or self.seated(name), "pay", self.chips(bounty[1]))
            self._move(self.seated(bounty[2]), "receive", self.chips(bounty[1]))
        elif re.search("[0-9]", words) and not (words.startswith("shows a ") or _SIDE_GAME(words)):
            raise Unreadable("pulje does not understand it")

    def _move(self, player: SeatedPlayer, kind: ActionKind, chips: int) -> None:
        if self._first_round is not None:
            self._first_round.append((player, kind, chips))
        elif kind in ("call", "raise", "big blind"):  # totals, and a "raise" may be only to the price
            self.hand.action(player, "put in" if kind == "raise" else kind, chips - player.bet)
        else:
            self.hand.action(player, kind, chips)

    def _play_first_round(self) -> None:
        """It waits, as only its bets tell the stakes, and only its blinds a dead button's place."""
        hand, moves, self._first_round = self.hand, self._first_round, None
        if moves is None:
            return
        small, big = blinds_in(moves)
        hand.small, hand.big = (big, 2 * big) if hand.betting == "limit" else (small, big)
        if hand.button is None:
            hand.button = dead_button(moves, len(hand.players))
        for move in moves:
            self._move(*move)

    def read(self, text: str, first_line: int) -> None:
        hand, self._shown = self.hand, dict[SeatedPlayer, bytes]()
        self._first_round = []
        self.stray = first_line if "\nSeat " in text else None  # another format's, joined to the log
        hand.venue, rows = self.VENUE, _rows(text)
        stacks = next(
            (entry for entry, _ in rows if entry.startswith(("Player stacks: ", "Players stacks: "))), ""
        )
        if not stacks or not rows[0][0].startswith(_STARTING):
            return
        seats, hero = _SEATS(stacks), text[: text.find("\n")].partition(" hero=")[2]
        hand.places = hand.places or 2 * any("." in stack for _, _, stack in seats)
        for seat, name, stack in seats:
            player = hand.sit(name, small_number(seat, "a seat"), self.chips(stack))
            hand.deal_hole(player, b"")
            if name.endswith(f" @ {hero}"):
                hand.hero = player
        self._read_title(*rows[0])
        for entry, _ in rows[1:]:
            try:
                self._read_entry(entry)
            except Unreadable as fault:
                raise Unreadable(f"{short_repr(entry)}: {fault.reason}", code=fault.code) from None
        self._play_first_round()
        hand.begun = hand.big > 0
        for player, cards in self._shown.items():
            hand.show(player, cards.ljust(hand.spec.streets[0].down, b"?"))
