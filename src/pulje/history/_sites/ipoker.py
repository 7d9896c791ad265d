"""iPoker's XML: sessions of games. Each game is parsed alone, so no DOCTYPE or entity reaches the parser."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import itemgetter
from typing import Any
from xml.etree.ElementTree import Element, ParseError, fromstring

from pulje._base.errors import short_repr
from pulje.history._compiled import SeatedPlayer
from pulje.history._records import ActionKind, HandText, Unreadable
from pulje.history._sites.reader import SiteReader, read_amount, read_cards, read_game, seat_number
from pulje.history._sites.splitting import sections

_START = re.compile(r"""<(?:session\b|game\b[^<>]{0,200}?\sgamecode=["']([^"'<>]{1,40})["'])""")
_LIMITS = "(NL|SL|LZ|БЛ|No limit)|(PL|LP|Pot limit)|L|LH|FL|(?:Fixed )?Limit"  # in the clients' languages
_GAME_TYPE = re.compile(rf"(.*?) ?\b(?:{_LIMITS})(?: ([^/]+)/(.+?))?(?: Ante .*)?", re.I).fullmatch
_KINDS: dict[str, ActionKind] = {
    "0": "fold", "1": "small blind", "2": "big blind", "3": "call", "4": "check", "5": "bet", "6": "bet",
    "7": "put in", "15": "ante", "16": "bring-in", "23": "raise",
}  # fmt: skip
_SITTING_OUT = ("8", "9")
_BY_NUMBER = itemgetter(0)
_IS_NEW = re.compile(r"[2-9][0-9]\.").match
_DAY_FIRST = re.compile(r"([0-9]{1,2})[-/.](\w{1,9})[-/.]([0-9]{4})(.*)").match


@lru_cache(maxsize=2)  # a session's header, and a game that is read again for its half chips
def _parsed(text: str) -> Element:
    try:
        return fromstring(re.sub(r"&(?!#?\w+;)", "&amp;", text) if "&" in text else text)  # bare in old names
    except (ParseError, ValueError) as error:
        raise Unreadable(f"the XML is damaged: {str(error).partition(':')[0]}", code="damaged") from None


@lru_cache(maxsize=16)
def _session(text: str) -> dict[str, str]:
    if "<general>" not in text:
        raise Unreadable("the session's header is missing, which names the game", code="no-header")
    general = _parsed(text[text.index("<general>") :])
    return {field.tag: " ".join((field.text or "")[:200].split()) for field in general}


@lru_cache(maxsize=4096)
def _cards(text: str | None) -> bytes:
    return read_cards(" ".join([card[1:] + card[0] for card in (text or "").split()]))


@lru_cache(maxsize=16)
def _table(header: str, hole: int) -> tuple[Any, ...]:
    """The game, the betting, the tournament, the currency, and the stakes, which a tournament lacks."""
    get, tournament, currency = _session(header).get, None, None
    if not (found := _GAME_TYPE(title := get("gametype", ""))):
        raise Unreadable(f"pulje does not play {short_repr(title)}", code="unknown-game")
    spec = read_game(found[1] or ("Omaha" if hole > 2 else "Holdem"), hole)
    betting = "no-limit" if found[2] else "pot-limit" if found[3] else "limit"
    if name := get("tournamentcode") or get("tournamentname") or get("totalbuyin"):
        numbers = re.findall(r"[0-9]{6,}\b", get("tablename", ""))
        tournament = get("tournamentcode") or (numbers[0] if numbers else name)
    elif get("mode", "real").lower() == "real":
        currency = get("tablecurrency") or get("currency") or None
    return spec, betting, tournament, currency, found.group(4, 5)


class IPoker(SiteReader):
    VENUE, TRACE = "iPoker", r"<(?:action|round|player) |<game\b"

    @staticmethod
    def split(blocks: Iterable[str], site: int) -> Iterator[HandText]:
        session = ""
        for text, line in sections(blocks, _START):
            end = 0
            if (found := _START.match(text)) and found[1]:
                end = text.find("</game>") + len("</game>") if "</game>" in text else len(text)
                yield HandText(session + text[:end], line, found[1], site)
            elif found:
                end = text.find("</general>") + len("</general>") if "</general>" in text else 0
                session = text[:end].replace("\n", "")  # so that the game's lines keep their numbers
            yield HandText(text[end:], line + text.count("\n", 0, end), None, site)

    def _moves(self, street: Element) -> list[tuple[int, SeatedPlayer, ActionKind, int]]:
        """Each with its number, as they are listed player by player."""
        moves, players, places = [], self.hand.players, self.hand.places
        for element in street.findall("action"):
            action = element.attrib
            if action["sum"] == "DP":
                raise Unreadable("pulje does not play disconnect protection", code="unknown-game")
            if kind := _KINDS.get(action["type"]):
                player = players.get(action["player"]) or self.seated(action["player"])
                moves.append((int(action["no"]), player, kind, read_amount(action["sum"], places)))
            elif self.chips(action["sum"]) or action["type"] not in _SITTING_OUT:
                raise Unreadable(f"pulje knows no action of type {short_repr(action['type'])}")
        moves.sort(key=_BY_NUMBER)
        return moves

    def _play(self, rounds: list[Element], stakes: tuple[str | None, str | None]) -> None:
        hand, dealt = self.hand, 0
        held: dict[SeatedPlayer, bytes] = {}
        try:
            streets, is_stud = [*map(self._moves, rounds)], hand.spec.streets[0].up
        except (KeyError, ValueError):
            raise Unreadable("an action lacks its number, type, player or sum") from None
        if stakes[0]:
            hand.small, hand.big = self.chips(stakes[0]), self.chips(stakes[1] or "")
        elif is_stud:  # any bet tells the stakes; without one, they need only be above what was put in
            bets = [
                move[3] // (1 + (n > 3))
                for n, moves in enumerate(streets)
                for move in moves
                if move[2] == "bet"
            ]
            hand.small = (
                bets[0] if bets else 2 * max((move[3] for moves in streets for move in moves), default=1)
            )
            hand.big = 2 * hand.small
        for street, moves in zip(rounds, streets, strict=True):
            if (deal := street.findall("cards")) and dealt and is_stud:
                hand.deal_stud_street()
            dealt += bool(deal)
            for element in deal:
                if (cards := _cards(element.text)) == b"??":  # the usual case, which tells nothing
                    continue
                if name := element.get("player"):
                    hand.deal_hole(player := hand.players.get(name) or self.seated(name), cards)
                    held[player] = held.get(player, b"") + cards if is_stud else cards
                else:
                    hand.deal_board(cards, int(element.get("board") == "board2"))
            for _, player, kind, chips in moves:  # a returning player's post may include a dead blind
                hand.action(player, "both blinds" if kind == "big blind" and stakes[0] else kind, chips)
        hand.begun = hand.whole = dealt > 0
        if dealt >= len(hand.spec.streets) and len(live := hand.live()) > 1:
            for player in live:
                is_known = b"?" not in held.get(player, b"?")
                hand.show(player, held[player] if is_known else b"", not is_known)

    def read(self, text: str, first_line: int) -> None:
        hand, start = self.hand, text.find("</general><game") + len("</general>")
        hand.venue, session = self.VENUE, _session(header := text[:start])
        if (end := text.rfind("</round>")) < 0:
            return
        # The result comes first, so the whole rounds of a game that is cut off may be enough.
        game = _parsed(text[start:] if text.endswith("</game>") else f"{text[start:end]}</round></game>")
        general, hole = next(game.iter("general"), game), len(_cards(next(game.iter("cards"), game).text))
        hand.number, hand.time = game.get("gamecode", ""), general.findtext("startdate", "")
        if date := _DAY_FIRST(hand.time):
            month, day = date.group(1, 2) if date[2].isdecimal() and int(date[2]) > 12 else date.group(2, 1)
            hand.time = f"{date[3]}-{month}-{day}{date[4]}"
        hand.spec, hand.betting, hand.tournament, hand.currency, stakes = _table(header, hole)
        hand.table, hand.seat_count = session.get("tablename"), seat_number(session.get("tablesize") or 0)
        hand.places = places = hand.places or 2 * bool(hand.currency)
        hand.finds_button = True
        totals = {}
        for entry in general.iter("player"):
            if name := (get := entry.attrib.get)("name"):  # or else the seat is empty
                player = hand.sit(
                    name.strip(), seat_number(get("seat")), read_amount(get("chips", ""), places)
                )
                totals[player] = get("bet")
                if won := read_amount(get("win", "0"), places):
                    hand.action(player, "collect", won)
                if rake := get("rakeamount"):
                    hand.rake += read_amount(rake, places)
                if get("dealer") == "1":
                    hand.button = player.seat
        blinds = general.findtext("smallblind"), general.findtext("bigblind")
        self._play(game.findall("round"), stakes if stakes[0] or hand.betting == "limit" else blinds)
        hand.hero, hand.rake_is_gap = hand.players.get(session.get("nickname", "")), not hand.rake
        hand.anonymous = '"Player ' in text and all(
            p.name == f"Player {p.seat}" or p is hand.hero for p in hand.players.values()
        )
        # Before version 20, an uncalled bet is among the winnings, and `bet` may count a blind twice.
        if not _IS_NEW(session.get("client_version", "")):
            hand.collects_uncalled = session.get("uncalled_bet_enabled") != "true"
            return
        for player, total in totals.items():
            if total and read_amount(total, places) != player.paid:
                hand.contradiction = player, "bet"
