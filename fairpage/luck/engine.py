"""All use of bgsage, the neural-net engine of the extra `fairpage[luck]`. It is loaded on first use.

A web worker may call only `obstacle`, which does not load it.
"""

import re
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from fairpage.core.schemes import Dice
from fairpage.luck.board import BAR, THEIR_BAR, Board

CPU_INFO = Path("/proc/cpuinfo")
SHORTLIST = 8
GOOD_POINTS = {1: 0.1, 3: 0.6, 4: 0.9, 5: 1.1, 6: 1.3, 7: 0.8, 8: 0.7, 9: 0.5, 18: 0.7, 20: 0.9, 21: 0.8, 22: 0.5}


@cache
def installed() -> bool:
    return find_spec("bgsage") is not None


@cache
def _lacks_avx2(cpu_info: Path) -> bool:
    """Only Linux on x86 lists `flags`."""
    flags = cpu_info.exists() and re.search(r"^flags\s*:(.*)", cpu_info.read_text(), re.MULTILINE)
    return bool(flags and "avx2" not in flags[1].split())


def obstacle() -> Literal["no-engine", "no-avx2"] | None:
    """Why the engine cannot run here. Without AVX2 its code would kill the process."""
    return "no-engine" if not installed() else "no-avx2" if _lacks_avx2(CPU_INFO) else None


@cache
def _core() -> Any:
    return import_module("bgbot_cpp")  # bgsage's compiled part, whose Python wrappers would copy every board


@cache
def _net() -> Any:
    weights = import_module("bgsage").default_weights()
    return _core().create_strategy(weights.strategy_type, weights.weight_paths_list, weights.hidden_sizes_list)


def legal_plays(board: Board, dice: Dice) -> list[Board]:
    """The same as `board.legal_plays`, and fast enough to try all 21 rolls."""
    return _core().possible_moves(board, *dice) or [board]


def equity(after: Board, before: Board) -> float:
    """The points that whoever has just played can expect from the game, without the cube."""
    return float(_net().evaluate_board(after, before)["equity"])


def best_equity(board: Board, plays: list[Board]) -> float:
    """The equity of the best play. The net is slow where there is contact, so there it sees only a shortlist."""
    if len(plays) > SHORTLIST and not _core().is_race(board):
        plays = sorted(plays, key=lambda play: sum(map(list.__getitem__, _PROMISE, play)))[-SHORTLIST:]
    evaluate = _net().evaluate_board
    return float(max([evaluate(play, board)["equity"] for play in plays]))


def _promise(point: int, count: int) -> float:
    """A rule of thumb for the shortlist: hit blots, make points, leave no blots and bury no checkers."""
    if point in (THEIR_BAR, BAR) or count == 0 or count < -1:
        return 0
    if count == -1:
        return -1 - 0.03 * point
    if count == 1:
        return -0.6 if point < 3 else -0.3
    return GOOD_POINTS.get(point, 0.3) - (0.25 * (count - 2) if point < 4 else 0)


_PROMISE = [[_promise(point, count) for count in (*range(16), *range(-15, 0))] for point in range(26)]
