"""The builder works out what a format leaves unsaid, and trusts nothing that it is told."""

from decimal import Decimal

import pytest
from fuzz_sites import findings

from pulje import history
from pulje.history._records import Place, Unreadable
from pulje.history._sites.reader import SiteHand, SiteReader, decimal_chips, read_cards, read_game

HAND = """Ida small blind 1; Bo big blind 2; Eva put in 30; Ida put in 19; Bo fold 0
board 2c 7d Kh; board 9s; board 4h; Eva shows As Ks; Ida shows Qd Qc; Eva collect 40"""


class Terse(SiteReader):
    """A format with seats out of order, and with no line for the pot, the rake or an uncalled bet."""

    def read(self, text, first_line):
        hand = self.hand
        hand.venue, hand.number, hand.spec, hand.betting = "Terse", "1", read_game("Holdem"), "no-limit"
        hand.button, hand.small, hand.big = 7, self.chips("1"), self.chips("2")
        hand.begun = hand.whole = hand.rake_is_gap = True
        for name, seat, stack in (("Eva", 6, "100"), ("Bo", 3, "100"), ("Al", 4, "50"), ("Ida", 9, "20")):
            hand.sit(name, seat, self.chips(stack))
        for line in text.replace("\n", "; ").split("; "):
            name, _, rest = line.partition(" ")
            kind, _, amount = rest.rpartition(" ")
            if name == "board":
                hand.deal_board(read_cards(rest))
            elif rest.startswith("shows"):
                hand.show(self.seated(name), read_cards(rest[6:]))
            else:
                hand.action(self.seated(name), kind, decimal_chips(amount, hand.places))


def verdict(text, **habits):
    builder = Terse.read_text(text, 1).hand
    for name, value in habits.items():
        setattr(builder, name, value)
    hand = history.History._found(SiteHand(builder), Place())
    assert findings(history.loads(history.dumps(hand))[0].replay()) == findings(hand.replay())
    return hand.replay()


@pytest.mark.parametrize("won", ["42", "40", "40.25", "40.125"])
def test_seat_order_all_ins_the_uncalled_bet_and_the_rake(won):
    found = verdict(HAND.replace("collect 40", f"collect {won}"))
    assert (found.status, found.stacks, found.rake) == ("ok", (0, 98, 80 + Decimal(won)), 42 - Decimal(won))


@pytest.mark.parametrize(
    ("old", "new", "status", "code"),
    [
        ("Eva collect", "Ida collect", "mismatch", "stacks"),
        ("collect 40", "collect 43", "mismatch", "stacks"),
        ("collect 40", "collect 37", "mismatch", "stacks"),
        ("Qd Qc", "7s 7c", "mismatch", "stacks"),
        ("put in 19", "put in 18", "mismatch", "stacks"),
        ("put in 30", "put in 3", "illegal", "too-small"),
        ("; board 4h", "", "incomplete", "actions-stop"),
    ],
)
def test_a_spoiled_hand_has_a_cause(old, new, status, code):
    found = verdict(HAND.replace(old, new))
    assert (found.status, found._code) == (status, code)


def test_winnings_may_hold_the_uncalled_bet():
    assert verdict(HAND.replace("collect 40", "collect 50"), collects_uncalled=True).stacks == (0, 98, 120)


def test_no_gap_in_a_tournament_is_rake():
    assert verdict(HAND, tournament="5").status == "mismatch"


@pytest.mark.parametrize("amount", ["-1", "1e3", "", "0.123456789", "9" * 13])
def test_a_bad_amount_is_unreadable(amount):
    with pytest.raises(Unreadable, match="amount"):
        verdict(HAND.replace("collect 40", f"collect {amount}"))


@pytest.mark.parametrize("cards", [bytes([52]), bytes(range(8))])
def test_no_reader_can_give_the_table_cards_that_it_has_no_room_for(cards):
    builder = Terse.read_text(HAND, 1).hand
    builder.deal_board(cards)
    with pytest.raises(Unreadable, match="cards"):
        SiteHand(builder)
