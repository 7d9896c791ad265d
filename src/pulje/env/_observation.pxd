from pulje.env._table cimport Running


# Where each feature starts, as _layout.py has it.
cdef struct Layout:
    int hole
    int board
    int street
    int position
    int pot
    int to_call
    int min_raise_to
    int max_raise_to
    int smallest_bet
    int stacks
    int bets
    int paid
    int live
    int all_in
    int raises
    int up_cards
    int size


cdef void observe(const Running* run, const Layout* layout, int viewer, float* out) noexcept nogil
