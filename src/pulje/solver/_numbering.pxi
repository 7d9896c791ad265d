"""The compiled calls of an `Indexer`."""


cdef list list_patterns(tuple groups):
    """The ways in which the groups can fall into suits: four shapes, the largest first, in rising order."""
    patterns = {((),) * 4}
    for size in groups:
        splits = [(*three, size - sum(three)) for three in product(range(size + 1), repeat=3)]
        splits = [split for split in splits if split[3] >= 0]
        patterns = {
            tuple(sorted([(*shape, count) for shape, count in zip(shapes, split)], reverse=True))
            for shapes in patterns
            for split in splits
        }
    return sorted(patterns)


cdef int add_pattern(IndexScheme* scheme, SuitPattern* pattern, tuple shapes) except -1:
    cdef uint64_t size = 1, code, holdings
    cdef int suit, group, left, count
    for suit in reversed(range(4)):
        code, holdings, left = 0, 1, 13
        for group in range(scheme.groups):
            count = shapes[suit][group]
            code = code * (scheme.sizes[group] + 1) + count
            holdings, left = holdings * binomial(T, left, count), left - count
        pattern.shapes |= code << 16 * suit
        pattern.strides[suit], pattern.run_left[suit] = size, 1
        if suit < 3 and shapes[suit] == shapes[suit + 1]:
            pattern.strides[suit] = pattern.strides[suit + 1]
            pattern.run_left[suit] += pattern.run_left[suit + 1]
            pattern.repeats[suit], pattern.in_run[suit] = (pattern.run_left[suit] - 2) * MOST_REPEATED, 0xFFFF
        size = pattern.strides[suit] * multisets_below(holdings, pattern.run_left[suit])
    pattern.start = scheme.size
    scheme.size += size
    return 0


cdef class Numbering(Arena):
    """Numbering(*groups)\n--\n\nThe compiled part of `Indexer`."""

    def __cinit__(self, *groups):
        cdef IndexScheme* scheme = &self.scheme
        cdef size_t slot
        cdef int i
        groups = tuple([bounded(size, "a group's size", 1, MOST_CARDS, CountError) for size in groups])
        if not 1 <= sum(groups) <= MOST_CARDS:
            raise CountError(f"an indexer takes 1 to {MOST_CARDS} cards in all, got {sum(groups)}")
        self._groups, scheme.groups, scheme.cards = groups, len(groups), sum(groups)
        for i in range(scheme.groups):
            scheme.sizes[i] = groups[i]
            scheme.packed_sizes |= <uint64_t>scheme.sizes[i] << 4 * i
        patterns = list_patterns(groups)
        scheme.pattern_count, scheme.slot_bits = len(patterns), min(len(patterns).bit_length() + 7, 18)
        scheme.patterns = <SuitPattern*>self.allocate(len(patterns) * sizeof(SuitPattern))
        scheme.slots = <uint16_t*>self.allocate(((1 << scheme.slot_bits) + len(patterns)) * sizeof(uint16_t))
        for i in range(scheme.pattern_count):
            add_pattern(scheme, &scheme.patterns[i], patterns[i])
        for i in range(1, scheme.pattern_count):  # pattern 0 has every slot that is left
            slot = first_slot(scheme, scheme.patterns[i].shapes)
            while scheme.slots[slot]:
                slot += 1
            scheme.slots[slot] = i

    @property
    def size(self):
        """How many classes there are."""
        return self.scheme.size

    def index(self, cards):
        """The number of the cards' class, from 0 to `size - 1`. The groups come one after another.

        Raises `CardError` or `CountError`.
        """
        cdef CardList hand
        if not read_plain(T, cards, &hand) or hand.held.count != self.scheme.cards:
            read_checked(T, read_deal(cards, self._groups), &hand)
        return index_of(&self.scheme, hand.cards)

    def cards(self, index):
        """One member of a class: each group's cards, from the highest down. Raises `OptionError`."""
        cdef uint8_t cards[MOST_CARDS]
        cdef int i
        cards_of(&self.scheme, read_index(index, self.scheme.size), cards)
        return tuple([DECK[cards[i]] for i in range(self.scheme.cards)])

    def count(self, index):
        """How many deals a class has, where the order within a group does not count. Raises `OptionError`."""
        return count_of(&self.scheme, read_index(index, self.scheme.size))

    # Each of these three does a block of a batch, and returns its first bad row or -1.

    def _index_block(self, rows, uint64_t[::1] indices not None, /):
        cdef Py_buffer view
        cdef Py_ssize_t row
        PyObject_GetBuffer(rows, &view, PyBUF_RECORDS_RO)
        try:
            if view.ndim != 2 or (view.shape[0], view.shape[1]) != (indices.shape[0], self.scheme.cards):
                raise ValueError("the block has the wrong shape")
            with nogil:
                row = index_rows(&self.scheme, &view, &indices[0])
            return row if row < indices.shape[0] else -1
        finally:
            PyBuffer_Release(&view)

    def _cards_block(self, const uint64_t[::1] indices not None, uint8_t[:, ::1] cards not None, /):
        cdef Py_ssize_t row = 0
        with nogil:
            while row < indices.shape[0] and indices[row] < self.scheme.size:
                cards_of(&self.scheme, indices[row], &cards[row, 0])
                row += 1
        return row if row < indices.shape[0] else -1

    def _count_block(self, const uint64_t[::1] indices not None, uint64_t[::1] counts not None, /):
        cdef Py_ssize_t row = 0
        with nogil:
            while row < indices.shape[0] and indices[row] < self.scheme.size:
                counts[row] = count_of(&self.scheme, indices[row])
                row += 1
        return row if row < indices.shape[0] else -1
