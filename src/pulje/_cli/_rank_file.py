"""`pulje rank --file`: a line of output for each hand, in constant memory."""

import csv
import io
from collections.abc import Iterator
from itertools import chain
from typing import Any, BinaryIO

from pulje._base.decoding import DAMAGED, check_encoding, detect, text_blocks
from pulje._base.errors import CardError, CountError, OptionError, PokerError, error_context, short_repr
from pulje._base.files import peekable
from pulje._cards.notation import split_words
from pulje._cli._console import Console, json_line, open_bytes
from pulje._cli._hand_report import HandReport, rank_fields
from pulje._cli._headings import Header, is_heading, read_header, rival_columns
from pulje._orders.ranks import hand_phrase

MAX_LINE = 1 << 16  # characters; a longer line is cut one past this, and then refused
MAX_HEADINGS = 10  # lines of title and header
_MARK = "\ufeff"  # where files were joined, each brought its byte order mark
_AS_SPACES = str.maketrans('\t;|"-', "     ")


def line_batches(stream: BinaryIO, encoding: str | None = None) -> Iterator[list[str]]:
    """Yields lines without their endings, as many at a time as have arrived."""
    found = detect(source := peekable(stream))
    if not (encoding := encoding or found["encoding"]):
        raise OptionError(
            f"this is not a text file ({found['mime_type']}); save the sheet as CSV, unpack the archive, "
            "or give --encoding"
        )
    newlines, unfinished = io.IncrementalNewlineDecoder(None, translate=True), ""
    try:
        for block in text_blocks(source, encoding):
            lines = newlines.decode(block).split("\n")
            lines[0] = (unfinished + lines[0])[: MAX_LINE + 1]
            unfinished = lines.pop()
            if lines:
                yield lines
    except UnicodeError as error:
        raise OptionError(f"this is not {encoding}: {error}") from None
    if newlines.decode("", final=True) or unfinished:
        yield [unfinished]


class FileRanker:
    def __init__(self, path: str, report: HandReport, console: Console) -> None:
        self._path, self._report, self._console = path, report, console
        self._name = "standard input" if path == "-" else path
        self._opening = '{"line": ' if console.as_json else ""
        self._endings: dict[Any, str] = {}
        self._header: Header | None = None
        self._header_line = ""

    def _new_ending(self, key: Any) -> str:
        """What follows a row's line number. It depends on the rank alone, so each is worded once."""
        report = self._report
        high, low = key if report.has_low else (key, None)
        if self._console.as_json:
            ending = f", {json_line(report.fields(high, low, rank_fields))[1:]}\n"
        else:
            low_cells = f"\t{low or 0}\t{report.low_name(low)}" if report.has_low else ""
            ending = f"\t{high}\t{hand_phrase('name', high, report.words)}{low_cells}\n"
        if len(self._endings) > 20_000:  # pairs of a high and a low are many
            self._endings.clear()
        return self._endings.setdefault(key, ending)

    def _refuse(self, number: int, problem: object, row: str = "") -> None:
        if DAMAGED in row and len(row) <= MAX_LINE:
            problem = "a byte is damaged, or in another encoding; give --encoding"
        self._console.error(f"{self._name}, line {number}: {problem}")

    def _rank(self, hole: Any, board: Any) -> Any:
        ranker = self._report.ranker
        high = ranker.rank(hole, board)
        return (high, ranker.rank_low(hole, board)) if self._report.has_low else high

    def _rank_text(self, text: str) -> Any:
        return self._rank(*self._report.holding(text))

    def read(self, encoding: str | None) -> None:
        check_encoding(encoding)
        with open_bytes(self._path) as stream, error_context(self._name):
            self._read(line_batches(stream, encoding))

    def _read(self, batches: Iterator[list[str]]) -> None:
        number, lines = self._skip_headings(batches)
        batches = chain([lines], batches)
        if (header := self._header) and lines:
            if header.board and self._report.board is not None:
                raise CountError("the file has a board of its own; leave out --board")
            if rivals := rival_columns(header, lines[0]):
                raise CountError(
                    f"{short_repr(rivals[0])} and {short_repr(rivals[1])} look like two players' cards, "
                    "but a row is one hand; give each player a row, or each card a column"
                )
        if header and (header.ignored or (header.hole and header.board and self._report.board_in_hand)):
            self._read_columns(header, number, batches)
            return
        self._report.require_board()
        for lines in batches:
            self._read_lines(number, lines)
            number += len(lines)

    def _is_heading(self, line: str) -> bool:
        try:
            self._rank_text(line)
        except PokerError:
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
        report, opening, known = self._report, self._opening, self._endings.get
        plain = not report.has_low and report.board is None and not report.board_in_hand
        rank = report.ranker.rank if plain else self._rank_text
        # The core reads past spaces and commas only, and the other separators mean the same.
        hands = "\n".join(lines).translate(_AS_SPACES).split("\n") if lines else []
        printed: list[str] = []
        for number, hand in enumerate(hands, first):
            try:
                printed.append(f"{opening}{number}{known(key := rank(hand)) or self._new_ending(key)}")
            except PokerError as error:
                line = lines[number - first]
                if not _is_empty(line) and line.lstrip(_MARK) != self._header_line:
                    self._console.write("".join(printed))
                    printed.clear()
                    self._refuse(number, _too_long(line) or error, line)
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
                    ending = self._endings.get(key := self._rank_cells(header, cells)) or self._new_ending(
                        key
                    )
                    self._console.write(f"{self._opening}{number}{ending}")
            except StopIteration:
                return
            except csv.Error as error:
                last = first + rows.line_num - 1
                lost = f", so the rows to line {last} are not read" if last > number else ""
                self._refuse(number, f"a quote is out of place or never closed{lost} ({error})")
            except PokerError as error:
                self._refuse(number, error, "".join(cells))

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
    return not split_words(line.strip("\0\x1a="))  # DOS ends a file with Ctrl-Z, and a crash with NULs


def _too_long(line: str) -> str | None:
    return f"the line is over {MAX_LINE:,} characters long" if len(line) > MAX_LINE else None
