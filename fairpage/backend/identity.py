"""Tells a failed match from a misspelt id, where the backend does not say which match it sent.

The id goes into the formula. A database that finds `abc123` for `ABC123`, or `4711` for `04711`, therefore hands out
an honest record in which hardly a roll fits.
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from fairpage.checkform.hints import hints_for
from fairpage.core.record import Record, Roll, same_pair
from fairpage.core.schemes import DICE_BYTES, Roller
from fairpage.core.verdict import roller_for, verify

CHANCE_OF_A_FIT = 2 / 36  # at most, for one roll under a wrong id
BEYOND_CHANCE = 1e-5
FIRST_LOOK = 5  # so many rolls settle it for nearly every match


def only_the_id_may_be_wrong(record: Record) -> bool:
    """Whether the record fails, and would not under another id."""
    if record.scheme != DICE_BYTES or record.key is None:
        return False
    roll_at = roller_for(record, record.key)
    if _confirm_the_id(record.rolls[:FIRST_LOOK], roll_at) or _confirm_the_id(record.rolls, roll_at):
        return False
    result = verify(record)
    return (
        result.verdict == "failed"
        and "commitment-mismatch" not in result.codes
        and verify(replace(record, server_seed=None)).verdict != "failed"  # as with a skipped number
        # With any other slip undone, the dice fit this very id.
        and all(hint.code == "id-case" for hint in hints_for(result))
    )


def respellings(match_id: str) -> list[str]:
    """Other ids that a lenient database takes for this one."""
    others = [match_id.swapcase(), f"0{match_id}" if match_id.isdigit() else match_id]
    return [other for other in others if other != match_id]


def _confirm_the_id(rolls: Sequence[Roll], roll_at: Roller) -> bool:
    """Whether more rolls fit than a wrong id could make fit, by the Chernoff bound."""
    fits = sum(same_pair(roll_at(roll.n), roll.dice) for roll in rolls)
    misses, expected = len(rolls) - fits, len(rolls) * CHANCE_OF_A_FIT
    if fits <= expected:
        return False
    surprise = fits * math.log(fits / expected) + (misses and misses * math.log(misses / (len(rolls) - expected)))
    return math.exp(-surprise) < BEYOND_CHANCE
