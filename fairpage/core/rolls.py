"""Checks the rolls of a dice match: their numbers, their dice, and who played them."""

from collections.abc import Iterator

from fairpage.core.findings import Finding, found
from fairpage.core.record import Record, Roll, same_pair
from fairpage.core.schemes import DICE_BYTES, Dice, Roller


def check_rolls(record: Record, roll_at: Roller | None) -> tuple[list[Finding], list[Dice]]:
    """The findings, and the computed dice of each recorded roll. `roll_at` is None while the seed is unknown."""
    findings: list[Finding] = []
    computed: list[Dice] = []
    expected_n, has_seats = record.first_roll, record.has_seats
    last_game = last_seat = None
    for index, roll in enumerate(record.rolls):
        n, game, seat, dice, kind = roll
        if n != expected_n:
            findings += _numbering(record, roll, expected_n, roll_at)
        if roll_at:
            fair = roll_at(n)
            computed.append(fair)
            if fair != dice and not same_pair(fair, dice):
                findings.append(found("roll-mismatch", n, recorded=list(dice), computed=list(fair)))
            elif kind == "opening":
                findings += _opening(roll, fair, starter_of(record.rolls, index))
        if kind == "turn":
            if seat is None:
                if has_seats:
                    findings.append(found("seat-missing", n))
            elif seat == last_seat and game == last_game:
                findings.append(found("same-seat", n))
        expected_n, last_game, last_seat = n + 1, game, seat
    return findings, computed


def _numbering(record: Record, roll: Roll, expected_n: int, roll_at: Roller | None) -> Iterator[Finding]:
    opens = roll.kind != "turn"
    may_open = record.games_assumed and record.scheme == DICE_BYTES and roll.dice[0] != roll.dice[1]
    if roll.n > expected_n and (opens or may_open):
        if roll_at is None:
            return
        # However wide the gap, this stops at its first non-tie.
        if all(first == second for first, second in map(roll_at, range(expected_n, roll.n))):
            yield found("ties-unlisted" if opens else "games-missing", roll.n)
            return
    yield found("roll-sequence", roll.n, expected=expected_n)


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
            yield found("opening-order", roll.n)
    elif starter != higher:
        yield found("opening-rule", roll.n, higher=higher, starter=starter, game=roll.game)
