"""Compiles the rules for a number of seats, and reads plainly valid stacks and fractions quickly."""

cdef extern from "Python.h":
    PyObject** PySequence_Fast_ITEMS(object sequence)
    Py_ssize_t PySequence_Fast_GET_SIZE(object sequence)


cdef int plain_stacks(object stacks, int64_t* start) except -1:
    """The number of seats; 0 unless these are plainly valid stacks."""
    cdef int seat, overflow = 0
    if type(stacks) is not list and type(stacks) is not tuple:
        return 0
    with cython.critical_section(stacks):
        if PySequence_Fast_GET_SIZE(stacks) > MAX_SEATS:
            return 0
        for seat in range(PySequence_Fast_GET_SIZE(stacks)):
            stack = <object>PySequence_Fast_ITEMS(stacks)[seat]
            start[seat] = PyLong_AsLongLongAndOverflow(stack, &overflow) if type(stack) is int else 0
            if not 0 < start[seat] <= MAX_CHIPS:
                return 0
        return <int>PySequence_Fast_GET_SIZE(stacks)


cdef enum:
    PLAIN_PARTS = 1024


cdef Ratio share_of(object fraction) except *:
    cdef int64_t parts
    if (type(fraction) is float or type(fraction) is int) and 0 <= fraction <= 1000:
        parts = <int64_t>(<double>fraction * <int>PLAIN_PARTS)
        if parts == <double>fraction * <int>PLAIN_PARTS:
            return Ratio(parts // PLAIN_PARTS, parts % PLAIN_PARTS, PLAIN_PARTS)
    whole, part, denominator = read_share(fraction)
    return Ratio(whole, part, denominator)


cdef object RULES = Rules


cdef int64_t checked(int64_t amount) except -1:
    if not 0 <= amount <= MAX_CHIPS:
        raise ValueError("an amount in the rules is outside its limits")
    return amount


@cython.final
@cython.no_gc
cdef class CompiledRules:
    """Checks again every limit that the engine relies on, so that it never reads or writes out of bounds."""

    def __cinit__(self, rules, int seats):
        forced = rules._forced(seats)
        if not 2 <= seats <= MAX_SEATS:
            raise ValueError("the table has no room for these seats")
        self.ranker = rules.game
        if self.ranker is None:
            raise TypeError("the rules have no game")
        self.setup.tables, self.setup.ranking, self.setup.seats = tables(), self.ranker.ranking, seats
        self.setup.pot_rules = pot_rules_of(rules.rake, rules.odd_chip)
        self.setup.pot_rules.chip = max(1, checked(rules.chip))
        self.setup.betting = BETTINGS.index(rules.betting)
        self.setup.cap = rules.cap if rules.bets and rules.cap else 0
        self.setup.cap_heads_up = rules.cap_heads_up
        self.setup.muck, self.setup.bomb_pot = rules.muck, rules.bomb_pot
        self.setup.open_pair, self.setup.ask_runs = rules.open_pair, rules.runs == "ask"
        self.setup.runs = MAX_RUNS if self.setup.ask_runs else rules.runs
        self.read_streets(rules)
        self.read_forced_bets(rules, forced)

    cdef int read_streets(self, object rules) except -1:
        cdef tuple streets = self.ranker._spec.streets
        cdef int i, hole = 0, board = 0, spare = 0, deals = 0
        cdef int deck = 52 - self.setup.ranking.lowest_card
        cdef StreetSetup* street
        if not 1 <= len(streets) <= MAX_STREETS:
            raise ValueError("the table has no room for these streets")
        self.street_names = tuple([each.name for each in streets])
        self.setup.last_street = len(streets) - 1
        for i in range(len(streets)):
            street = &self.setup.streets[i]
            street.down, street.up = <unsigned char>streets[i].down, <unsigned char>streets[i].up
            street.board, street.draw = <unsigned char>streets[i].board, streets[i].draw
            street.bet = checked(rules.bets[streets[i].big_bet] if rules.bets else rules._smallest_bet)
            hole, board = hole + street.down + street.up, board + street.board
            if hole > MAX_HOLE or board > MAX_BOARD or street.draw and street.down + street.up + street.board:
                raise ValueError("the table has no room for these cards")
            self.setup.up_cards |= (1 << street.up) - 1 << hole - street.up
            deals += street.down + street.up > 0
            if street.draw:
                self.setup.last_draw, spare = i, hole
        # A seat has three forced bets at most, its deals and one draw, and shows twice.
        self.setup.log_room = self.setup.seats * (3 + deals + (spare > 0) + 2) + len(streets)
        self.setup.undealt = deck - self.setup.seats * hole
        if self.setup.runs != 1:
            street = &self.setup.streets[self.setup.last_street]
            if board != MAX_BOARD or not street.board or hole != self.setup.streets[0].down or spare:
                raise ValueError("these streets cannot be run again")
            if not 1 < self.setup.runs <= MAX_RUNS:
                raise ValueError("the table has no room for these runs")
            self.setup.log_room += self.setup.seats + self.setup.runs * (len(streets) + 1)
        if not sizes_fit(&self.setup.ranking, hole, board):
            raise ValueError("the streets do not make a hand of this game")
        self.setup.deck_may_run_out = self.setup.seats * hole + board + spare > deck
        if self.setup.deck_may_run_out:
            street = &self.setup.streets[self.setup.last_street]
            if board or spare or street.down + street.up != 1 or self.setup.seats * (hole - 1) >= deck:
                raise ValueError("the deck does not go round")
        return 0

    cdef int read_forced_bets(self, object rules, object forced) except -1:
        cdef int seat
        self.setup.ante, self.setup.trim_antes = checked(rules.ante), rules.trim_antes
        self.setup.bring_in = checked(rules.bring_in)
        for seat in range(self.setup.seats):
            self.setup.blinds[seat] = checked(forced.blinds[seat])
            self.setup.posts[seat] = checked(forced.posts[seat])
            self.setup.own_antes[seat] = checked(forced.antes[seat])
        self.setup.opener = (last_blind(forced.blinds) + 1) % self.setup.seats if any(forced.blinds) else 0
        if any(forced.blinds) or any(forced.posts):
            full_bets = {blind for blind in forced.blinds if blind >= self.setup.streets[0].bet}
            self.setup.opening_bets = max(1, len(full_bets))  # the big blind and each straddle
        return 0


cdef CompiledRules compile_rules(object rules, int seats):
    if type(rules) is not RULES:
        check_rules(rules)
    cdef dict by_seats = rules._compiled
    cdef CompiledRules compiled = by_seats.get(seats)
    if compiled is None or compiled.setup.seats != seats:
        compiled = by_seats[seats] = CompiledRules(rules, seats)
    return compiled
