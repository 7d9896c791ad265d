"""`settle`, and the settlement of any play."""


cdef House house_of(object rake, object odd_chip) except *:
    cdef House house
    house.rate = 0 if rake is None else rake._rate
    house.cap = INT64_MAX if rake is None or rake.cap is None else rake.cap
    house.no_flop_no_drop = rake is not None and rake.no_flop_no_drop
    house.left_of_button = odd_chip == "left-of-button"
    house.main_pot_pays, house.rakes = False, NULL
    if not 0 <= house.rate <= WHOLE_RATE or house.cap < 0:
        raise ValueError("the rake is outside its limits")
    return house


cdef tuple seats_in(uint32_t seats):
    cdef int seat
    return tuple([seat for seat in range(<int>MAX_PAYERS) if seats >> seat & 1])


cdef object settlement_of(const Stakes* stakes, tuple ranks, tuple lows, int run=0, int runs=0):
    """Of the whole play, or of one of several runs."""
    cdef Pots pots
    cdef int64_t shares[MAX_PAYERS]
    cdef int i, seat
    build_pots(stakes, &pots)
    if runs:
        keep_run(&pots, run, runs)
    cdef list returned = [pots.uncalled if seat == pots.uncalled_seat else 0 for seat in range(stakes.seats)]
    cdef list payouts = list(returned), listed = []
    for i in range(pots.count):
        memset(shares, 0, sizeof(shares))
        share_pot(stakes, &pots.at[i], shares)
        for seat in range(stakes.seats):
            payouts[seat] += shares[seat]
        pot = {
            "amount": pots.at[i].amount,
            "rake": pots.at[i].rake,
            "eligible": seats_in(pots.at[i].eligible),
            "winners": seats_in(pots.at[i].winners),
            "low_winners": seats_in(pots.at[i].low_winners),
            "shares": tuple([shares[seat] for seat in range(stakes.seats)]),
        }
        listed.append(record(Pot, pot))
    fields = {
        "payouts": tuple(payouts),
        "pots": tuple(listed),
        "rake": pots.rake,
        "returned": tuple(returned),
        "ranks": ranks,
        "lows": lows,
        "runs": (),
        "boards": (),
    }
    return record(Settlement, fields)


cdef object ranked(const Table* t, const Stakes* stakes, Ranker ranker, int run, int runs):
    cdef list ranks = [None] * stakes.seats, lows = [None] * stakes.seats
    cdef int seat
    for seat in range(stakes.seats):
        if t.setup.muck and not all_up(&t.hole[seat]):
            continue
        if stakes.high[seat] > UNRANKED:
            ranks[seat] = ranker.rank_object(False, stakes.high[seat] - UNRANKED)
        if stakes.low[seat]:
            lows[seat] = ranker.rank_object(True, stakes.low[seat])
    return settlement_of(stakes, tuple(ranks), tuple(lows), run, runs)


cdef object settlement_at(const Table* t, Stakes* stakes, Ranker ranker):
    """Of a table that is done and weighed."""
    cdef int run
    cdef list runs = []
    whole = ranked(t, stakes, ranker, 0, 0)
    if not t.run:
        return whole
    for run in range(t.run + 1):
        weigh_run(t, stakes, run)
        runs.append(ranked(t, stakes, ranker, run, t.run + 1))
    return with_runs(whole, runs, [card_tuple(t.boards[run], True) for run in range(t.run + 1)])


cdef list places(tuple ranks, int absent):
    """Ranks of any size as small numbers from 1, in the same order."""
    numbers = [None if rank is None else int(rank) for rank in ranks]
    order = sorted(set(numbers) - {None})
    return [absent if number is None else order.index(number) + 1 for number in numbers]


def settle(paid, ranks, *, lows=None, bets=None, dead=0, rake=None, saw_flop=True, odd_chip="highest-bet"):
    """Shares out what each seat `paid`, by their `ranks`. Higher wins, and None has folded.

    Raises `RulesError`, `CountError` or `OptionError`.
    """
    cdef Stakes stakes
    cdef int seat
    read = read_payments(paid, ranks, lows, bets, dead, rake, saw_flop, odd_chip)
    high, low = places(read.ranks, FOLDED), places(read.lows, 0)
    stakes.house = house_of(read.rake, read.odd_chip)
    stakes.seats, stakes.saw_flop, stakes.dead = len(read.paid), read.saw_flop, read.dead
    for seat in range(stakes.seats):
        stakes.paid[seat], stakes.largest[seat] = read.paid[seat], read.bets[seat]
        stakes.high[seat], stakes.low[seat] = high[seat], low[seat]
    return settlement_of(&stakes, read.ranks, read.lows)
