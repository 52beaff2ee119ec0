"""The games of a match file, whatever its format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from fairpage.core.errors import BadInput
from fairpage.core.schemes import Dice

LEFT, RIGHT = 0, 1
SET_UP = "set-up position"


class InvalidMatchFile(BadInput):
    pass


class FileRoll(NamedTuple):
    move: int  # the number of its row
    column: int
    dice: Dice
    play: str | None = None  # from the mover's side. "" where nothing was moved, None where the file does not say


@dataclass
class FileGame:
    number: int
    names: tuple[str, str] | None = None
    rolls: list[FileRoll] = field(default_factory=list)
    variant: str | None = None  # None for backgammon from the usual start
    stops_unplayed: bool = False  # its last roll has no move, as where the player resigned on seeing it
    has_result: bool = False

    @property
    def tells_who_rolled(self) -> bool:
        """Whether the columns tell. GNU Backgammon writes a lone, unplayed opening on the left, whoever had it."""
        return len(self.rolls) != 1 or bool(self.rolls[0].play)
