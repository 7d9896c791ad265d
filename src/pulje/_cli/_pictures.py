"""The --plot option."""

import os

from pulje._base.errors import OptionError
from pulje._equity.grid import picture_format


def check_picture(path: str) -> None:
    """What can be known to fail should not wait for the end of a long job."""
    try:
        picture_format(path)
    except ImportError as error:
        raise OptionError(str(error)) from None
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise OptionError(f"{path}: there is no folder {folder}")
