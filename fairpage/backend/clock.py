"""The clock by which cached reports and pages expire. Tests move it forward instead of waiting."""

from time import monotonic


def now() -> float:
    return monotonic()
