"""eXtreme Gammon's format (.xg), from the records that gammonview reads.

Its `convert_xg` is not used, since that knows a play only where XG has analysed it.
"""

from itertools import zip_longest
from typing import Any

from fairpage.matchfiles.budget import Budget
from fairpage.matchfiles.games import LEFT, RIGHT, FileGame

MAGIC = b"RGMH"
HEADER_BYTES = 8232  # a thumbnail follows, and then the packed records
THUMBNAIL_SIZE = slice(20, 24)
LARGEST = 16 * 2**20  # unpacked: about 3,000 rolls
MONEY_PLAY = 99999
MOST_STEPS = 8  # of a play, even an illegal one
COLUMNS = {1: LEFT, -1: RIGHT}
START = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]

Position = list[int]  # from one side: its own checkers are positive, and its bar is 25


def read_games(data: bytes, budget: Budget) -> list[FileGame]:
    from gvformat.xg import read_xg  # slow to import

    # The library would unpack without a limit.
    budget.inflate(data[HEADER_BYTES + int.from_bytes(data[THUMBNAIL_SIZE], "little") :], LARGEST)
    (_, header), *records = read_xg(data)
    names = _name(header["player1"]), _name(header["player2"])
    games: list[FileGame] = []
    position = START  # from the left player's side
    for kind, record in records:
        if kind == "header_game":
            score, position = (record["score1"], record["score2"]), START
            games.append(
                FileGame(record["game_number"], names, score=score, length=header["match_length"] % MONEY_PLAY)
            )
        elif kind == "move" and any(record["dice"]):
            if record["pos_before"] != position:
                games[-1].edit_board()
            position = _add_move(games[-1], record)
        elif kind == "footer_game" and record["winner"] in COLUMNS:
            games[-1].has_result = True
            games[-1].winner, games[-1].points = COLUMNS[record["winner"]], record["points"]
    return games


def _add_move(game: FileGame, record: dict[str, Any]) -> Position:
    """Adds a roll, and gives the position after it from the left player's side. XG has that from the mover's."""
    column = COLUMNS[record["actifp"]]
    before, after = record["pos_before"], record["pos_after"]
    first, second = record["dice"]
    game.add_roll(column, first, second, _play(before if column == LEFT else _turned(before), after))
    return list(after) if column == LEFT else _turned(after)


def _turned(position: Position) -> Position:
    return [-count for count in reversed(position)]


def _play(before: Position, after: Position) -> str | None:
    """A play that leads from one position to the other."""
    starts, ends = [], []
    for point in range(25, 0, -1):
        gained = max(after[point], 0) - max(before[point], 0)
        hit_in_passing = before[point] == -1 and after[point] == 0
        starts += [point] * (hit_in_passing - min(gained, 0))
        ends += [point] * (hit_in_passing + max(gained, 0))
    if not len(ends) <= len(starts) <= MOST_STEPS:
        return None
    return " ".join(f"{start}/{end}" for start, end in zip_longest(starts, ends, fillvalue=0))


def _name(units: str) -> str:
    """Joins the two halves that the library leaves of an emoji."""
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
