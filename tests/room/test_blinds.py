"""The button, the blinds and the posts from play to play."""

import pytest

import pulje

MARKS = {"blind": "", "post": "+", "ante": "-"}


@pytest.fixture
def deal(club):
    """Plays one. Gives the letters of the button and the blinds, and then the lineup with its forced bets."""

    def run(table):
        play = table.deal()
        forced = [""] * len(table.lineup)
        for event in play.log:
            if event.kind in MARKS:
                forced[event.seat] += f"{MARKS[event.kind]}{event.amount}"
        club.finish(table)
        assert table.full_history().replay().status == "ok"
        seats = [table.button, table.small_blind, table.big_blind]
        letters = "".join("." if seat is None else chr(ord("A") + seat) for seat in seats)
        return " ".join([f"{letters}:", *map(str.__add__, table.lineup, forced)])

    return run


def test_the_blinds_go_round(club, deal):
    table = club.table("ACFH")
    assert (table.button, table.small_blind, table.big_blind, table.play) == (None,) * 4
    assert [deal(table) for _ in range(5)] == [
        "HAC: A5 C10 F H",
        "ACF: C5 F10 H A",
        "CFH: F5 H10 A C",
        "FHA: H5 A10 C F",
        "HAC: A5 C10 F H",
    ]
    assert table.play.rules is table.rules


def test_a_dead_small_blind_and_then_a_dead_button(club, deal):
    table = club.table("ABCDE")
    assert deal(table) == "EAB: A5 B10 C D E"
    table.leave("B")
    assert [deal(table) for _ in range(3)] == ["ABC: C10 D E A", "BCD: C5 D10 E A", "CDE: D5 E10 A C"]


def test_both_blinds_leave(club, deal):
    table = club.table("ABCDE")
    deal(table)
    table.leave("A"), table.leave("B")
    assert [deal(table) for _ in range(3)] == ["ABC: C10 D E", "BCD: C5 D10 E", "CDE: D5 E10 C"]


def test_heads_up(club, deal):
    table = club.table("AD")
    assert [deal(table) for _ in range(3)] == ["DDA: A10 D5", "AAD: D10 A5", "DDA: A10 D5"]


@pytest.mark.parametrize(
    ("leaver", "then"), [("A", "BBC: C10 B5"), ("B", "AAC: C10 A5"), ("C", "BBA: A10 B5")]
)
def test_three_become_two(club, deal, leaver, then):
    table = club.table("ABC")
    assert deal(table) == "CAB: A5 B10 C"
    table.leave(leaver)
    assert deal(table) == then


def test_two_become_three_on_the_big_blind(club, deal):
    table = club.table("AD")
    deal(table)
    club.sit(table, "B")
    assert [deal(table) for _ in range(2)] == ["DAB: A5 B10 D", "ABD: B5 D10 A"]


def test_nobody_joins_two_on_the_button(club, deal):
    table = club.table("AD")
    deal(table)
    club.sit(table, "E", post=True), club.sit(table, "F", post=True)
    assert [deal(table) for _ in range(2)] == ["AAD: D10 A5", "ADE: D5 E10 F+10 A"]


def test_a_new_player_waits_for_the_big_blind(club, deal):
    table = club.table("ABCE")
    deal(table)
    club.sit(table, "F")
    assert table.view(None)["seats"][5]["owes"] == "big-blind"
    assert [deal(table) for _ in range(3)] == ["ABC: B5 C10 E A", "BCE: C5 E10 A B", "CEF: E5 F10 A B C"]


def test_a_post_is_live_and_paid_once(club, deal):
    table = club.table("ABCE")
    deal(table)
    club.sit(table, "F", post=True)
    twin = club.restored(table)
    twin.deal(), twin.act("E", "call")
    assert (twin.actor, twin.play.to_call) == ("F", 0)
    assert [deal(table) for _ in range(2)] == ["ABC: B5 C10 E F+10 A", "BCE: C5 E10 F A B"]


def test_nobody_posts_from_the_button_to_the_small_blind(club, deal):
    table = club.table("ACEGH")
    deal(table)
    table.leave("A"), table.leave("C")
    for name in "ABC":
        club.sit(table, name, post=True)
    assert [deal(table) for _ in range(3)] == [
        "ACE: E10 G H",
        "CEG: E5 G10 H A+10 B+10",
        "EGH: G5 H10 A B C+10 E",
    ]


