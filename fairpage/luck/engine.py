"""All use of bgsage, the neural-net engine of the extra `fairpage[luck]`. It is loaded on first use.

A web worker may call only `obstacle`, which does not load it.
"""

import re
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from itertools import chain, islice, starmap
from pathlib import Path
from struct import Struct
from typing import Any, Literal

from fairpage.core.record import Dice
from fairpage.luck.board import BAR, CHECKERS, THEIR_BAR, Board

CPU_INFO = Path("/proc/cpuinfo")
SHORTLIST = 8
MARGIN = 100  # how far a shortlisted play's score may fall behind the best
GOOD_POINTS = {1: 10, 3: 60, 4: 90, 5: 110, 6: 130, 7: 80, 8: 70, 9: 50, 18: 70, 20: 90, 21: 80, 22: 50}
POINTS = range(BAR + 1)
PACKED = Struct(f"{len(POINTS)}b")


@cache
def installed() -> bool:
    return find_spec("bgsage") is not None


@cache
def _lacks_avx2(cpu_info: Path) -> bool:
    """Whether the CPU is known to lack AVX2. Only Linux on x86 lists `flags`."""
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


def best_equities(board: Board, plays_by_roll: list[list[Board]]) -> list[float]:
    """The equity of each roll's best play. The net is slow where there is contact, so there it sees only shortlists."""
    evaluate = _net().evaluate_board
    seen = plays_by_roll if _core().is_race(board) else _shortlists(plays_by_roll)
    return [max([evaluate(play, board)["equity"] for play in plays]) for plays in seen]


def _shortlists(plays_by_roll: list[list[Board]]) -> Iterator[list[Board]]:
    """Each roll's most promising plays. All are scored in one step, as there are some 400."""
    numpy = import_module("numpy")
    packed = b"".join(starmap(PACKED.pack, chain.from_iterable(plays_by_roll)))
    counts = numpy.frombuffer(packed, numpy.int8).reshape(-1, len(POINTS))
    all_scores = iter(_score_table()[numpy.arange(len(POINTS)), counts].sum(axis=1).tolist())
    for plays in plays_by_roll:
        scores = list(islice(all_scores, len(plays)))
        ranked = sorted(range(len(plays)), key=scores.__getitem__)[-SHORTLIST:]
        least = scores[ranked[-1]] - MARGIN
        yield [plays[place] for place in ranked if scores[place] >= least]


@cache
def _score_table() -> Any:
    """The score by point and count. A negative count is an index from the end."""
    counts = (*range(CHECKERS + 1), *range(-CHECKERS, 0))
    return import_module("numpy").array([[_point_score(point, count) for count in counts] for point in POINTS])


def _point_score(point: int, count: int) -> int:
    """A rule of thumb for the shortlist: hit blots, make points, leave no blots and bury no checkers.

    It gives whole numbers, since rounding would decide ties, and `sum` rounds differently from Python 3.12 on.
    """
    if point in (THEIR_BAR, BAR) or count == 0 or count < -1:
        return 0
    if count == -1:
        return -100 - 3 * point
    if count == 1:
        return -60 if point < 3 else -30
    return GOOD_POINTS.get(point, 30) - (25 * (count - 2) if point < 4 else 0)
