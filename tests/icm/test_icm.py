import math
import random
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from support import SLOWDOWN

import pulje
from pulje import reference
from pulje._icm._compiled import MOST_PLAYERS, by_quadrature, by_subsets

NINE = [5000, 4200, 3600, 3000, 2400, 1800, 1200, 700, 300], [30, 20, 14, 10, 8, 6, 5, 4, 3]


@pytest.fixture(params=[pulje.icm, reference.icm], ids=["core", "reference"])
def icm(request):
    return request.param


def close(expected):
    """A hundred times closer than is promised."""
    return pytest.approx(list(expected), rel=1e-11, abs=0)


def ladders(paid):
    """Steep, flat as in a satellite, level steps, and nearly all to the winner."""
    places = range(1, paid + 1)
    return [[1000 / n for n in places], [1] * paid, list(places)[::-1], [10**12] + [1] * (paid - 1)]


def by_kinds(stacks, counts, prizes):
    """The equity of each of a few sizes of stack, from the chance that so many of each have been placed."""
    left = np.meshgrid(*(np.arange(count, -1, -1) for count in counts), indexing="ij", sparse=True)
    chips = [stack * number.astype(float) for stack, number in zip(stacks, left, strict=True)]
    shares = [(each / np.maximum(sum(chips), 1e-300)).ravel() for each in chips]
    placed = (sum(counts) - sum(left)).ravel()
    order, ends = np.argsort(placed, kind="stable"), np.cumsum(np.bincount(placed))
    steps = [math.prod(count + 1 for count in counts[kind + 1 :]) for kind in range(len(counts))]
    chance, equities = np.zeros(len(placed) + steps[0]), np.zeros(len(counts))
    chance[0] = 1
    for prize, states in zip(prizes, np.split(order, ends), strict=False):
        for kind, step in enumerate(steps):
            wins = chance[states] * shares[kind][states]
            equities[kind] += prize * wins.sum()
            chance[states + step] += wins
    return equities / counts


def test_a_final_table(icm):
    equities = icm(*NINE)
    assert type(equities) is tuple
    assert (round(equities[0], 9), round(equities[-1], 9)) == (16.369820243, 4.635582819)


def test_cases_that_can_be_worked_by_hand(icm):
    assert icm([3, 1], [100]) == (75, 25)
    assert icm([3, 1], [70, 30]) == (60, 40)
    assert icm([7], [10]) == (10,)
    assert icm([2, 1, 1], [0, 0, 1]) == close([1 / 6, 5 / 12, 5 / 12])
    assert icm([2, 1], [0]) == (0, 0)
    assert icm([3, 1], [70, 30, 0, 0]) == (60, 40)


def test_players_with_no_chips_share_the_last_places(icm):
    assert icm([0, 3, 0, 1], [70, 30, 10]) == (5, 60, 5, 40)
    assert icm([0, 3], [0, 10]) == (10, 0)


def test_amounts_of_any_numeric_type(icm):
    stacks, payouts = NINE
    expected = icm(stacks, payouts)
    for kind in (float, Decimal, Fraction, np.int32, np.float32):
        assert icm(map(kind, stacks), map(kind, payouts)) == expected
    assert icm(np.array(stacks), dict(enumerate(payouts)).values()) == expected


@pytest.mark.parametrize(
    ("stacks", "payouts", "kind", "words"),
    [
        ([], [1], pulje.CountError, "stacks is empty"),
        ([1], [], pulje.CountError, "payouts is empty"),
        ([1, 2], [3, 2, 1], pulje.CountError, "more prizes than stacks, 3 against 2"),
        (range(1, 10**12), [1], pulje.CountError, "stacks has more than 10000"),
        ([0, 0], [1], pulje.RulesError, "nobody has any chips"),
        ([5, -1], [1], pulje.RulesError, r"stacks\[1\] must be 0, or .* got -1"),
        ([5, math.nan], [1], pulje.RulesError, "got nan"),
        ([5, Decimal("sNaN")], [1], pulje.RulesError, "sNaN"),
        ([5, 10**400], [1], pulje.RulesError, "an integer of 1329 bits"),
        ([5, Fraction(1, 10**400)], [1], pulje.RulesError, r"stacks\[1\]"),
        ([5, 1], [math.inf], pulje.RulesError, r"payouts\[0\]"),
        ([5, "1"], [1], TypeError, r"stacks\[1\] must be a number, not str"),
        ([5, True], [1], TypeError, "not bool"),
        ({"Ida": 5}, [1], TypeError, "only the keys"),
        ({5, 1}, [1], TypeError, "no order"),
        ([5, 1], 100, TypeError, "payouts must be a list"),
    ],
)
def test_bad_input(icm, stacks, payouts, kind, words):
    with pytest.raises(kind, match=words):
        icm(stacks, payouts)


