"""One hand's history, and the steps through it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from operator import sub
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

from pulje._base.errors import HistoryError, IllegalAction, error_context, type_name
from pulje._base.pickling import PICKLE_VERSION, PickledByName, pickled_state
from pulje._cards.card import Card
from pulje._play._compiled import Play, View
from pulje._words import language
from pulje.history._amounts import Amount, Chips
from pulje.history._compiled import Replay
from pulje.history._hand import ParsedHand
from pulje.history._phh.fields import check_descriptive
from pulje.history._phh.loading import read_details, read_hand
from pulje.history._phh.writing import TomlCopier, fields_of
from pulje.history._playing import play_of
from pulje.history._reconcile import Reconciliation
from pulje.history._records import HandDetails, Place, Unreadable
from pulje.history._verdicts import Verdict, judge, why_illegal, with_assumed_rules

if TYPE_CHECKING:
    from pulje.history._sites.reader import SiteHand

_WITHOUT_AMOUNTS = ("street", "done", "actor", "folded", "board", "holes", "boards")


@dataclass(frozen=True, kw_only=True)
class Step(PickledByName):
    """The table after one action. Amounts are the history's own; an unknown card or stack is None."""

    __module__ = "pulje.history"
    action: str | None
    commentary: str | None
    street: str
    done: bool
    actor: int | None
    to_call: Amount
    min_raise_to: Amount | None
    max_raise_to: Amount | None
    stacks: tuple[Amount | None, ...]
    bets: tuple[Amount, ...]
    pot: Amount
    folded: tuple[bool, ...]
    board: tuple[Card | None, ...]
    holes: tuple[tuple[Card | None, ...], ...]
    boards: tuple[tuple[Card | None, ...], ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "boards", self.boards or (self.board,))  # an older pickle has only that one


def _step(hand: ParsedHand, table: Replay, place: int | None) -> Step:
    stacks: Sequence[Chips] = hand.with_aside(table.stacks)
    if table.done and hand.result.rake is not None:  # as the site split the pots
        stacks = list(map(sub, Reconciliation(hand, table).stacks, hand.result.outside or [0] * len(stacks)))
    return Step(
        action=None if place is None else hand.actions[place],
        commentary=None if place is None else hand.actions.commentary.get(place),
        to_call=hand.amount(table.to_call),
        min_raise_to=hand.open_amount(table.min_raise_to),
        max_raise_to=hand.open_amount(table.max_raise_to),
        stacks=hand.stack_amounts(stacks),
        bets=hand.amounts(table.bets),
        pot=hand.amount(table.pot),
        **{name: getattr(table, name) for name in _WITHOUT_AMOUNTS},
    )


class History(Mapping[str, Any]):
    """A read-only mapping of one hand's PHH fields. Decimals are `Decimal`, and never floats.

    Fields that make no hand raise `HistoryError`.
    """

    __module__ = "pulje.history"
    __slots__ = ("_given", "_hand", "_place")

    def __init__(self, fields: Mapping[str, Any]) -> None:
        if not isinstance(fields, Mapping):
            raise TypeError(f"fields must be a mapping, not {type_name(fields)}")
        try:
            self._given: dict[str, Any] | SiteHand = TomlCopier().value(fields, "")
            self._hand, self._place = with_assumed_rules(read_hand(self._fields)), Place()
        except Unreadable as fault:
            raise HistoryError(fault.reason, code=fault.code) from None

    @classmethod
    def _found(cls, given: "dict[str, Any] | SiteHand", place: Place) -> Self:
        history, hand = cls.__new__(cls), read_hand(given) if isinstance(given, dict) else given.hand
        history._given, history._hand, history._place = given, with_assumed_rules(hand), place
        return history

    @property
    def _fields(self) -> dict[str, Any]:
        if not isinstance(given := self._given, dict):
            given = self._given = given.fields()
        return given

    @property
    def _details(self) -> HandDetails:
        given = self._given
        return read_details(given) if isinstance(given, dict) else given.details()

    @classmethod
    def from_play(cls, play: Play | View, /, **fields: Any) -> Self:
        """The play so far, with more `fields` such as `players`. Of a view, only what its seat saw.

        Raises `HistoryError`.
        """
        if not isinstance(play, Play | View):
            raise TypeError(f"play must be a Play or a View, not {type_name(play)}")
        own = fields_of(play)
        for name in fields:
            if name in own or name.startswith("_pulje_"):
                raise HistoryError(f"{name} comes from the play, and cannot be given")
        history = cls(own | fields)
        try:
            check_descriptive(history._fields, fields)
        except Unreadable as fault:
            raise HistoryError(fault.reason, code=fault.code) from None
        return history

    @property
    def name(self) -> str | None:
        """The name of its table, if it was read from a .phhs, or the number that a site gave it."""
        return self._place.name

    def replay(self) -> Verdict:
        """Plays the actions by the rules, and compares the result with the recorded one."""
        return judge(self._hand, self._hand.new_replay(), self._place)[0]

    def steps(self) -> Iterator[Step]:
        """The table after the forced bets, after each action, and after a showdown's payout.

        It raises `IllegalAction` when it comes to one.
        """
        hand, table = self._hand, self._hand.new_replay()
        yield _step(hand, table, None)
        for place in range(len(hand.actions)):
            if rule := table.advance(1):
                raise IllegalAction(why_illegal(hand, table, rule), code=rule.code)
            yield _step(hand, table, place)
        if not table.done and not table.conclude():
            yield _step(hand, table, None)

    def to_play(self, *, seed: SupportsIndex | None = None) -> Play:
        """The hand as a `Play`, in whole chips. `seed` shuffles any cards that are still to come.

        Raises `HistoryError` where a card or a stack is unknown, or where no `Play` goes as the hand did,
        and `OptionError` for a seed.
        """
        with error_context("cannot make a Play of this hand"):
            return play_of(self._hand, seed)

    def describe(self, lang: str = "en") -> str:
        """The hand street by street, with the showdown explained, in English ("en") or Danish ("da").

        Raises `OptionError` for another language.
        """
        from pulje.history._narration import Narration  # the words are slow to start

        return "\n".join(Narration(self._hand, language(lang)).lines(self.replay()))

    def __getitem__(self, name: str) -> Any:
        value = self._fields[name]
        return TomlCopier().value(value, name) if isinstance(value, list | dict) else value  # a copy

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __repr__(self) -> str:
        hand, place = self._hand, f" ({self._place})" if any(self._place) else ""
        size = f"{len(hand.stacks)} players, {len(hand.actions)} actions"
        return f"<History of {self._fields.get('_pulje_game', self._fields['variant'])}, {size}{place}>"

    def _repr_html_(self) -> str:
        from pulje.history._narration import history_html

        return history_html(self._hand, self.replay())

    def __getstate__(self) -> tuple[Any, ...]:
        return PICKLE_VERSION, dict(self), *self._place

    def __setstate__(self, state: object) -> None:
        fields, *place = pickled_state(state, History, 4)
        History.__init__(self, fields)
        self._place = Place(*place)
