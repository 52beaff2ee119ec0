"""Bounds the work of reading, for one file or for all that came together."""

import time
import zlib
from dataclasses import dataclass, field

from fairpage.core.errors import TooLarge
from fairpage.words.tables import message

MOST_STEPS = 300_000  # a step is a line of text, a property of SGF or as much work. All of them take a few seconds
MOST_UNPACKED = 256 * 2**20
MOST_SECONDS = 5  # of the processor, after which no further file is begun
ZLIB_OR_GZIP = zlib.MAX_WBITS | 32


class OverBudget(TooLarge):
    """The budget is used up, so no further file can be read either."""


@dataclass
class Budget:
    steps: int = MOST_STEPS
    unpacked: int = MOST_UNPACKED
    until: float = field(default_factory=lambda: time.thread_time() + MOST_SECONDS)

    def begin_file(self) -> None:
        if time.thread_time() > self.until:
            raise OverBudget(message("match-file.too-much"))

    def inflate(self, packed: bytes, limit: int) -> bytes:
        """Unpacks at most `limit` bytes. Raises zlib.error where the data is damaged or cut short."""
        stream = zlib.decompressobj(ZLIB_OR_GZIP)
        data = stream.decompress(packed, limit + 1)
        self.spend(unpacked=len(data))
        if len(data) > limit:
            raise TooLarge(message("match-file.too-much"))
        if not stream.eof:
            raise zlib.error("cut short")
        return data

    def spend(self, steps: int = 0, unpacked: int = 0) -> None:
        self.steps -= steps
        self.unpacked -= unpacked
        if self.steps < 0 or self.unpacked < 0:
            raise OverBudget(message("match-file.too-much"))
