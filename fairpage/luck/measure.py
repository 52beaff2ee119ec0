"""The luck of each roll: the equity after its best play, less the mean of that over all the rolls that could come.

Floats are added with `fsum`, which gives the same on every version of Python.
"""

from array import array
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate
from math import fsum
from typing import NamedTuple

from fairpage.core.record import Dice
from fairpage.luck import engine
from fairpage.luck.board import BAR, THEIR_BAR, Board, Position, is_over
from fairpage.luck.replay import Game, Gap, Turn, replay

ROLLS = [(high, low) for high in range(1, 7) for low in range(1, high + 1)]
WAYS = [1 if high == low else 2 for high, low in ROLLS]
OPENING_WAYS = [0 if high == low else 2 for high, low in ROLLS]
BIGGEST = 3
SAME = 0.0005  # equities this close count as equal


class Chance(NamedTuple):
    """How many of the 36 rolls allowed something, and whether the one that came did."""

    ways: int
    came: bool


class RollLuck(NamedTuple):
    n: int
    game: int
    seat: int
    dice: Dice
    luck: float
    variance: float
    entry: Chance | None  # None where no roll could, or all
    hit: Chance | None
    as_extreme: int  # the rolls that were at least as good, or for an unlucky one at least as bad
    out_of: int  # 36, or 30 for an opening
    board: bytes  # packed, as thousands are kept

    @property
    def position(self) -> Position:
        return Position.of(array("b", self.board).tolist())


class Measure(NamedTuple):
    """The luck of each roll of one game or of a match, and what could not be measured."""

    rolls: tuple[RollLuck, ...] = ()
    gaps: tuple[Gap, ...] = ()
    winner: int | None = None  # the seat that had won the last game after its last roll, or was ahead in it

    @property
    def unmeasured(self) -> int:
        return sum(gap.rolls for gap in self.gaps)

    @property
    def variance(self) -> float:
        return fsum(roll.variance for roll in self.rolls)

    @property
    def biggest(self) -> list[RollLuck]:
        return sorted((roll for roll in self.rolls if roll.variance), key=lambda roll: -abs(roll.luck))[:BIGGEST]

    @property
    def running_lead(self) -> list[int]:
        """Seat 1's lead after each roll, in hundredths of a point."""
        return [round(100 * lead) for lead in accumulate(r.luck if r.seat == 1 else -r.luck for r in self.rolls)]

    def luck(self, seat: int) -> float:
        return fsum(roll.luck for roll in self.rolls if roll.seat == seat)

    def lead(self, seat: int) -> float:
        """The seat's luck less the other's."""
        return self.luck(seat) - self.luck(3 - seat)


class Outcome(NamedTuple):
    equity: float
    enters: bool
    hits: bool


def joined(games: Iterable[Measure]) -> Measure:
    parts = list(games)
    rolls = tuple(roll for part in parts for roll in part.rolls)
    return Measure(rolls, tuple(gap for part in parts for gap in part.gaps), parts[-1].winner if parts else None)


def measure_games(games: Iterable[Game]) -> Measure:
    return joined(map(measure_game, games))


def measure_game(game: Game) -> Measure:
    boards, gaps = replay(game, engine.legal_plays)
    rolls = tuple(_roll_luck(game.number, turn, board) for turn, board in zip(game.turns, boards, strict=False))
    if len(boards) < len(game.turns) or not rolls:
        return Measure(rolls, tuple(gaps))
    last = rolls[-1]
    if game.unfinished and not any(map(is_over, engine.legal_plays(boards[-1], last.dice))):
        return Measure(rolls, tuple(gaps))  # who is ahead would be advice on the cube
    ahead = _outcomes(tuple(boards[-1]))[_place(last.dice)].equity > 0
    return Measure(rolls, tuple(gaps), last.seat if ahead else 3 - last.seat)


def _place(dice: Dice) -> int:
    return ROLLS.index((max(dice), min(dice)))


@lru_cache(maxsize=1024)  # games begin alike
def _outcomes(position: tuple[int, ...]) -> list[Outcome]:
    """What each of the 21 rolls allows. Not knowing the one that came keeps the mean of luck at 0."""
    board, outcomes = list(position), []
    plays_by_roll = [engine.legal_plays(board, dice) for dice in ROLLS]
    for plays, equity in zip(plays_by_roll, engine.best_equities(board, plays_by_roll), strict=True):
        hits = max(plays)[THEIR_BAR] > board[THEIR_BAR]  # their bar is what boards are first compared by
        outcomes.append(Outcome(equity, plays[0][BAR] < board[BAR], hits))
    return outcomes


def _roll_luck(game: int, turn: Turn, board: Board) -> RollLuck:
    outcomes = _outcomes(tuple(board))
    came = outcomes[_place(turn.dice)]
    table = list(zip(OPENING_WAYS if turn.opening else WAYS, outcomes, strict=True))
    out_of = sum(ways for ways, _ in table)
    mean = fsum(ways * other.equity for ways, other in table) / out_of
    sign = 1 if came.equity >= mean else -1
    return RollLuck(
        turn.n,
        game,
        turn.seat or 0,
        turn.dice,
        luck=came.equity - mean,
        variance=fsum(ways * (other.equity - mean) ** 2 for ways, other in table) / out_of,
        entry=_chance(sum(ways for ways, other in table if other.enters), came.enters),
        hit=_chance(sum(ways for ways, other in table if other.hits), came.hits),
        as_extreme=sum(ways for ways, other in table if sign * (other.equity - came.equity) > -SAME),
        out_of=out_of,
        board=array("b", board).tobytes(),
    )


def _chance(ways: int, came: bool) -> Chance | None:
    return Chance(ways, came) if 0 < ways < 36 else None
