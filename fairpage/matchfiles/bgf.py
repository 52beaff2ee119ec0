"""BGBlitz's format (.bgf): a line of JSON, and then the match as packed Smile, which gammonview decodes."""

import re
from typing import Any

from fairpage.core.record import MAX_BYTES
from fairpage.matchfiles.budget import Budget
from fairpage.matchfiles.games import LEFT, RIGHT, FileGame

HEADER = re.compile(rb'\{[^\n]{0,200}"format"\s*:\s*"BGF"[^\n]{0,200}\n')
SMILE = b":)\n"
COLUMNS = {-1: LEFT, 1: RIGHT}  # green and red
NO_ROLL = 7  # as the green die: the red one then names a cube action or the like
NO_MOVE = 5  # as that red die: a roll without a move, whose dice stand in place of the first step
START = [2, 0, 0, 0, 0, -5, 0, -3, 0, 0, 0, 5, -5, 0, 0, 0, 3, 0, 5, 0, 0, 0, 0, -2]
# The library takes quadratic time over one number, whose bytes are all below 128.
TOP_BIT = bytes(byte >> 7 for byte in range(256))
ENDLESS_NUMBER = bytes(4096)


def read_games(data: bytes, budget: Budget) -> list[FileGame]:
    from gvformat.bgf import decode_smile  # slow to import

    smile = data.partition(b"\n")[2]
    if not smile.startswith(SMILE):
        smile = budget.inflate(smile, MAX_BYTES)
    if ENDLESS_NUMBER in smile.translate(TOP_BIT):
        raise ValueError("a number without an end")
    match = decode_smile(smile)
    budget.spend(steps=len(match["games"]))
    scores = [(int(game["scoreGreen"]), int(game["scoreRed"])) for game in match["games"]]
    scores.append((int(match["finalGreen"]), int(match["finalRed"])))
    names, match_id = (_text(match["nameGreen"]), _text(match["nameRed"])), _text(match.get("extMatchID")) or None
    games = []
    for index, given in enumerate(match["games"]):
        game = FileGame(index + 1, names, score=scores[index], length=int(match["matchlen"]), match_id=match_id)
        if given.get("initial", {}).get("points", START)[: len(START)] != START:
            game.edit_board()
        budget.spend(steps=len(given["moves"]))
        for move in given["moves"]:
            _add_move(game, move)
        for column in (LEFT, RIGHT):  # only the score says who won
            if (points := scores[index + 1][column] - game.score[column]) > 0:
                game.has_result, game.winner, game.points = True, column, points
        games.append(game)
    return games


def _add_move(game: FileGame, move: dict[str, Any]) -> None:
    column = COLUMNS[move["player"]]
    if move["green"] != NO_ROLL:
        steps = zip(move["from"][:4], move["to"][:4], strict=True)
        play = " ".join(f"{start:d}/{max(end, 0):d}" for start, end in steps if start > 0)
        game.add_roll(column, move["red"], move["green"], play)
    elif move["red"] == NO_MOVE:
        game.add_roll(column, move["from"][0], move["to"][0], "")


def _text(value: object) -> str:
    return value if isinstance(value, str) else ""