def test_the_reference_refuses_a_field_that_it_would_never_finish():
    with pytest.raises(pulje.CountError, match="too many for the reference"):
        reference.icm([1] * 1000, [1] * 150)


@pytest.mark.parametrize("seed", range(40))
def test_both_methods_agree_with_the_reference(seed):
    rng = random.Random(seed)
    players, spread = rng.randint(1, 11), rng.choice([0.1, 2, 16])
    stacks = [10 ** rng.uniform(0, spread) for _ in range(players)]
    paid = rng.randint(1, players)
    prizes = rng.choice([*ladders(paid), [rng.uniform(1, 9) for _ in range(paid)]])
    expected = close(reference.icm(stacks, prizes))
    assert by_subsets(stacks, prizes) == expected
    assert by_quadrature(stacks, prizes) == expected


@pytest.mark.parametrize(("players", "paid"), [(MOST_PLAYERS, 5), (MOST_PLAYERS + 1, 14), (40, 3), (400, 2)])
def test_stacks_that_all_differ(players, paid):
    rng = random.Random(players)
    stacks, prizes = [10 ** rng.uniform(0, 6) for _ in range(players)], ladders(paid)[0]
    assert pulje.icm(stacks, prizes) == close(reference.icm(stacks, prizes))


FIELDS = [
    ((30_000,), (2000,)),
    ((10**16, 1), (1, 1999)),
    ((10**16, 1), (1999, 1)),
    ((1e18, 1e-18), (150, 150)),
    ((50_000, 9000), (700, 1300)),
    ((10**9, 10**4, 1), (10, 1980, 10)),
    ((900, 30, 1), (20, 20, 20)),
]


def check_field(stacks, counts, prizes):
    kinds = [kind for kind, count in enumerate(counts) for _ in range(count)]
    random.Random(1).shuffle(kinds)
    expected = by_kinds(stacks, counts, prizes)[kinds]
    assert by_quadrature([float(stacks[kind]) for kind in kinds], prizes) == close(expected)


@pytest.mark.parametrize(("stacks", "counts"), [*FIELDS[:2], *FIELDS[5:]])
def test_a_large_field_with_few_paid(stacks, counts):
    for paid in (1, 2, 11, sum(counts) * 3 // 20):
        check_field(stacks, counts, ladders(paid)[paid % 4])


@pytest.mark.parametrize(("stacks", "counts"), FIELDS[2:4])
def test_a_large_field_with_all_paid(stacks, counts):
    check_field(stacks, counts, ladders(sum(counts))[0])


@pytest.mark.exhaustive
@pytest.mark.parametrize(("stacks", "counts"), FIELDS)
def test_a_bubble_anywhere_in_a_large_field(stacks, counts):
    for paid in (11, sum(counts) // 2, sum(counts) - 1):
        check_field(stacks, counts, [1] * paid)


@pytest.mark.exhaustive
def test_a_field_of_every_size_of_stack_shares_out_the_whole_pool_in_order():
    rng = random.Random(2)
    stacks, prizes = sorted(10 ** rng.uniform(0, 16) for _ in range(2000)), [1] * 1000 + [0.5] * 1000
    equities = pulje.icm(stacks, prizes)
    assert math.fsum(equities) == pytest.approx(1500, rel=1e-12)
    assert np.diff(equities).min() > -1e-12


def test_equal_stacks_are_worth_exactly_the_same():
    assert len(set(pulje.icm([700, 300] * 50, [5, 3, 2]))) == 2


def test_against_pokerkit():
    analysis = pytest.importorskip("pokerkit.analysis")
    stacks, prizes = NINE[0][:7], NINE[1][:5]
    assert pulje.icm(stacks, prizes) == close(analysis.calculate_icm(prizes, stacks))


def test_threads_get_what_one_gets():
    fields = [(range(1, players), [5, 3, 2]) for players in range(5, 300, 7)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda field: pulje.icm(*field), fields)) == [pulje.icm(*f) for f in fields]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs a timer")
def test_ctrl_c_stops_a_long_job():
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    start = time.process_time()
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        with pytest.raises(KeyboardInterrupt):
            pulje.icm(range(1, 6001), range(6000, 0, -1))
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert time.process_time() - start < SLOWDOWN
