"""Open Hand History: a JSON object for each hand. Its decimals are read as text, and never as floats."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any

from pulje._base.errors import short_repr
from pulje.history._amounts import plain_number
from pulje.history._compiled import SeatedPlayer
from pulje.history._records import ActionKind, HandText, Unreadable
from pulje.history._sites.reader import SiteReader, decimal_chips, read_cards, read_game, seat_number
from pulje.history._sites.splitting import sections

_START = re.compile(r'\{\s{0,200}"ohh"\s{0,20}:')
_NUMBER = re.compile(r'"game_number"\s*:\s*"?([^",}\s]{1,100})').search
_decode = lru_cache(1)(json.JSONDecoder(parse_float=str).raw_decode)  # a rake in cents reads it again
_BETTINGS = {"NL": "no-limit", "PL": "pot-limit", "FL": "limit"}
_KINDS: dict[str, ActionKind] = {
    "post ante": "ante", "post sb": "small blind", "post bb": "big blind", "post extra blind": "big blind",
    "post dead": "dead blind", "straddle": "straddle", "fold": "fold", "check": "check", "call": "call",
    "bet": "bet", "raise": "bet",
}  # fmt: skip
_NOT_IN_THE_POT = ("dealt cards", "added chips", "sits down", "stands up", "payout")


@lru_cache(maxsize=4096, typed=True)
def _chips(number: object, places: int) -> int:
    return decimal_chips(plain_number(str(number or 0)), places)


def _text(value: object) -> str:
    """It raises for half a surrogate pair, which JSON can hold and no file can."""
    return "" if value is None else str(value).encode().decode()


def _cards(cards: Any) -> bytes:
    return read_cards(cards if isinstance(cards, str) else " ".join(cards)) if cards else b""


class OpenHandHistory(SiteReader):
    VENUE, TRACE = "Open Hand History", r'"(?:player_id|spec_version)"'

    @staticmethod
    def split(blocks: Iterable[str], site: int) -> Iterator[HandText]:
        for text, line in sections(blocks, _START):
            end = 0
            if _START.match(text):
                end, number = text.rfind("}") + 1, _NUMBER(text)
                end = end if text[max(0, end - 100) : end - 1].rstrip().endswith("}") else len(text)
                yield HandText(text[:end], line, number[1] if number else "", site)
            yield HandText(text[end:], line + text.count("\n", 0, end), None, site)

    def read(self, text: str, first_line: int) -> None:
        try:
            found, end = _decode(text)
            self.stray = first_line + text.count("\n", 0, end) if '"player_id"' in text[end:] else None
            self._read_hand(found["ohh"])
        except json.JSONDecodeError as error:
            if text.count("{") <= text.count("}") or "}" in text[error.pos :]:  # or else it is cut off
                line = first_line + error.lineno - 1
                raise Unreadable(f"the JSON is damaged: {error.msg}", line=line, code="damaged") from None
        except KeyError as error:
            raise Unreadable(f"there is no field or player {short_repr(error.args[0])}") from None
        except (TypeError, AttributeError, ValueError, RecursionError):
            raise Unreadable("a field has another type than Open Hand History gives it") from None

    def _read_table(self, ohh: dict[str, Any], hole: int) -> None:
        hand, get, limit = self.hand, ohh.get, ohh["bet_limit"]
        hand.places = hand.places or 2 * bool(_chips(ohh["small_blind_amount"], 2) % 100)
        game, betting = _text(ohh["game_type"]), limit["bet_type"]
        if game.startswith(("Stud", "Draw")) or betting not in _BETTINGS:
            name = short_repr(f"{betting} {game}")
            raise Unreadable(f"pulje does not read {name} in Open Hand History", code="unknown-game")
        hand.spec = read_game(game, hole)
        hand.betting, hand.loss_cap = _BETTINGS[betting], _chips(limit.get("bet_cap"), hand.places)
        small, big = (_chips(ohh[f"{size}_blind_amount"], hand.places) for size in ("small", "big"))
        hand.small, hand.big = (big, 2 * big) if betting == "FL" else (small, big)
        hand.venue = _text(get("site_name") or get("network_name") or self.VENUE)
        hand.number, hand.table = _text(ohh["game_number"]), _text(get("table_name")) or None
        hand.time = _text(get("start_date_utc")).removesuffix("Z") + " UTC"
        hand.button, hand.seat_count = seat_number(ohh["dealer_seat"]), seat_number(get("table_size") or 0)
        hand.anonymous, tournament = "Anonymous" in (get("flags") or ()), get("tournament_info") or {}
        if get("tournament") in (True, "true"):
            hand.tournament = _text(tournament.get("tournament_number") or tournament.get("name") or "?")
        elif re.fullmatch("(?!PPC|XSC)[A-Z]{3}", currency := _text(get("currency"))):  # not play money
            hand.currency = currency

    def _read_action(self, action: dict[str, Any]) -> None:
        hand, verb = self.hand, action["action"].lower()
        if kind := _KINDS.get(verb):
            player, chips = self._players[str(action["player_id"])], _chips(action.get("amount"), hand.places)
            hand.action(player, kind, chips + player.bet if kind == "straddle" else chips)
        elif verb in ("shows cards", "mucks cards"):
            player, cards = self._players[str(action["player_id"])], _cards(action.get("cards"))
            hand.show(player, cards and cards.ljust(hand.spec.streets[0].down, b"?"), verb == "mucks cards")
        elif verb in ("add to pot", "added to pot"):
            hand.added += _chips(action["amount"], hand.places)
        elif verb not in _NOT_IN_THE_POT:
            raise Unreadable(f"pulje knows no action {short_repr(action['action'])}")

    def _read_pot(self, pot: dict[str, Any]) -> None:
        hand, places = self.hand, self.hand.places
        hand.pot, hand.whole = (hand.pot or 0) + _chips(pot["amount"], places), True
        hand.rake += _chips(pot.get("rake"), places) + _chips(pot.get("jackpot"), places)
        for win in pot["player_wins"]:
            player, won = self._players[str(win["player_id"])], _chips(win.get("win_amount"), places)
            hand.action(player, "receive", _chips(win.get("bonus_amount"), places))
            if cash_out := _chips(win.get("cashout_amount"), places):
                hand.action(player, "cash out", cash_out)
                player.won = (player.won or 0) + won
            else:
                hand.action(player, "collect", won)

    def _read_hand(self, ohh: dict[str, Any]) -> None:
        hand, self._players, streets = self.hand, dict[str, SeatedPlayer](), list[str]()
        seen = [each for street in ohh["rounds"] for each in street.get("actions") or () if each.get("cards")]
        self._read_table(ohh, max((len(each["cards"]) for each in seen), default=0))
        for entry in ohh["players"]:
            seat, stack = seat_number(entry["seat"]), _chips(entry["starting_stack"], hand.places)
            self._players[str(entry["id"])] = hand.sit(_text(entry["name"]), seat, stack)
        hand.hero, hand.begun = self._players.get(str(ohh.get("hero_player_id"))), bool(ohh["rounds"])
        for action in seen:
            if action["action"].lower() == "dealt cards":
                hand.deal_hole(self._players[str(action["player_id"])], _cards(action["cards"]))
        for street in ohh["rounds"]:
            name, cards = street["street"].lower(), _cards(street.get("cards"))
            if cards and name in ("flop", "turn", "river"):  # a street that comes again is a later run's
                old = 0 if name == "flop" else len(cards) - 1  # some repeat the board so far
                hand.deal_board(cards[old:], streets.count(name), cards[:old])
                streets.append(name)
            for action in street.get("actions") or ():
                self._read_action(action)
        for pot in ohh["pots"]:
            self._read_pot(pot)
