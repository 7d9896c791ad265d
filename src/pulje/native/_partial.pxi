"""The lookups that callers inline, and the rare cases that they leave to a call.

A key has the core's fields, moved so that the bucket needs no mask and one test finds every rare case:

    63      51   43       28 27      22 21        0
    | bucket |   | s h d c  | to seven | position |      each suit counts from 3, so a flush sets its top bit
"""

cdef enum:
    MISSING_SHIFT = 22
    SUITS_SHIFT = 28
    TOP_BUCKET_SHIFT = 51


cdef void fill_lookups() noexcept:
    cdef uint64_t key
    cdef int card
    memcpy(lookups_2.offsets, T.seven_offsets, sizeof(lookups_2.offsets))
    memcpy(lookups_2.ranks, T.orders[STANDARD].seven, sizeof(lookups_2.ranks))
    memset(lookups_2.bits, 0xFF, sizeof(lookups_2.bits))
    for card in range(52):
        key = T.key[card] >> SUIT_COUNTS_SHIFT << SUITS_SHIFT | <uint16_t>T.key[card]
        key |= (T.key[card] >> BUCKET_SHIFT & BUCKET_MASK) << TOP_BUCKET_SHIFT
        lookups_2.keys[card], lookups_2.bits[card] = key - (1 << MISSING_SHIFT), T.bit[card]
    lookups_2.keys[255] = PULJE_EMPTY_KEY  # for Numba's `no_cards`


fill_lookups()


cdef int rank_unusual(uint64_t key, uint64_t mask) noexcept nogil:
    """Every index is masked, so not even a made-up hand reads outside a table."""
    cdef uint64_t suits = key >> SUITS_SHIFT & 0x8888
    if key >> MISSING_SHIFT & 63 > 2:
        return 0
    if suits:
        return T.orders[STANDARD].by_mask[1][mask >> 4 * (lowest_bit(suits) - 3) & RANK_MASK]
    return T.orders[STANDARD].six[key + T.six_offsets[key >> TOP_BUCKET_SHIFT] & LAST_SIX_SLOT]


cdef api int rank_row(const uint8_t* cards, int count) noexcept nogil:
    """For Numba, which inlines only rows of seven."""
    return rank_cards(cards, count)


cdef api int rank_each_words(
    uint64_t key, uint64_t mask, int count, const uint8_t* cards, uint16_t* ranks
) noexcept nogil:
    """For Numba, which cannot pass a struct. Each card is read before a rank can be written over it."""
    cdef pulje_partial hand = pulje_partial(key, mask)
    cdef size_t ahead = <size_t>cards - <size_t>ranks if <size_t>cards > <size_t>ranks else 0
    if cards == NULL or ranks == NULL or count < 0:
        return 0
    cdef int rising = <int>min(ahead, <size_t>count), i
    for i in range(rising):
        ranks[i] = <uint16_t>rank_partial(add_card(hand, cards[i]))
    for i in range(count - 1, rising - 1, -1):
        ranks[i] = <uint16_t>rank_partial(add_card(hand, cards[i]))
    return count


cdef int rank_each(pulje_partial hand, const uint8_t* cards, int count, uint16_t* ranks) noexcept nogil:
    return rank_each_words(hand.key, hand.mask, count, cards, ranks)


cdef pulje_partial read_pair(object hand) except *:
    """Python and Numba hold a partial hand as a pair of ints."""
    if type(hand) is not tuple or len(hand) != 2:
        raise TypeError("a partial hand comes from no_cards or add_card")
    return pulje_partial(hand[0], hand[1])


def add_to_pair(hand, card, /):
    cdef pulje_partial more = add_card(read_pair(hand), card if 0 <= card < 52 else 52)
    return more.key, more.mask


def rank_pair(hand, /):
    return rank_partial(read_pair(hand))
