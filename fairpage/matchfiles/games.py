"""The matches and games of a match file, whatever its format."""

from dataclasses import dataclass, field
from typing import NamedTuple

from fairpage.core.errors import BadInput
from fairpage.core.record import Dice

LEFT, RIGHT = 0, 1
SET_UP = "set-up position"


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
    winner: int | None = None  # a column
    points: int = 0  # that the winner got
    ends_match: bool = False  # the file says so in words
    score: tuple[int, int] = (0, 0)  # before the game
    length: int = 0  # of its match, in points. 0 for money play, and where the file does not say
    match_id: str | None = None

    def add_roll(self, column: int, first: int, second: int, play: str | None) -> None:
        """Adds a roll from a format without rows. They are numbered as if it had them, but for cube actions."""
        if not all(type(die) is int and 1 <= die <= 6 for die in (first, second)):
            raise ValueError("no roll")
        row = self.rolls[-1].move + (column <= self.rolls[-1].column) if self.rolls else 1
        self.rolls.append(FileRoll(row, column, (first, second), play))

    def edit_board(self) -> None:
        """Notes that the next position is not the usual start, or not what the last move leads to."""
        if self.rolls:
            self.rolls[-1] = self.rolls[-1]._replace(play=None)
        else:
            self.variant = self.variant or SET_UP

    @property
    def tells_who_rolled(self) -> bool:
        """Whether the columns tell. GNU Backgammon writes a lone, unplayed opening on the left, whoever had it."""
        return len(self.rolls) != 1 or bool(self.rolls[0].play)


@dataclass
class FileMatch:
    """One match of a file, or a file in a zip that could not be read. Seat 1 is the first game's left column."""

    games: list[FileGame] = field(default_factory=list)  # those with a roll
    winner: int | None = None  # the seat that the file states
    in_progress: bool = False  # the file stops before the end of the match
    part: str = ""  # what tells it from the file's other matches: a name in a zip, or "#2"
    error: BadInput | None = None  # why it has no games

    @property
    def names(self) -> tuple[str, str] | None:
        return self.games[0].names if self.games else None

    @property
    def match_id(self) -> str | None:
        """The id in its header, which may be another site's."""
        return self.games[0].match_id if self.games else None

    def label(self, file_name: str) -> str:
        return f"{file_name} ({self.part})" if self.part else file_name

    def seat_of(self, game: FileGame, column: int) -> int:
        """The players may change columns from game to game."""
        swapped = self.names and game.names != self.names and game.names == self.names[::-1]
        return 2 - column if swapped else 1 + column
