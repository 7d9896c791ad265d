"""A seed for each play of a series. A seed's deals are a permanent promise: docs/room.md states the steps."""

from hashlib import sha256
from os import urandom

from pulje._play.arguments import SEED_BITS, read_seed

KEY_BYTES = SEED_BITS // 8


def key_of(seed: object) -> bytes:
    return urandom(KEY_BYTES) if seed is None else read_seed(seed)


def seed_of_play(key: bytes, number: int) -> int:
    """Hashed, so that one play's seed says nothing of the next's."""
    return int.from_bytes(sha256(key + number.to_bytes(8, "little")).digest(), "little")
