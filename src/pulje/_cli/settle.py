"""`pulje settle`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from pulje._base.errors import CountError, OptionError, short_repr
from pulje._cli._amounts import common_unit, read_amount, with_unit
from pulje._cli._console import Console, json_line
from pulje._cli._hand_report import HandReport
from pulje._cli._options import add_game
from pulje._cli.compare import check_one_deal, rank_hands, read_names
from pulje._orders.wording import verdict
from pulje._play._compiled import settle
from pulje._play.results import Pot, settlement_lines
from pulje._play.rules import ODD_CHIP, Rake

EXAMPLES = """
pulje settle Ida=AhKh:500 Bo=QsQc:300 Eva=fold:50 --board 2c7dJh3sQd --rake 5%
pulje settle Ida=AhKd:500 Bo=AsKc:500 Eva=fold:25 --board 2c7dJh3sQd --chip 25 --bettor Bo --lang da
"""
_FOLDED = ("fold", "folded", "foldet")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("players", nargs="*", metavar="NAME=CARDS:PAID", help="from the dealer's left")
    parser.add_argument("--chip", metavar="AMOUNT", help="the smallest chip; by default 1, or 0.01")
    parser.add_argument("--rake", default="0", metavar="PERCENT", help="such as 5%%")
    parser.add_argument("--bettor", metavar="NAME", help="who made the highest bet or raise")
    parser.add_argument("--odd-chip", default=ODD_CHIP[0], metavar="RULE", help=" or ".join(ODD_CHIP))
    add_game(parser)


def _odd_chips(pot: Pot, claims: list[tuple[int, ...]], chip: int) -> Iterator[tuple[str, int, list[int]]]:
    """Why, how much and to whom. A seat's claim is what it paid and bet, or () under the button's rule."""
    chips = (pot.amount - pot.rake) // chip
    low = chips // 2 if pot.low_winners else 0
    if pot.low_winners and chips % 2:
        yield "half", chip, [*pot.winners]
    for share, seats in ((chips - low, pot.winners), (low, pot.low_winners)):
        if seats and (odd := share % len(seats)):
            first, second, *_ = ranked = sorted(seats, key=claims.__getitem__, reverse=True)
            rules = zip(("paid", "bet"), claims[first], claims[second], strict=False)
            why = next((rule for rule, ours, theirs in rules if ours > theirs), "button")
            yield why, odd * chip, [first] if claims[first] else ranked[:odd]


def run(arguments: Namespace, console: Console) -> None:
    report = HandReport(arguments)
    words = report.words
    names, texts = read_names(arguments.players, report)
    if len(texts) < 2 or not all(":" in text for text in texts.values()):
        raise CountError("settle needs two or more players, each as in Ida=AhKh:500 or Eva=fold:50")
    if arguments.bettor not in (None, *names):
        raise OptionError(f"--bettor must be one of the players, got {short_repr(arguments.bettor)}")
    cards, typed = zip(*(text.rsplit(":", 1) for text in texts.values()), strict=True)
    given = [read_amount(text, f"what {name} paid") for name, text in zip(names, typed, strict=True)]
    given += [read_amount(arguments.chip, "--chip")] if arguments.chip else []
    decimals = max(len(f"{number:f}".partition(".")[2]) for number, _ in given)
    places = decimals and max(2, decimals)
    unit, paid = common_unit(given, "the amounts"), [int(number.scaleb(places)) for number, _ in given]
    chip = paid.pop() if arguments.chip else 1
    for name, text, chips in zip(names, typed, paid, strict=True):
        if chip and chips % chip:
            raise OptionError(f"what {name} paid must be in whole chips of {arguments.chip}, got {text}")
    if not any(paid):
        raise OptionError("nobody paid anything, so there is no pot")
    live = [seat for seat, text in enumerate(cards) if text.strip().lower() not in _FOLDED]
    highs: list[Any] = [0 if seat in live else None for seat in range(len(names))]
    lows: list[Any] = [None] * len(names)
    hands = {seat + 1: cards[seat] for seat in live}
    check_one_deal(hands, report)
    if len(live) > 1:
        if report.board and len(report.board) < min(5, report.spec.board[-1]):
            raise CountError(f"a showdown needs the whole board, got {len(report.board)} cards")
        for seat, (high, low) in zip(live, rank_hands(report, hands), strict=True):
            highs[seat], lows[seat] = high.rank, low and low.rank
    bets = [chip * (name == arguments.bettor) for name in names]
    rake = Rake(percent=arguments.rake.strip().removesuffix("%"))
    result = settle(paid, highs, lows=lows, bets=bets, rake=rake, odd_chip=arguments.odd_chip, chip=chip)
    claims = [claim * (arguments.odd_chip == ODD_CHIP[0]) for claim in zip(paid, bets, strict=True)]

    def amount(chips: int) -> str:
        return with_unit(words.number(Decimal(chips).scaleb(-places), "f"), unit)

    lines = list(settlement_lines(result, names, words, amount))
    for place, pot in enumerate(result.pots, -len(result.pots)):  # the last lines are the pots'
        ranks, low_ranks = ([each[seat] for seat in pot.eligible] for each in (highs, lows))
        who = [names[seat] for seat in pot.eligible]
        reasons = [verdict(ranks, low_ranks if report.has_low else None, words, who)] if who[1:] else []
        for why, odd, seats in _odd_chips(pot, claims, chip):
            takers = words.listed(names[seat] for seat in seats)
            key = "dealer" if why == "button" and report.spec.is_stud else why  # stud has no button
            reasons.append(words.say(f"odd.{key}", amount=amount(odd), who=takers))
        lines[place] = "\n  ".join([lines[place], *reasons])
    fields = {"names": names, "decimals": places, "explanation": "\n".join(lines)}
    console.line(json_line(fields | result.to_dict()) if arguments.json else "\n".join(lines))
