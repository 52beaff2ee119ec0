"""How often each tile had a mine, and the test that no tile is favoured."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

from fairpage.audit.publish.statistics import LEAST_EXPECTED, UNUSUAL_BELOW, Bar, Fit, chi_squared_p, critical_z
from fairpage.core.record import MAX_TILES


@dataclass(frozen=True)
class TileFit(Fit):
    rounds: int = 0
    variance: float = 0.0  # of each tile's count

    @property
    def enough(self) -> bool:
        """Whether the test says anything. A few rounds can show a favoured tile, but not that there is none."""
        return self.variance >= LEAST_EXPECTED or (self.p_value is not None and self.p_value < UNUSUAL_BELOW)


def tile_fit(totals: Mapping[str, int]) -> TileFit:
    """Tests the commonest size of board, over rounds with any number of mines. `Entry.totals` names the sums."""
    tiles = max(range(2, MAX_TILES + 1), key=lambda size: totals.get(f"board {size} rounds", 0))
    rounds = totals.get(f"board {tiles} rounds", 0)
    if not rounds:
        return TileFit([], None)
    counts = [totals.get(f"board {tiles} tile {tile}", 0) for tile in range(tiles)]
    expected, variance = sum(counts) / tiles, totals[f"board {tiles} spread"] / tiles**2
    if variance >= LEAST_EXPECTED:
        # A round's mines never share a tile, so the counts vary less than Pearson's statistic assumes.
        statistic = (tiles - 1) / tiles * sum((count - expected) ** 2 for count in counts) / variance
        p_value = chi_squared_p(statistic, tiles - 1)
    else:
        p_value = min(1.0, 2 * tiles * min(_tail_bound(count, expected, rounds) for count in counts))
    spread = critical_z(tiles) * math.sqrt(variance)
    low, high = max(0, expected - spread), min(rounds, expected + spread)
    bars = [Bar(str(tile), count, expected, low, high) for tile, count in enumerate(counts)]
    return TileFit(bars, p_value, rounds, variance)


def _tail_bound(count: int, expected: float, rounds: int) -> float:
    """Hoeffding's bound on the chance of a count this far out. Unlike chi-squared, it holds for few rounds."""
    sides = ((count, expected), (rounds - count, rounds - expected))
    return math.exp(-sum(seen * math.log(seen / average) for seen, average in sides if seen))
