"""Reads plainly valid cards without running any Python code. It never raises: whatever it does not
take goes to pulje._cards.reading, which reads it or says what is wrong.
"""

cdef extern from "Python.h":
    """
    #if PY_VERSION_HEX < 0x030C0000 /* what Python 3.12 added, on the layout of 3.11's public header */
    #define PyUnstable_Long_IsCompact(op) ((size_t)Py_SIZE(op) <= 1)
    #define PyUnstable_Long_CompactValue(op) (Py_SIZE(op) * (Py_ssize_t)(op)->ob_digit[0])
    #endif
    """
    ctypedef struct PyLongObject
    bint PyUnstable_Long_IsCompact(PyLongObject* number)
    Py_ssize_t PyUnstable_Long_CompactValue(PyLongObject* number)
    bint PyLong_CheckExact(PyObject* item)
    bint PyLong_Check(PyObject* item)
    bint PyBool_Check(PyObject* item)
    PyObject** PySequence_Fast_ITEMS(object sequence)
    Py_ssize_t PySequence_Fast_GET_SIZE(object sequence)
    bint PyUnicode_CheckExact(PyObject* item)
    bint PyUnicode_IS_COMPACT_ASCII(PyObject* text)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject* text)
    uint8_t* PyUnicode_1BYTE_DATA(PyObject* text)
    Py_ssize_t PyNumber_AsSsize_t(PyObject* item, PyObject* overflow)
    int try_buffer "PyObject_GetBuffer"(object owner, Py_buffer* view, int flags)
    void PyErr_Clear()

cdef enum:
    LONGEST_PLAIN_TEXT = 256
    NO_CARD = 255


cdef inline Py_ssize_t small_int(PyObject* item) noexcept:
    """The value of a small int or int subclass, never of a bool; else a negative number."""
    if cython.unlikely(not PyLong_CheckExact(item) and (not PyLong_Check(item) or PyBool_Check(item))):
        return -1
    if cython.unlikely(not PyUnstable_Long_IsCompact(<PyLongObject*>item)):
        return -1
    return PyUnstable_Long_CompactValue(<PyLongObject*>item)


# Inline, as a constant count unrolls the loop, which is most of a call to `rank`.
cdef inline bint sum_ints(const LookupTables* t, object sequence, int count, HandKey* held) noexcept:
    cdef PyObject** items = PySequence_Fast_ITEMS(sequence)
    cdef uint64_t total = 0  # of the cards' bits: it is their union only if none comes twice
    cdef size_t card
    cdef int i
    if PySequence_Fast_GET_SIZE(sequence) != count:
        return False
    held[0] = no_cards()
    for i in range(count):
        card = <size_t>small_int(items[i])
        if cython.unlikely(card >= 52):
            return False
        total += t.bit[card]
        add_card(t, held, card)
    return total == held.mask


cdef inline bint read_ints(const LookupTables* t, object cards, int count, HandKey* held) noexcept:
    """`read_plain` for a list or tuple of just so many ints. With a constant count it has no loop."""
    cdef bint plain = False
    if type(cards) is list or type(cards) is tuple:
        with cython.critical_section(cards):
            plain = sum_ints(t, cards, count, held)
    return plain


cdef inline bint is_ascii(PyObject* item) noexcept:
    return PyUnicode_CheckExact(item) and PyUnicode_IS_COMPACT_ASCII(item)


cdef inline size_t card_from_letters(const LookupTables* t, const uint8_t* text) noexcept nogil:
    return t.rank_letter[text[0]] + t.suit_letter[text[1]]


cdef inline bint read_letters(
    const LookupTables* t, object cards, int count, int step, HandKey* held
) noexcept:
    """The same for text such as "AsKd" with a `step` of 2, or "As Kd" with one of 3."""
    cdef uint64_t total = 0
    cdef size_t card
    cdef int i
    if not is_ascii(<PyObject*>cards) or PyUnicode_GET_LENGTH(<PyObject*>cards) != (count - 1) * step + 2:
        return False
    cdef const uint8_t* text = PyUnicode_1BYTE_DATA(<PyObject*>cards)
    held[0] = no_cards()
    for i in range(count):
        card = card_from_letters(t, text + i * step)
        if card >= 52 or step == 3 and i and text[3 * i - 1] != b" ":
            return False
        total += t.bit[card]
        add_card(t, held, card)
    return total == held.mask


cdef inline bint take(const LookupTables* t, HandKey* held, uint8_t* cards, size_t card) noexcept nogil:
    if card >= 52 or held.mask & t.bit[card]:
        return False
    cards[held.count] = <uint8_t>card
    add_card(t, held, card)
    return True


