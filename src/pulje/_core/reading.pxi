"""Reads plainly valid cards without running any Python code. It never raises: whatever it does not
take goes to pulje._cards.reading, which reads it or says what is wrong.
"""

cdef extern from "Python.h":
    Py_ssize_t PyNumber_AsSsize_t(PyObject* item, PyObject* overflow)
    int try_buffer "PyObject_GetBuffer"(object owner, Py_buffer* view, int flags)
    void PyErr_Clear()

cdef enum:
    LONGEST_PLAIN_TEXT = 256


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
