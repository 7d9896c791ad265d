"""`State` against `Play`, from Python, Numba, Cython and C."""

import copy
import pickle
import random
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import pulje
from pulje import Play, Rules, native

RULES = [
    Rules(),
    Rules(blinds=(5, 10), ante=1, runs=2, rake=pulje.Rake(percent=5, cap=30)),
    Rules(runs="ask", muck=True),
    Rules(game="short-deck"),
    Rules(game="omaha-hilo", betting="pot-limit", blinds=(5, 10), chip=5),
    Rules(game="stud", betting="limit", bets=(4, 8), ante=1, bring_in=2, open_pair=True),
    Rules(game="razz", betting="limit", bets=(4, 8), ante=1, bring_in=2),
]
FIELDS = "actor", "street", "pot", "to_call", "min_raise_to", "max_raise_to"
ODD = [-(2**63), -2, 10, 255, 2**32, 2**32 + 1, 2**63 - 1]


def new_play(chance):
    rules = chance.choice(RULES)
    stacks = [5 * chance.choice([1, 4, 20, 60]) for _ in range(chance.randint(2, 8))]
    cards = chance.sample(list(rules.game.deck), len(rules.game.deck))
    size = 7 if rules.bring_in else len(Play(rules, stacks).holes[0])
    given = {"seed": 1, "hole": [None, cards[:size], *[None] * len(stacks)][: len(stacks)]}
    return Play(rules, stacks, **chance.choice([{"seed": chance.getrandbits(99)}, {"deck": cards}, given]))


def choose(chance, play):
    """An action that may be illegal: -1 folds, 0 calls, and all else is a total."""
    least, most = play.min_raise_to or 1, play.max_raise_to or 9
    return chance.choice([-1, 0, 0, 0, 0, 0, 0, least, most, least - 1, most + 1, chance.choice(ODD)])


def act(table, action):
    if action == -1:
        return table.fold()
    return table.raise_to(action) if action else table.check_or_call()


def act_in_play(play, action):
    try:
        return act(play, action) is None
    except pulje.IllegalAction:
        return False


def cards_in(write, *seat):
    out = np.empty(7, np.uint8)
    return tuple(out[: write(*seat, out)].tolist())


def shown(state, seats):
    holes = tuple(cards_in(state.hole, seat) for seat in range(seats))
    numbers = [getattr(state, name) for name in FIELDS]
    return numbers, holes, cards_in(state.board), tuple(map(state.payoff, range(seats)))


def shown_by(play):
    street = [each.name for each in play.rules.game._spec.streets].index(play.street)
    numbers = [-1 if play.done else play.actor, street, play.pot, play.to_call]
    numbers += [play.min_raise_to or 0, play.max_raise_to or 0]
    return numbers, play.holes, play.board, play.payoffs or (0,) * len(play.holes)


def test_random_plays_agree_with_play_step_by_step():
    chance, refused = random.Random(1), 0
    for _ in range(300):
        play = new_play(chance)
        state, seats = native.State(play), len(play.stacks)
        while not play.done:
            if chance.random() < 0.1:
                state = chance.choice(
                    [native.State(play), copy.copy(state), pickle.loads(pickle.dumps(state))]
                )
            action = choose(chance, play)
            legal = act_in_play(play, action)
            assert act(state, action) is legal
            assert shown(state, seats) == shown_by(play)
            refused += not legal
        assert not any([state.fold(), state.check_or_call(), state.raise_to(50), state.redeal(1, -1)])
        assert shown(pickle.loads(pickle.dumps(state)), seats) == shown_by(play)
    assert refused > 500


def test_a_redeal_keeps_what_the_seat_has_seen_and_pickles():
    chance = random.Random(2)
    for seed in range(400):
        play = new_play(chance)
        state, seats = native.State(play), len(play.stacks)
        for _ in range(chance.randrange(25)):
            action = choose(chance, play)
            assert act(state, action) is act_in_play(play, action)
        seat = chance.randrange(-1, seats)
        assert state.redeal(seed, seat) is not play.done
        numbers, holes, board, _ = shown(state, seats)
        assert (numbers, board) == (shown_by(play)[0], play.board)
        for hand, seen in zip(holes, (play if seat < 0 else play.view(seat)).holes, strict=True):
            assert all(card is None or card == new for new, card in zip(hand, seen, strict=True))
        loaded = pickle.loads(pickle.dumps(state))
        while state.check_or_call():
            assert loaded.check_or_call()
        _, holes, board, payoffs = shown(state, seats)
        assert shown(loaded, seats) == shown(state, seats)
        assert len({*sum(holes, board)} & {*play.rules.game.deck}) == len(sum(holes, board))
        assert sum(payoffs) == 0 or play.rules.rake


