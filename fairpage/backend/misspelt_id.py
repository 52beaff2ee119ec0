"""Tells a failed match from a misspelt id, where the backend does not say which match it sent.

The id goes into the formula. A database that finds `abc123` for `ABC123`, or `4711` for `04711`, therefore hands out
an honest record in which hardly a roll fits.
"""

import math
from collections.abc import Sequence

from fairpage.checkform.hints import hints_for
from fairpage.core.record import Record, Roll, Roller, same_pair
from fairpage.core.rolls import check_rolls
from fairpage.core.verdict import verify

CHANCE_OF_A_FIT = 2 / 36  # at most, for one roll under a wrong id
BEYOND_CHANCE = 1e-5
FIRST_LOOK = 5  # so many rolls settle it for nearly every match


def only_the_id_may_be_wrong(record: Record) -> bool:
    """Whether the record fails, and would not under another id."""
    if not (record.rules.uses_match_id and record.has_seeds):
        return False
    roll_at = record.rules.roller(record)
    if _confirm_the_id(record.rolls[:FIRST_LOOK], roll_at) or _confirm_the_id(record.rolls, roll_at):
        return False
    result = verify(record)
    return (
        result.verdict == "failed"
        and "commitment-mismatch" not in result.codes
        and not _fails_without_dice(record)
        # With any other slip undone, the dice fit this very id.
        and all(hint.code == "id-case" for hint in hints_for(result))
    )


def respellings(match_id: str) -> list[str]:
    """Other ids that a lenient database takes for this one."""
    others = [match_id.swapcase(), f"0{match_id}" if match_id.isdigit() else match_id]
    return [other for other in others if other != match_id]


def _fails_without_dice(record: Record) -> bool:
    """Whether it has a failure that no id can cause, such as a skipped number."""
    findings, _ = check_rolls(record, lambda n: None)
    return any(finding.level == "fail" for finding in (*findings, *record.rules.check_seeds(record)))


def _confirm_the_id(rolls: Sequence[Roll], roll_at: Roller) -> bool:
    """Whether more rolls fit than a wrong id could make fit, by the Chernoff bound."""
    fits = sum(same_pair(roll.dice, roll_at(roll.n)) for roll in rolls)
    misses, expected = len(rolls) - fits, len(rolls) * CHANCE_OF_A_FIT
    if fits <= expected:
        return False
    surprise = fits * math.log(fits / expected) + (misses and misses * math.log(misses / (len(rolls) - expected)))
    return math.exp(-surprise) < BEYOND_CHANCE
