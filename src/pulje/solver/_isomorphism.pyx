"""Numbers the deals that differ by more than their suits' names, by Kevin Waugh's method (2013).

A suit's shape is how many cards it has in each group. Its holding is the number of its ranks among
those of that shape. With the suits sorted, the four shapes pick a stretch of indices, and the
holdings one index in it. Suits of equal shape are interchangeable, so theirs count as a multiset.
The numbers are a stored format, which `reference/_indexer.py` spells out.
"""

from libc.math cimport cbrt, sqrt
from libc.stdlib cimport calloc, free

from pulje._core.lookup cimport RANK_MASK, SUIT_BITS
from pulje._core.reading cimport load_unsigned
from pulje._core.tables cimport Tables, bit_count, lowest_bit, tables
from pulje._equity.exact.ladder cimport ways_to_choose

from pulje.solver._shapes import holdings_of, list_patterns

cdef const Tables* T = tables()
cdef uint16_t CHOOSE[14][16]
cdef uint16_t SETS[RANK_MASK + 1]  # by a mask of ranks: its number among those of its size, above 4 bits of size
cdef uint16_t MASKS[MOST_CARDS + 1][1716]  # the other way


cdef void fill_tables() noexcept nogil:
    cdef int counts[14]
    cdef int mask, size, ranks
    for ranks in range(14):
        counts[ranks] = 0
        for size in range(ranks + 1):
            CHOOSE[ranks][size] = ways_to_choose(ranks, size)
    for mask in range(RANK_MASK + 1):
        size = bit_count(mask)
        SETS[mask] = counts[size] << 4 | size
        if size <= MOST_CARDS:
            MASKS[size][counts[size]] = mask
        counts[size] += 1


fill_tables()


cdef inline size_t first_slot(const Scheme* scheme, uint64_t shapes) noexcept nogil:
    return shapes * 0x9E3779B97F4A7C15ULL >> 64 - scheme.slot_bits


cdef inline uint64_t multisets_below(uint64_t holding, int suits) noexcept nogil:
    """How many multisets of so many holdings have only lower ones. The counts not asked for may wrap."""
    cdef uint64_t counts[4]
    counts[0] = holding
    counts[1] = holding * (holding + 1) // 2
    counts[2] = counts[1] * (holding + 2) // 3
    counts[3] = counts[2] * (holding + 3) // 4
    return counts[suits - 1]


cdef inline void larger_first(uint64_t* keys, int one, int other) noexcept nogil:
    keys[one], keys[other] = max(keys[one], keys[other]), min(keys[one], keys[other])


cdef inline int64_t index_at(
    const Scheme* scheme, const char* cards, Py_ssize_t stride, Py_ssize_t itemsize
) noexcept nogil:
    """-1 for a card that is outside the deck, or comes twice."""
    cdef uint64_t keys[4]  # each suit's shape, above its holding
    cdef uint32_t shapes[4]
    cdef uint32_t holdings[4]
    cdef uint32_t left[4]
    cdef uint64_t earlier = 0, seen = 0, twice = 0, closed_up, card, bit, packed = 0, index
    cdef uint32_t entry
    cdef int group, suit, _
    for suit in range(4):
        shapes[suit], holdings[suit], left[suit] = 0, 0, 13
    for group in range(scheme.groups):
        closed_up = 0  # the group's cards, each moved down past the gaps that earlier groups left
        for _ in range(scheme.sizes[group]):
            card = load_unsigned(cards, itemsize)
            cards += stride
            if card >= 52:
                return -1
            bit = T.bit[card]
            twice |= seen & bit
            seen |= bit
            closed_up |= bit >> (SETS[(earlier & bit - 1) >> SUIT_BITS * (card & 3)] & 15)
        if twice:
            return -1
        earlier = seen
        for suit in range(4):
            entry = SETS[closed_up >> SUIT_BITS * suit & RANK_MASK]
            shapes[suit] = shapes[suit] * (scheme.sizes[group] + 1) + (entry & 15)
            holdings[suit] = holdings[suit] * CHOOSE[left[suit]][entry & 15] + (entry >> 4)
            left[suit] -= entry & 15
    for suit in range(4):
        keys[suit] = <uint64_t>shapes[suit] << 32 | holdings[suit]
    larger_first(keys, 0, 1)
    larger_first(keys, 2, 3)
    larger_first(keys, 0, 2)
    larger_first(keys, 1, 3)
    larger_first(keys, 1, 2)
    for suit in range(4):
        packed |= keys[suit] >> 32 << 16 * suit
    cdef size_t slot = first_slot(scheme, packed)
    while scheme.patterns[scheme.slots[slot]].shapes != packed:
        slot += 1
    cdef const Pattern* pattern = &scheme.patterns[scheme.slots[slot]]
    index = pattern.start + pattern.strides[3] * <uint32_t>keys[3]
    for suit in range(3):
        index += pattern.strides[suit] * multisets_below(<uint32_t>keys[suit], pattern.run_left[suit])
    return <int64_t>index


