"""A board and the rules of moving on it. This needs no engine, so a web worker can replay a game."""

from typing import NamedTuple

from fairpage.core.record import Dice

# From the mover's side: points 1 to 24, with the opponent's checkers negative, and the two bars, both positive.
Board = list[int]
THEIR_BAR, BAR = 0, 25
CHECKERS = 15
START: Board = [0, -2, 0, 0, 0, 0, 5, 0, 3, 0, 0, 0, -5, 5, 0, 0, 0, -3, 0, -5, 0, 0, 0, 0, 2, 0]


class Position(NamedTuple):
    """Each side's checkers by its own numbering, with those borne off at 0 and the bar at 25."""

    own: list[int]
    theirs: list[int]

    @classmethod
    def of(cls, board: Board) -> "Position":
        on_board = [[max(count, 0) for count in side[1:]] for side in (board, turned(board))]
        return cls(*([CHECKERS - sum(counts), *counts] for counts in on_board))


def turned(board: Board) -> Board:
    """The same position from the other side."""
    return [board[BAR], *(-count for count in board[24:0:-1]), board[THEIR_BAR]]


def is_over(board: Board) -> bool:
    """Whether the mover has borne off the last checker."""
    return max(board[1:]) <= 0


def legal_plays(board: Board, dice: Dice) -> list[Board]:
    """The positions that the roll can lead to: the same one where it cannot be played."""
    low, high = sorted(dice)
    by_dice_used: dict[tuple[int, int], list[Board]] = {(0, 0): [board]}
    for order in [[high] * 4] if low == high else [[high, low], [low, high]]:
        boards = [board]
        for used, die in enumerate(order, 1):
            if boards := list({tuple(after): after for before in boards for after in _steps(before, die)}.values()):
                by_dice_used.setdefault((used, sum(order[:used])), []).extend(boards)
    # As many dice as possible must be played, and of a single one the higher.
    return list({tuple(after): after for after in by_dice_used[max(by_dice_used)]}.values())


def _steps(board: Board, die: int) -> list[Board]:
    points = [BAR] if board[BAR] else [point for point in range(24, 0, -1) if board[point] > 0]
    steps = []
    for start in points:
        end = start - die
        if board[end] >= -1 if end > 0 else points[0] <= 6 and (end == 0 or start == points[0]):
            steps.append(after := board.copy())
            after[start] -= 1
            if end > 0:
                after[THEIR_BAR] += after[end] == -1
                after[end] = max(after[end], 0) + 1
    return steps
