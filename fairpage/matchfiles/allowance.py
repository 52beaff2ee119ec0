"""Bounds the work of reading, for one file or for all that came together."""

from dataclasses import dataclass

from fairpage.core.errors import TooLarge
from fairpage.words.tables import message

MOST_STEPS = 300_000  # a step is a line of text, a property of SGF or as much work. All of them take a few seconds
MOST_UNPACKED = 128 * 2**20


class TooMuch(TooLarge):
    """The allowance is used up, so no further file can be read either."""


@dataclass
class Allowance:
    steps: int = MOST_STEPS
    unpacked: int = MOST_UNPACKED

    def spend(self, steps: int = 0, unpacked: int = 0) -> None:
        self.steps -= steps
        self.unpacked -= unpacked
        if self.steps < 0 or self.unpacked < 0:
            raise TooMuch(message("match-file.too-much"))
