"""Pearson's chi-squared test, and the range of counts that chance allows."""

import math
from dataclasses import dataclass
from statistics import NormalDist

# The page is looked at daily and holds three tests. At the customary 0.05 an honest site would often look guilty.
UNUSUAL_BELOW = 1e-4
# The test's approximation is poor this far into the tail when any expected count is smaller.
LEAST_EXPECTED = 10


def chi_squared_p(statistic: float, degrees: int) -> float:
    """The upper tail, from the finite sums that whole degrees of freedom allow."""
    half = statistic / 2
    if half <= 0:
        return 1.0
    odd = degrees % 2
    powers = (k + odd / 2 for k in range(degrees // 2))
    tail = sum(math.exp(power * math.log(half) - half - math.lgamma(power + 1)) for power in powers)
    return min(1.0, tail + (math.erfc(math.sqrt(half)) if odd else 0))


@dataclass(frozen=True)
class Bar:
    label: str
    count: int
    expected: float
    low: float
    high: float


@dataclass(frozen=True)
class Fit:
    bars: list[Bar]
    p_value: float | None

    @property
    def enough(self) -> bool:
        return all(bar.expected >= LEAST_EXPECTED for bar in self.bars)

    @property
    def unusual(self) -> bool:
        return self.enough and self.p_value is not None and self.p_value < UNUSUAL_BELOW


def critical_z(bars: int) -> float:
    """How many standard deviations chance allows a bar. All bars share one threshold, however many they are."""
    return NormalDist().inv_cdf(1 - UNUSUAL_BELOW / (2 * (bars - 1)))


def fit(labels: list[str], counts: list[int], chances: list[float]) -> Fit:
    total = sum(counts)
    z = critical_z(len(counts))
    bars = []
    for label, count, chance in zip(labels, counts, chances, strict=True):
        expected, spread = total * chance, z * math.sqrt(total * chance * (1 - chance))
        bars.append(Bar(label, count, expected, max(0, expected - spread), min(total, expected + spread)))
    if not total:
        return Fit(bars, None)
    statistic = sum((bar.count - bar.expected) ** 2 / bar.expected for bar in bars)
    return Fit(bars, chi_squared_p(statistic, len(bars) - 1))
