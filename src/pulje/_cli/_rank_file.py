"""`pulje rank --file`: a line of output for each hand, in constant memory."""

from __future__ import annotations

import csv
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING, Any

from pulje._base.decoding import DAMAGED
from pulje._base.errors import CardError, CountError, PokerError, error_context, short_repr
from pulje._cli._console import Console, json_line
from pulje._cli._hand_report import HandReport, rank_fields
from pulje._cli._lines import MAX_LINE, line_batches, open_bytes
from pulje._orders.ranks import hand_phrase

if TYPE_CHECKING:
    from pulje._cli._headings import Header


MAX_HEADINGS = 10  # lines of title and header
_MARK = "\ufeff"  # where files were joined, each brought its byte order mark
_AS_SPACES = str.maketrans('\t;|"-', "     ")


class _LineEndings(dict[Any, str]):
    """What follows a row's line number. It depends on the rank alone, so each is worded once."""

    def __init__(self, report: HandReport, as_json: bool) -> None:
        self._report, self._as_json = report, as_json

    def __missing__(self, key: Any) -> str:
        report, words = self._report, self._report.words
        high, low = key if report.has_low else (key, None)
        if self._as_json:
            fields = rank_fields(high, words)
            if report.has_low:
                fields["low"] = rank_fields(low, words) if low else None
            ending = f", {json_line(fields)[1:]}\n"
        else:
            low_cells = f"\t{low or 0}\t{report.low_name(low)}" if report.has_low else ""
            ending = f"\t{high}\t{hand_phrase('name', high, words)}{low_cells}\n"
        if len(self) > 20_000:  # pairs of a high and a low are many
            self.clear()
        self[key] = ending
        return ending


