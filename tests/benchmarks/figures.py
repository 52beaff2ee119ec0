"""How a measurement is taken and printed."""

import re
from statistics import median
from typing import NamedTuple


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    detail: str
    at_least: float | None = None
    at_most: float | None = None

    def __str__(self):
        if self.at_least:
            target = f"at least {self.at_least:g}: {'met' if self.value >= self.at_least else 'MISSED'}"
        elif self.at_most:
            target = f"at most {self.at_most:g}: {'met' if self.value <= self.at_most else 'MISSED'}"
        else:
            target = "no target"
        return f"{self.what:46} {self.value:7.2f} {self.unit:3} {target:22} {self.detail}"


def side_by_side(what, ours, baseline, unit, rounds=5, **target):
    """The median ratio of alternating rounds, so that a slow spell of the machine falls on both sides."""
    pairs = [(ours(), baseline()) for _ in range(rounds)]
    ratios = [one / other for one, other in pairs]
    one, other = map(median, zip(*pairs, strict=True))
    detail = f"{one:,.1f} against {other:,.1f} {unit}; rounds from {min(ratios):.2f} to {max(ratios):.2f}"
    return Figure(what, median(ratios), "x", detail, **target)


def peak_megabytes(status):
    """The most that a process has had resident, from the text of its /proc/PID/status."""
    return int(re.search(r"VmHWM:\s+(\d+) kB", status)[1]) * 1024 / 1e6
