"""Reads a play as sites write it: `24/18 13/11`, `Bar/22*`, `25/22`, `13/3(2)`, `6/1*(2)`, `24/18*/13`, `6/off`."""

import re
from itertools import pairwise
from typing import NamedTuple

from fairpage.luck.board import BAR, THEIR_BAR, Board

OFF = 0
PLACES = {"bar": BAR, "b": BAR, "off": OFF, "o": OFF} | {str(point): point for point in range(26)}
PATH = re.compile(r"(\w{1,3}\*?(?:[/-]\w{1,3}\*?)+)(?:\(([1-4])\))?(\*?)")
NO_MOVE = re.compile(r"\(?(?:(?:cannot|can['\u2019]t|no) move)?\)?")


class Play(NamedTuple):
    steps: list[tuple[int, int]]  # each from a point to a point, by one die or several
    starred: set[int]


def read_play(text: str, backwards: bool = False) -> Play | None:
    """The play, or None if it is unreadable. With `backwards`, a checker may go the wrong way, as on a real board."""
    text = " ".join(text.lower().replace(",", " ").split()).replace(" (", "(")
    play = Play([], set())
    if NO_MOVE.fullmatch(text):
        return play
    for word in text.split():
        if not (path := PATH.fullmatch(word)):
            return None
        stops = re.split("[/-]", path[1] + path[3])
        points = [PLACES.get(stop.rstrip("*"), -1) for stop in stops]
        if not all(_is_step(start, end, backwards) for start, end in pairwise(points)):
            return None
        play.steps.extend(list(pairwise(points)) * int(path[2] or 1))
        play.starred.update(point for point, stop in zip(points, stops, strict=True) if stop.endswith("*"))
    return play


def _is_step(start: int, end: int, backwards: bool) -> bool:
    return start > end >= OFF or (backwards and OFF < start < end < BAR)


def position_after(board: Board, play: Play, legal: list[Board]) -> Board | None:
    """The one legal position that the play describes. Many sites mark no hit, and `24/13` hides a stop."""
    own = [max(count, 0) for count in board]
    for start, end in play.steps:
        own[start] -= 1
        own[end] += 1
    blots = [point for point in range(1, BAR) if board[point] == -1]
    landed_on = {end for _, end in play.steps if end in blots}
    fitting: dict[int, list[Board]] = {}
    for after in legal:
        if _own(after) == own[1:]:
            hit = {point for point in blots if after[point] >= 0}
            if hit >= landed_on:
                fitting.setdefault(len(hit), []).append(after)
    if not fitting:
        return None
    # A star where no blot stood is a hit on the way there. Without one, a blot is passed by if it can be.
    closest = fitting.get(len(landed_on | play.starred)) or fitting[min(fitting)]
    return closest[0] if len(closest) == 1 else None


def as_written(board: Board, play: Play, legal: list[Board]) -> Board | None:
    """The position after an illegal play, if its checkers are there to be moved and its points are open."""
    after = board.copy()
    for end in (end for _, end in play.steps if end != OFF):
        if after[end] < -1:
            return None
        after[THEIR_BAR] += after[end] == -1
        after[end] = max(after[end], 0) + 1
    for start, _ in play.steps:  # last, so that a checker may arrive and go on in any order
        if after[start] < 1:
            return None
        after[start] -= 1
    # With the checkers where a legal play leaves them, it is unclear what was hit, and not illegal.
    return after if play.steps and _own(after) not in map(_own, legal) else None


def _own(board: Board) -> list[int]:
    return [max(count, 0) for count in board[1:]]
