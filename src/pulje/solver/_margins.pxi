"""The margin of every matchup: the runouts that one hand wins, less those that it loses."""

cdef enum:
    ROWS = 39  # in a chunk
    BOARD_CHUNKS = 24


@cython.final
@cython.internal
cdef class Margins:
    cdef Matchups matchups  # before the flop
    cdef RunoutSweep sweep  # after it, for its runouts
    cdef HandKey board
    cdef short[:, ::1] ranks  # by runout
    cdef float[:, ::1] margins  # which hold these whole numbers exactly

    cdef void compare_ranks(self, int hand, int32_t* margins) noexcept nogil:
        cdef short sums[COMBINATIONS]
        cdef const short* ranks
        cdef short own
        cdef int seen = 0, runout, other
        memset(sums, 0, sizeof(sums))
        for runout in range(self.sweep.runouts.count):
            ranks = &self.ranks[runout, 0]
            own = ranks[hand]
            seen += own != 0
            for other in range(COMBINATIONS if own else 0):
                sums[other] += <short>(own > ranks[other]) - <short>(own < ranks[other])
        # A runout that blocks the other hand gave it rank 0, and passed for a win. Each has as many.
        seen -= self.sweep.runouts_of_matchup()
        for other in range(COMBINATIONS):
            margins[other] = sums[other] - seen

    cdef void fill_row(self, int hand) noexcept nogil:
        cdef int32_t margins[COMBINATIONS]
        cdef int32_t losses[COMBINATIONS]
        cdef uint64_t gone = CARD_BITS[hand] | self.board.mask
        cdef float* row = &self.margins[hand, 0]
        cdef int other
        if CARD_BITS[hand] & self.board.mask:
            memset(margins, 0, sizeof(margins))
        elif self.board.count:
            self.compare_ranks(hand, margins)
        else:
            self.matchups.wins_of(hand, margins, losses)
            for other in range(COMBINATIONS):
                margins[other] -= losses[other]
        for other in range(COMBINATIONS):
            row[other] = 0 if CARD_BITS[other] & gone else margins[other]

    def fill(self, int chunk, /):
        cdef int hand
        with nogil:
            for hand in range(chunk * ROWS, (chunk + 1) * ROWS):
                self.fill_row(hand)


cdef object count_margins(const HandKey* board, object threads):
    cdef Margins job = Margins()
    cdef HandKey river
    cdef int i
    job.board = board[0]
    if board.count:
        job.sweep = every_hand_against(board, NULL)
        job.ranks = np.empty((job.sweep.runouts.count, COMBINATIONS), np.int16)
        with nogil:
            for i in range(job.sweep.runouts.count):
                river = river_of(board, &job.sweep.runouts, i)
                rank_every_hand(&river, &job.ranks[i, 0])
    else:
        job.matchups = every_hand_against(board, NULL)
        run_chunks(lambda chunk: job.matchups.count(chunk, BOARD_CHUNKS), BOARD_CHUNKS, threads, bool)
    margins = np.empty((COMBINATIONS, COMBINATIONS), np.float32)
    job.margins = margins
    run_chunks(job.fill, COMBINATIONS // ROWS, threads, bool)
    return margins
