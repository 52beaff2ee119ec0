"""Compares a player's match file with the record, game by game."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from fairpage.core.errors import BadInput
from fairpage.core.findings import Finding
from fairpage.core.messages import Json, Message
from fairpage.core.record import Record, Roll, same_pair
from fairpage.core.rolls import skipper
from fairpage.matchfiles.games import LEFT, FileGame, FileMatch, FileRoll
from fairpage.matchfiles.pairing import CONCLUSIVE_ROLLS, Pairing, pairings
from fairpage.names import is_named
from fairpage.words.tables import message

CHANCE_ROLLS = 2  # so many may agree between any two matches
PROBE_ROLLS = 20  # enough to tell whose file it is


@dataclass
class Comparison:
    rolls_compared: int = 0
    seats_compared: bool = False
    let_pass: list[Roll] = field(default_factory=list)  # in the record, where the file stops or lacks a game
    difference: Finding | None = None
    foreign: bool = False  # it differs from its first roll on, as another match's file would

    def to_json(self) -> Json:
        return {
            "rollsCompared": self.rolls_compared,
            "seatsCompared": self.seats_compared,
            "rollsLetPass": [roll.to_json() for roll in self.let_pass],
        }


def compare_match_file(record: Record, file_games: list[FileGame]) -> Comparison:
    """The first difference, under the pairing of games that fits best. Raises BadInput for mines."""
    if record.is_mines:
        raise BadInput(message("match-file.for-mines"))
    tried = []
    for pairing in pairings(record, file_games):
        tried.append(_compare(record, file_games, pairing))
        if not tried[-1].difference:
            break
    # Another pairing counts only if it gets clearly further, and not by a chance agreement.
    return max(
        tried, key=lambda comparison: comparison.rolls_compared + (CHANCE_ROLLS if comparison is tried[0] else 0)
    )


def fit(record: Record, match: FileMatch) -> int:
    """How well the match's first rolls fit the record, or failing them its id. 0 where it is another match."""
    if record.is_mines or not match.games:
        return 0
    probe = compare_match_file(record, [replace(match.games[0], rolls=match.games[0].rolls[:PROBE_ROLLS])])
    if probe.rolls_compared and not probe.foreign:
        return 1 + probe.rolls_compared + (not probe.difference)
    return int(bool(match.match_id) and match.match_id == record.match_id)


def games_for(record: Record, matches: Sequence[FileMatch]) -> list[FileGame]:
    """The games of the file's match that is this record's. Of two copies, one that differs counts."""
    if len(matches) == 1 or record.is_mines:
        return matches[0].games
    fits = [fit(record, match) for match in matches]
    if not any(fits):
        raise BadInput(message("match-file.fits-none"))
    enough = min(max(fits), CONCLUSIVE_ROLLS)
    copies = [match.games for match, found in zip(matches, fits, strict=True) if found >= enough]
    return max(copies, key=lambda games: bool(compare_match_file(record, games).difference))


def _compare(record: Record, file_games: list[FileGame], pairing: Pairing) -> Comparison:
    comparison = Comparison()
    left_seat: int | None = None
    compared: set[int] = set()
    for game, rolls in zip(file_games, pairing, strict=True):
        left_seat = _left_seat_by_name(record, game) or left_seat or _left_seat_by_roll(game, rolls)
        known_left = left_seat if game.tells_who_rolled else None
        for kept, roll in zip(game.rolls, rolls, strict=False):
            comparison.rolls_compared += 1
            comparison.seats_compared |= bool(known_left and roll.seat)
            compared.add(roll.n)
            if how := _disagreement(record, kept, roll, known_left):
                comparison.foreign = comparison.rolls_compared <= CHANCE_ROLLS and _mostly_other_dice(game, rolls)
                comparison.difference = _difference(game, kept, how, roll.n, rolls, comparison.foreign)
                return comparison
        comparison.difference = _other_ending(record, game, rolls, game is file_games[-1])
        if comparison.difference:
            return comparison
    comparison.let_pass = [roll for roll in record.rolls if roll.n not in compared and roll.kind != "tie"]
    return comparison


def _other_ending(record: Record, game: FileGame, rolls: list[Roll], last: bool) -> Finding | None:
    if extra := game.rolls[len(rolls) :]:
        after = rolls[-1].n + 1 if rolls else record.next_n
        n = skipper(record.rules.void_numbers(record).__contains__)(after)
        still_to_come = not record.ended and after == record.next_n
        if still_to_come or (rolls and len(extra) == 1 and game.stops_unplayed and _seeds_give(record, n, extra[0])):
            return None
        return _difference(game, extra[0], ("extra-roll", {"kept": list(extra[0].dice)}), n, rolls)
    # Exports lack the roll on which a player resigned, and a file can be saved in mid-match.
    missing = rolls[len(game.rolls) :]
    if len(missing) > 1 and not last:
        return _difference(game, game.rolls[-1], ("ends-early", {"recorded": [*missing[0].dice]}), missing[0].n, rolls)
    return None


def _seeds_give(record: Record, n: int, kept: FileRoll) -> bool:
    """Whether the file's roll was the due one. A backend that stores rolls with moves lacks one resigned on."""
    return same_pair(kept.dice, record.rules.roller(record)(n))


def _mostly_other_dice(game: FileGame, rolls: list[Roll]) -> bool:
    same = [same_pair(kept.dice, roll.dice) for kept, roll in zip(game.rolls, rolls, strict=False)]
    return len(same) > CHANCE_ROLLS and 2 * sum(same) < len(same)


def _left_seat_by_name(record: Record, game: FileGame) -> int | None:
    seats = {
        seat if column == LEFT else 3 - seat
        for column, name in enumerate(game.names or ())
        for seat in (1, 2)
        if is_named(record, seat, name)
    }
    return seats.pop() if len(seats) == 1 else None


def _left_seat_by_roll(game: FileGame, rolls: list[Roll]) -> int | None:
    for kept, roll in zip(game.rolls, rolls, strict=False):
        if roll.seat and game.tells_who_rolled:
            return roll.seat if kept.column == LEFT else 3 - roll.seat
    return None


def _disagreement(record: Record, kept: FileRoll, roll: Roll, left_seat: int | None) -> tuple[str, Json] | None:
    if not same_pair(kept.dice, roll.dice):
        return "other-dice", {"kept": list(kept.dice), "recorded": list(roll.dice)}
    if left_seat and roll.seat and (seat := left_seat if kept.column == LEFT else 3 - left_seat) != roll.seat:
        names = {"kept": _name(record, seat), "recorded": _name(record, roll.seat)}
        return "other-player", {"dice": list(kept.dice), **names}
    return None


def _name(record: Record, seat: int) -> str | Message:
    return record.given_name(seat) or message("match.seat", seat=seat)


def _difference(
    game: FileGame, kept: FileRoll, how: tuple[str, Json], n: int, paired: list[Roll], foreign: bool = False
) -> Finding:
    params = {"game": game.number, "move": kept.move, "n": n, **how[1]}
    wording = message(f"match-file.{how[0]}", **params)
    if foreign:
        wording = message("match-file.other-match", cause=wording, **params)
    elif paired and paired[0].game != game.number and paired[0].seat:
        wording = message("match-file.paired", cause=wording, paired=paired[0].game, **params)
    return Finding("own-rolls", wording, n)
