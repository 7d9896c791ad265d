"""Writes a file whole or not at all."""

import os
from collections.abc import Iterable
from contextlib import suppress


def replace_file(path: str | os.PathLike[str], parts: Iterable[bytes]) -> None:
    """Streams the parts. After a failure, a file that was there is as it was."""
    target = os.path.realpath(os.fsdecode(path))  # a link stays a link
    draft = os.path.join(os.path.dirname(target), f".pulje-{os.urandom(8).hex()}.tmp")
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device cannot be replaced
            with open(path, "wb") as file:
                file.writelines(parts)
            return
        with open(draft, "xb") as file:
            with suppress(FileNotFoundError):
                os.chmod(draft, os.stat(target).st_mode & 0o777)
            file.writelines(parts)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        if error.errno is None or error.filename not in (None, draft):  # it came from making the parts
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None  # not the draft's name
    finally:
        with suppress(OSError):
            os.unlink(draft)
