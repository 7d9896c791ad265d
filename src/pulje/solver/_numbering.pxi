"""The compiled calls of an `Indexer`."""


cdef class Numbering:
    def __cinit__(self, *groups):
        self._groups = read_groups(groups)
        open_scheme(&self.scheme, self._groups)

    def __dealloc__(self):
        close_scheme(&self.scheme)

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

    # Each of these three does a block of a batch, and returns how many rows came before a bad one.

    def _index_block(self, rows, uint64_t[::1] indices not None, /):
        cdef Py_buffer view
        cdef Py_ssize_t row
        PyObject_GetBuffer(rows, &view, PyBUF_RECORDS_RO)
        try:
            if view.ndim != 2 or (view.shape[0], view.shape[1]) != (indices.shape[0], self.scheme.cards):
                raise ValueError("the block has the wrong shape")
            with nogil:
                row = index_rows(&self.scheme, &view, &indices[0])
            return row
        finally:
            PyBuffer_Release(&view)

    def _cards_block(self, const uint64_t[::1] indices not None, uint8_t[:, ::1] cards not None, /):
        cdef Py_ssize_t row = 0
        if (cards.shape[0], cards.shape[1]) != (indices.shape[0], self.scheme.cards):
            raise ValueError("the block has the wrong shape")
        with nogil:
            while row < indices.shape[0] and indices[row] < self.scheme.size:
                cards_of(&self.scheme, indices[row], &cards[row, 0])
                row += 1
        return row

    def _count_block(self, const uint64_t[::1] indices not None, uint64_t[::1] counts not None, /):
        cdef Py_ssize_t row = 0
        if counts.shape[0] != indices.shape[0]:
            raise ValueError("the block has the wrong shape")
        with nogil:
            while row < indices.shape[0] and indices[row] < self.scheme.size:
                counts[row] = count_of(&self.scheme, indices[row])
                row += 1
        return row
