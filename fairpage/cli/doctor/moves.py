"""Replays the moves of an ended match, and names the slip in writing them that would explain why they do not play."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from fairpage.cli.doctor.lines import Slip, slip
from fairpage.core.record import Record
from fairpage.luck.matches import record_games
from fairpage.luck.replay import Game, Gap, replay

ENOUGH_ROLLS = 4  # that a rewriting must win back, since a move or two may fit by chance
POINT = re.compile(r"([/-]?)(?<![\d(])(\d+)")  # not the count in 8/5(2)

Rewriting = Callable[[Game], Game]


class Replayed(NamedTuple):
    rolls: int = 0
    gaps: Sequence[Gap] = ()
    slip: Slip | None = None

    @property
    def lost(self) -> int:
        return sum(gap.rolls for gap in self.gaps)


def replay_moves(record: Record) -> Replayed:
    """How far the moves can be played. Those of a live match are never looked at."""
    if not record.ended or not any(record.moves):
        return Replayed()
    games = record_games(record)
    written = _replayed(games)
    if written.lost < ENOUGH_ROLLS:
        return written
    tried = [(_replayed([*map(rewrite, games)]).lost, found) for found, rewrite in _rewritings()]
    lost, found = min(tried, key=lambda pair: pair[0])
    return written._replace(slip=found) if written.lost - lost >= max(ENOUGH_ROLLS, lost) else written


def _replayed(games: Sequence[Game]) -> Replayed:
    gaps = [gap for _, found in map(replay, games) for gap in found]
    return Replayed(sum(len(game.turns) for game in games), gaps)


def _rewritings() -> Iterator[tuple[Slip, Rewriting]]:
    """Each slip, with what would undo it."""
    for seat in (2, 1):
        yield slip("moves-one-side", seat=seat, other=3 - seat), partial(_renumbered, {seat}, 0)
    yield slip("moves-reversed"), partial(_renumbered, {1, 2}, 0)
    yield slip("moves-from-zero"), partial(_renumbered, set(), 1)
    for seat in (2, 1):
        yield slip("moves-one-side-from-zero", seat=seat, other=3 - seat), partial(_renumbered, {seat}, 1)
    yield slip("moves-late"), _one_roll_earlier


def _renumbered(turned_seats: set[int], shift: int, game: Game) -> Game:
    def renumber(turned: bool, stop: re.Match[str]) -> str:
        after, point = stop[1], int(stop[2]) + shift
        if not 1 <= point <= 24:
            return f"{after}off" if after else "bar"
        return f"{after}{25 - point if turned else point}"

    turns = (
        turn._replace(move=turn.move and POINT.sub(partial(renumber, turn.seat in turned_seats), turn.move))
        for turn in game.turns
    )
    return game._replace(turns=tuple(turns))


def _one_roll_earlier(game: Game) -> Game:
    moves = [*(turn.move for turn in game.turns[1:]), None]
    return game._replace(turns=tuple(turn._replace(move=move) for turn, move in zip(game.turns, moves, strict=True)))
