"""Open Hand History: a JSON object for each hand. Its decimals are read as text, and never as floats."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from pulje._base.errors import short_repr
from pulje.history._amounts import plain_number
from pulje.history._compiled import HandBuilder, SeatedPlayer
from pulje.history._records import ActionKind, HandText, Unreadable
from pulje.history._sites.reader import read_cards, read_game
from pulje.history._sites.structured import StructuredReader, sections, small_number

_START = re.compile(r'\{\s{0,200}"ohh"\s{0,20}:')
_NUMBER = re.compile(r'"game_number"\s*:\s*"?([^",}\s]{1,100})').search
_decode = json.JSONDecoder(parse_float=str).raw_decode
_BETTINGS = {"NL": "no-limit", "PL": "pot-limit", "FL": "limit"}
_KINDS: dict[str, ActionKind] = {
    "post ante": "ante", "post sb": "small blind", "post bb": "big blind", "post extra blind": "big blind",
    "post dead": "dead blind", "straddle": "straddle", "fold": "fold", "check": "check", "call": "call",
    "bet": "bet", "raise": "bet",
}  # fmt: skip
_NOT_IN_THE_POT = ("dealt cards", "added chips", "sits down", "stands up", "payout")
_NEW_CARDS = {"flop": 3, "turn": 1, "river": 1}


@lru_cache(maxsize=4096, typed=True)
def _chips(number: object, places: int) -> int:
    return HandBuilder(places).chips(plain_number(str(number or 0)))


def _text(value: object) -> str:
    """It raises for half a surrogate pair, which JSON can hold and no file can."""
    return "" if value is None else str(value).encode().decode()


def _cards(cards: Any) -> bytes:
    return read_cards(cards if isinstance(cards, str) else " ".join(cards)) if cards else b""


class OpenHandHistory(StructuredReader):
    VENUE = "Open Hand History"
    TRACE = r'"(?:player_id|spec_version)"'

    @classmethod
    def split(cls, blocks: Iterable[str], site: int) -> Iterator[HandText]:
        for text, line in sections(blocks, _START):
            end = 0
            if _START.match(text):
                end, number = text.rfind("}") + 1, _NUMBER(text)
                end = end if text[max(0, end - 100) : end - 1].rstrip().endswith("}") else len(text)
                yield HandText(text[:end], line, number[1] if number else "", site)
            if text[end:].strip():
                yield HandText(text[end:], line + text.count("\n", 0, end), None, site)

    def read(self, text: str, first_line: int) -> None:
        self.hand.venue = self.VENUE
        try:
            found, end = _decode(text)
            if re.search(self.TRACE, text[end:]):
                self.stray = first_line + text.count("\n", 0, end)
            self._read_hand(found["ohh"])
        except json.JSONDecodeError as error:
            if text.count("{") > text.count("}") and not re.search("[{}]", text[error.pos :]):
                return  # it is cut off
            line = first_line + error.lineno - 1
            raise Unreadable(f"the JSON is damaged: {error.msg}", line=line, code="damaged") from None
        except KeyError as error:
            raise Unreadable(f"the field {error} is missing") from None
        except (TypeError, AttributeError, ValueError, RecursionError):
            raise Unreadable("a field has another type than Open Hand History gives it") from None

    def _read_table(self, ohh: dict[str, Any], hole: int) -> None:
        hand, get, limit = self.hand, ohh.get, ohh["bet_limit"]
        hand.venue = _text(get("site_name") or get("network_name")) or hand.venue
        hand.number, hand.table = _text(ohh["game_number"]), _text(get("table_name")) or None
        hand.time = _text(get("start_date_utc")).replace("T", " ", 1).removesuffix("Z") + " UTC"
        hand.seat_count = small_number(get("table_size") or 0, "a table's size")
        hand.button, hand.anonymous = (
            small_number(ohh["dealer_seat"], "a seat"),
            "Anonymous" in (get("flags") or ()),
        )
        if get("tournament") in (True, "true"):
            info = get("tournament_info") or {}
            hand.tournament = _text(info.get("tournament_number") or info.get("name")) or "unnamed"
        elif re.fullmatch("[A-Z]{3}", currency := _text(get("currency"))) and currency not in ("PPC", "XSC"):
            hand.currency = currency
        game = _text(ohh["game_type"]).replace("HiLo", " hi/lo")
        if game.startswith(("Stud", "Draw")) or limit["bet_type"] not in _BETTINGS:
            name = short_repr(f"{limit['bet_type']} {game}")
            raise Unreadable(f"pulje does not read {name} in Open Hand History", code="unknown-game")
        hand.spec = read_game(f"{hole} card {game}" if game.startswith("Omaha") and hole in (5, 6) else game)
        hand.betting, hand.loss_cap = _BETTINGS[limit["bet_type"]], _chips(limit.get("bet_cap"), hand.places)
        small, big = (_chips(ohh[f"{size}_blind_amount"], hand.places) for size in ("small", "big"))
        hand.small, hand.big = (big, 2 * big) if hand.betting == "limit" else (small, big)

    def _player(self, entry: dict[str, Any]) -> SeatedPlayer:
        if (player := self._players.get(str(entry["player_id"]))) is None:
            raise Unreadable(f"no player has the id {short_repr(entry['player_id'])}")
        return player

    def _read_action(self, action: dict[str, Any]) -> None:
        hand, verb = self.hand, action["action"].lower()
        if kind := _KINDS.get(verb):
            player, chips = self._player(action), _chips(action.get("amount"), hand.places)
            hand.action(player, kind, chips + player.bet if kind == "straddle" else chips)
        elif verb in ("shows cards", "mucks cards"):
            player, cards = self._player(action), _cards(action.get("cards"))
            hand.show(player, cards and cards.ljust(hand.spec.streets[0].down, b"?"), verb == "mucks cards")
        elif verb in ("add to pot", "added to pot"):
            hand.added += _chips(action["amount"], hand.places)
        elif verb not in _NOT_IN_THE_POT:
            raise Unreadable(f"pulje knows no action {short_repr(action['action'])}")

    def _read_pots(self, pots: list[dict[str, Any]]) -> None:
        hand, places = self.hand, self.hand.places
        hand.pot, hand.whole = sum(_chips(pot["amount"], places) for pot in pots), bool(pots)
        for pot in pots:
            hand.rake += _chips(pot.get("rake"), places) + _chips(pot.get("jackpot"), places)
            for win in pot["player_wins"]:
                player, won = self._player(win), _chips(win.get("win_amount"), places)
                hand.action(player, "receive", _chips(win.get("bonus_amount"), places))
                if cash_out := _chips(win.get("cashout_amount"), places):
                    hand.action(player, "cash out", cash_out)
                    player.won = (player.won or 0) + won
                else:
                    hand.action(player, "collect", won)

    def _read_hand(self, ohh: dict[str, Any]) -> None:
        hand, self._players = self.hand, dict[str, SeatedPlayer]()
        with_cards = [
            each for street in ohh["rounds"] for each in street.get("actions") or () if each.get("cards")
        ]
        self._read_table(ohh, max((len(each["cards"]) for each in with_cards), default=0))
        for entry in ohh["players"]:
            seat, stack = small_number(entry["seat"], "a seat"), _chips(entry["starting_stack"], hand.places)
            self._players[str(entry["id"])] = hand.sit(_text(entry["name"]), seat, stack)
        hand.hero, hand.begun = self._players.get(str(ohh.get("hero_player_id"))), bool(ohh["rounds"])
        for action in with_cards:
            if action["action"].lower() == "dealt cards":
                hand.deal_hole(self._player(action), _cards(action["cards"]))
        streets: list[str] = []
        for street in ohh["rounds"]:
            name, cards = street["street"].lower(), _cards(street.get("cards"))
            if cards and name in _NEW_CARDS:  # a street that comes again is a later run's
                hand.deal_board(cards[-_NEW_CARDS[name] :], streets.count(name), cards[: -_NEW_CARDS[name]])
                streets.append(name)
            for action in street.get("actions") or ():
                self._read_action(action)
        self._read_pots(ohh["pots"])
