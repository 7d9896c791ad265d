"""What `pulje equity` prints."""

from pulje._cards.card import CARDS_OF, NAMES
from pulje._cli._console import Console
from pulje._cli._range_text import short_name
from pulje._equity.results import Equity
from pulje._equity.spots import Player, Spot
from pulje._orders.specs import find_spec
from pulje._ranges.range import Range
from pulje._ranking.games import game_of, leader, outs
from pulje._words.table import Language

_LONGEST_NAME = 36


def _named(cards: list[int]) -> list[str]:
    return [NAMES[card] for card in cards]


def _only_hand(player: Player) -> list[int]:
    """The cards that a player is sure to hold. In hold'em, text such as A♥K♥ is a range of one hand."""
    if isinstance(player, list):
        return player
    if len(player) > 1:
        return []
    return [*(CARDS_OF[min(player)] if isinstance(player, dict) else next(iter(player))[0])]


class EquityReport:
    def __init__(self, texts: list[str], spot: Spot, result: Equity, words: Language) -> None:
        self.texts, self.spot, self.result, self.words = texts, spot, result, words
        self.has_counts = 0 < result.deals < float("inf")  # extreme weights can pass the limits of a float
        self.game = game_of(find_spec(spot.spec, spot.hole_size))
        self.known = [hand for hand in map(_only_hand, spot.players) if len(hand) == spot.hole_size]
        has_outs = len(self.known) == len(spot.players) and len(spot.board) in (3, 4)
        self.outs = outs(self.known, spot.board, dead=spot.dead, game=self.game) if has_outs else ()

    def name(self, seat: int, console: Console | None = None) -> str:
        """A player as they were understood, so that a hand which the shell split in two is seen as such."""
        hand = self.spot.players[seat]
        if not isinstance(hand, list):
            game = self.game if self.spot.spec.two_from_hole else "holdem"
            return short_name(Range(self.texts[seat], game=game), _LONGEST_NAME)
        if not hand:
            return self.words.say("equity.random")
        cards = console.cards(hand, self.words) if console else " ".join(_named(hand))
        return cards + " ??" * (self.spot.hole_size - len(hand))

    def title(self, seat: int) -> str:
        say, names = self.words.say, [self.name(other) for other in range(len(self.texts))]
        own = names.pop(seat)
        title = say(
            "equity.against",
            own=own,
            others=say("equity.others", count=len(names)) if names[1:] else names[0],
        )
        return (
            say("equity.on", what=title, board=" ".join(_named(self.spot.board)))
            if self.spot.board
            else title
        )

    def _table(self, console: Console) -> list[list[str]]:
        result, words = self.result, self.words
        columns = {"equity": result.equity}
        if self.spot.spec.low and result.high and result.low:
            columns.update(high=result.high, low=result.low)
        if self.has_counts:
            columns["wins"] = tuple(wins / result.deals for wins in result.wins)
            columns["ties"] = tuple(ties / result.deals for ties in result.ties)
        if not result.exact:
            columns["error"] = result.stderr
        rows = [["", words.say("equity.player"), *(f"{words.say(f'equity.{key}'):>7}" for key in columns)]]
        for seat, equity in enumerate(result.equity):
            shares = [
                words.number(column[seat], "7.3%" if key == "error" else "7.2%")
                for key, column in columns.items()
            ]
            if equity == max(result.equity):
                shares[0] = console.paint(shares[0], "green")
            rows.append([str(seat + 1), self.name(seat, console), *shares])
        return rows

    def show(self, console: Console) -> None:
        spot, result, words = self.spot, self.result, self.words
        console.table(self._table(console))
        for key, cards in (("equity.board", spot.board), ("equity.dead", spot.dead)):
            if cards:
                console.line(words.say(key, cards=console.cards(cards, words)))
        if not result.exact:
            console.line(words.counted("equity.sampled", result.deals, seed=result.seed))
        elif isinstance(result.deals, int):
            console.line(words.counted("equity.exact", result.deals))
        else:
            console.line(words.say("equity.weighted"))
        for seat, own in enumerate(self.outs):
            if own:
                console.line(
                    words.counted("outs", len(own), number=seat + 1, cards=console.cards(own, words))
                )
            else:
                leads = seat == leader(self.game, self.known, spot.board)
                console.line(words.say("outs.leads" if leads else "outs.none", number=seat + 1))

    def fields(self) -> dict[str, object]:
        halves = ("high", "low") if self.spot.spec.low else ()
        names = ("equity", *halves, "wins", "ties", "deals", "exact", "stderr", "seed")
        fields: dict[str, object] = {name: getattr(self.result, name) for name in names}
        if not self.has_counts:  # JSON has no infinity
            fields.update(wins=None, ties=None, deals=None)
        spot = self.spot
        fields.update(
            players=self.texts, board=_named(spot.board), dead=_named(spot.dead), game=spot.spec.name
        )
        if self.outs:
            fields["outs"] = [_named([*own]) for own in self.outs]
        return fields
