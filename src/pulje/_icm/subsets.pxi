"""A small field: a sum over every set of players that can be left."""

cdef enum:
    MOST = 13  # beyond this, the clocks are quicker

MOST_PLAYERS = MOST


cdef struct Field:
    int players
    int paid
    double stacks[MOST]
    double prizes[MOST]
    double equities[MOST]


cdef void share_out(Field* field, double* chips, double* chance) noexcept nogil:
    """`chips` and `chance` have an entry for each set of players, and start as zeros."""
    cdef unsigned left, others, everyone = (1u << field.players) - 1
    cdef int place, player
    cdef double per_chip, wins
    for left in range(1, everyone + 1):  # by adding, as taking a large stack away would lose the small ones
        chips[left] = chips[left & left - 1] + field.stacks[lowest_bit(left)]
    chance[everyone] = 1
    for left in range(everyone, 0, -1):
        place = field.players - bit_count(left)
        if place >= field.paid:
            continue
        per_chip, others = chance[left] / chips[left], left
        while others:
            player = lowest_bit(others)
            others &= others - 1
            wins = per_chip * field.stacks[player]
            field.equities[player] += wins * field.prizes[place]
            chance[left ^ 1u << player] += wins


def by_subsets(list stacks not None, list prizes not None, /):
    """Each player's equity. Every stack is above 0."""
    cdef Field field
    cdef int i
    if not len(prizes) <= len(stacks) <= MOST:
        raise ValueError("there is no room for this field")
    field.players, field.paid = len(stacks), len(prizes)
    for i in range(field.players):
        field.stacks[i], field.equities[i] = stacks[i], 0
        field.prizes[i] = prizes[i] if i < field.paid else 0
    cdef size_t sets = <size_t>1 << field.players
    cdef double* memory = <double*>PyMem_Calloc(2 * sets, sizeof(double))
    if not memory:
        raise MemoryError
    share_out(&field, memory, memory + sets)
    PyMem_Free(memory)
    return [field.equities[i] for i in range(field.players)]
