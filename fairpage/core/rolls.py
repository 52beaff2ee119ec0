"""Checks the rolls of a dice match: their numbers, their dice, and who played them."""

from collections.abc import Iterator
from dataclasses import replace

from fairpage.core.findings import Finding
from fairpage.core.record import Record, Roll, same_pair, written
from fairpage.core.schemes import Dice, Roller


def check_rolls(record: Record, roll_at: Roller | None) -> tuple[list[Finding], list[Dice]]:
    """The findings, and the computed dice of each recorded roll. `roll_at` is None while the seed is unknown."""
    findings: list[Finding] = []
    computed: list[Dice] = []
    expected_n, has_seats = record.first_roll, record.has_seats
    last_game = last_seat = None
    for index, roll in enumerate(record.rolls):
        n, game, seat, dice, kind = roll
        if n != expected_n:
            findings += _numbering(roll, expected_n, roll_at)
        if roll_at:
            fair = roll_at(n)
            computed.append(fair)
            if fair != dice and not same_pair(fair, dice):
                message = f"Roll {n} was recorded as {written(dice)}, but the seeds give {written(fair)}."
                findings.append(Finding("roll-mismatch", message, n))
            elif kind == "opening":
                findings += _opening(roll, fair, starter_of(record.rolls, index))
        if kind == "turn":
            if seat is None:
                if has_seats:
                    findings.append(Finding("seat-missing", f"The record does not say who played roll {n}.", n))
            elif seat == last_seat and game == last_game:
                message = f"Roll {n} went to the same player as the roll before, as when the opponent is closed out."
                findings.append(Finding("same-seat", message, n))
        expected_n, last_game, last_seat = n + 1, game, seat
    return findings, computed


def numbered_past_ties(record: Record, roll_at: Roller) -> Record:
    """The record with its rolls renumbered, as if the tied openings that it leaves out had taken their numbers."""
    rolls, skipped = [], 0
    for roll in record.rolls:
        while roll.kind == "opening" and len(set(roll_at(roll.n + skipped))) == 1:
            skipped += 1
        rolls.append(roll._replace(n=roll.n + skipped) if skipped else roll)
    return replace(record, rolls=tuple(rolls)) if skipped else record


def _numbering(roll: Roll, expected_n: int, roll_at: Roller | None) -> Iterator[Finding]:
    if roll.n > expected_n and roll.kind != "turn":
        if roll_at is None:
            return
        # However wide the gap, this stops at its first non-tie.
        if all(first == second for first, second in map(roll_at, range(expected_n, roll.n))):
            message = f"Only tied openings, which are rolled again, are left out before roll {roll.n}."
            yield Finding("ties-unlisted", message, roll.n)
            return
    message = f"Roll {roll.n} comes where roll {expected_n} should be. Skipping or repeating numbers is picking dice."
    yield Finding("roll-sequence", message, roll.n)


def starter_of(rolls: tuple[Roll, ...], index: int) -> int | None:
    opening = rolls[index]
    if opening.seat:
        return opening.seat
    for reply in rolls[index + 1 : index + 2]:
        if reply.game == opening.game and reply.seat:
            return 3 - reply.seat
    return None


def _opening(roll: Roll, fair: Dice, starter: int | None) -> Iterator[Finding]:
    higher = 1 if fair[0] > fair[1] else 2
    if starter is None:
        if roll.dice != fair:
            message = f"Roll {roll.n}, an opening, is written in the other order, and no starter is given."
            yield Finding("opening-order", message, roll.n)
    elif starter != higher:
        message = f"Roll {roll.n} gave seat {higher} the higher die, but seat {starter} started game {roll.game}."
        yield Finding("opening-rule", message, roll.n)
