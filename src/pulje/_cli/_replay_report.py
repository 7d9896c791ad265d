"""What `pulje replay` prints for a batch of hands. It may run in another process."""

from collections import Counter
from collections.abc import Iterable
from json import dumps
from typing import NamedTuple

from pulje._cards.card import NAMES
from pulje._cards.writing import write_card
from pulje._cli._console import BAD_INPUT, DISAGREED, FINE
from pulje._words import language
from pulje.history._amounts import amount_text, amounts_text
from pulje.history._narration import Narration
from pulje.history._sources import Piece, hands_in
from pulje.history._verdicts import STATUSES, Verdict

EXIT_STATUS = dict(zip(STATUSES, (FINE, FINE, DISAGREED, DISAGREED, BAD_INPUT), strict=True))
UNCHECKED = "unchecked"  # counted beside the statuses: hands that ended, and record no result
BY_HOUSE_RULE = "by house rule"  # likewise


def tally(counts: Counter[str]) -> str:
    return ", ".join(f"{counts[status]:,} {status}" for status in STATUSES if counts[status])


def verdict_json(verdict: Verdict, story: list[str] | None = None) -> str:
    """By hand, since `json` cannot write a decimal as a number with all its digits."""
    parts = [f'{{"file": {dumps(verdict.file)}']
    if verdict.name is not None:
        parts.append(f'"name": {dumps(verdict.name)}')
    if verdict.line is not None:
        parts.append(f'"line": {verdict.line}')
    parts.append(f'"status": "{verdict.status}"')
    if verdict.stacks is not None:
        parts.append(f'"stacks": {amounts_text(verdict.stacks, "null")}, "rake": {amount_text(verdict.rake)}')
    if verdict.house_rules:
        parts.append(f'"house_rules": {dumps(verdict.house_rules)}')
    if verdict.status != "ok":
        if verdict.recorded is not None:
            parts.append(f'"recorded": {amounts_text(verdict.recorded, "null")}')
        for name in ("field", "action_number", "action", "reason"):
            if (value := getattr(verdict, name)) is not None:
                parts.append(f'"{name}": {dumps(value)}')
    if story:
        parts.append(f'"story": {dumps(story)}')
    return ", ".join(parts) + "}\n"


class Reporter(NamedTuple):
    as_json: bool
    show: bool
    lang: str
    symbols: bool  # for the suits

    def _cards(self, cards: Iterable[int | None]) -> str:
        words = language(self.lang)
        return " ".join(
            "??" if card is None else write_card(card, "symbols", words) if self.symbols else NAMES[card]
            for card in cards
        )

    def report(self, batch: list[Piece]) -> tuple[str, Counter[str]]:
        """The text, and how many hands have each status."""
        lines, statuses = [], []
        for piece in batch:
            for hand in hands_in(piece):
                verdict = hand if isinstance(hand, Verdict) else hand.replay()
                story = None
                if self.show and not isinstance(hand, Verdict):
                    story = list(Narration(hand._hand, language(self.lang), self._cards).lines(verdict))
                statuses.append(verdict.status)
                if verdict.stacks and not verdict.recorded:
                    statuses.append(UNCHECKED)
                if verdict.house_rules:
                    statuses.append(BY_HOUSE_RULE)
                if self.as_json:
                    lines.append(verdict_json(verdict, story))
                elif self.show:
                    lines.append("\n".join([str(verdict), *(story or ()), "\n"]))
                elif verdict.status != "ok":
                    lines.append(f"{verdict}\n")
        return "".join(lines), Counter(statuses)