cdef int64_t index_of(const Scheme* scheme, const uint8_t* cards) noexcept nogil:
    return index_at(scheme, <const char*>cards, 1, 1)


cdef Py_ssize_t index_rows(const Scheme* scheme, const Py_buffer* rows, uint64_t* indices) noexcept nogil:
    """Returns how many rows came before a bad one."""
    cdef const char* cards
    cdef Py_ssize_t row
    cdef int64_t index
    for row in range(rows.shape[0]):
        cards = <const char*>rows.buf + row * rows.strides[0]
        if rows.itemsize == 1:  # a constant, for the usual case
            index = index_at(scheme, cards, rows.strides[1], 1)
        else:
            index = index_at(scheme, cards, rows.strides[1], rows.itemsize)
        if index < 0:
            return row
        indices[row] = index
    return rows.shape[0]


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


cdef const Pattern* find_holdings(const Scheme* scheme, uint64_t index, uint32_t* holdings) noexcept nogil:
    cdef const Pattern* pattern = scheme.patterns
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


cdef int count_of(const Scheme* scheme, uint64_t index) noexcept nogil:
    """The 24 ways to name the suits, less those that only swap suits with the same cards."""
    cdef uint32_t holdings[4]
    cdef const Pattern* pattern = find_holdings(scheme, index, holdings)
    cdef int swaps = 1, alike = 1, suit
    for suit in range(3):
        alike = alike + 1 if pattern.run_left[suit] > 1 and holdings[suit] == holdings[suit + 1] else 1
        swaps *= alike
    return 24 // swaps


cdef void deal_suit(
    const Scheme* scheme, uint32_t shape, uint32_t holding, int suit, uint64_t* groups
) noexcept nogil:
    """Adds a suit's cards to each group, as bit 51 - card, so that the highest comes out first."""
    cdef uint32_t counts[MOST_CARDS]
    cdef uint32_t masks[MOST_CARDS]
    cdef uint32_t left = 13, earlier = 0, gaps, mask, sets
    cdef int group
    for group in reversed(range(scheme.groups)):
        sets = scheme.sizes[group] + 1
        shape, counts[group] = shape // sets, shape % sets
        left -= counts[group]
    for group in reversed(range(scheme.groups)):
        left += counts[group]
        sets = CHOOSE[left][counts[group]]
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


cdef void cards_of(const Scheme* scheme, uint64_t index, uint8_t* cards) noexcept nogil:
    cdef uint32_t holdings[4]
    cdef uint64_t groups[MOST_CARDS]
    cdef const Pattern* pattern = find_holdings(scheme, index, holdings)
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


cdef int add_pattern(Scheme* scheme, Pattern* pattern, tuple shapes) except -1:
    cdef uint64_t size = 1, code
    cdef int suit, group
    for suit in reversed(range(4)):
        code = 0
        for group in range(scheme.groups):
            code = code * (scheme.sizes[group] + 1) + shapes[suit][group]
        pattern.shapes |= code << 16 * suit
        pattern.strides[suit], pattern.run_left[suit] = size, 1
        if suit < 3 and shapes[suit] == shapes[suit + 1]:
            pattern.strides[suit] = pattern.strides[suit + 1]
            pattern.run_left[suit] += pattern.run_left[suit + 1]
        size = pattern.strides[suit] * multisets_below(holdings_of(shapes[suit]), pattern.run_left[suit])
    pattern.start = scheme.size
    scheme.size += size
    return 0


cdef int open_scheme(Scheme* scheme, tuple groups) except -1:
    """The scheme is all zeros, and the groups are checked."""
    cdef size_t slot
    cdef int i
    scheme.groups, scheme.cards = len(groups), sum(groups)
    for i in range(scheme.groups):
        scheme.sizes[i] = groups[i]
    patterns = list_patterns(groups)
    scheme.pattern_count, scheme.slot_bits = len(patterns), len(patterns).bit_length() + 4
    scheme.patterns = <Pattern*>calloc(scheme.pattern_count, sizeof(Pattern))
    scheme.slots = <uint16_t*>calloc((1 << scheme.slot_bits) + scheme.pattern_count, sizeof(uint16_t))
    if scheme.patterns == NULL or scheme.slots == NULL:
        raise MemoryError
    for i in range(scheme.pattern_count):
        add_pattern(scheme, &scheme.patterns[i], patterns[i])
    for i in range(1, scheme.pattern_count):  # pattern 0 has every slot that is left
        slot = first_slot(scheme, scheme.patterns[i].shapes)
        while scheme.slots[slot]:
            slot += 1
        scheme.slots[slot] = i
    return 0


cdef void close_scheme(Scheme* scheme) noexcept nogil:
    free(scheme.patterns)
    free(scheme.slots)
