"""From what each seat paid and holds to what each gets back."""


cdef inline uint32_t best_of(const int* ranks, uint32_t seats, int least) noexcept nogil:
    cdef uint32_t best = 0
    cdef int seat
    while seats:
        seat = pop_seat(&seats)
        best = best * (ranks[seat] <= least) | <uint32_t>(ranks[seat] >= least) << seat
        least = max(least, ranks[seat])
    return best


cdef inline void find_uncalled(const Claims* s, Pots* pots) noexcept nogil:
    cdef int64_t most = s.paid[0], second = 0
    cdef int seat, top = 0
    for seat in range(1, s.seats):
        top += (seat - top) * (s.paid[seat] > most)
        second, most = max(second, min(s.paid[seat], most)), max(most, s.paid[seat])
    pots.uncalled_seat = top
    pots.uncalled = 0 if s.high[top] == FOLDED else most - second


cdef inline void take_rake(const Claims* s, Pots* pots) noexcept nogil:
    """Each pot pays what it adds to the rake of the pots so far."""
    cdef int64_t rate = s.pot_rules.rate if s.saw_flop or not s.pot_rules.no_flop_no_drop else 0
    cdef int64_t total = 0, due
    cdef int i
    pots.rake = 0
    for i in range(pots.count):
        total += pots.at[i].amount
        # In two parts, as total * rate could overflow.
        due = min(total // WHOLE_RATE * rate + total % WHOLE_RATE * rate // WHOLE_RATE, s.pot_rules.cap)
        due = pots.rake + s.rakes[i] if s.has_rakes else whole_chips(due, s.pot_rules.chip)
        pots.at[i].rake, pots.rake = due - pots.rake, due


cdef void allocate_rake(const Pots* pots, int64_t rake, bint main_pot_first, int64_t* rakes) noexcept nogil:
    """Divides a rake that is already known among the pots: by their sizes, or as far as each reaches."""
    cdef int64_t total = 0, so_far = 0, taken = 0, due
    cdef int i
    for i in range(pots.count):
        total += pots.at[i].amount
    for i in range(pots.count):
        so_far += pots.at[i].amount
        due = rake if main_pot_first or so_far == total else <int64_t>(<double>so_far * rake / total)
        rakes[i] = max(0, min(due - taken, pots.at[i].amount))
        taken += rakes[i]


cdef void build_pots(const Claims* s, Pots* pots) noexcept nogil:
    cdef int64_t left[MAX_PAYERS]
    cdef int64_t amount = s.dead, step, part
    cdef uint32_t eligible = 0, deeper, rest
    cdef int seat
    cdef SidePot* pot
    find_uncalled(s, pots)
    for seat in range(s.seats):
        left[seat] = s.paid[seat]
        eligible |= <uint32_t>(s.high[seat] != FOLDED) << seat
    left[pots.uncalled_seat] -= pots.uncalled
    pots.count = 0
    while eligible:
        step, deeper, rest = INT64_MAX, 0, eligible
        while rest:
            step = min(step, left[pop_seat(&rest)])
        for seat in range(s.seats):
            deeper |= eligible & <uint32_t>(left[seat] > step) << seat
        for seat in range(s.seats):
            part = min(step, left[seat]) if deeper else left[seat]  # the last pot takes all that is left
            left[seat] -= part
            amount += part
        if amount:
            pot = &pots.at[pots.count]
            pots.count += 1
            pot.amount, pot.eligible = amount, eligible
            pot.winners, pot.low_winners = best_of(s.high, eligible, 0), best_of(s.low, eligible, 1)
        amount, eligible = 0, deeper
    take_rake(s, pots)


cdef void keep_run(Pots* pots, int run, int runs, int64_t chip) noexcept nogil:
    """Leaves what one of several runs is for: its part of each pot, after rake."""
    cdef int64_t chips
    cdef int i
    pots.uncalled = pots.rake = 0
    for i in range(pots.count):
        chips = (pots.at[i].amount - pots.at[i].rake) // chip
        pots.at[i].amount, pots.at[i].rake = (chips // runs + (run < chips % runs)) * chip, 0


cdef int lead_over(const Claims* s, const Pots* pots, int seat, uint32_t rivals) noexcept nogil:
    """How many ranks worse a hand would have to be, to neither win nor tie any pot against these."""
    cdef int i, rival, high, low, lead = 0
    cdef uint32_t others
    for i in range(pots.count):
        if pots.at[i].eligible >> seat & 1:
            high, low, others = 0, 1, pots.at[i].eligible & rivals
            while others:
                rival = pop_seat(&others)
                high, low = max(high, s.high[rival]), max(low, s.low[rival])
            lead = max(lead, s.high[seat] + 1 - high, s.low[seat] + 1 - low)
    return lead


cdef inline void split(const Claims* s, int64_t amount, uint32_t winners, int64_t* shares) noexcept nogil:
    cdef int seat, highest = lowest_bit(winners), count = bit_count(winners)
    cdef int64_t each = whole_chips(amount // count, s.pot_rules.chip), odd = amount - each * count
    while winners:
        seat = pop_seat(&winners)
        shares[seat] += each
        if s.pot_rules.left_of_button and odd:
            shares[seat] += s.pot_rules.chip
            odd -= s.pot_rules.chip
        if s.paid[seat] > s.paid[highest]:
            highest = seat
        elif s.paid[seat] == s.paid[highest] and s.largest[seat] > s.largest[highest]:
            highest = seat
    shares[highest] += odd


cdef void share_pot(const Claims* s, const SidePot* pot, int64_t* shares) noexcept nogil:
    """Adds each seat's share to `shares`."""
    cdef int64_t amount = pot.amount - pot.rake, low_half = 0
    if pot.low_winners:
        low_half = whole_chips(amount // 2, s.pot_rules.chip)
        split(s, low_half, pot.low_winners, shares)
    split(s, amount - low_half, pot.winners, shares)


cdef void pay_out(const Claims* s, const Pots* pots, int64_t* stacks) noexcept nogil:
    cdef int i
    stacks[pots.uncalled_seat] += pots.uncalled
    for i in range(pots.count):
        share_pot(s, &pots.at[i], stacks)
