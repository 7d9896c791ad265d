cimport cython
from cpython.object cimport PyObject
from libc.stdint cimport uint16_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memcpy

from pulje._core.lookup cimport HandKey, add_card, no_cards
from pulje._core.tables cimport LookupTables


cdef extern from "pyint.h":
    void find_small_ints "pulje_find_small_ints"()
    size_t by_address "pulje_by_address"(PyObject* item)
    Py_ssize_t small_int "pulje_small_int"(PyObject* item)

cdef extern from "Python.h":
    PyObject** PySequence_Fast_ITEMS(object sequence)
    Py_ssize_t PySequence_Fast_GET_SIZE(object sequence)
    bint PyUnicode_CheckExact(PyObject* item)
    bint PyUnicode_IS_COMPACT_ASCII(PyObject* text)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject* text)
    uint8_t* PyUnicode_1BYTE_DATA(PyObject* text)


cdef enum:
    NO_CARD = 255


cdef struct CardList:
    HandKey held
    uint8_t cards[52]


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
        card = by_address(items[i])
        if cython.unlikely(card >= 52):
            card = <size_t>small_int(items[i])
            if card >= 52:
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


cdef inline uint64_t load_unsigned(const char* place, Py_ssize_t size) noexcept nogil:
    """An integer of any width and alignment. A negative one comes out far above 51."""
    cdef uint16_t two
    cdef uint32_t four
    cdef uint64_t eight
    if size == 1:
        return <uint8_t>place[0]
    if size == 2:
        memcpy(&two, place, 2)
        return two
    if size == 4:
        memcpy(&four, place, 4)
        return four
    memcpy(&eight, place, 8)
    return eight
