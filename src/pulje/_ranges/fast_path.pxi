"""Reads a range in the usual notation, such as "QQ+, A5s-A2s, AhKh:0.5", with no Python objects.

It refuses nothing: any other text is left to `text.py`, which also names what is wrong with it.
"""

cdef const char* RANKS = b"23456789TJQKA"
cdef const char* SUITS = b"cdhs"
cdef const char* DIGITS = b"0123456789"


cdef enum:
    ACE = 12
    # A bit for each way to give two ranks their suits, four to a suit of the higher card.
    SUITED = 0x8421
    OFFSUIT = 0x7BDE
    PAIRED = 0x7310
    LONGEST_FRACTION = 30  # digits; too few for a weight to round to 0


cdef struct PlainHand:
    int high
    int low
    int suits


cdef inline int take(const char** text, const char* letters) noexcept:
    """The place of the next letter among these, or -1 and no step forward."""
    cdef const char* found = strchr(letters, text[0][0]) if text[0][0] else NULL
    if found == NULL:
        return -1
    text[0] += 1
    return <int>(found - letters)


cdef bint read_hand(const char** text, PlainHand* hand) noexcept:
    cdef int high_suit, low_suit, kind
    hand.high = take(text, RANKS)
    high_suit = take(text, SUITS)
    hand.low = take(text, RANKS)
    if hand.low < 0 or hand.high < hand.low:
        return False
    if high_suit >= 0:
        low_suit = take(text, SUITS)
        hand.suits = 1 << 4 * high_suit + max(low_suit, 0)
        if low_suit < 0 or (hand.high == hand.low and high_suit == low_suit):
            return False
        return take(text, b"+-") < 0
    if hand.high == hand.low:
        hand.suits = PAIRED
    else:
        kind = take(text, b"so")
        hand.suits = SUITED if kind == 0 else OFFSUIT if kind == 1 else SUITED | OFFSUIT
    return True


cdef bint read_span(const char** text, PlainHand* bottom, PlainHand* top) noexcept:
    if not read_hand(text, bottom):
        return False
    top[0] = bottom[0]
    if take(text, b"+") == 0:
        if top.high - top.low < 2:
            top.high, top.low = ACE, ACE - top.high + top.low
        else:
            top.low = top.high - 1
    elif take(text, b"-") == 0:
        if not read_hand(text, bottom) or bottom.suits != top.suits or bottom.low > top.low:
            return False
        return bottom.high == top.high or bottom.high - bottom.low == top.high - top.low
    return True


cdef double read_weight(const char** text) except? -1:
    """Only a fraction with its point: "1" may start a decimal comma, and more may be a percentage."""
    cdef char* end
    cdef double weight
    if take(text, b":") < 0:
        return 1
    if strspn(text[0], DIGITS) != 1 or text[0][1] != b".":
        return -1
    cdef size_t digits = strspn(text[0] + 2, DIGITS)
    cdef const char* last = text[0] + 2 + digits
    if not 0 < digits <= LONGEST_FRACTION:
        return -1
    weight = PyOS_string_to_double(text[0], &end, NULL)
    text[0] = end
    return weight if weight <= 1 and end == last else -1


cdef void set_span(double* weights, PlainHand hand, PlainHand top, double weight) noexcept:
    cdef bint rises = top.high > hand.high
    cdef int suits
    while hand.low <= top.low:
        for suits in range(16):
            if hand.suits >> suits & 1:
                weights[combination_index(4 * hand.high + (suits >> 2), 4 * hand.low + (suits & 3))] = weight
        hand.high, hand.low = hand.high + rises, hand.low + 1


cdef bint read_plain_range(str text, double* weights) except -1:
    """Fills in a weight for each combination, or says that the text is not plain."""
    cdef PlainHand bottom, top
    cdef double weight
    if not text.isascii() or len(text) > MAX_RANGE_TEXT:
        return False
    cdef const char* place = <const char*>PyUnicode_DATA(text)
    cdef const char* end = place + len(text)
    memset(weights, 0, COMBINATIONS * sizeof(double))
    while read_span(&place, &bottom, &top):
        weight = read_weight(&place)
        if weight < 0:
            break
        set_span(weights, bottom, top, weight)
        if place == end:
            return True
        if take(&place, b", ") < 0:
            break
        place += strspn(place, b" ")
    return False