cdef inline size_t card_from_ten(const LookupTables* t, const uint8_t* text) noexcept nogil:
    return 32 + t.suit_letter[text[2]] if text[0] == b"1" and text[1] == b"0" else NO_CARD


cdef inline bint read_text(const LookupTables* t, PyObject* string, CardList* hand) noexcept:
    # Looking ahead is safe: the text ends in a NUL, which is no letter.
    cdef const uint8_t* text = PyUnicode_1BYTE_DATA(string)
    cdef const uint8_t* end = text + PyUnicode_GET_LENGTH(string)
    cdef HandKey held = no_cards()
    cdef size_t card
    if end - text > LONGEST_PLAIN_TEXT:
        return False
    while text < end:
        card = card_from_letters(t, text)
        if card < 52:
            text += 2
        elif text[0] == b" " or text[0] == b",":
            text += 1
            continue
        else:
            card = card_from_ten(t, text)
            text += 3 if card < 52 else 0
        if not take(t, &held, hand.cards, card):
            return False
    hand.held = held
    return True


cdef inline size_t card_from_other(const LookupTables* t, PyObject* item) noexcept:
    """A card's name, or a NumPy integer."""
    cdef const char* kind
    cdef Py_ssize_t card
    if is_ascii(item):
        if PyUnicode_GET_LENGTH(item) == 2:
            return card_from_letters(t, PyUnicode_1BYTE_DATA(item))
        return card_from_ten(t, PyUnicode_1BYTE_DATA(item)) if PyUnicode_GET_LENGTH(item) == 3 else NO_CARD
    kind = item.ob_type.tp_name
    if item.ob_type.tp_flags & Py_TPFLAGS_HEAPTYPE:  # a class made in Python could pose as NumPy's
        return NO_CARD
    if strncmp(kind, b"numpy.int", 9) and strncmp(kind, b"numpy.uint", 10):
        return NO_CARD
    card = PyNumber_AsSsize_t(item, NULL)
    if card == -1:
        PyErr_Clear()
    return <size_t>card


cdef inline bint read_items(const LookupTables* t, object sequence, CardList* hand) noexcept:
    cdef PyObject** items = PySequence_Fast_ITEMS(sequence)
    cdef HandKey held = no_cards()
    cdef size_t card
    cdef Py_ssize_t i
    for i in range(PySequence_Fast_GET_SIZE(sequence)):
        card = <size_t>small_int(items[i])
        if card >= 52:
            card = card_from_other(t, items[i])
        if not take(t, &held, hand.cards, card):
            return False
    hand.held = held
    return True


cdef inline bint read_array(const LookupTables* t, object array, CardList* hand) noexcept:
    cdef Py_buffer view
    cdef Py_ssize_t i = 0
    cdef uint64_t card
    if try_buffer(array, &view, PyBUF_RECORDS_RO) < 0:
        PyErr_Clear()
        return False
    cdef bint plain = view.ndim == 1 and view.format[0] and not view.format[1]
    plain = plain and strchr(b"bBhHiIlLqQ", view.format[0]) != NULL
    hand.held = no_cards()
    while plain and i < view.shape[0]:
        card = load_unsigned(<const char*>view.buf + i * view.strides[0], view.itemsize)
        plain = card < 52 and take(t, &hand.held, hand.cards, <size_t>card)
        i += 1
    PyBuffer_Release(&view)
    return plain


cdef bint read_plain(const LookupTables* t, object cards, CardList* hand) noexcept:
    """True if `cards` are different cards in a list, a tuple, the usual notation or a NumPy row."""
    cdef bint plain
    if type(cards) is list or type(cards) is tuple:
        with cython.critical_section(cards):
            plain = read_items(t, cards, hand)
        return plain
    if is_ascii(<PyObject*>cards):
        return read_text(t, <PyObject*>cards, hand)
    # No subclass: a masked array's buffer shows the cards that it hides.
    if Py_TYPE(cards).tp_flags & Py_TPFLAGS_HEAPTYPE or strcmp(Py_TYPE(cards).tp_name, b"numpy.ndarray"):
        return False
    return read_array(t, cards, hand)


cdef int read_checked(const LookupTables* t, object cards, CardList* hand) except -1:
    """Takes over the list that pulje._cards.reading made, and checks it once more on the way."""
    if not read_plain(t, cards, hand):
        raise RuntimeError("cards that were read as valid are not")
    return 0
