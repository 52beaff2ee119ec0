"""Which rolls of a record each game of a match file stands for."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from fairpage.core.record import Record, Roll
from fairpage.inputs.filegames import FileGame, FileRoll

TELLING = 8  # this many rolls in a row do not recur by chance
MOST_TIES = 20

Pairing = list[list[Roll]]  # for each game of the file


def pairings(record: Record, file_games: list[FileGame]) -> Iterator[Pairing]:
    """The ways that the two could belong together, the likeliest first."""
    played = [roll for roll in record.rolls if roll.kind != "tie"]
    games = [list(rolls) for _, rolls in groupby(played, lambda roll: roll.game)]
    if len(games) == 1 and (len(file_games) > 1 or file_games[0].number > 1):
        yield _cut_like_file(played, file_games)
        return

    def paired(chosen: Sequence[list[Roll]]) -> Pairing:
        padded = [*chosen, *[[]] * len(file_games)]
        return [rolls[_opening(rolls, 0, game) :] for rolls, game in zip(padded, file_games, strict=False)]

    if all(one.number < other.number for one, other in pairwise(file_games)):
        by_number = {rolls[0].game: rolls for rolls in games}
        yield paired([by_number.get(game.number, []) for game in file_games])
    yield paired(games)  # one of them may not count a game without a roll
    if len(file_games) == 1 and file_games[0].number == 1 and len(file_games[0].rolls) >= TELLING:
        # A game that is exported alone is often headed "Game 1", whichever it was.
        start = _spelt(file_games[0].rolls[:TELLING])
        if fitting := next((rolls for rolls in games if start in _spelt(rolls[: MOST_TIES + TELLING])), None):
            yield paired([fitting])


def _opening(rolls: list[Roll], start: int, game: FileGame) -> int:
    """Past any ties, which only dice-bytes marks as such."""
    if _is_double(game.rolls[0]):
        return start
    return next((at for at in range(start, min(start + MOST_TIES, len(rolls))) if not _is_double(rolls[at])), start)


def _cut_like_file(rolls: list[Roll], file_games: list[FileGame]) -> Pairing:
    """A record without games does not say where they end, so the file's word is taken for it."""
    spelt = _spelt(rolls)

    def agreeing(start: int, game: FileGame) -> int:
        start = _opening(rolls, start, game)
        return sum(map(str.__eq__, _spelt(game.rolls), spelt[start : start + len(game.rolls)]))

    games: Pairing = []
    end, number = 0, 0
    for game in file_games:
        if game.number > number + 1 and len(game.rolls) >= TELLING:  # the games before it are missing
            end = max(end, spelt.find(_spelt(game.rolls[:TELLING]), end))
        elif games and agreeing(end + 1, game) > agreeing(end, game):  # the last one lacks the roll resigned on
            games[-1].append(rolls[end])
            end += 1
        start = _opening(rolls, end, game)
        end, number = start + len(game.rolls), game.number
        games.append(rolls[start:end])
    return games


def _is_double(roll: Roll | FileRoll) -> bool:
    return roll.dice[0] == roll.dice[1]


def _spelt(rolls: Sequence[Roll | FileRoll]) -> str:
    """A character for each pair of dice, in either order."""
    return "".join([chr((1 << roll.dice[0]) | (1 << roll.dice[1])) for roll in rolls])
