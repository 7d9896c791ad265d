"""Every hand's rank on a board, and its equity against one range: over all runouts, or a runout at a time."""


cdef const LookupTables* T = tables()
cdef uint64_t CARD_BITS[COMBINATIONS]
CARD_BITS[:] = [T.bit[high] | T.bit[low] for high, low in CARDS_OF]


cdef int read_board(object cards, bint preflop, HandKey* board) except -1:
    cdef CardList hand
    if cards is None:
        hand.held = no_cards()
    elif not read_plain(T, cards, &hand):
        with error_context("board"):
            read_checked(T, read_cards(cards), &hand)
    if not 3 <= hand.held.count <= 5:
        check_board(hand.held.count, preflop=preflop)
    board[0] = hand.held
    return 0


cdef void rank_every_hand(const HandKey* board, short* ranks) noexcept nogil:
    cdef HandKey one, both
    cdef int high, low
    for high in range(52):
        one = board[0]
        add_card(T, &one, high)
        for low in range(high):
            both = one
            add_card(T, &both, low)
            ranks[low] = 0
            if not board.mask & (T.bit[high] | T.bit[low]):
                ranks[low] = rank_best_five(T, &T.orders[STANDARD], &both)
        ranks += high


def ranks(board):
    """Each hand's rank on a board of 3 to 5 cards, and 0 where it shares a card with the board.

    Raises `CardError` or `CountError`.
    """
    cdef HandKey held
    read_board(board, False, &held)
    found = np.empty(COMBINATIONS, np.uint16)
    cdef unsigned short[::1] view = found
    with nogil:
        rank_every_hand(&held, <short*>&view[0])
    return found


cdef enum:
    MAX_BINS = 10_000
    PADDED = COMBINATIONS + 2  # to whole vectors
    RUNOUTS_AT_A_TIME = 98
    HANDS_AT_A_TIME = 34

cdef Payoff SHARES = Payoff(1, 0.5, 0), MET = Payoff(1, 1, 1)
cdef dict CHUNKS = {0: 24, 3: 12, 4: 1, 5: 1}  # by the size of the board


cdef void divide(const double* shares, const double* met, double* equities) noexcept nogil:
    cdef int hand
    for hand in range(COMBINATIONS):
        equities[hand] = shares[hand] / met[hand]  # 0 / 0 where there is no opponent
    for hand in range(COMBINATIONS):
        equities[hand] = 1 if equities[hand] > 1 else equities[hand]


cdef void river_equities(const HandKey* board, const double* weights, double* equities) noexcept nogil:
    """Without a `RunoutSweep`, which would take longer to set up than one river takes to count."""
    cdef Piece pieces[MOST_PIECES]
    cdef double rest[COMBINATIONS]
    cdef double top[COMBINATIONS]
    cdef double met[COMBINATIONS]
    cdef SortedHands ranked
    cdef int hand, _
    ranked.pieces = pieces
    sort_river(&ranked, &T.orders[STANDARD], board, &EVERY_HAND)
    for hand in range(COMBINATIONS):
        rest[hand], equities[hand], met[hand] = 1 if weights == NULL else weights[hand], 0, 0
    rescale(rest)
    for _ in range(MOST_SLICES):
        if not cut_slice(rest, top):
            break
        active_sweeper().sweep_doubles(&ranked, top, &SHARES, equities)
        active_sweeper().sweep_doubles(&ranked, top, &MET, met)
    divide(equities, met, equities)


