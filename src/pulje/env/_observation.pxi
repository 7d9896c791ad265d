"""What a seat may see of a table, as numbers in the order of `layout_of`, and a policy's answer to it."""

# Where features start: in a row, then after `position`, and then after those, in columns for each seat.
cdef enum:
    BOARD = 52
    STREET = 104

cdef enum:
    POT
    TO_CALL
    MIN_RAISE_TO
    MAX_RAISE_TO
    SMALLEST_BET
    BY_SEAT

cdef enum:
    STACKS
    BETS
    PAID
    LIVE
    ALL_IN
    RAISES

cdef enum:
    FLOP_STREETS = 4
    STUD_STREETS = 5

cdef float FLAGS[16][4]  # four bits as numbers
FLAGS = [[bits >> i & 1 for i in range(4)] for bits in range(16)]


cdef inline void mark(const CardRow* cards, int which, float* out) noexcept nogil:
    cdef int i
    for i in range(cards.count):
        if which >> i & 1:
            out[cards.at[i]] = 1


cdef inline void mark_board(const CardRow* board, float* out) noexcept nogil:
    """With no branch. The places yet to be dealt hold card 0, so they go first."""
    cdef uint64_t cards = 0
    cdef int i, count = board.count
    for i in range(<int>MAX_BOARD):
        cards |= <uint64_t>board.at[i] << 8 * i
    for i in range(MAX_BOARD - 1, -1, -1):
        out[cards >> 8 * i & 255] = FLAGS[i < count][0]  # 1 or 0; a cast would branch


cdef inline void flag_seats(uint32_t flagged, int viewer, int seats, float* out) noexcept nogil:
    """Four at a time, so up to three zeros land on the next feature."""
    cdef int four
    flagged = (flagged | flagged << seats) >> viewer & (1u << seats) - 1
    for four in range(0, seats, 4):
        memcpy(out + four, FLAGS[flagged >> four & 15], sizeof(FLAGS[0]))


cdef inline void observe_seats(
    const TableState* table, int viewer, int seats, int streets, float* out
) noexcept nogil:
    """From `stacks` to `raises`."""
    cdef const PlayState* t = &table.play
    cdef float scale = table.scale
    cdef Py_ssize_t place, seat
    flag_seats(t.live, viewer, seats, out + LIVE * seats)  # in this order, as each spills into the next
    flag_seats(t.live & ~t.active, viewer, seats, out + ALL_IN * seats)
    for place in range(seats):
        # Modulo the seats, with no branch or division: below 0, the second wraps round and is the larger.
        seat = <Py_ssize_t>min(<size_t>(viewer + place), <size_t>(viewer + place - seats))
        out[STACKS * seats + place], out[BETS * seats + place] = t.stacks[seat] * scale, t.bets[seat] * scale
        out[PAID * seats + place] = (t.paid[seat] + t.dead[seat]) * scale
        memcpy(out + RAISES * seats + place * streets, table.raises + seat * streets, streets * sizeof(float))


cdef inline int history_start(const Setup* setup) noexcept nogil:
    cdef int streets = setup.last_street + 1, each = 1 + <int>RAISES + streets + (52 if setup.up_cards else 0)
    return <int>STREET + streets + <int>BY_SEAT + each * setup.seats


cdef inline int action_size(const Setup* setup) noexcept nogil:
    """In `history`: the seat, the street and the kind, one-hot, and the amount."""
    return setup.seats + setup.last_street + 1 + 4


cdef void observe_past(const TableState* table, int viewer, float* out) noexcept nogil:
    cdef const Setup* setup = table.play.setup
    cdef int i, size = action_size(setup)
    for i in range(table.past_count):
        out[(table.past[i].seat + setup.seats - viewer) % setup.seats] = 1
        out[setup.seats + table.past[i].street] = out[size - 4 + table.past[i].kind] = 1
        out[size - 1] = table.past[i].amount
        out += size


cdef inline void write_mask(uint32_t actions, int count, uint8_t* mask) noexcept nogil:
    cdef int action
    for action in range(count):
        mask[action] = actions >> action & 1


