"""`pulje replay`, and the report of verdicts that `pulje convert` shares."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from json import dumps
from typing import NamedTuple

from pulje._base.terminal import table_lines
from pulje._cli._batches import HandFiles, add_hand_files
from pulje._cli._console import BAD_INPUT, DISAGREED, FINE, Console, counted, shown_card
from pulje._cli._options import add_language
from pulje._words import language
from pulje.history._amounts import amount_text, amounts_text
from pulje.history._formats import site_name
from pulje.history._narration import Narration
from pulje.history._sources import Piece, hands_in
from pulje.history._verdicts import STATUSES, UNFINISHED, Verdict

EXAMPLES = """
pulje replay hands.phhs HandHistory/
pulje replay hand.phh --show --lang da
pulje replay download.zip --json
"""
EXIT_STATUS = dict(zip(STATUSES, (FINE, FINE, DISAGREED, DISAGREED, BAD_INPUT), strict=True))
UNCHECKED = "unchecked"  # counted beside the statuses: hands that ended, and record no result
BY_HOUSE_RULE = "by house rule"  # likewise
LIKE_LINES = 10  # printed for one site and cause
# Words for the verdicts' codes. The rest name a rule of the betting, and read well enough as they are.
_CAUSES = UNFINISHED | {
    **dict.fromkeys(("stacks", "winnings", "winnings-and-stacks"), "the rules pay otherwise"),
    **dict.fromkeys(("pot", "pots"), "the bets make another pot"),
    **dict.fromkeys(("rake", "tournament-rake"), "the rake cannot be right"),
    "contradiction": "the text contradicts itself",
    "illegal": "an action breaks a rule",
    "fixed-size": "a limit bet has the wrong size",
    "too-small": "a bet is too small",
    "too-large": "a bet is too large",
    "malformed": "a part of the hand is not understood",
    "no-seat": "a player has no seat",
    "unknown-game": "pulje does not play the game",
    "unknown-format": "pulje does not read the format",
}

Finding = tuple[tuple[str, str, str], str]  # a verdict's site, status and cause; and its text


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


def finding(piece: Piece, verdict: Verdict, text: str) -> Finding:
    cause = _CAUSES.get(verdict._code) or verdict._code.replace("-", " ")
    return (site_name(piece[1]), verdict.status, cause), text


def add_all(parser: ArgumentParser) -> None:
    parser.add_argument("--all", action="store_true", help=f"print more than {LIKE_LINES} lines of one cause")


class CauseCounts:
    """Prints the first few verdicts of each site and cause, and at the end a count of each."""

    def __init__(self, console: Console, *, prints_all: bool) -> None:
        self._console, self._counts = console, Counter[tuple[str, str, str]]()
        self._prints_all, self._unprinted, self.hands = prints_all or console.as_json, 0, Counter[str]()

    def add(self, findings: list[Finding], hands: Counter[str]) -> None:
        self.hands.update(hands)
        texts = []
        for key, text in findings:
            self._counts[key] += 1
            self._console.status = max(self._console.status, EXIT_STATUS[key[1]])
            if self._prints_all or self._counts[key] <= LIKE_LINES:
                texts.append(text)
            elif text:
                self._unprinted += 1
        if any(texts):  # after the status, which stands even if `head` ends the printing
            self._console.write("".join(texts))

    def close(self, summary: str) -> None:
        """The table is left out where the lines and the summary have told it all."""
        if self._unprinted or len({site for site, _, _ in self._counts if site}) > 1:
            keys = sorted(self._counts, key=lambda k: (not k[0], k[0].lower(), STATUSES.index(k[1]), k))
            rows = [(key[0] or "Other files", f"{self._counts[key]:,}", *key[1:]) for key in keys]
            for line in table_lines([("Site", "Count", "Status", "Cause"), *rows], "<>"):
                self._console.summary(line)
        if self._unprinted:
            summary += f"; --all prints {self._unprinted:,} more like those above"
        self._console.summary(summary)


class Reporter(NamedTuple):
    as_json: bool
    show: bool
    lang: str
    symbols: bool  # for the suits

    def _cards(self, cards: Iterable[int | None]) -> str:
        words = language(self.lang)
        return " ".join(shown_card(card, words, self.symbols and not self.as_json) for card in cards)

    def report(self, batch: list[Piece]) -> tuple[list[Finding], Counter[str]]:
        """One for each verdict, and how many hands have each status. It may run in another process."""
        findings, statuses = [], []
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
                    text = verdict_json(verdict, story)
                elif self.show:
                    text = "\n".join([str(verdict), *(story or ()), "\n"])
                else:
                    text = "" if verdict.status == "ok" else f"{verdict}\n"
                findings.append(finding(piece, verdict, text))
        return findings, Counter(statuses)


def add_arguments(parser: ArgumentParser) -> None:
    add_hand_files(parser)
    parser.add_argument("--show", action="store_true", help="tell each hand street by street")
    add_all(parser)
    add_language(parser)


def run(arguments: Namespace, console: Console) -> None:
    language(arguments.lang)
    files = HandFiles(arguments, console, "pulje replay hands.phhs")
    if arguments.lang != "en" and not arguments.show:
        console.note("pulje: --lang is not used without --show; verdicts are in English")
    reporter = Reporter(arguments.json, arguments.show, arguments.lang, console.symbols)
    causes = CauseCounts(console, prints_all=arguments.all or arguments.show)
    with closing(files.map(reporter.report)) as reports:
        for findings, statuses in reports:
            causes.add(findings, statuses)
    counts = causes.hands - Counter(unreadable=files.unreadable)
    hands = sum(counts[status] for status in STATUSES)
    unchecked = f" ({counts[UNCHECKED]:,} with no recorded result to compare)" if counts[UNCHECKED] else ""
    parts = [counted(hands, "hand") + (f": {tally(counts)}{unchecked}" if hands else "")]
    if counts[BY_HOUSE_RULE]:
        parts.append(f"{counts[BY_HOUSE_RULE]:,} needed a house rule")
    causes.close("; ".join([*parts, *files.notes()]))
