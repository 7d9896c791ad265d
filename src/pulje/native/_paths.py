import os


def get_include() -> str:
    """The folder of `pulje.h`, for a C extension's `include_dirs`. It never raises."""
    return os.path.join(os.path.dirname(os.path.abspath(__file__)), "include")