def test_a_redeal_is_unbiased_and_does_not_depend_on_the_hidden_cards():
    plays = (Play(Rules(), [100] * 2, hole=["AsKs", other], board="2c3c4c5c6c") for other in ("7h2d", "QdQh"))
    state, other = map(native.State, plays)
    counts = Counter()
    for seed in range(5000):
        dealt = state.copy()
        dealt.redeal(seed, 0)
        while dealt.check_or_call():
            pass
        counts.update(enumerate(cards_in(dealt.hole, 1) + cards_in(dealt.board)))
    assert len(counts) == 7 * 50
    assert 260 < sum((count - 100) ** 2 / 100 for count in counts.values()) < 430  # 343 degrees of freedom
    assert state.redeal(5, 0) is other.redeal(5, 0) is True
    assert pickle.dumps(state) == pickle.dumps(other)


def test_bad_arguments_change_nothing():
    state = native.State(Play(Rules(), [100] * 3, seed=1))
    before, out = pickle.dumps(state), np.full(4, 99, np.uint8)
    for number in [*ODD, 2**70, -(2**70)]:
        assert (state.hole(number, out), state.payoff(number), state.redeal(1, number)) == (-1, 0, False)
    assert (state.hole(-1, out), state.hole(0, out[:1]), state.hole(0, out[:0])) == (-1, -1, -1)
    assert (state.board(out[:0]), out.tolist(), pickle.dumps(state)) == (0, [99] * 4, before)
    for call in (lambda: state.board([0] * 5), lambda: state.board(out[::2]), lambda: state.raise_to(4.0)):
        with pytest.raises(TypeError, match="must be"):
            call()
    empty = native.State.__new__(native.State)
    assert (empty.actor, empty.hole(0, out), empty.fold(), empty.redeal(1, -1)) == (-1, -1, False, False)


def test_only_a_play_without_draws_makes_a_state():
    with pytest.raises(pulje.RulesError, match="flop or a stud game"):
        native.State(Play(Rules(game="five-card-draw"), [100] * 2))
    with pytest.raises(TypeError, match="not from a View"):
        native.State(Play(Rules(), [100] * 2).view(0))


def test_pickles_that_cannot_be_made_or_loaded():
    state = native.State(Play(Rules(), [10_000] * 2, seed=1))
    version, order, _ = state.__reduce__()[2]
    for damage in (order[1:], []), ([0] * 52, []), (order, [("raise", 1)]), (order, [7]), (None, []):
        with pytest.raises(pulje.OptionError, match="damaged"):
            state.__setstate__((version, *damage))
    assert all(state.raise_to(state.min_raise_to) for _ in range(40))
    assert pickle.loads(pickle.dumps(state)).pot == state.pot
    assert all(state.raise_to(state.min_raise_to) for _ in range(300))
    with pytest.raises(pulje.CountError, match="40 raises"):
        pickle.dumps(state)


def test_the_stored_state_plays_on():
    state = pickle.loads((Path(__file__).parents[1] / "stored" / "0.3" / "native/State.pickle").read_bytes())
    while state.check_or_call():
        pass
    assert shown(state, 3)[1:] == (((41, 29), (2, 9), (37, 23)), (50, 25, 38, 21, 51), (-5, -10, 15))


