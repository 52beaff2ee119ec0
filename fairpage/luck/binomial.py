"""Exact chances for doubles, which fair dice give one turn in six."""

from functools import lru_cache
from itertools import count, takewhile
from math import fsum

from fairpage.core.messages import Message
from fairpage.words.tables import message

DOUBLE = 1 / 6


@lru_cache(maxsize=4096)
def chance_of_doubles(turns: int, doubles: int) -> float:
    """The chance of at least so many doubles in so many turns, in whole numbers until the last division."""
    outcomes: int = 6**turns
    ways, fewer = 5**turns, 0
    for k in range(min(doubles, turns + 1)):
        fewer += ways
        ways = ways * (turns - k) // (5 * (k + 1))
    return float((outcomes - fewer) / outcomes)


def chance_of_few_doubles(turns: int, doubles: int) -> float:
    """The chance of at most so many doubles in so many turns."""
    return 1 - chance_of_doubles(turns, doubles + 1)


@lru_cache(maxsize=4096)
def chance_of_run(turns: int, length: int) -> float:
    """The chance of at least one run of so many doubles in a row, somewhere in so many turns."""
    if length == 0:
        return 1.0
    run = DOUBLE**length
    # within[t] is the chance within t turns. A first run ends at turn t after a non-double with no run before it.
    within = [0.0] * length + [run]
    for turn in range(length + 1, turns + 1):
        within.append(within[-1] + (1 - within[turn - length - 1]) * (1 - DOUBLE) * run)
    return min(within[turns], 1.0)


@lru_cache(maxsize=1024)
def expected_longest_run(turns: int) -> float:
    chances = (chance_of_run(turns, length) for length in count(1))
    likely = takewhile(lambda chance: chance >= 1e-12, chances)
    return fsum(likely)


def rarity(section: str, chance: float, **params: object) -> Message:
    """The section's sentence for how many players this happens to."""
    if chance > 0.365:  # "1 in 2" and "1 in 3" are too coarse from here on
        tenths = round(chance * 10)
        return message(f"{section}.{'in-ten' if tenths < 10 else 'nearly-all'}", count=tenths, **params)
    if chance < 1e-6:
        return message(f"{section}.rarest", **params)
    return message(f"{section}.one-in", count=round(float(f"{1 / chance:.2g}")), **params)


def one_in(chance: float, who: str = "player") -> str:
    """The start of a sentence that goes on with "this many or more". Reply templates of version 0.1 use it."""
    if chance >= 0.95:
        return str(message(f"luck.{who}.nearly-all"))
    if chance > 0.55:
        return str(message(f"luck.{who}.in-ten", count=round(chance * 10)))
    if 0.365 < chance < 0.45:  # "1 in 2" and "1 in 3" are both too far off here
        return str(message(f"luck.{who}.two-in-five"))
    if chance < 1e-6:
        return str(message(f"luck.{who}.rarest"))
    return str(message(f"luck.{who}.one-in", count=round(float(f"{1 / chance:.2g}"))))
