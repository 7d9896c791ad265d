"""The parts of a line of UTF-8. Inline, as every line runs several, each on constant words."""

cdef enum:
    MOST_DIGITS = 9  # longer amounts are for the reader, which knows the limit
    MOST_CARDS = 7


# What is left of a line. Each function that takes a part of it moves on only if the part is there.
cdef struct Rest:
    const char* at
    const char* end


cdef inline bint take(Rest* rest, const char* words) noexcept:
    cdef Py_ssize_t size = strlen(words)
    if rest.end - rest.at < size or memcmp(rest.at, words, size):
        return False
    rest.at += size
    return True


cdef inline bint is_just(Rest rest, const char* words) noexcept:
    return take(&rest, words) and rest.at == rest.end


cdef inline bint take_up_to(Rest* rest, const char* words) noexcept:
    """All up to the first such words, and them too."""
    cdef Rest ahead = rest[0]
    while ahead.at < ahead.end:
        if ahead.at[0] == words[0] and take(&ahead, words):
            rest[0] = ahead
            return True
        ahead.at += 1
    return False


cdef inline bint has(Rest rest, const char* words) noexcept:
    return take_up_to(&rest, words)


cdef inline int take_digits(Rest* rest, int most, int64_t* number) noexcept:
    cdef int count = 0
    number[0] = 0
    while count < most and rest.at < rest.end and c"0" <= rest.at[0] <= c"9":
        number[0], count = 10 * number[0] + rest.at[0] - c"0", count + 1
        rest.at += 1
    return count


cdef inline bint take_amount(Rest* rest, int places, int64_t* chips) noexcept:
    cdef Rest ahead = rest[0]
    cdef int64_t cents = 0
    if not take(&ahead, b"$") and not take(&ahead, b"\xe2\x82\xac"):
        take(&ahead, b"\xc2\xa3")
    if not take_digits(&ahead, MOST_DIGITS, chips):
        return False
    if places and take(&ahead, b".") and take_digits(&ahead, 2, &cents) != 2:
        return False
    chips[0], rest[0] = 100 * chips[0] + cents if places else chips[0], ahead
    return True


cdef inline bint take_bounty(Rest* rest) noexcept:
    cdef int64_t bounty = 0
    return take_amount(rest, 2, &bounty) and take(rest, b" bounty)")


cdef inline str take_cards(Rest* rest):
    """In brackets; or None."""
    cdef char cards[2 * MOST_CARDS]
    cdef Rest ahead = rest[0]
    cdef int size = 0
    while size < 2 * MOST_CARDS and take(&ahead, b" " if size else b"["):
        if ahead.end - ahead.at < 2 or not ahead.at[0] or not ahead.at[1]:
            return None
        if not strchr(b"23456789TJQKA", ahead.at[0]) or not strchr(b"cdhs", ahead.at[1]):
            return None
        cards[size], cards[size + 1], size = ahead.at[0], ahead.at[1], size + 2
        ahead.at += 2
    if not size or not take(&ahead, b"]"):
        return None
    rest[0] = ahead
    return text_of(cards, cards + size)


cdef inline str text_of(const char* start, const char* end):
    return PyUnicode_DecodeUTF8(start, end - start, "surrogatepass")


cdef inline bint ends_a_bet(Rest rest) noexcept:
    return rest.at == rest.end or is_just(rest, b" and is all-in")
