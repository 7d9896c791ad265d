"""The parts of a line of UTF-8. Inline, as every line runs several, each on constant words."""

cdef enum:
    MOST_DIGITS = 9  # longer amounts are for the reader, which knows the limit


# What is left of a line. Each function that takes a part of it moves on only if the part is there.
cdef struct Cursor:
    const char* at
    const char* end


cdef inline bint take(Cursor* rest, const char* words) noexcept:
    cdef Py_ssize_t size = strlen(words)
    if rest.end - rest.at < size or memcmp(rest.at, words, size):
        return False
    rest.at += size
    return True


cdef inline bint is_just(Cursor rest, const char* words) noexcept:
    return take(&rest, words) and rest.at == rest.end


cdef inline bint take_up_to(Cursor* rest, const char* words) noexcept:
    """All up to the first such words, and them too."""
    cdef Cursor ahead = rest[0]
    while ahead.at < ahead.end:
        if ahead.at[0] == words[0] and take(&ahead, words):
            rest[0] = ahead
            return True
        ahead.at += 1
    return False


cdef inline bint has(Cursor rest, const char* words) noexcept:
    return take_up_to(&rest, words)


cdef inline int take_digits(Cursor* rest, int most, int64_t* number) noexcept:
    cdef int count = 0
    number[0] = 0
    while count < most and rest.at < rest.end and c"0" <= rest.at[0] <= c"9":
        number[0], count = 10 * number[0] + rest.at[0] - c"0", count + 1
        rest.at += 1
    return count


cdef inline bint take_amount(Cursor* rest, int places, int64_t* chips) noexcept:
    cdef Cursor ahead = rest[0]
    cdef int64_t cents = 0
    if not take(&ahead, b"$") and not take(&ahead, b"\xe2\x82\xac") and not take(&ahead, b"\xc2\xa3"):
        take(&ahead, b"\xe2\x82\xae")  # after the signs of dollars, euros and pounds, that of Tether
    if not take_digits(&ahead, MOST_DIGITS, chips):
        return False
    if places and take(&ahead, b".") and take_digits(&ahead, 2, &cents) != 2:
        return False
    chips[0], rest[0] = 100 * chips[0] + cents if places else chips[0], ahead
    return True


cdef inline bint take_bounty(Cursor* rest) noexcept:
    cdef int64_t bounty = 0
    return take_amount(rest, 2, &bounty) and take(rest, b" bounty)")


cdef inline int take_card(Cursor* rest) noexcept:
    """Its number, UNKNOWN if its rank or its suit is a question mark, or -1."""
    cdef const char* ranks = b"23456789TJQKA?"
    cdef const char* suits = b"cdhs?"
    if rest.end - rest.at < 2:
        return -1
    cdef const char* rank = <const char*>memchr(ranks, rest.at[0], 14)
    cdef const char* suit = <const char*>memchr(suits, rest.at[1], 5)
    if not rank or not suit:
        return -1
    rest.at += 2
    return UNKNOWN if rank[0] == c"?" or suit[0] == c"?" else <int>(4 * (rank - ranks) + (suit - suits))


cdef inline bytes take_cards(Cursor* rest):
    """Known ones in brackets; or None."""
    cdef char cards[MAX_HOLE]
    cdef Cursor ahead = rest[0]
    cdef int count = 0
    while count < MAX_HOLE and take(&ahead, b" " if count else b"["):
        cards[count] = <char>(take_card(&ahead) & UNKNOWN)
        if cards[count] == UNKNOWN:
            return None
        count += 1
    if not count or not take(&ahead, b"]"):
        return None
    rest[0] = ahead
    return cards[:count]


cdef inline str text_of(const char* start, const char* end):
    return PyUnicode_DecodeUTF8(start, end - start, "surrogatepass")


cdef inline bint ends_a_bet(Cursor rest) noexcept:
    return rest.at == rest.end or is_just(rest, b" and is all-in")
