"""Which rolls of a record each game of a match file stands for."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from fairpage.core.record import Record, Roll, is_double
from fairpage.matchfiles.games import FileGame, FileRoll

CONCLUSIVE_ROLLS = 8  # this many rolls in a row do not recur by chance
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
        found = [rolls and rolls[_opening(rolls, 0, game) :] for rolls, game in zip(chosen, file_games, strict=False)]
        return found + [[]] * (len(file_games) - len(found))

    if all(one.number < other.number for one, other in pairwise(file_games)):
        by_number = {rolls[0].game: rolls for rolls in games}
        yield paired([by_number.get(game.number, []) for game in file_games])
    yield paired(games)  # one of them may not count a game without a roll
    if len(file_games) == 1 and file_games[0].number == 1 and len(file_games[0].rolls) >= CONCLUSIVE_ROLLS:
        # A game that is exported alone is often headed "Game 1", whichever it was.
        start = _encoded(file_games[0].rolls[:CONCLUSIVE_ROLLS])
        if found := next((rolls for rolls in games if start in _encoded(rolls[: MOST_TIES + CONCLUSIVE_ROLLS])), None):
            yield paired([found])


def _opening(rolls: list[Roll], start: int, game: FileGame) -> int:
    """The place of the game's first roll, past any ties. Only a scheme with openings marks them as such."""
    if is_double(game.rolls[0].dice):
        return start
    return next((at for at in range(start, min(start + MOST_TIES, len(rolls))) if not is_double(rolls[at].dice)), start)


def _cut_like_file(rolls: list[Roll], file_games: list[FileGame]) -> Pairing:
    """Cuts the rolls into games where the file does, for a record that does not say where they end."""
    recorded = _encoded(rolls)

    def agreeing(kept: str, start: int) -> int:
        return sum(map(str.__eq__, kept, recorded[start : start + len(kept)]))

    games: Pairing = []
    end, number = 0, 0
    for game in file_games:
        kept, start = _encoded(game.rolls), _opening(rolls, end, game)
        if not recorded.startswith(kept, start):
            past_one = _opening(rolls, end + 1, game)
            if game.number > number + 1 and len(kept) >= CONCLUSIVE_ROLLS:  # the games before it are missing
                start = max(start, recorded.find(kept[:CONCLUSIVE_ROLLS], end))
            elif games and agreeing(kept, past_one) > agreeing(kept, start):  # the last lacks the roll resigned on
                start = past_one
        end, number = start + len(kept), game.number
        games.append(rolls[start:end])
        if not agreeing(kept, start):  # the comparison ends here
            break
    return games + [[]] * (len(file_games) - len(games))


def _encoded(rolls: Sequence[Roll | FileRoll]) -> str:
    """A character for each pair of dice, in either order."""
    return "".join([chr((1 << roll.dice[0]) | (1 << roll.dice[1])) for roll in rolls])
