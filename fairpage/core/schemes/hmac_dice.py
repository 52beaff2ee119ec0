"""What the two dice schemes share: SHA-256 (FIPS 180-4) and HMAC (RFC 2104).

A `key` is the UTF-8 text of the server seed, never its decoded hex.
"""

import hashlib
import hmac
from collections.abc import Callable
from typing import NamedTuple

Dice = tuple[int, int]
Roller = Callable[[int], Dice]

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
    keyed = hmac.new(key, digestmod="sha256")  # prepared once for the whole match

    def digest_of(message: str) -> bytes:
        mac = keyed.copy()
        mac.update(message.encode())
        return mac.digest()

    return digest_of
