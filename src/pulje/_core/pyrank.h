/* Makes the object that a call returns for a rank.
 *
 * Ready objects for every rank would not stay in the processor's cache, and Python's own way of making an
 * int subclass takes longer than all the rest of a call.
 */
#ifndef PULJE_PYRANK_H
#define PULJE_PYRANK_H

#include <Python.h>

#include "compat.h"

PULJE_INLINE PyObject *pulje_with_digit(PyObject *object, int number) {
#if PY_VERSION_HEX >= 0x030C0000
    ((PyLongObject *)object)->long_value.lv_tag = 1 << _PyLong_NON_SIZE_BITS;
    ((PyLongObject *)object)->long_value.ob_digit[0] = (digit)number;
#else
    ((PyLongObject *)object)->ob_digit[0] = (digit)number;
#endif
    return object;
}

#if defined(Py_GIL_DISABLED) || PY_VERSION_HEX >= 0x03100000

PULJE_INLINE void pulje_adopt_rank_type(PyTypeObject *type) { (void)type; }

PULJE_INLINE PyObject *pulje_new_rank(PyTypeObject *type, int number) {
    PyObject *object = (PyObject *)PyObject_GC_NewVar(PyLongObject, type, 1);
    return object ? pulje_with_digit(object, number) : NULL;
}

#else

/* The collector's two words stand before each instance of a Python class. Zeros mean that it is not tracked. */
#define PULJE_GC_WORDS 2

static void pulje_free_rank(void *object) { PyObject_Free((uintptr_t *)object - PULJE_GC_WORDS); }

/* The collector never counts these objects in, so it must not count them out either. */
PULJE_INLINE void pulje_adopt_rank_type(PyTypeObject *type) { type->tp_free = pulje_free_rank; }

/* `type` has been adopted, and `number` is 1 to 32,767. */
PULJE_INLINE PyObject *pulje_new_rank(PyTypeObject *type, int number) {
    static PyObject *recent[2]; /* as in `zip`, one that its caller has let go is used again */
    static int turn;
    PyObject **place = &recent[turn ^= 1];
    if (!*place || Py_REFCNT(*place) != 1 || !Py_IS_TYPE(*place, type)) {
        uintptr_t *words = PyObject_Malloc(PULJE_GC_WORDS * sizeof *words + sizeof(PyLongObject));
        if (!words) return PyErr_NoMemory();
        words[0] = words[1] = 0;
        Py_XSETREF(*place, (PyObject *)PyObject_InitVar((PyVarObject *)(words + PULJE_GC_WORDS), type, 1));
    }
    return pulje_with_digit(Py_NewRef(*place), number);
}

#endif
#endif