class _FileRanker:
    def __init__(self, name: str, report: HandReport, console: Console, as_json: bool) -> None:
        self._name, self._report, self._console = name, report, console
        self._opening = '{"line": ' if as_json else ""
        self._endings = _LineEndings(report, as_json)
        self._header: Header | None = None
        self._header_line = ""

    def _refuse(self, number: int, problem: object) -> None:
        self._console.error(f"{self._name}, line {number}: {problem}")

    def _rank(self, hole: Any, board: Any) -> Any:
        ranker = self._report.ranker
        high = ranker.rank(hole, board)
        return (high, ranker.rank_low(hole, board)) if self._report.has_low else high

    def _rank_text(self, text: str) -> Any:
        return self._rank(*self._report.holding(text))

    def read(self, batches: Iterator[list[str]]) -> None:
        number, lines = self._skip_headings(batches)
        batches = chain([lines], batches)
        header = self._header
        if header and lines:
            self._check_header(header, lines[0])
        if header and (header.ignored or (header.hole and header.board and self._report.board_in_hand)):
            self._read_columns(header, number, batches)
            return
        self._report.require_board()
        for lines in batches:
            self._read_lines(number, lines)
            number += len(lines)

    def _check_header(self, header: Header, first_row: str) -> None:
        from pulje._cli._headings import rival_columns

        if header.board and self._report.board is not None:
            raise CountError("the file has a board of its own; leave out --board")
        if rivals := rival_columns(header, first_row):
            raise CountError(
                f"{short_repr(rivals[0])} and {short_repr(rivals[1])} look like two players' cards, "
                "but a row is one hand; give each player a row, or each card a column"
            )

    def _is_heading(self, line: str) -> bool:
        try:
            self._rank_text(line)
        except PokerError:
            from pulje._cli._headings import is_heading, read_header

            if not is_heading(line):
                return False
            header, before = read_header(line), self._header
            # After a header that names cards, more words are a bad row. A title may name them too.
            if before and before.names_cards > header.names_cards and len(header.names) <= len(before.names):
                return False
            self._header, self._header_line = header, line
            return True
        return False

    def _skip_headings(self, batches: Iterator[list[str]]) -> tuple[int, list[str]]:
        """The number of the first hand's line, and the rest of its batch from there."""
        number = 1
        headings: list[tuple[int, str]] = []
        for lines in batches:
            for place, line in enumerate(lines):
                if not _is_empty(line):
                    if len(headings) == MAX_HEADINGS or not self._is_heading(line):
                        return number, lines[place:]
                    headings.append((number, line))
                number += 1
        if headings and not (self._header and self._header.names_cards):
            self._refuse(headings[0][0], f"{short_repr(headings[0][1])} is not a hand, and none follows it")
        else:
            self._console.note(f"pulje: {self._name}: no hands")
        return number, []

    def _read_lines(self, first: int, lines: list[str]) -> None:
        """Each whole line is a hand. This loop is the command's hot path."""
        report, opening, endings = self._report, self._opening, self._endings
        plain = not report.has_low and report.board is None and not report.board_in_hand
        rank = report.ranker.rank if plain else self._rank_text
        # The core reads past spaces and commas only, and the other separators mean the same.
        hands = "\n".join(lines).translate(_AS_SPACES).split("\n") if lines else []
        printed: list[str] = []
        for number, hand in enumerate(hands, first):
            try:
                printed.append(f"{opening}{number}{endings[rank(hand)]}")
            except PokerError as error:
                line = lines[number - first]
                if not _is_empty(line) and line.lstrip(_MARK) != self._header_line:
                    self._console.write("".join(printed))
                    printed.clear()
                    self._refuse(number, _too_long(line) or _damaged(line) or error)
        self._console.write("".join(printed))
        self._console.flush()

    def _read_columns(self, header: Header, first: int, batches: Iterator[list[str]]) -> None:
        """Only some columns hold cards, or it matters which of them hold the board."""
        if ignored := [short_repr(header.names[place]) for place in header.ignored if header.names[place]]:
            self._console.note(f"pulje: {self._name}: not read as cards: {', '.join(ignored)}")
        if not header.board:
            self._report.require_board()
        lines = self._whole_lines(first, batches)
        rows = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
        while True:
            number = first + rows.line_num
            try:
                cells = [cell.strip().lstrip(_MARK) for cell in next(rows)]
                if not _is_empty("".join(cells)) and cells != header.names:
                    ending = self._endings[self._rank_cells(header, cells)]
                    self._console.write(f"{self._opening}{number}{ending}")
            except StopIteration:
                return
            except csv.Error as error:
                last = first + rows.line_num - 1
                lost = f", so the rows to line {last} are not read" if last > number else ""
                self._refuse(number, f"a quote is out of place or never closed{lost} ({error})")
            except PokerError as error:
                self._refuse(number, _damaged("".join(cells)) or error)

    def _whole_lines(self, number: int, batches: Iterator[list[str]]) -> Iterator[str]:
        for lines in batches:
            for line in lines:
                if problem := _too_long(line):
                    self._refuse(number, problem)
                yield "\n" if problem else f"{line}\n"
                number += 1
            self._console.flush()

    def _rank_cells(self, header: Header, cells: list[str]) -> Any:
        if any(cells[len(header.names) :]):
            raise CardError(
                f"the row has {len(cells)} cells and the header {len(header.names)}; "
                f"quote a cell that holds {header.delimiter!r}"
            )
        hole, board = (
            " ".join(cells[place] for place in places if place < len(cells))
            for places in (header.hole, header.board)
        )
        if header.board and self._report.board_in_hand:
            return self._rank(hole, board)
        return self._rank_text(f"{hole} {board}")


def _is_empty(line: str) -> bool:
    """Nothing but separators, such as the ";;;;" of a spreadsheet or a ruled line."""
    if line[:1].isalnum() or len(line) > MAX_LINE:
        return False
    from pulje._cards.notation import split_words

    return not split_words(line.strip("\0\x1a="))  # DOS ends a file with Ctrl-Z, and a crash with NULs


def _too_long(line: str) -> str | None:
    return f"the line is over {MAX_LINE:,} characters long" if len(line) > MAX_LINE else None


def _damaged(line: str) -> str | None:
    return "a byte is damaged, or in another encoding; give --encoding" if DAMAGED in line else None


def rank_file(
    path: str, encoding: str | None, report: HandReport, console: Console, *, as_json: bool
) -> None:
    name = "standard input" if path == "-" else path
    with open_bytes(path) as stream, error_context(name):
        _FileRanker(name, report, console, as_json).read(line_batches(stream, encoding))
