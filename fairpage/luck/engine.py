"""All use of bgsage, the neural-net engine of the extra `fairpage[luck]`. It is loaded on first use."""

from functools import cache
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from fairpage.core.schemes import Dice

# From the mover's side: points 1 to 24, with the opponent's checkers negative, then the two bars, both positive.
Board = list[int]
THEIR_BAR, BAR = 0, 25
CHECKERS = 15
START: Board = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]

SHORTLIST = 8
GOOD_POINTS = {1: 0.1, 3: 0.6, 4: 0.9, 5: 1.1, 6: 1.3, 7: 0.8, 8: 0.7, 9: 0.5, 18: 0.7, 20: 0.9, 21: 0.8, 22: 0.5}


class Position(NamedTuple):
    """For drawing: each side's checkers by its own numbering, with those borne off at 0 and the bar at 25."""

    own: list[int]
    theirs: list[int]

    @classmethod
    def of(cls, board: Board) -> "Position":
        on_board = [[max(count, 0) for count in side[1:]] for side in (board, turned(board))]
        return cls(*([CHECKERS - sum(counts), *counts] for counts in on_board))


@cache
def installed() -> bool:
    return find_spec("bgsage") is not None


@cache
def _core() -> Any:
    return import_module("bgbot_cpp")  # bgsage's compiled part, whose Python wrappers would copy every board


@cache
def _net() -> Any:
    weights = import_module("bgsage").default_weights()
    return _core().create_strategy(weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list)


def turned(board: Board) -> Board:
    """The same position from the other side."""
    return [board[BAR], *(-count for count in board[24:0:-1]), board[THEIR_BAR]]


def legal_plays(board: Board, dice: Dice) -> list[Board]:
    """The positions that the roll can lead to: the same one where it cannot be played."""
    return _core().possible_moves(board, *dice) or [board]


def is_over(board: Board) -> bool:
    return bool(_core().check_game_over(board))


def equity(after: Board, before: Board) -> float:
    """The points that whoever has just played can expect from the game, without the cube."""
    return float(_net().evaluate_board(after, before)["equity"])


def best_equity(board: Board, plays: list[Board]) -> float:
    """The net is most of the cost, so of a long list of plays it sees the most promising. A race's net is cheap."""
    if len(plays) > SHORTLIST and not _core().is_race(board):
        plays = sorted(plays, key=lambda play: sum(map(list.__getitem__, _PROMISE, play)))[-SHORTLIST:]
    evaluate = _net().evaluate_board
    return float(max([evaluate(play, board)["equity"] for play in plays]))


def _promise(point: int, count: int) -> float:
    """Hit blots, make points, leave no blots and bury no checkers."""
    if point in (THEIR_BAR, BAR) or count == 0 or count < -1:
        return 0
    if count == -1:
        return -1 - 0.03 * point
    if count == 1:
        return -0.6 if point < 3 else -0.3
    return GOOD_POINTS.get(point, 0.3) - (0.25 * (count - 2) if point < 4 else 0)


_PROMISE = [[_promise(point, count) for count in (*range(16), *range(-15, 0))] for point in range(26)]
