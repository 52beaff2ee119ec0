"""Reads the rolls that a record lists."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from fairpage.core import fields
from fairpage.core.fields import Fields, between, listing, refuse, text, whole
from fairpage.core.record import DICE, MAX_MOVE, MAX_NUMBER, MAX_ROLLS, Dice


class ListedRoll(NamedTuple):
    dice: Dice
    n: int | None
    game: int | None
    seat: int | None
    move: str | None


@dataclass
class Listed:
    rolls: list[tuple[int, int, int | None, Dice]] = field(default_factory=list)  # n, game, seat, dice
    moves: list[str | None] = field(default_factory=list, compare=False)
    games_given: bool = field(default=True, compare=False)


def read_rolls(value: object, first_roll: int, n_alias: str) -> Listed:
    with suppress(KeyError, TypeError, ValueError):
        return _canonical(value)
    given = listing(MAX_ROLLS, partial(read_roll, n_alias=n_alias))(value)
    listed = Listed([], [roll.move for roll in given], not given or any(roll.game is not None for roll in given))
    n, game = first_roll - 1, 1
    for roll in given:
        n = n + 1 if roll.n is None else roll.n
        game = game if roll.game is None else roll.game
        if n > MAX_NUMBER:
            raise refuse("not-whole", "n", low=0, high=MAX_NUMBER)
        listed.rolls.append((n, game, roll.seat, roll.dice))
    return listed


def read_roll(value: object, n_alias: str = "") -> ListedRoll:
    given = Fields({"dice": value} if isinstance(value, list | tuple) else value)
    dice = given.need("dice", fields.dice)
    numbers = given.get("n", whole, n_alias), given.get("game", whole), given.get("seat", between(1, 2))
    return ListedRoll(dice, *numbers, given.get_if_readable("move", text(MAX_MOVE)))


def _canonical(value: object) -> Listed:
    """A short cut for the form that most records have. It raises at any other, which `read_roll` then reads."""
    if type(value) is not list or len(value) > MAX_ROLLS:
        raise TypeError
    rolls, moves = [], []
    for roll in value:
        n, game, dice, seat, move = roll["n"], roll["game"], roll["dice"], roll.get("seat"), roll.get("move")
        first, second = dice
        if not (
            len(roll) == 3 + ("seat" in roll) + ("move" in roll)
            and type(dice) is list
            and type(n) is type(game) is type(first) is type(second) is int
            and (seat is None or (type(seat) is int and 1 <= seat <= 2))
            and (move is None or (type(move) is str and move.isascii() and len(move) <= MAX_MOVE))
            and 0 <= n <= MAX_NUMBER
            and 0 <= game <= MAX_NUMBER
            and 1 <= first <= 6
            and 1 <= second <= 6
        ):
            raise ValueError
        rolls.append((n, game, seat, DICE[first - 1][second - 1]))
        moves.append(move)
    return Listed(rolls, moves)
