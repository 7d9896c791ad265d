"""Sets of hands of one size, with a bit for each hand there is: 2.5 MB for the twenty million of six cards.

Hands are numbered by their highest card, then by the next, and so on. So those with the same highest
card lie together, in the order of the hands that are one card shorter.
"""

cdef const LookupTables* T = tables()
cdef tuple CARDS = DECK
cdef uint64_t WHOLE_DECK = patterns.DECK, CLUBS = patterns.CLUBS
cdef int ANY = patterns.ANY, NAMED = patterns.NAMED


cdef const Choose* choose_table() noexcept nogil:
    return <const Choose*>&T.choose[0]


@cython.final
cdef class HandSet:
    """It never changes once it has left this module."""

    def __cinit__(self, int size, bytes data=None):
        if not 1 <= size <= 6:
            raise ValueError("a hand has 1 to 6 cards")
        cdef uint32_t hands = T.choose[52][size]
        self.size, self.word_count = size, hands // 64 + 1
        # With a word to spare, so that a run of bits can always be read and written as two words.
        self.data = bytes(8 * self.word_count + 8) if data is None else data
        self.words = <uint64_t*><char*>self.data
        if len(self.data) != 8 * self.word_count + 8 or self.words[hands // 64] >> hands % 64:
            raise ValueError("these are not the bits of a set of hands")
        if data is not None:
            self.counted()

    cdef HandSet counted(self):
        cdef Py_ssize_t count = 0, i
        for i in range(self.word_count):
            count += bit_count(self.words[i])
        self.count = count
        return self

    cdef HandSet joined(self, HandSet other, uint64_t flip, uint64_t either):
        if other.size != self.size:
            raise ValueError("the hands differ in size")
        cdef HandSet both = HandSet(self.size)
        cdef const uint64_t* mine = self.words
        cdef const uint64_t* theirs = other.words
        cdef uint64_t* words = both.words
        cdef Py_ssize_t i
        for i in range(self.word_count):
            words[i] = mine[i] & (theirs[i] ^ flip) | (mine[i] | theirs[i]) & either
        return both.counted()

    def union(self, HandSet other not None, /):
        return self.joined(other, 0, <uint64_t>-1)

    def intersection(self, HandSet other not None, /):
        return self.joined(other, 0, 0)

    def difference(self, HandSet other not None, /):
        return self.joined(other, <uint64_t>-1, 0)

    def holds(self, cards, /):
        cdef uint64_t hand = sum([1 << card for card in cards])
        if hand > WHOLE_DECK or bit_count(hand) != self.size:
            raise ValueError("these cards are no hand of this size")
        return has_index(self.words, index_of(choose_table(), hand))

    def __iter__(self):
        """Each hand as a tuple of `Card`, from the highest cards down."""
        cdef Cursor cursor = start_of(self)
        cdef Py_ssize_t word
        cdef int i
        for word in range(self.word_count - 1, -1, -1):
            if self.words[word]:
                hands = []
                cursor.word, cursor.word_count = word - 1, word + 1
                while next_hand(choose_table(), &cursor):
                    hands.append(tuple([CARDS[cursor.cards[i]] for i in range(self.size - 1, -1, -1)]))
                yield from reversed(hands)

    def __len__(self):
        return self.count

    def __eq__(self, other):
        return self.data == (<HandSet>other).data if type(other) is HandSet else NotImplemented

    def __hash__(self):
        return hash(self.data)

    def __reduce__(self):
        return HandSet, (self.size, self.data)


cdef inline uint64_t lowest(size_t count) noexcept nogil:
    return (<uint64_t>1 << count) - 1


cdef inline uint64_t bits_at(const uint64_t* words, size_t place, size_t count) noexcept nogil:
    """Fewer than 64."""
    return (words[place >> 6] >> (place & 63) | words[(place >> 6) + 1] << 1 << (~place & 63)) & lowest(count)


cdef inline void set_bits(uint64_t* words, size_t place, uint64_t bits) noexcept nogil:
    words[place >> 6] |= bits << (place & 63)
    words[(place >> 6) + 1] |= bits >> 1 >> (~place & 63)


cdef void add_any_card(
    const uint64_t* shorter, size_t start, uint64_t* longer, size_t to, int size, int cards
) noexcept nogil:
    """From the hands of `size` among the lowest `cards`, to all that hold one of them and a card more."""
    cdef uint64_t singles
    cdef size_t below, done
    cdef int top
    if size == 1:
        singles = bits_at(shorter, start, cards)
        for top in range(1, cards if singles else 0):
            set_bits(longer, to + T.choose[top][2], (singles | -(singles >> top & 1)) & lowest(top))
        return
    for top in range(size, cards):  # the card more is the highest one, or else it lies below
        below = T.choose[top][size]
        for done in range(0, below, 63):
            singles = bits_at(shorter, start + done, min(below - done, <size_t>63))
            if singles:
                set_bits(longer, to + T.choose[top][size + 1] + done, singles)
        add_any_card(shorter, start + below, longer, to + T.choose[top][size + 1], size - 1, top)


cdef struct PatternSlot:
    uint64_t cards
    int rank
    int suit
    int braces
    bint repeats  # the one before it, so that only one order of the two is tried
    int card  # that it has been given


cdef inline uint64_t beside(int one, int other, uint64_t alike) noexcept:
    """The cards that one pattern's rank or suit allows, where `alike` share the other's."""
    if one == ANY or other == ANY or one == other == NAMED:
        return WHOLE_DECK
    return alike if one == other else ~alike


cdef int fill_row(PatternSlot* row, int place, int size, uint64_t hand, uint64_t* words) except -1:
    cdef PatternSlot* pattern = &row[place]
    cdef uint64_t cards = pattern.cards & WHOLE_DECK & ~hand, rank
    cdef uint32_t index
    cdef int i
    for i in range(place):
        rank = <uint64_t>15 << (row[i].card & ~3)
        cards &= beside(pattern.rank, row[i].rank, rank)
        cards &= beside(pattern.suit, row[i].suit, CLUBS << (row[i].card & 3))
        if pattern.braces and pattern.braces == row[i].braces:
            cards &= ~rank
    if pattern.repeats:
        cards &= lowest(row[place - 1].card)
    if place < 3:
        PyErr_CheckSignals()
    while cards:
        pattern.card = lowest_bit(cards)
        if place + 1 < size:
            fill_row(row, place + 1, size, hand | cards & -cards, words)
        else:
            index = index_of(choose_table(), hand | cards & -cards)
            words[index >> 6] |= <uint64_t>1 << (index & 63)
        cards &= cards - 1
    return 0


def matching(rows, int size, /):
    """The hands of `size` cards that match any of the rows."""
    cdef HandSet hands = None, shorter
    cdef PatternSlot filled[6]
    cdef int length, i
    cdef dict by_length = {}
    for row in set(rows):
        by_length.setdefault(len(row) or 1, []).append(row or (patterns.WILD,))
    for length in range(min(by_length, default=size), size + 1):
        shorter, hands = hands, HandSet(length)
        if shorter is not None:
            with nogil:
                add_any_card(shorter.words, 0, hands.words, 0, length - 1, 52)
        for row in by_length.get(length, ()):
            for i in range(length):
                filled[i].cards, filled[i].rank, filled[i].suit, filled[i].braces = row[i]
                filled[i].repeats = i and row[i] == row[i - 1]
            fill_row(filled, 0, length, 0, hands.words)
    if hands is None:
        raise ValueError("the rows are longer than the hands")
    return hands.counted()
