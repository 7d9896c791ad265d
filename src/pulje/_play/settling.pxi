"""`settle`, and the settlement of any play."""


cdef PotRules pot_rules_of(object rake, object odd_chip) except *:
    """With a smallest chip of 1."""
    cdef PotRules pot_rules
    pot_rules.chip = 1
    pot_rules.rate = 0 if rake is None else rake._rate
    pot_rules.cap = INT64_MAX if rake is None or rake.cap is None else rake.cap
    pot_rules.no_flop_no_drop = rake is not None and rake.no_flop_no_drop
    pot_rules.left_of_button = odd_chip == "left-of-button"
    if not 0 <= pot_rules.rate <= WHOLE_RATE or pot_rules.cap < 0:
        raise ValueError("the rake is outside its limits")
    return pot_rules


cdef tuple seats_in(uint32_t seats):
    cdef int seat
    return tuple([seat for seat in range(<int>MAX_PAYERS) if seats >> seat & 1])


cdef object settlement_of(const Claims* claims, tuple ranks, tuple lows, int run=0, int runs=0):
    """Of the whole play, or of one of several runs."""
    cdef Pots pots
    cdef int64_t shares[MAX_PAYERS]
    cdef int i, seat
    build_pots(claims, &pots)
    if runs:
        keep_run(&pots, run, runs, claims.pot_rules.chip)
    cdef list returned = [pots.uncalled if seat == pots.uncalled_seat else 0 for seat in range(claims.seats)]
    cdef list payouts = list(returned), listed = []
    for i in range(pots.count):
        memset(shares, 0, sizeof(shares))
        share_pot(claims, &pots.at[i], shares)
        for seat in range(claims.seats):
            payouts[seat] += shares[seat]
        pot = {
            "amount": pots.at[i].amount,
            "rake": pots.at[i].rake,
            "eligible": seats_in(pots.at[i].eligible),
            "winners": seats_in(pots.at[i].winners),
            "low_winners": seats_in(pots.at[i].low_winners),
            "shares": tuple([shares[seat] for seat in range(claims.seats)]),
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


cdef object ranked(const PlayState* t, const Claims* claims, Ranker ranker, int run, int runs):
    cdef list ranks = [None] * claims.seats, lows = [None] * claims.seats
    cdef int seat
    for seat in range(claims.seats):
        if t.setup.muck and not all_up(&t.hole[seat]):
            continue
        if claims.high[seat] > UNRANKED:
            ranks[seat] = ranker.rank_object(False, claims.high[seat] - UNRANKED)
        if claims.low[seat]:
            lows[seat] = ranker.rank_object(True, claims.low[seat])
    return settlement_of(claims, tuple(ranks), tuple(lows), run, runs)


cdef object settlement_at(const PlayState* t, Claims* claims, Ranker ranker):
    """Of a play that is done."""
    cdef int run
    cdef list runs = []
    whole = ranked(t, claims, ranker, 0, 0)
    if not t.run:
        return whole
    for run in range(t.run + 1):
        rank_run(t, claims, run)
        runs.append(ranked(t, claims, ranker, run, t.run + 1))
    return with_runs(whole, runs, [card_tuple(t.boards[run]) for run in range(t.run + 1)])


cdef list places(tuple ranks, int absent):
    """Ranks of any size as small numbers from 1, in the same order."""
    numbers = [None if rank is None else int(rank) for rank in ranks]
    order = sorted(set(numbers) - {None})
    return [absent if number is None else order.index(number) + 1 for number in numbers]


def settle(
    paid, ranks, *, lows=None, bets=None, dead=0, rake=None, saw_flop=True, odd_chip="highest-bet", chip=1
):
    """Shares out what each seat `paid`, by their `ranks`. Higher wins, and None has folded.

    Raises `RulesError`, `CountError` or `OptionError`.
    """
    cdef Claims claims
    cdef int seat
    read = read_payments(paid, ranks, lows, bets, dead, rake, saw_flop, odd_chip, chip)
    high, low = places(read.ranks, FOLDED), places(read.lows, 0)
    claims.pot_rules, claims.has_rakes = pot_rules_of(read.rake, read.odd_chip), False
    claims.pot_rules.chip = read.chip
    claims.seats, claims.saw_flop, claims.dead = len(read.paid), read.saw_flop, read.dead
    for seat in range(claims.seats):
        claims.paid[seat], claims.largest[seat] = read.paid[seat], read.bets[seat]
        claims.high[seat], claims.low[seat] = high[seat], low[seat]
    return settlement_of(&claims, read.ranks, read.lows)
