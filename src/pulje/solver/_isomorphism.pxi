"""Numbers the deals that differ by more than their suits' names, by Kevin Waugh's method (2013).

A suit's shape is how many cards it has in each group. Its holding is the number of its ranks among
those of that shape. With the suits sorted, the four shapes pick a stretch of indices, and the
holdings one index in it. Suits of equal shape are interchangeable, so theirs count as a multiset.
The numbers are a stored format, which `tests/twins/indexer.py` spells out.
"""

# Left to itself, the compiler makes one slow copy of the loops in place of one for each set of constants.
cdef extern from *:
    """
    #if defined(__GNUC__) && defined(__OPTIMIZE__)
    #undef CYTHON_INLINE
    #define CYTHON_INLINE inline __attribute__((always_inline))
    #endif
    """


cdef enum:
    ROWS_AT_A_TIME = 64
    HAND_AND_BOARD = 0x52  # packed sizes, the first group lowest
    STREET_BY_STREET = 0x1132
    MOST_SETS = 1716  # six or seven of 13 ranks
    MOST_REPEATED = 13 * 12 * 11 * 10  # holdings, of a shape that two suits can have


# The groups that have been read so far.
cdef struct PartialDeal:
    uint64_t cards
    int count
    uint64_t gone  # 16 bits a suit: its cards, from the fifth bit up
    uint64_t shapes  # 16 bits a suit
    uint64_t clubs, diamonds, hearts, spades  # the holdings


cdef uint16_t SETS_LEFT[256]  # by the ranks that are gone, above 4 bits of the ranks to choose
cdef uint16_t SETS[RANK_MASK + 1]  # by a mask of ranks: its number among those of its size
cdef uint16_t MASKS[MOST_CARDS + 1][MOST_SETS]  # the other way
cdef uint32_t REPEATS[3 * MOST_REPEATED]  # `multisets_below` less the holding, for two, three and four suits
cdef uint64_t ONE[52]  # by a card: 1 in its suit's 16 bits
cdef uint64_t ABOVE[64]  # by the place of a card's bit: the higher cards of its suit


cdef void fill_tables() noexcept nogil:
    cdef int counts[14]
    cdef int mask, size, gone, suits, holding, card
    for card in range(52):
        ONE[card] = T.bit[card & 3]
        ABOVE[lowest_bit(T.bit[card])] = (ONE[card] << 13) - (T.bit[card] << 1)
    for size in range(14):
        counts[size] = 0
        for gone in range(MOST_CARDS + 1):
            SETS_LEFT[gone << 4 | size] = binomial(T, 13 - gone, size)
    for mask in range(RANK_MASK + 1):
        size = bit_count(mask)
        SETS[mask] = counts[size]
        if size <= MOST_CARDS:
            MASKS[size][counts[size]] = mask
        counts[size] += 1
    for suits in range(2, 5):
        for holding in range(MOST_REPEATED if suits == 2 else 13 * 12 * 11):
            REPEATS[(suits - 2) * MOST_REPEATED + holding] = multisets_below(holding, suits) - holding


fill_tables()


cdef inline size_t first_slot(const IndexScheme* scheme, uint64_t shapes) noexcept nogil:
    return shapes * 0x9E3779B97F4A7C15ULL >> 64 - scheme.slot_bits


cdef inline uint64_t multisets_below(uint64_t holding, int suits) noexcept nogil:
    """How many multisets of so many holdings have only lower ones. The counts not asked for may wrap."""
    cdef uint64_t counts[4]
    counts[0] = holding
    counts[1] = holding * (holding + 1) // 2
    counts[2] = counts[1] * (holding + 2) // 3
    counts[3] = counts[2] * (holding + 3) // 4
    return counts[suits - 1]


cdef inline void larger_first(uint64_t* one, uint64_t* other) noexcept nogil:
    one[0], other[0] = max(one[0], other[0]), min(one[0], other[0])


cdef inline uint64_t with_group(uint64_t holding, uint64_t cards, uint64_t counts, int suit) noexcept nogil:
    cdef int shift = SUIT_BITS * suit
    return holding * SETS_LEFT[<uint8_t>(counts >> shift)] + SETS[<uint16_t>(cards >> shift)]


cdef inline uint64_t part_of(const SuitPattern* pattern, int place, uint32_t holding) noexcept nogil:
    cdef uint64_t more = REPEATS[pattern.repeats[place] + (holding & pattern.in_run[place])]
    return pattern.strides[place] * (holding + more)


