"""Compares a player's match file with the record, game by game."""

from dataclasses import dataclass, field
from itertools import dropwhile, groupby

from fairpage.core.findings import Finding
from fairpage.core.messages import Json
from fairpage.core.record import Record, Roll, same_pair
from fairpage.inputs.matchfile import FileGame, FileRoll, InvalidMatchFile
from fairpage.words.tables import message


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
        raise InvalidMatchFile(message("match-file.for-mines"))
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
                said = "extra-roll", {"kept": list(extra[0].dice)}
                comparison.difference = _difference(file_game, extra[0], said, n, rolls)
            return comparison

        # Exports lack the roll on which a player resigned, and a file can be saved in mid-match.
        missing = rolls[len(file_game.rolls) :]
        if len(missing) > 1 and index < len(file_games) - 1:
            said = "ends-early", {"recorded": list(missing[0].dice)}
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


def _disagreement(record: Record, kept: FileRoll, roll: Roll, left_seat: int | None) -> tuple[str, Json] | None:
    if not same_pair(kept.dice, roll.dice):
        return "other-dice", {"kept": list(kept.dice), "recorded": list(roll.dice)}
    if left_seat and roll.seat and (seat := left_seat if kept.column == 0 else 3 - left_seat) != roll.seat:
        names = {"kept": record.name_of(seat), "recorded": record.name_of(roll.seat)}
        return "other-player", {"dice": list(kept.dice), **names}
    return None


def _difference(game: FileGame, kept: FileRoll, how: tuple[str, Json], n: int, paired: list[Roll]) -> Finding:
    said = message(f"match-file.{how[0]}", game=game.number, move=kept.move, n=n, **how[1])
    if paired and paired[0].game != game.number and paired[0].seat:
        said = message("match-file.paired", cause=said, game=paired[0].game)
    return Finding("own-rolls", said, n)
