"""When a lead in luck is more than fair dice give. Their luck has a mean of 0 and a known variance."""

import math

FALSE_ALARMS = 0.001  # the chance that fair dice ever leave the band, however often one looks
# The band is tightest at some hundred games, each of which adds about 1 to the variance. A lower value would narrow
# it for the first few games, whose luck is too far from normal for that.
PRIOR_VARIANCE = 10.0


def z_score(lead: float, variance: float) -> float | None:
    return lead / math.sqrt(variance) if variance > 0 else None


def one_sided_p(z: float) -> float:
    """The chance that fair dice lean at least this far this way, in one look at matches that nobody picked."""
    return math.erfc(abs(z) / math.sqrt(2)) / 2


def band(variance: float) -> float:
    """The lead that fair dice stay within, either way, for good: Robbins's normal-mixture boundary."""
    mixed = variance + PRIOR_VARIANCE
    return math.sqrt(mixed * math.log(mixed / PRIOR_VARIANCE / FALSE_ALARMS**2))
