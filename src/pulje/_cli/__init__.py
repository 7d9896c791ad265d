"""The `pulje` command.

A command is a line in `COMMANDS` and a module of the same name here, imported only when it runs:

    EXAMPLES = "pulje name ..."                        # ends its --help
    ADVICE = {"code": "see --board"}                   # optional: rewords the errors with that code
    def add_arguments(parser): ...                     # --json is there already; see _options for more
    def run(arguments, console): ...                   # the exit status is `console.status`

It prints through the `Console`. For bad input it raises `PokerError` or `OSError`, which end it
with one line and status 2, or calls `console.error` and carries on.
"""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections.abc import Sequence
from keyword import iskeyword
from typing import NoReturn

from pulje import __version__
from pulje._base.errors import PokerError, safe
from pulje._cli._console import BAD_INPUT, Console, drop_output
from pulje._cli._options import Store, join_cards, notes

COMMANDS = {
    "rank": "name a hand, or every hand in a file",
    "compare": "say which hand wins, and why",
    "settle": "say who wins each pot and the odd chip, and why",
    "equity": "find each player's share of the pot, for hands and ranges",
    "range": "show the hands of a range, and what they have on a board",
    "solve": "solve a heads-up spot on the flop, turn or river",
    "icm": "turn tournament chips into shares of the prizes",
    "push": "find who should go all-in with what, for chips or for prizes",
    "replay": "check hand histories against the rules and their recorded results",
    "convert": "write PokerStars and GGPoker hands as PHH",
    "stats": "tell each player in hand histories how they did",
    "hands": "find hands in hand histories, and show them",
    "import": "keep hand histories in a database, for quick questions",
}
_EXAMPLE = 'pulje compare AhKh QsQc --board "2c 7d Jh 3s Qd"'
_INTERRUPTED = 130  # as a shell reports Ctrl-C


class _Parser(ArgumentParser):
    def __init__(self, prog: str, description: str, examples: str) -> None:
        super().__init__(prog, description=description, formatter_class=RawDescriptionHelpFormatter)
        self.epilog = "\n  ".join(["examples:", *examples.strip().splitlines()])
        self.allow_abbrev = False  # or each new option could break somebody's script
        self.add_argument("--version", action="version", version=f"pulje {__version__}")

    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"pulje: {safe(message)}\nSee '{self.prog} --help'.\n")


def _without_command(argv: Sequence[str]) -> NoReturn:
    parser = _Parser("pulje", "Poker's rules. Each command has its own --help.", _EXAMPLE)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", parser_class=ArgumentParser)
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if not argv:
        parser.exit(BAD_INPUT, parser.format_help())
    parser.parse_known_args(argv)
    parser.error("the command comes first, and its options after it")


def _run(argv: Sequence[str], console: Console) -> None:
    if argv and argv[0] == "help":
        argv = [*argv[1:], "--help"]
    if not argv or argv[0] not in COMMANDS:
        _without_command(argv)
    name = argv[0]
    command = __import__(f"pulje._cli.{name}{'_' * iskeyword(name)}", fromlist=["run"])
    summary = COMMANDS[name]
    parser = _Parser(f"pulje {name}", f"{summary[0].upper()}{summary[1:]}.", command.EXAMPLES)
    parser.register("action", None, Store)
    command.add_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object a line")
    words = join_cards(argv[1:])
    arguments = parser.parse_intermixed_args(words)
    console.as_json = arguments.json
    for note in notes(words, arguments):
        console.note(f"pulje: {note}")
    if getattr(arguments, "plot", None) is not None:  # so that it fails before the work, and not after
        from pulje._base.plots import check_plot

        check_plot(arguments.plot)
    try:
        command.run(arguments, console)
    except PokerError as error:
        if not (advice := getattr(command, "ADVICE", {}).get(error.code)):
            raise
        place = f"{error._details['place_name']}: " if "place_name" in error._details else ""
        console.error(f"{place}{error._details['fault']}; {advice}")


def main(argv: Sequence[str] | None = None) -> int:
    console = Console()
    try:
        try:
            _run(sys.argv[1:] if argv is None else argv, console)
        except (PokerError, ImportError) as error:  # the latter names an extra to install
            console.error(str(error))
        finally:
            console.flush()
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # the reader has what it wanted, as `head` has
        drop_output()
    except OSError as error:
        if error.filename is None:
            drop_output()
        place = "" if error.filename is None else f"{error.filename}: "
        console.error(f"{place}{error.strerror or error}")
    return console.status
