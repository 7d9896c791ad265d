"""A solved spot, and its file."""

import json
import os
import zlib
from collections.abc import Iterator
from fractions import Fraction
from functools import reduce
from io import BytesIO
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from pulje._base.errors import OptionError, error_context, safe, short_repr
from pulje._base.files import replace_file
from pulje._play.inputs import Share
from pulje._play.rules import Rake
from pulje.solver._game import SpotGame
from pulje.solver._node import Node
from pulje.solver._spot import POSITIONS, STREETS, PostflopSpot

_MAGIC, _VERSION = b"pulje solution ", b"1\n"


class Solution:
    """What `solve` returns: both players' strategies at every node of a spot.

    `ev` has each player's expected chips from the pot, less those put in, or with payouts the expected prize.
    `exploitability` is what a best response gains over that, as the mean of both players and a share of the
    pot. `converged` says whether it reached the target, in this many `iterations`.
    """

    __module__ = "pulje.solver"

    def __init__(self, game: SpotGame, averages: NDArray[np.uint16] | None = None) -> None:
        game.build(averages)
        self._game, self.ev, self.exploitability, self.iterations = game, (0.0, 0.0), 0.0, 0
        self._unit: str | None = None  # if the chips are hundredths of one, as the command's are
        locked = set()
        for lock in game.spot.locks:
            with error_context(f"the lock at {short_repr(lock.path)}"):
                node = self.node(*lock.path)
                if node.path in locked:
                    raise OptionError("that node has two locks")
                locked.add(node.path)
                node._lock(lock)

    @property
    def converged(self) -> bool:
        """Whether the exploitability is at most the target."""
        return self.exploitability <= self._game.spot.target

    def node(self, *path: str | int) -> Node:
        """The node after these actions and cards, or the root. Raises `OptionError` or `CardError`."""
        return reduce(Node.child, path, Node(self))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file that `load` reads. If that fails, an old file stays as it was. Raises `OSError`."""
        replace_file(path, self._parts())

    def _parts(self) -> Iterator[bytes]:
        header = {
            "spot": _arguments(self._game.spot),
            "result": [self.ev, self.exploitability, self.iterations],
            "unit": self._unit,
        }
        start = _MAGIC + _VERSION + json.dumps(header).encode() + b"\n"
        averages: Any = self._game.averages.astype("<u2", copy=False).data
        yield from (start, averages, zlib.crc32(averages, zlib.crc32(start)).to_bytes(4, "little"))

    def __getstate__(self) -> bytes:
        return b"".join(self._parts())

    def __setstate__(self, state: bytes) -> None:
        self._read(BytesIO(state), "this pickle")

    def _read(self, file: BinaryIO, name: str) -> None:
        if file.read(len(_MAGIC)) != _MAGIC:
            raise OptionError(f"{name} is not a saved solution")
        version, header, rest = file.readline(20), file.readline(), np.frombuffer(file.read(), np.uint8)
        if version != _VERSION and version.strip().isdigit():
            raise OptionError(f"{name} is damaged, or of a later format, {int(version)}, for a newer pulje")
        checksum = zlib.crc32(rest[:-4].data, zlib.crc32(_MAGIC + version + header))
        if checksum.to_bytes(4, "little") != rest[-4:].tobytes():
            raise OptionError(f"{name} is damaged or cut short: its checksum is wrong")
        try:
            fields, averages = json.loads(header), rest[:-4].view("<u2").astype(np.uint16, copy=False)
            Solution.__init__(self, SpotGame(_spot(fields["spot"])), averages)
            (first, second), exploitability, iterations = fields["result"]
            self.ev, self.exploitability = (float(first), float(second)), float(exploitability)
            self.iterations, self._unit = int(iterations), fields["unit"] and safe(fields["unit"])
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
            raise OptionError(f"{name} is damaged: {error}") from None

    def __eq__(self, other: object) -> bool:
        return [*self._parts()] == [*other._parts()] if isinstance(other, Solution) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.ev)

    def __repr__(self) -> str:
        figures = f"ev=({self.ev[0]:.6g}, {self.ev[1]:.6g}), exploitability={self.exploitability:.3%}"
        return f"<Solution {' '.join(map(str, self.node().board))}: {figures}>"


def _size_texts(by_street: list[list[Share]]) -> dict[str, list[str]]:
    return {street: [str(share.fraction) for share in by_street[i]] for i, street in enumerate(STREETS)}


def _arguments(spot: PostflopSpot) -> dict[str, Any]:
    """Those of `solve`, as JSON has them."""
    arguments, rake = dict(vars(spot)), spot.rake
    del arguments["weights"], arguments["stacks"], arguments["threads"]
    for name in ("bets", "raises"):
        arguments[name] = dict(zip(POSITIONS, map(_size_texts, arguments[name]), strict=True))
    return arguments | {
        "players": spot.weights.tolist(),
        "board": [*spot.board],
        "stack": spot.stacks,
        "rake": rake and {"percent": str(rake.percent), "cap": rake.cap},
        "locks": [[lock.path, lock.actions, lock.rows.tolist()] for lock in spot.locks],
    }


def _spot(arguments: dict[str, Any]) -> PostflopSpot:
    for streets in (*arguments["bets"].values(), *arguments["raises"].values()):
        streets.update({street: [*map(Fraction, sizes)] for street, sizes in streets.items()})
    locks = {
        tuple(path): rows if actions is None else dict(zip(actions, rows, strict=True))
        for path, actions, rows in arguments["locks"]
    }
    rake = arguments["rake"] and Rake(**arguments["rake"])
    return PostflopSpot(arguments | {"locks": locks, "rake": rake, "threads": None})


def load(path: str | os.PathLike[str]) -> Solution:
    """Reads what `Solution.save` wrote. Raises `OSError`, or `OptionError` for any other or damaged file."""
    solution = Solution.__new__(Solution)
    with open(os.fspath(path), "rb") as file:
        solution._read(file, safe(os.fsdecode(path)))
    return solution