def equities(board, against=None, *, threads=None):
    """Each hand's exact equity on 0, 3, 4 or 5 cards, against a range, its text or a vector.

    None is any hand. The equity is NaN for a hand that the board blocks, or that has no opponent left.

    Raises `CardError`, `CountError`, `RangeError` or `OptionError`.
    """
    cdef const double[::1] vector = read_against(against)
    cdef const double* weights = <const double*>NULL if vector is None else &vector[0]
    cdef HandKey held
    threads, found = check_threads(threads), np.empty(COMBINATIONS)
    read_board(board, True, &held)
    cdef double[::1] view = found
    if held.count == 5:
        with nogil:
            river_equities(&held, weights, &view[0])
        return found
    cdef HeadsUp job = every_hand_against(&held, weights)
    cdef int hand, chunks = CHUNKS[held.count]
    run_chunks(lambda chunk: job.count(chunk, chunks), chunks, threads, bool)
    with nogil:
        job.finish()
    for hand in range(COMBINATIONS):
        view[hand] = job.wins[hand] + job.ties[hand] / 2
    divide(&view[0], job.met, &view[0])
    return found


@cython.final
@cython.internal
cdef class Histograms:
    cdef RunoutSweep sweep
    cdef int32_t[:, ::1] counts
    cdef cython.pymutex lock

    cdef void find_bins(self, int runout, int32_t* found) noexcept nogil:
        cdef const Sweeper* sweeper = active_sweeper()
        cdef Piece pieces[MOST_PIECES]
        cdef double shares[PADDED]
        cdef double met[PADDED]
        cdef HandKey river = river_of(&self.sweep.board, &self.sweep.runouts, runout)
        cdef SortedHands ranked
        cdef int i
        ranked.pieces = pieces
        sort_river(&ranked, self.sweep.order, &river, &self.sweep.hands)
        memset(shares, 0, sizeof(shares))
        memset(met, 0, sizeof(met))
        for i in reversed(range(self.sweep.slice_count)):
            sweeper.sweep_doubles(&ranked, self.sweep.slices[i].weights, &SHARES, shares)
            sweeper.sweep_doubles(&ranked, self.sweep.slices[i].weights, &MET, met)
        sweeper.find_bins(shares, met, PADDED, <int>self.counts.shape[1], found)

    cdef void add_bins(self, const int32_t* found, int runouts) noexcept nogil:
        """A few hands at a time, whose rows then stay in the cache."""
        cdef int32_t* row
        cdef const int32_t* own
        cdef int bins = <int>self.counts.shape[1], part, first, runout, i
        cdef bint counted
        for part in range(COMBINATIONS // HANDS_AT_A_TIME):
            first = part * HANDS_AT_A_TIME
            for runout in range(runouts):
                row = &self.counts[first, 0]
                own = found + runout * PADDED + first
                for i in range(HANDS_AT_A_TIME):
                    counted = own[i] < bins
                    row[own[i] - 1 + counted] += counted
                    row += bins

    def count(self, int chunk, int chunks, /):
        cdef int total = self.sweep.runouts.count, runouts, i
        cdef int start = total * chunk // chunks, stop = total * (chunk + 1) // chunks
        cdef Arena memory = Arena()
        cdef int32_t* found = <int32_t*>memory.allocate(RUNOUTS_AT_A_TIME * PADDED * sizeof(int32_t), False)
        with nogil:
            while start < stop:
                runouts = min(stop - start, <int>RUNOUTS_AT_A_TIME)
                for i in range(runouts):
                    self.find_bins(start + i, found + i * PADDED)
                with self.lock:
                    self.add_bins(found, runouts)
                start += runouts


def histograms(board, bins=50, against=None, *, threads=None):
    """For each hand on 3 to 5 cards, how many runouts give it a river equity in each of `bins` equal parts.

    The last bin also has an equity of 1. A runout that leaves no opponent is not counted.

    Raises `CardError`, `CountError`, `RangeError` or `OptionError`.
    """
    bins, threads = bounded(bins, "bins", 1, MAX_BINS), check_threads(threads)
    cdef const double[::1] vector = read_against(against)
    cdef Histograms job = Histograms()
    cdef HandKey held
    read_board(board, False, &held)
    job.sweep = every_hand_against(&held, <const double*>NULL if vector is None else &vector[0])
    counts, chunks = np.zeros((COMBINATIONS, bins), np.int32), CHUNKS[held.count]
    job.counts = counts
    run_chunks(lambda chunk: job.count(chunk, chunks), chunks, threads, bool)
    return counts
