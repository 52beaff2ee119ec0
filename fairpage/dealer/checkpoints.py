"""The house's own chain, kept as a few of its values.

A seed is found by hashing down from a later one. Each such walk leaves checkpoints at 0, 1, 2, 4, 8 and so on past the
seed, so about fifteen are kept, and a roll takes about seven hashes on average.
"""

import re

from fairpage.core.record import MAX_ROLLS
from fairpage.core.schemes.chains import hashed

Checkpoints = list[tuple[int, str]]  # roll numbers with their seeds, the latest roll first


def draw_chain(secret: str) -> Checkpoints:
    """A chain for the longest match, with the commitment as the seed of roll 0."""
    last_seed = secret if re.fullmatch("[0-9a-f]{64}", secret) else hashed(secret)
    return advance([(MAX_ROLLS, last_seed)], 0)


def advance(checkpoints: Checkpoints, n: int) -> Checkpoints:
    """The checkpoints from roll `n` on. The last of them is its seed."""
    kept = [(number, seed) for number, seed in checkpoints if number >= n]
    number, seed = kept[-1]
    while number > n:
        stop = n + (1 << (number - n - 1).bit_length() >> 1)
        number, seed = stop, hashed(seed, number - stop)
        kept.append((number, seed))
    return kept