cdef void write_observation(const TableState* table, int viewer, float* out) noexcept nogil:
    """Into a row of zeros. Seats are counted clockwise from the viewer."""
    cdef const PlayState* t = &table.play
    cdef int place, up_start, seats = t.setup.seats, up_cards = t.setup.up_cards
    cdef int streets = STUD_STREETS if up_cards else FLOP_STREETS
    cdef float* chips = out + <int>STREET + streets + seats
    cdef float* by_seat = chips + <int>BY_SEAT
    cdef float scale = table.scale
    if t.phase == BETTING and viewer == t.actor:
        chips[TO_CALL] = to_call(t) * scale
        chips[MIN_RAISE_TO], chips[MAX_RAISE_TO] = table.least * scale, table.most * scale
    chips[POT], chips[SMALLEST_BET] = t.pot * scale, min(t.setup.streets[t.street].bet * scale, <float>1)
    # With constant sizes the loops unroll, and the commonest tables get that.
    if up_cards:
        observe_seats(table, viewer, seats, STUD_STREETS, by_seat)
        up_start = (RAISES + streets) * seats
        for place in range(seats):
            mark(&t.hole[(viewer + place) % seats], up_cards, by_seat + up_start + 52 * place)
    elif seats == 2:
        observe_seats(table, viewer, 2, FLOP_STREETS, by_seat)
    elif seats == 6:
        observe_seats(table, viewer, 6, FLOP_STREETS, by_seat)
    else:
        observe_seats(table, viewer, seats, FLOP_STREETS, by_seat)
    out[STREET + t.street] = out[STREET + streets + viewer] = 1
    mark_board(&t.boards[0], out + <int>BOARD)
    mark(&t.hole[viewer], -1, out)
    if table.past_count:
        observe_past(table, viewer, out + history_start(t.setup))


cdef inline cnp.ndarray zeros(cnp.npy_intp size, int kind):
    return cnp.PyArray_ZEROS(1, &size, kind, False)


@cython.binding(True)
def observe(view, *, raises=(0.5, 1), history=0):
    """The observation and the mask that `Tables` with these settings would give the view's seat.

    Off the seat's turn, no action is open. Raises `RulesError` for a draw game, and `OptionError`.
    """
    if type(view) is not View:
        raise TypeError(f"view must be a View, as play.view(seat) gives, not {type_name(view)}")
    cdef BasePlay seen = <BasePlay>view
    cdef const Setup* setup = seen.table.setup
    if not setup.seats or setup.last_draw:
        check_game(seen.rules)
    if (seat := view.seat) is None:
        raise OptionError("a spectator has no observation; give the view of a seat")
    cdef PastAction past[MAX_HISTORY]
    cdef uint64_t choices[FIRST_RAISE + MAX_RAISES + 1]
    cdef BatchSetup shared
    cdef TableState table
    cdef const Action* entry
    cdef int kind, viewer = seat, action_count = set_raises(&shared, read_raises(raises))
    memset(&table, 0, sizeof(table))
    table.play, table.scale, table.past = seen.table, scale_of(seen.start, setup.seats), past
    is_plain = type(history) is int and 0 <= history <= MAX_HISTORY
    table.history = history if is_plain else bounded(history, "history", 0, MAX_HISTORY)
    for i in range(seen.action_log.count):
        entry = &seen.action_log.entries[i]
        kind = decision_kind(entry)
        if kind in (FOLD, CHECK_OR_CALL, RAISE):
            kind = FOLDS if kind == FOLD else FIRST_RAISE if kind == RAISE else CALLS
            note_action(&table, entry.seat, entry.street, kind, entry.amount)
    observation = zeros(history_start(setup) + table.history * action_size(setup), cnp.NPY_FLOAT32)
    mask = zeros(action_count, cnp.NPY_BOOL)
    if table.play.phase == BETTING and table.play.actor == viewer:
        write_mask(legal_actions(&table, &shared, choices), action_count, <uint8_t*>cnp.PyArray_DATA(mask))
    write_observation(&table, viewer, <float*>cnp.PyArray_DATA(observation))
    return observation, mask


def draw_actions(double[:, ::1] weights, const uint8_t[:, ::1] masks, const double[::1] uniform):
    """An action for each row, or -1 where its weights are no odds. Those of closed actions become 0."""
    cdef Py_ssize_t row, action, count = weights.shape[1]
    cdef int64_t[::1] drawn = np.zeros(weights.shape[0], np.int64)
    cdef double total, least, below
    for row in range(weights.shape[0]):
        total = least = below = 0
        for action in range(count):
            weights[row, action] *= masks[row, action]
            total, least = total + weights[row, action], min(least, weights[row, action])
        for action in range(count):  # with no branch; a tiny total may be its own product
            below += weights[row, action]
            drawn[row] += (below <= uniform[row] * total) & (below < total)
        if not 0 < total < INFINITY or least < 0:
            drawn[row] = -1
    return drawn.base
