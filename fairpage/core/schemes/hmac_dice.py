"""Dice drawn from an HMAC-SHA256 digest (RFC 2104, FIPS 180-4)."""

import hmac
from collections.abc import Callable, Iterable
from typing import ClassVar

from fairpage.core.record import DICE, Dice, Record, Roller
from fairpage.core.schemes.base import Scheme

Digester = Callable[[str], bytes]


class HmacDice(Scheme):
    """Reads a roll's digest as big-endian numbers. The first two that are usable give the dice."""

    number_size: ClassVar[int]  # in bytes
    usable_below: ClassVar[int]

    def key(self, record: Record, n: int) -> bytes | None:
        """The house's seed for roll `n`, or None if the record lacks any seed of that roll."""
        return record.key

    def message(self, record: Record, n: int) -> str:
        raise NotImplementedError

    def roller(self, record: Record, key: bytes | None = None) -> Roller:
        if (fixed := record.key if key is None else key) is not None:
            digest_of = keyed_digest(fixed)
            return lambda n: self.dice_from(digest_of, self.message(record, n))

        def roll_at(n: int) -> Dice | None:
            own = self.key(record, n)
            return None if own is None else self.dice_from(keyed_digest(own), self.message(record, n))

        return roll_at

    def dice_from(self, digest_of: Digester, message: str) -> Dice:
        """The dice of a message. After too few usable numbers comes the digest of it plus ":1", then plus ":2"."""
        first, text, digests, limit = None, message, 0, self.usable_below
        while True:
            for number in self.numbers(digest_of(text)):
                if number >= limit:
                    continue
                if first is not None:
                    return DICE[first % 6][number % 6]
                first = number
            digests += 1
            text = f"{message}:{digests}"

    def numbers(self, digest: bytes) -> Iterable[int]:
        size = self.number_size
        return digest if size == 1 else (int.from_bytes(digest[at : at + size]) for at in range(0, len(digest), size))


def keyed_digest(key: bytes) -> Digester:
    """Gives the HMAC-SHA256 of a message. The key is prepared once for all of them."""
    keyed = hmac.new(key, digestmod="sha256")

    def digest_of(message: str) -> bytes:
        mac = keyed.copy()
        mac.update(message.encode())
        return mac.digest()

    return digest_of
