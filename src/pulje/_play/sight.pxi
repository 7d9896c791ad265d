"""What stands behind a `View`, whose fields are worked out only when they are read."""


cdef frozenset OPEN_TO_ALL = frozenset((
    "rules", "street", "done", "actor", "drawing", "legal_actions", "to_call", "min_raise_to", "max_raise_to",
    "starting_stacks", "stacks", "bets", "pot", "folded", "board", "showdown_order", "settlement", "paid",
    "winnable", "_format",
))


@cython.final
@cython.no_gc
cdef class Sight:
    """A table as one viewer sees it. No call gives a hidden card, and it has none of the cards to come."""

    cdef BasePlay state  # a snapshot
    cdef int viewer

    cpdef object tell(self, str name):
        if name in OPEN_TO_ALL:
            return getattr(self.state, name)
        if self.state is None or name not in ("seat", "hole", "holes", "log"):
            raise AttributeError(name)
        if name == "seat":
            return None if self.viewer < 0 else <object>self.viewer
        if name == "hole":
            return () if self.viewer < 0 else card_tuple(self.state.table.hole[self.viewer], True)
        return holes_of(self.state, self.viewer) if name == "holes" else log_of(self.state, self.viewer)

    def raise_total(self, fraction):
        return self.state.raise_total(fraction)


cdef Sight sight_of(BasePlay snapshot, int viewer):
    cdef Sight sight = Sight.__new__(Sight)
    sight.state, sight.viewer = snapshot, viewer
    return sight


@cython.final
cdef class LazyField:
    """Asks the view's sight, and leaves the answer on the view, where Python then looks first."""

    cdef str name

    def __cinit__(self, str name not None):
        self.name = name

    def __get__(self, view, kind):
        cdef Sight sight = None if view is None else view._sight
        if sight is None:
            raise AttributeError(self.name)
        value = sight.tell(self.name)
        PyObject_GenericSetAttr(view, self.name, value)
        return value
