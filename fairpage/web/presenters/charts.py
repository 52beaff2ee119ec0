"""The geometry of the charts. The templates draw them."""

import math
from typing import NamedTuple

from fairpage.audit.ledger.bots import BotLuck, Sums
from fairpage.audit.publish.statistics import Bar, Fit

MOST_POINTS = 150  # one for every two pixels on a phone


class Line(NamedTuple):
    points: str
    reach: int  # the value at the top edge, and its negative at the bottom
    above: int  # how far the line goes above zero, and below
    below: int


def lead_line(values: list[int], width: int, height: int) -> Line:
    """A running lead as a line, which starts from zero in the middle of the left edge."""
    above, below = max(0, max(values)), max(0, -min(values))
    reach = max(10, math.ceil(max(above, below) / 10) * 10)
    turns, middle = len(values), height // 2
    step = math.ceil(turns / MOST_POINTS)
    picked = [*range(step, turns, step), turns]
    points = [f"{turn * width // turns},{middle - values[turn - 1] * middle // reach}" for turn in picked]
    return Line(f"0,{middle} {' '.join(points)}", reach, above, below)


class Funnel(NamedTuple):
    line: str
    band: str
    reach: int  # the value at the top edge, and its negative at the bottom
    end: tuple[float, float]


def funnel(bots: BotLuck, width: int, height: int) -> Funnel:
    """The bots' lead from match to match, within the band of fair dice."""
    points = [Sums(), *bots.points]
    reach = math.ceil(max(max(point.band, abs(point.lead)) for point in points) / 5) * 5

    def place(point: Sums, value: float) -> tuple[float, float]:
        across = width * point.with_rolls / bots.latest.with_rolls
        return round(across, 1), round(height / 2 * (1 - value / reach), 1)

    line = [place(point, point.lead) for point in points]
    band = [place(point, point.band) for point in points] + [place(point, -point.band) for point in points[::-1]]
    return Funnel(" ".join(f"{x},{y}" for x, y in line), " ".join(f"{x},{y}" for x, y in band), reach, line[-1])


class Mark(NamedTuple):
    bar: Bar
    low: float
    high: float
    seen: float

    @property
    def outside(self) -> bool:
        return not self.bar.low <= self.bar.count <= self.bar.high


class Spread(NamedTuple):
    marks: list[Mark]
    reach: float  # as a share of the expected count, at either edge


def spread(fit: Fit, width: int) -> Spread:
    """Each count against its expected one, which is the middle. Bars from zero would all look alike."""
    reach = max(abs(count / bar.expected - 1) for bar in fit.bars for count in (bar.low, bar.high, bar.count))

    def place(bar: Bar, count: float) -> float:
        return round(width / 2 * (1 + (count / bar.expected - 1) / reach), 1)

    return Spread(
        [Mark(bar, place(bar, bar.low), place(bar, bar.high), place(bar, bar.count)) for bar in fit.bars], reach
    )
