"""How often the dice allowed something, beside how often fair dice would."""

import math
from collections.abc import Iterable
from statistics import NormalDist
from typing import NamedTuple

from fairpage.core.messages import Json, Message
from fairpage.luck.binomial import rarity
from fairpage.luck.measure import Chance

MOST_EXACT = 400  # tries. The exact sum takes their square in steps, and by then the normal curve is close
NEARLY_ALL = 0.95


class Attempts(NamedTuple):
    ways: tuple[int, ...]  # of the 36 rolls, at each try
    made: int

    @classmethod
    def of(cls, chances: Iterable[Chance | None]) -> "Attempts":
        open_ones = [chance for chance in chances if chance]
        return cls(tuple(ways for ways, _ in open_ones), sum(came for _, came in open_ones))

    @property
    def tries(self) -> int:
        return len(self.ways)

    @property
    def expected(self) -> float:
        return sum(self.ways) / 36

    @property
    def chance(self) -> float:
        """The chance of at most so many where they are fewer than expected, and otherwise of at least so many."""
        chances = [ways / 36 for ways in self.ways]
        if self.tries > MOST_EXACT:
            spread = math.sqrt(math.fsum(chance * (1 - chance) for chance in chances))
            return NormalDist(0, spread).cdf(0.5 - abs(self.made - self.expected))
        by_count = [1.0]
        for p in chances:
            by_count = [same * (1 - p) + less * p for same, less in zip([*by_count, 0], [0, *by_count], strict=True)]
        return sum(by_count[: self.made + 1] if self.made < self.expected else by_count[self.made :])

    @property
    def rarity(self) -> Message | None:
        """How rare the count is, unless nearly everybody gets it."""
        if (chance := self.chance) >= NEARLY_ALL:
            return None
        return rarity("luck.fewer" if self.made < self.expected else "luck.more", chance)

    def to_json(self, with_chance: bool) -> Json:
        chance = self.chance if with_chance else None
        return {"tries": self.tries, "made": self.made, "expected": self.expected, "chance": chance}
