"""People and some backends do not write down a tied opening, since nobody plays it."""

from dataclasses import replace

from fairpage.core.record import Record
from fairpage.core.schemes import Roller


def numbered_past_ties(record: Record, roll_at: Roller) -> Record:
    """The record with its rolls renumbered, as if the tied openings that it leaves out had taken their numbers."""
    rolls, skipped = [], 0
    for roll in record.rolls:
        while roll.kind == "opening" and len(set(roll_at(roll.n + skipped))) == 1:
            skipped += 1
        rolls.append(roll._replace(n=roll.n + skipped) if skipped else roll)
    return replace(record, rolls=tuple(rolls)) if skipped else record
