"""What the two dice schemes share: SHA-256 (FIPS 180-4) and HMAC (RFC 2104).

A `key` is the UTF-8 text of the server seed, never its decoded hex.
"""

import hashlib
from collections.abc import Callable
from typing import NamedTuple

Dice = tuple[int, int]
Roller = Callable[[int], Dice]

BLOCK_BYTES = 64
# PAIRS[a][b] is (a + 1, b + 1). All rolls share these 36 tuples, which keeps a long match small.
PAIRS = [[(first, second) for second in range(1, 7)] for first in range(1, 7)]


class Draw(NamedTuple):
    """One number taken from a digest. `die` is None where it was passed over."""

    hex: str
    value: int
    die: int | None


class Step(NamedTuple):
    message: str
    digest: str
    draws: list[Draw]


class RollWorking(NamedTuple):
    steps: list[Step]
    dice: Dice


def commit(key: bytes) -> str:
    return hashlib.sha256(key).hexdigest()


def keyed_digest(key: bytes) -> Callable[[str], bytes]:
    """HMAC-SHA256 under one key, which is hashed once rather than for every roll (RFC 2104, section 4)."""
    block = (hashlib.sha256(key).digest() if len(key) > BLOCK_BYTES else key).ljust(BLOCK_BYTES, b"\0")
    inner_start = hashlib.sha256(bytes(byte ^ 0x36 for byte in block))
    outer_start = hashlib.sha256(bytes(byte ^ 0x5C for byte in block))

    def digest_of(message: str) -> bytes:
        inner, outer = inner_start.copy(), outer_start.copy()
        inner.update(message.encode())
        outer.update(inner.digest())
        return outer.digest()

    return digest_of