@pytest.mark.parametrize(
    ("at_first", "later", "then"),
    [(False, None, "D"), (True, None, "C+10-5 D"), (False, True, "C+10-5 D"), (True, False, "D")],
)
def test_a_player_who_missed_the_blinds_waits_or_posts_both(club, deal, at_first, later, then):
    table = club.table("ABDE")
    club.sit(table, "C", post=at_first)
    deal(table)
    table.sit_out("C")
    assert deal(table) == "ABD: B5 D10 E A"
    table.sit_in("C", post=later)
    assert deal(table) == "BDE: D5 E10 A B"
    assert deal(table) == f"DEA: E5 A10 B {then}"


def test_a_player_who_missed_no_blind_owes_nothing(club, deal):
    table = club.table("ABCDE")
    deal(table)
    table.sit_out("E")
    assert deal(table) == "ABC: B5 C10 D A"
    table.sit_in("E")
    assert deal(table) == "BCD: C5 D10 E A B"


@pytest.mark.parametrize(
    ("post", "then"),
    [
        (True, ["CDE: D5 E10 A B-5 C", "DEA: E5 A10 B C D", "EAB: A5 B10 C D E"]),
        (False, ["CDE: D5 E10 A C", "DEA: E5 A10 C D", "EAB: A5 B10 C D E"]),
    ],
)
def test_a_player_who_missed_only_the_small_blind_posts_it_dead_or_waits(club, deal, post, then):
    table = club.table("ABCDE")
    assert deal(table) == "EAB: A5 B10 C D E"
    table.sit_out("B")
    assert deal(table) == "ABC: C10 D E A"
    table = club.restored(table)
    assert table.view(None)["seats"][1]["owes"] == "small-blind"
    table.sit_in("B", post=post)
    assert deal(table) == "BCD: C5 D10 E A"  # nobody enters on the button
    assert [deal(table) for _ in range(3)] == then


def test_a_missed_small_blind_is_no_part_of_a_call_and_grows_once_the_big_blind_passes(club, deal):
    table = club.table("ABCDE")
    deal(table), table.sit_out("B"), deal(table), deal(table)
    twin = club.restored(table)
    twin.sit_in("B", post=True), twin.deal(), twin.act("A", "call")
    assert (twin.actor, twin.play.to_call, twin.play.pot) == ("B", 10, 30)
    assert [deal(table) for _ in range(3)][-1] == "EAC: A5 C10 D E"
    assert table.view(None)["seats"][1]["owes"] == "both-blinds"


def test_everyone_is_dealt_in_when_fewer_than_two_could_play(club, deal):
    table = club.table("AD")
    deal(table)
    table.leave("A")
    club.sit(table, "F"), club.sit(table, "G", post=True)
    assert deal(table) == "FGD: G5 D10 F"


def test_a_straddle_needs_a_player_and_serves_as_a_post(club, deal):
    table = club.table("ABCE", pulje.Rules(straddles=(20, 40), big_blind_ante=7))
    assert deal(table) == "EAB: A5 B10-7 C20 E40"
    table.leave("B")
    club.sit(table, "D", post=True)
    assert deal(table) == "ABC: C10-7 D20 E40 A"
    assert table.play.rules.min_bet == 10
    table.leave("A"), table.leave("D")
    assert deal(table) == "CCE: E10-7 C5"


def test_a_game_without_blinds_deals_everyone_in(club, deal):
    antes = club.table("AC", pulje.Rules(blinds=(), ante=2))
    stud = club.table("AC", pulje.Rules(game="stud", betting="limit", bets=(10, 20), ante=2, bring_in=3))
    assert (deal(antes), deal(stud)) == ("C..: A-2 C-2", "...: A-2 C-2")
    club.sit(antes, "B"), club.sit(stud, "B")
    assert (deal(antes), deal(stud)) == ("A..: B-2 C-2 A-2", "...: A-2 B-2 C-2")


def test_the_blinds_wait_during_a_bomb_pot(club, deal):
    table = club.table("ABC")
    usual = table.rules
    deal(table)
    club.sit(table, "E")
    table.rules = usual.replace(bomb_pot=True, ante=20)
    assert deal(table) == "E..: A-20 B-20 C-20 E-20"
    table.rules = usual
    assert deal(table) == "ABC: B5 C10 A"