cdef inline uint64_t index_of_suits(const IndexScheme* scheme, const uint64_t* suits) noexcept nogil:
    cdef uint64_t a = suits[0], b = suits[1], c = suits[2], d = suits[3]
    larger_first(&a, &b)
    larger_first(&c, &d)
    larger_first(&a, &c)
    larger_first(&b, &d)
    larger_first(&b, &c)
    cdef uint64_t shapes = a >> 32 | b >> 32 << 16 | c >> 32 << 32 | d >> 32 << 48
    cdef size_t slot = first_slot(scheme, shapes)
    while scheme.patterns[scheme.slots[slot]].shapes != shapes:
        slot += 1
    cdef const SuitPattern* pattern = &scheme.patterns[scheme.slots[slot]]
    cdef uint64_t index = pattern.start + part_of(pattern, 0, <uint32_t>a) + part_of(pattern, 1, <uint32_t>b)
    return index + part_of(pattern, 2, <uint32_t>c) + <uint32_t>d


cdef inline uint64_t close_up(uint64_t cards, int count, uint64_t gaps, int gap_count) noexcept nogil:
    """Moves each card down past the gaps below it in its suit."""
    cdef uint64_t above
    cdef int _
    if count == 1:
        return cards >> bit_count(gaps & cards - (<uint64_t>1 << (lowest_bit(cards) & 48)))
    for _ in range(gap_count):
        above = ABOVE[lowest_bit(gaps)]
        cards -= (cards & above) >> 1
        gaps = (gaps & gaps - 1) - ((gaps & above) >> 1)
    return cards


cdef inline bint read_group(
    PartialDeal* deal, int size, const char* cards, Py_ssize_t stride, Py_ssize_t itemsize
) noexcept nogil:
    cdef uint64_t group = 0, earlier = deal.cards, counts = deal.gone, card
    cdef int i
    for i in range(size):
        card = load_unsigned(cards + (deal.count + i) * stride, itemsize)
        if cython.unlikely(card >= 52):
            return False
        group, deal.cards, counts = group + T.bit[card], deal.cards | T.bit[card], counts + ONE[card]
    if cython.unlikely(earlier + group != deal.cards):  # a sum of bits is their union if none comes twice
        return False
    group = close_up(group, size, earlier, deal.count)
    deal.clubs = with_group(deal.clubs, group, counts, 0)
    deal.diamonds = with_group(deal.diamonds, group, counts, 1)
    deal.hearts = with_group(deal.hearts, group, counts, 2)
    deal.spades = with_group(deal.spades, group, counts, 3)
    counts -= deal.gone
    deal.shapes = deal.shapes * (size + 1) + counts
    deal.gone, deal.count = deal.gone + (counts << 4), deal.count + size
    return True


cdef inline bint read_suits(
    uint64_t sizes, const char* cards, Py_ssize_t stride, Py_ssize_t itemsize, uint64_t* suits
) noexcept nogil:
    """Gives each suit as its shape, above 32 bits of holding. False for a bad or a repeated card."""
    cdef PartialDeal deal = PartialDeal(0, 0, 0, 0, 0, 0, 0, 0)
    if not read_group(&deal, sizes & 15, cards, stride, itemsize):  # apart, as the zeros save work
        return False
    while sizes >> 4:
        sizes >>= 4
        if not read_group(&deal, sizes & 15, cards, stride, itemsize):
            return False
    suits[0] = (deal.shapes & 0xFFFF) << 32 | deal.clubs
    suits[1] = (deal.shapes >> 16 & 0xFFFF) << 32 | deal.diamonds
    suits[2] = deal.shapes & 0xFFFF00000000ULL | deal.hearts
    suits[3] = deal.shapes >> 48 << 32 | deal.spades
    return True


cdef int64_t index_of(const IndexScheme* scheme, const uint8_t* cards) noexcept nogil:
    """-1 for bad cards."""
    cdef uint64_t suits[4]
    if not read_suits(scheme.packed_sizes, <const char*>cards, 1, 1, suits):
        return -1
    return <int64_t>index_of_suits(scheme, suits)


cdef inline Py_ssize_t index_rows_of(
    const IndexScheme* scheme, uint64_t sizes, Py_ssize_t stride, Py_ssize_t itemsize, const Py_buffer* rows,
    uint64_t* indices
) noexcept nogil:
    """In two short loops, of which the processor overlaps more rows than of one long one."""
    cdef uint64_t suits[ROWS_AT_A_TIME][4]
    cdef const char* cards
    cdef Py_ssize_t start = 0, count, row
    while start < rows.shape[0]:
        count = min(rows.shape[0] - start, <Py_ssize_t>ROWS_AT_A_TIME)
        for row in range(count):
            cards = <const char*>rows.buf + (start + row) * rows.strides[0]
            if not read_suits(sizes, cards, stride, itemsize, suits[row]):
                return start + row
        for row in range(count):
            indices[start + row] = index_of_suits(scheme, suits[row])
        start += count
    return start


