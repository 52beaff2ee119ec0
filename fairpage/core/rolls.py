"""Checks the rolls of a dice match: their numbers, their dice, and who played them."""

from collections.abc import Callable, Iterator

from fairpage.core.findings import Finding, found
from fairpage.core.record import Dice, Record, Roll, Roller, is_double, same_pair

Skipper = Callable[[int], int]


def check_rolls(record: Record, roll_at: Roller) -> tuple[list[Finding], list[Dice | None]]:
    """The findings, and the computed dice of each recorded roll. Numbers and seats are checked without seeds too."""
    findings: list[Finding] = []
    computed: list[Dice | None] = []
    void = record.rules.void_numbers(record)
    past_void = skipper(lambda n: n in void)
    past_ties = skipper(lambda n: n in void or is_double(roll_at(n)))
    expected_n, has_seats = record.first_roll, record.has_seats
    last_game = last_seat = None
    for index, roll in enumerate(record.rolls):
        n, game, seat, dice, kind = roll
        if n != expected_n:
            findings += _numbering(record, roll, expected_n, past_void, past_ties, roll_at)
        computed.append(fair := roll_at(n))
        if fair:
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


def skipper(skips: Callable[[int], bool]) -> Skipper:
    """Gives the first number from `n` on that is not skipped. It walks each run once, however often it is asked."""
    ends: dict[int, int] = {}

    def past_void(n: int) -> int:
        stop = n
        while stop not in ends and skips(stop):
            stop += 1
        end = ends.get(stop, stop)
        ends.update(dict.fromkeys(range(n, stop), end))
        return end

    return past_void


def _numbering(
    record: Record, roll: Roll, expected_n: int, past_void: Skipper, past_ties: Skipper, roll_at: Roller
) -> Iterator[Finding]:
    """Judges an unexpected number. Skipping is picking dice, unless only void numbers and ties were skipped."""
    if expected_n < roll.n:
        expected_n = min(past_void(expected_n), roll.n)
    if roll.n == expected_n:
        return
    opens = roll.kind != "turn"
    may_open = record.games_assumed and record.rules.has_openings and not is_double(roll.dice)
    if roll.n > expected_n and (opens or may_open):
        if roll_at(roll.n) is None:
            return
        if past_ties(expected_n) >= roll.n:  # however wide the gap, this stops at its first non-tie
            yield found("ties-unlisted" if opens else "games-missing", roll.n)
            return
    yield found("roll-sequence", roll.n, expected=expected_n)


def starter_of(rolls: tuple[Roll, ...], index: int) -> int | None:
    """The seat that played the opening at `index`, by that roll or by the reply to it."""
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