CYTHON = """
cimport pulje.native as native

def run(source, actions, seed, seat, numbers, cards):
    cdef unsigned char* out = <unsigned char*><size_t>cards.ctypes.data
    cdef native.State start, state
    cdef long long action, own = seat
    if native.state_from(source, &start):
        raise TypeError
    state = start
    native.state_redeal(&state, seed, own)
    for step, action in enumerate(actions):
        numbers[step] = [
            native.state_fold(&state) if action == -1 else
            native.state_raise_to(&state, action) if action else native.state_check_or_call(&state),
            native.state_actor(&state), native.state_street(&state), native.state_pot(&state),
            native.state_to_call(&state), native.state_min_raise_to(&state),
            native.state_max_raise_to(&state), native.state_payoff(&state, own),
            native.state_hole(&state, own, out, 7),
            native.state_board(&state, out + 7, 4),
        ]
        out += 11
"""
C = """
#define PY_SSIZE_T_CLEAN
#include <pulje.h>

static PyObject *run(PyObject *module, PyObject *arguments) {
    PyObject *source;
    Py_buffer actions, numbers, cards;
    long long seed, seat;
    pulje_state start, state, *s = &state;
    if (!PyArg_ParseTuple(arguments, "Oy*LLw*w*", &source, &actions, &seed, &seat, &numbers, &cards))
        return NULL;
    if (pulje_state_from(source, &start)) return PyErr_Format(PyExc_TypeError, "no state");
    state = start;
    pulje_state_redeal(s, seed, seat);
    for (int step = 0; step < actions.len / 8; step++) {
        const int64_t action = ((int64_t *)actions.buf)[step];
        uint8_t *out = (uint8_t *)cards.buf + 11 * step;
        const int legal = action == -1 ? pulje_state_fold(s)
                          : action     ? pulje_state_raise_to(s, action) : pulje_state_check_or_call(s);
        const int64_t row[10] = {
            legal, pulje_state_actor(s), pulje_state_street(s), pulje_state_pot(s), pulje_state_to_call(s),
            pulje_state_min_raise_to(s), pulje_state_max_raise_to(s), pulje_state_payoff(s, seat),
            pulje_state_hole(s, seat, out, 7), pulje_state_board(s, out + 7, 4)};
        memcpy((int64_t *)numbers.buf + 10 * step, row, sizeof row);
    }
    PyBuffer_Release(&actions), PyBuffer_Release(&numbers), PyBuffer_Release(&cards);
    return PyBool_FromLong(pulje_state_fold(NULL) || pulje_state_board(s, NULL, 5) != -1);
}

static PyMethodDef methods[] = {{"run", run, METH_VARARGS}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "playing_in_c", NULL, 0, methods};
PyMODINIT_FUNC PyInit_playing_in_c(void) { return pulje_import() < 0 ? NULL : PyModule_Create(&definition); }
"""


def run(start, actions, seed, seat, numbers, cards):
    state = start.copy()
    state.redeal(seed, seat=seat)
    for step, action in enumerate(actions):
        row = numbers[step]
        row[0] = state.fold() if action == -1 else state.raise_to(action) if action else state.check_or_call()
        row[1], row[2], row[3], row[4] = state.actor, state.street, state.pot, state.to_call
        row[5], row[6], row[7] = state.min_raise_to, state.max_raise_to, state.payoff(seat)
        row[8], row[9] = state.hole(seat, cards[step, :7]), state.board(cards[step, 7:])


@pytest.mark.filterwarnings("ignore:The global interpreter lock")
@pytest.mark.parametrize("language", ["Numba", "Cython", "C"])
def test_compiled_code_plays_as_python_does(built, language):
    if language == "Numba":
        compiled = pytest.importorskip("numba").njit(run, nogil=True)
    else:
        compiled = (built("playing_in_c.c", C) if language == "C" else built("playing.pyx", CYTHON)).run

    def compare(seed):
        chance = random.Random(seed)
        play = new_play(chance)
        state, seat = native.State(play), chance.choice([-1, 0, 0, 1, 1, 1, 7, chance.choice(ODD)])
        actions = np.array([choose(chance, play) for _ in range(60)], np.int64)
        ours, theirs = ([np.zeros((60, 10), np.int64), np.zeros((60, 11), np.uint8)] for _ in range(2))
        assert not compiled(state, actions, seed, seat, *ours)
        run(state, actions, seed, seat, *theirs)
        assert all(map(np.array_equal, ours, theirs))

    compare(0)  # Numba loads its extensions at the first compilation, and does not make other threads wait
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(compare, range(150)))


def test_numba_changes_a_state_in_place_and_returns_copies():
    numba, state = pytest.importorskip("numba"), native.State(Play(Rules(), [100] * 3, seed=1))
    before, _, same = numba.njit(lambda state: (state.copy(), state.fold(), state))(state)
    assert (before.actor, state.actor, same) == (2, 0, state)
    with pytest.raises(numba.TypingError, match="board takes array"):
        numba.njit(lambda state, out: state.board(out))(state, np.zeros(5, np.int64))
