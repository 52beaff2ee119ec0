"""Compares a player's match file with the record, game by game."""

from dataclasses import dataclass, field
from itertools import dropwhile, groupby

from fairpage.core.errors import InvalidRecord
from fairpage.core.findings import Finding
from fairpage.core.record import Json, Record, Roll, same_pair, written
from fairpage.inputs.matchfile import FileGame, FileRoll


@dataclass
class Comparison:
    rolls_compared: int = 0
    seats_compared: bool = False
    let_pass: list[Roll] = field(default_factory=list)  # in the record, past where the file's game stops
    difference: Finding | None = None

    def to_json(self) -> Json:
        return {
            "rollsCompared": self.rolls_compared,
            "seatsCompared": self.seats_compared,
            "rollsLetPass": [roll.to_json() for roll in self.let_pass],
        }


def compare_match_file(record: Record, file_games: list[FileGame]) -> Comparison:
    if record.is_mines:
        raise InvalidRecord("A match file holds dice, and this record is a mines round.")
    games = _played_games(record, file_games)
    comparison = Comparison()
    left_seat: int | None = None
    for index, file_game in enumerate(file_games):
        rolls = games[index] if index < len(games) else []
        left_seat = _left_seat_by_name(record, file_game) or left_seat or _left_seat_by_roll(file_game, rolls)
        for kept, roll in zip(file_game.rolls, rolls, strict=False):
            comparison.rolls_compared += 1
            comparison.seats_compared |= bool(left_seat and roll.seat)
            if said := _disagreement(record, kept, roll, left_seat):
                comparison.difference = _difference(file_game, kept, said, roll.n, rolls)
                return comparison

        if extra := file_game.rolls[len(rolls) :]:
            if record.ended or index < len(games) - 1:
                n = rolls[-1].n + 1 if rolls else record.next_n
                said = f"the match file has {written(extra[0].dice)} and the record has no such roll"
                comparison.difference = _difference(file_game, extra[0], said, n, rolls)
            return comparison

        # Exports lack the roll on which a player resigned, and a file can be saved in mid-match.
        missing = rolls[len(file_game.rolls) :]
        if len(missing) > 1 and index < len(file_games) - 1:
            said = f"the game ends in the match file, and the record goes on with {written(missing[0].dice)}"
            comparison.difference = _difference(file_game, file_game.rolls[-1], said, missing[0].n, rolls)
            return comparison
        comparison.let_pass += missing
    comparison.let_pass += [roll for rolls in games[len(file_games) :] for roll in rolls]
    return comparison


def _played_games(record: Record, file_games: list[FileGame]) -> list[list[Roll]]:
    games = [[roll for roll in rolls if roll.kind != "tie"] for _, rolls in groupby(record.rolls, lambda r: r.game)]
    games = [rolls for rolls in games if rolls]
    if len(games) == 1 and len(file_games) > 1 and not record.has_seats:
        return _cut_like_file(games[0], file_games)
    return [_from_opening(rolls, file_game) for rolls, file_game in zip(games, file_games, strict=False)] + games[
        len(file_games) :
    ]


def _from_opening(rolls: list[Roll], file_game: FileGame) -> list[Roll]:
    """Without leading ties, which only dice-bytes marks as such."""
    if len(set(file_game.rolls[0].dice)) == 1:
        return rolls
    return list(dropwhile(lambda roll: len(set(roll.dice)) == 1, rolls)) or rolls


def _cut_like_file(rolls: list[Roll], file_games: list[FileGame]) -> list[list[Roll]]:
    """A bare list of dice does not say where games end, so the file's word is taken for it."""

    def agreeing(start: int, game: FileGame) -> int:
        candidates = _from_opening(rolls[start : start + len(game.rolls) + 20], game)
        return sum(same_pair(kept.dice, roll.dice) for kept, roll in zip(game.rolls, candidates, strict=False))

    games = []
    for game, following in zip(file_games, [*file_games[1:], None], strict=True):
        rolls = _from_opening(rolls, game)
        end = len(game.rolls) if following else len(rolls)
        if following and agreeing(end + 1, following) > agreeing(end, following):
            end += 1
        games.append(rolls[:end])
        rolls = rolls[end:]
    return [game_rolls for game_rolls in games if game_rolls]


def _left_seat_by_name(record: Record, game: FileGame) -> int | None:
    seats = {
        seat if column == 0 else 3 - seat
        for column, name in enumerate(game.names or ())
        for seat, player in enumerate(record.players, 1)
        if player.name and player.name.strip().casefold() == name.casefold()
    }
    return seats.pop() if len(seats) == 1 else None


def _left_seat_by_roll(game: FileGame, rolls: list[Roll]) -> int | None:
    for kept, roll in zip(game.rolls, rolls, strict=False):
        if roll.seat:
            return roll.seat if kept.column == 0 else 3 - roll.seat
    return None


def _disagreement(record: Record, kept: FileRoll, roll: Roll, left_seat: int | None) -> str | None:
    in_file, in_record = written(kept.dice), written(roll.dice)
    if not same_pair(kept.dice, roll.dice):
        return f"the match file has {in_file} and the record has {in_record} (roll {roll.n})"
    if left_seat and roll.seat and (seat := left_seat if kept.column == 0 else 3 - left_seat) != roll.seat:
        return (
            f"the match file gives {in_file} to {record.name_of(seat)} and "
            f"the record gives {in_record} to {record.name_of(roll.seat)} (roll {roll.n})"
        )
    return None


def _difference(game: FileGame, kept: FileRoll, said: str, n: int, paired: list[Roll]) -> Finding:
    message = f"In game {game.number}, move {kept.move}, {said}."
    if paired and paired[0].game != game.number and paired[0].seat:
        message += f" Games pair in order, so this one was compared with the record's game {paired[0].game}."
    return Finding("own-rolls", message, n)
