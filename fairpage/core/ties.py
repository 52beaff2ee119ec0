"""Numbers rolls that came without numbers. People do not write down a tied opening, since nobody plays it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from fairpage.core.record import Record, Roll, Roller, is_double, same_pair

LOOK_AHEAD = 8


def numbered_past_ties(record: Record, roll_at: Roller) -> Record:
    """The record with its rolls numbered afresh, as if the tied openings that it leaves out had taken their numbers."""
    rolls, n, roll_at = [], record.first_roll, cache(roll_at)
    for index, roll in enumerate(record.rolls):
        may_open = roll.kind != "turn" or (record.games_assumed and roll.dice[0] != roll.dice[1])
        if may_open and record.rules.has_openings:
            n = _number_of(record.rolls[index : index + LOOK_AHEAD], n, roll_at)
        rolls.append(roll if roll.n == n else roll._replace(n=n))
        n += 1
    return replace(record, rolls=tuple(rolls))


def _number_of(ahead: Sequence[Roll], first: int, roll_at: Roller) -> int:
    """The number of the first of these rolls. Where the seeds give a tie, that was either left out or mistyped."""
    roll, past = ahead[0], first
    while is_double(roll_at(past)):
        if roll.dice == roll_at(past):
            return past
        past += 1
    if past == first:
        return first
    ties = range(first, past)
    if roll.kind == "turn":
        choices = [first, past] if same_pair(roll.dice, roll_at(past)) else [first]
    else:
        choices = [past, *ties] if roll.kind == "opening" else [*ties, past]
    game = [later.dice for later in ahead if later.game == roll.game]
    # The rolls that follow tell which. Of choices that fit equally well, the first is the likeliest.
    return max(choices, key=lambda start: sum(same_pair(dice, roll_at(n)) for n, dice in enumerate(game, start)))
