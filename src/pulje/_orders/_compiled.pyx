"""Makes the rank types and their instances through the C API.

The garbage collector tracks every class that a `class` statement makes, and creating and freeing one of
its instances would take longer than all the rest of a call to `rank`. Ready objects would miss the cache.
"""

cdef extern from *:
    """
    /* Freed ranks, whose memory is used again. Only the GIL guards the list. */
    #ifdef Py_GIL_DISABLED
    #define FREE_LIST_SIZE 0
    #else
    #define FREE_LIST_SIZE 16
    #endif
    static PyObject *free_list[FREE_LIST_SIZE + 1];
    static int free_count;

    static void free_rank(PyObject *rank) {
        PyTypeObject *type = Py_TYPE(rank);
        if (free_count < FREE_LIST_SIZE && !PyType_IS_GC(type)) free_list[free_count++] = rank;
        else type->tp_free(rank);
        Py_DECREF(type);
    }

    static PyObject *make_type(const char *name, PyObject *bases) {
        PyType_Slot slots[] = {{Py_tp_dealloc, (void *)free_rank}, {0, NULL}};
        PyType_Spec spec = {name, 0, 0, Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE, slots};
        return PyType_FromSpecWithBases(&spec, bases);
    }

    static PyObject *make_rank(PyObject *type, int number) {
        PyObject *memory = free_count ? free_list[--free_count] : PyObject_Malloc(sizeof(PyLongObject));
        PyLongObject *rank = (PyLongObject *)PyObject_Init(memory, (PyTypeObject *)type);
        if (!rank) return NULL;
    #if PY_VERSION_HEX >= 0x030C0000 /* a positive int of one digit, as in longintrepr.h */
        rank->long_value.lv_tag = 1 << _PyLong_NON_SIZE_BITS;
        rank->long_value.ob_digit[0] = (digit)number;
    #else
        Py_SET_SIZE(rank, 1);
        rank->ob_digit[0] = (digit)number;
    #endif
        return (PyObject *)rank;
    }
    """
    object make_type(const char* name, tuple bases)
    object make_rank(PyObject* kind, int number)


def untracked(kind, /):
    """A decorator: the same class, in `pulje`, as a type that the collector does not track."""
    name = f"pulje.{kind.__name__}".encode()
    made = make_type(name, kind.__bases__)
    for member, value in kind.__dict__.items():
        if member not in ("__module__", "__dict__", "__weakref__"):
            setattr(made, member, value)
    return made


cdef object new_rank(PyObject* kind, int number):
    return make_rank(kind, number)