cdef Py_ssize_t index_rows(
    const IndexScheme* scheme, const Py_buffer* rows, uint64_t* indices
) noexcept nogil:
    """Returns how many rows came before a bad one. Constants let the loops unroll for a river."""
    if rows.itemsize != 1 or rows.strides[1] != 1:
        return index_rows_of(scheme, scheme.packed_sizes, rows.strides[1], rows.itemsize, rows, indices)
    if scheme.packed_sizes == HAND_AND_BOARD:
        return index_rows_of(scheme, HAND_AND_BOARD, 1, 1, rows, indices)
    if scheme.packed_sizes == STREET_BY_STREET:
        return index_rows_of(scheme, STREET_BY_STREET, 1, 1, rows, indices)
    return index_rows_of(scheme, scheme.packed_sizes, 1, 1, rows, indices)


cdef inline uint64_t highest_holding(uint64_t number, int suits) noexcept nogil:
    """Of the multiset that has this number."""
    if suits == 1:
        return number
    # The root is a little too high, and never too low.
    cdef double root = sqrt(2.0 * number) if suits == 2 else cbrt(6.0 * number)
    cdef uint64_t holding = <uint64_t>(sqrt(sqrt(24.0 * number)) if suits == 4 else root) + 1
    while multisets_below(holding, suits) > number:
        holding -= 1
    return holding


cdef const SuitPattern* find_holdings(
    const IndexScheme* scheme, uint64_t index, uint32_t* holdings
) noexcept nogil:
    cdef const SuitPattern* pattern = scheme.patterns
    cdef int count = scheme.pattern_count, suit
    cdef uint64_t number = 0
    while count > 1:
        pattern += count // 2 if pattern[count // 2].start <= index else 0
        count -= count // 2
    index -= pattern.start
    for suit in range(4):
        if not suit or pattern.run_left[suit - 1] == 1:
            number, index = index // pattern.strides[suit], index % pattern.strides[suit]
        holdings[suit] = <uint32_t>highest_holding(number, pattern.run_left[suit])
        number -= multisets_below(holdings[suit], pattern.run_left[suit])
    return pattern


cdef int count_of(const IndexScheme* scheme, uint64_t index) noexcept nogil:
    """The 24 ways to name the suits, less those that only swap suits with the same cards."""
    cdef uint32_t holdings[4]
    cdef const SuitPattern* pattern = find_holdings(scheme, index, holdings)
    cdef int swaps = 1, alike = 1, suit
    for suit in range(3):
        alike = alike + 1 if pattern.run_left[suit] > 1 and holdings[suit] == holdings[suit + 1] else 1
        swaps *= alike
    return 24 // swaps


cdef void deal_suit(
    const IndexScheme* scheme, uint32_t shape, uint32_t holding, int suit, uint64_t* groups
) noexcept nogil:
    """Adds a suit's cards to each group, as bit 51 - card, so that the highest comes out first."""
    cdef uint32_t counts[MOST_CARDS]
    cdef uint32_t masks[MOST_CARDS]
    cdef uint32_t gone = 0, earlier = 0, gaps, mask, sets
    cdef int group
    for group in reversed(range(scheme.groups)):
        sets = scheme.sizes[group] + 1
        shape, counts[group] = shape // sets, shape % sets
        gone += counts[group]
    for group in reversed(range(scheme.groups)):
        gone -= counts[group]
        sets = SETS_LEFT[gone << 4 | counts[group]]
        holding, masks[group] = holding // sets, MASKS[counts[group]][holding % sets]
    for group in range(scheme.groups):
        mask, gaps = masks[group], earlier
        while gaps:
            mask += mask & -(gaps & -gaps)  # doubles the bits from the gap up
            gaps &= gaps - 1
        earlier |= mask
        while mask:
            groups[group] |= <uint64_t>1 << 51 - 4 * lowest_bit(mask) - suit
            mask &= mask - 1


# These two take an index below the size.
cdef void cards_of(const IndexScheme* scheme, uint64_t index, uint8_t* cards) noexcept nogil:
    cdef uint32_t holdings[4]
    cdef uint64_t groups[MOST_CARDS]
    cdef const SuitPattern* pattern = find_holdings(scheme, index, holdings)
    cdef int group, i
    for group in range(scheme.groups):
        groups[group] = 0
    for i in range(4):
        deal_suit(scheme, pattern.shapes >> 16 * i & 0xFFFF, holdings[i], 3 - i, groups)
    for group in range(scheme.groups):
        for i in range(scheme.sizes[group]):
            cards[i] = 51 - lowest_bit(groups[group])
            groups[group] &= groups[group] - 1
        cards += scheme.sizes[group]
