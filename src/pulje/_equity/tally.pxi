"""From who won a deal to each seat's wins, ties and parts of the pot.

An outcome has a bit for each seat that wins the high hand, and above those a bit for each that
wins the low.
"""


cdef struct Score:
    double wins
    double ties
    double parts  # of the pots that were shared, with POT_PARTS to a pot
    double squares  # of those parts
    double lows  # the parts that a low hand won, also in pots that were not shared


cdef struct ComboScore:
    double deals
    double shares
    double squares


cdef struct Tally:
    int players
    int outcomes  # 0 where there are too many to count one by one
    Score* scores
    int64_t counts[1 << MAX_SEATS]


# The inline ones run once a deal, in the loops of the count and of the sample.
cdef inline int share_of(uint32_t outcome, int players, int seat) noexcept nogil:
    cdef uint32_t high = outcome & (1u << players) - 1, low = outcome >> players or high
    cdef int share = 0
    if high >> seat & 1:
        share += POT_PARTS // 2 // bit_count(high)
    if low >> seat & 1:
        share += POT_PARTS // 2 // bit_count(low)
    return share


cdef inline void credit(Score* scores, int players, uint32_t outcome, double weight) noexcept nogil:
    cdef uint32_t seats = (outcome | outcome >> players) & (1u << players) - 1
    cdef double part
    cdef int seat
    cdef uint32_t lows = outcome >> players
    while lows:
        scores[lowest_bit(lows)].lows += weight * (POT_PARTS // 2 // bit_count(outcome >> players))
        lows &= lows - 1
    if not seats & seats - 1:
        scores[lowest_bit(seats)].wins += weight
        return
    while seats:
        seat = lowest_bit(seats)
        seats &= seats - 1
        part = share_of(outcome, players, seat)
        scores[seat].ties += weight
        scores[seat].parts += weight * part
        scores[seat].squares += weight * part * part


cdef inline void count_outcome(Tally* tally, uint32_t outcome, int64_t deals) noexcept nogil:
    if tally.outcomes:
        tally.counts[outcome] += deals
    else:
        credit(tally.scores, tally.players, outcome, <double>deals)


cdef void prepare_tally(Tally* tally, const Ranking* game, int players) noexcept nogil:
    cdef int bits = players if game.low == NO_ORDER else 2 * players
    tally.players = players
    tally.outcomes = 1 << bits if bits <= MAX_SEATS else 0
    memset(tally.counts, 0, tally.outcomes * sizeof(int64_t))


cdef void open_tally(Tally* tally, Score* scores) noexcept nogil:
    tally.scores = scores
    memset(scores, 0, tally.players * sizeof(Score))


cdef void close_tally(Tally* tally) noexcept nogil:
    cdef int outcome
    for outcome in range(1, tally.outcomes):
        if tally.counts[outcome]:
            credit(tally.scores, tally.players, outcome, <double>tally.counts[outcome])
            tally.counts[outcome] = 0


cdef inline object figure(double count, bint whole):
    return PyLong_FromDouble(count) if whole else PyFloat_FromDouble(count)


cdef list listed(double deals, const Score* scores, int players, bint whole):
    """The deals, and then the five figures of each seat: ints if they are `whole`."""
    cdef list figures = [figure(deals, whole)]
    cdef double count
    cdef const Score* score
    cdef int seat
    for seat in range(players):
        score = &scores[seat]
        for count in (score.wins, score.ties, score.parts, score.squares, score.lows):
            figures.append(figure(count, whole))
    return figures
