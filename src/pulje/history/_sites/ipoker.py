"""iPoker's XML: sessions of games. Each game is parsed alone, so no DOCTYPE or entity reaches the parser."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, fromstring

from pulje._base.errors import short_repr
from pulje.history._compiled import SeatedPlayer
from pulje.history._records import ActionKind, HandText, Unreadable
from pulje.history._sites.reader import BETTINGS, read_amount, read_cards, read_game
from pulje.history._sites.structured import (
    Move,
    StructuredReader,
    blinds_in,
    dead_button,
    sections,
    small_number,
)

_START = re.compile(r"""<(?:session\b|game\s[^<>]{0,200}?\b(?<=\s)gamecode=["']([^"'<>]{1,40})["'])""")
_BARE_AMPERSAND = re.compile(r"&(?!#?\w+;)")  # old clients leave it so in names
_GAME_TYPE = re.compile(
    r"(.*?) ?\b(NL|SL|LZ|БЛ|PL|LP|L|LH|FL|(?:No |Pot |Fixed )?Limit)(?: ([^/]+)/(.+?))?(?: Ante .*)?", re.I
).fullmatch
_BETTINGS = BETTINGS | dict.fromkeys(("nl", "sl", "lz", "бл"), "no-limit")
_BETTINGS |= dict.fromkeys(("pl", "lp"), "pot-limit") | dict.fromkeys(("l", "lh", "fl"), "limit")
_KINDS: dict[str, ActionKind] = {
    "0": "fold", "1": "small blind", "2": "big blind", "3": "call", "4": "check", "5": "bet", "6": "bet",
    "7": "put in", "15": "ante", "16": "bring-in", "23": "raise",
}  # fmt: skip
_SITTING_OUT = ("8", "9")
_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DAY_FIRST = re.compile(r"([0-9]{1,2})[-/.](\w+)[-/.]([0-9]{4})(.*)").match


class SessionHeader(NamedTuple):
    game: str
    betting: str
    stakes: tuple[str, ...]
    table: str | None
    currency: str | None
    tournament: str | None
    hero: str
    seat_count: int
    collects_uncalled: bool
    has_totals: bool  # old clients count a blind twice in a player's `bet`


def _parsed(text: str) -> Element:
    try:
        return fromstring(_BARE_AMPERSAND.sub("&amp;", text) if "&" in text else text)
    except (ParseError, ValueError) as error:
        raise Unreadable(f"the XML is damaged: {str(error).partition(':')[0]}", code="damaged") from None


@lru_cache(maxsize=16)
def _session(text: str) -> SessionHeader:
    if not (general := re.search("(?s)<general>.*</general>", text)):
        raise Unreadable("the session's header is missing, which names the game", code="no-header")
    get = {field.tag: " ".join((field.text or "").split()) for field in _parsed(general[0])}.get
    if not (found := _GAME_TYPE(get("gametype", "")[:200])):
        raise Unreadable(f"pulje does not play {short_repr(get('gametype', ''))}", code="unknown-game")
    game = re.sub("(?i)hi-?low?", "hi/lo", found[1]).replace("Six Plus Holdem", "short deck")
    tournament = None
    if get("tournamentname") or get("tournamentcode") or get("totalbuyin"):
        numbers = re.findall(r"[0-9]{6,}\b", get("tablename", ""))
        tournament = get("tournamentcode") or (numbers[0] if numbers else get("tournamentname") or "unnamed")
    is_money = not tournament and get("mode", "real").lower() == "real"
    is_new = re.match(r"[2-9][0-9]\.", get("client_version", "")) is not None
    return SessionHeader(
        game or ("holdem" if found[2] == "LH" else "omaha"),
        _BETTINGS[found[2].lower()],
        found.group(3, 4) if found[3] else (),
        get("tablename") or None,
        (get("tablecurrency") or get("currency") or None) if is_money else None,
        tournament,
        get("nickname", ""),
        small_number(get("tablesize") or 0, "a table's size"),
        not is_new and get("uncalled_bet_enabled") != "true",
        is_new,
    )


@lru_cache(maxsize=4096)
def _cards(text: str | None) -> bytes:
    return read_cards(" ".join([card[1:] + card[0] for card in (text or "").split()]))


def _time(text: str) -> str:
    """With the year first."""
    if not (found := _DAY_FIRST(text)):
        return text.replace("T", " ")
    day, month, year, rest = found.groups()
    return f"{year}-{_MONTHS.index(month.lower()) + 1 if month.lower() in _MONTHS else month}-{day}{rest}"


class IPoker(StructuredReader):
    VENUE = "iPoker"
    TRACE = r"<(?:action|round|player) |<game\b(?!\w)"

    @classmethod
    def split(cls, blocks: Iterable[str], site: int) -> Iterator[HandText]:
        session = ""
        for text, line in sections(blocks, _START):
            end = 0
            if (found := _START.match(text)) and found[1]:
                end = text.find("</game>") + len("</game>") if "</game>" in text else len(text)
                yield HandText(session + text[:end], line, found[1], site)
            elif found:
                end = text.find("</general>") + len("</general>") if "</general>" in text else 0
                session = text[:end].replace("\n", "")  # so that the game's lines keep their numbers
            if text[end:].strip():
                yield HandText(text[end:], line + text.count("\n", 0, end), None, site)

    def _amount(self, text: str) -> int:
        return read_amount(text.replace("kr", ""), self.hand.places)

    def _moves(self, street: Element) -> list[Move]:
        """They are listed player by player."""
        moves, actions = [], [action.attrib for action in street.findall("action")]
        for action in sorted(actions, key=lambda action: action.get("no", "").rjust(9)):
            if action.get("sum") == "DP":
                raise Unreadable("pulje does not play disconnect protection", code="unknown-game")
            if kind := _KINDS.get(action.get("type", "")):
                moves.append(
                    (self.seated(action.get("player", "")), kind, self._amount(action.get("sum", "")))
                )
            elif action.get("type") not in _SITTING_OUT or self._amount(action.get("sum", "0")):
                raise Unreadable(f"pulje knows no action of type {short_repr(action.get('type', ''))}")
        return moves

    def _set_stakes(self, stakes: Iterable[str | None], streets: list[list[Move]]) -> None:
        """An old tournament states none."""
        hand = self.hand
        if amounts := [self._amount(text) for text in stakes if text]:
            hand.small, hand.big = amounts[0], amounts[-1]
        elif hand.spec.streets[0].up:
            bets = [
                chips // (2 if street > 3 else 1)
                for street, moves in enumerate(streets)
                for _, kind, chips in moves
                if kind == "bet"
            ]
            least = [chips * (1 if kind == "put in" else 2) for moves in streets for _, kind, chips in moves]
            hand.small = bets[0] if bets else max(least, default=1)
            hand.big = 2 * hand.small
        else:
            small, big = blinds_in([move for moves in streets[:2] for move in moves])
            hand.small, hand.big = (big, 2 * big) if hand.betting == "limit" else (small, big)

    def _deal(self, street: Element, held: dict[SeatedPlayer, bytes]) -> None:
        hand, dealt = self.hand, street.findall("cards")
        if dealt and held and hand.spec.streets[0].up:
            hand.deal_stud_street()
        for element in dealt:
            cards = _cards(element.text)
            if name := element.get("player"):
                player = self.seated(name)
                hand.deal_hole(player, cards)
                held[player] = held.get(player, b"") + cards
            else:
                hand.deal_board(cards, int(element.get("board") == "board2"))

    def read(self, text: str, first_line: int) -> None:
        hand, start = self.hand, text.rfind("</general><game") + len("</general>")
        hand.venue, session = self.VENUE, _session(text[:start])
        if not text.endswith("</game>"):  # the result comes first, so the whole rounds may be enough
            if "</round>" not in text:
                return
            text = text.rpartition("</round>")[0] + "</round></game>"
        game = _parsed(text[start:])
        hand.number, hand.time = game.get("gamecode", ""), _time(game.findtext("general/startdate", ""))
        hand.table, hand.currency, hand.tournament = session.table, session.currency, session.tournament
        hand.betting, hand.seat_count = session.betting, session.seat_count
        hand.places, hand.collects_uncalled = (
            hand.places or 2 * bool(session.currency),
            session.collects_uncalled,
        )
        name, pocket = session.game, next(game.iter("cards"), None)
        if (
            name.lower().startswith("omaha")
            and pocket is not None
            and (count := len(_cards(pocket.text))) > 4
        ):
            name = f"{count} card {name}"
        hand.spec = read_game(name)
        seats = [
            (self._seat(entry.attrib), entry.attrib) for entry in game.iter("player") if entry.get("name")
        ]
        rounds = game.findall("round")
        streets = [self._moves(street) for street in rounds]
        blinds = [game.findtext(f"general/{size}blind") for size in ("small", "big")]
        self._set_stakes(session.stakes or (blinds if hand.betting != "limit" else ()), streets)
        if hand.button is None:
            hand.button = dead_button([move for moves in streets for move in moves], len(seats))
        held: dict[SeatedPlayer, bytes] = {}
        for street, moves in zip(rounds, streets, strict=True):
            self._deal(street, held)
            for player, kind, chips in moves:
                hand.action(player, "both blinds" if kind == "big blind" and session.stakes else kind, chips)
        hand.hero, hand.begun, hand.whole = hand.players.get(session.hero), bool(held), bool(held)
        if len(live := hand.live()) > 1:
            for player in live:
                known = (cards := held.get(player, b"?")).count(b"?") == 0
                hand.show(player, cards * known, not known)
        self._pay(seats, session.has_totals)

    def _seat(self, entry: dict[str, str]) -> SeatedPlayer:
        seat = small_number(entry.get("seat"), "a seat")
        if entry.get("dealer") == "1":
            self.hand.button = seat
        return self.hand.sit(entry.get("name", "").strip(), seat, self._amount(entry.get("chips", "")))

    def _pay(self, seats: list[tuple[SeatedPlayer, dict[str, str]]], has_totals: bool) -> None:
        hand = self.hand
        for player, entry in seats:
            hand.action(player, "collect", self._amount(entry.get("win", "0")))
            if "rakeamount" in entry:
                hand.rake += self._amount(entry["rakeamount"])
            if has_totals and "bet" in entry and self._amount(entry["bet"]) != player.paid:
                hand.contradiction = player, "bet"
        hand.rake_is_gap = not hand.rake
