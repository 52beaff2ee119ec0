"""Reads the dice from a backgammon match file in the Jellyfish text format (.mat, .txt)."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from fairpage.core.errors import BadInput, TooLarge
from fairpage.core.record import MAX_BYTES, MAX_ROLLS
from fairpage.core.schemes import Dice
from fairpage.inputs.text import decode_text
from fairpage.words.tables import message

LEFT, RIGHT = 0, 1
LONGEST_LINE = 1000
MAX_LINES = 5 * MAX_ROLLS
# The left column starts right after "12)". Exporters put the right one 25 or more characters on.
RIGHT_COLUMN_FROM = 10

GAME = re.compile(r"game\s+([0-9]{1,9})", re.IGNORECASE)
ROW = re.compile(r"([0-9]{1,9})\)(.*)")
ROLL = re.compile(r"(?<!\S)([0-9])([0-9]):")
LAST_SCORE = re.compile(r":\s*[0-9]+$")
FIRST_SCORE = re.compile(r":\s*[0-9]+(\s+)")


class InvalidMatchFile(BadInput):
    pass


class FileRoll(NamedTuple):
    move: int
    column: int
    dice: Dice


@dataclass
class FileGame:
    number: int
    names: tuple[str, str] | None = None
    rolls: list[FileRoll] = field(default_factory=list)


def read_match_file(data: bytes) -> list[FileGame]:
    """The games that have a roll."""
    if len(data) > MAX_BYTES:
        raise TooLarge(message("match-file.too-large"))
    lines = decode_text(data).splitlines()
    if len(lines) > MAX_LINES:
        raise TooLarge(message("match-file.too-many-lines", limit=MAX_LINES))
    games: list[FileGame] = []
    roll_count = 0
    for number, whole_line in enumerate(lines, 1):
        line = whole_line[:LONGEST_LINE].strip()
        if heading := GAME.fullmatch(line):
            games.append(FileGame(int(heading[1])))
        elif not games or line.startswith(";"):
            continue
        elif row := ROW.match(line):
            rolls = _rolls_in(row[2].expandtabs(), int(row[1]), number)
            games[-1].rolls += rolls
            roll_count += len(rolls)
            if roll_count > MAX_ROLLS:
                raise TooLarge(message("match-file.too-many-rolls", limit=MAX_ROLLS))
        elif not games[-1].rolls and not games[-1].names:
            games[-1].names = _names_in(line)
    if not games:
        raise InvalidMatchFile(message("match-file.no-games"))
    played = [_with_starter_placed(game) for game in games if game.rolls]
    if not played:
        raise InvalidMatchFile(message("match-file.no-rolls"))
    return played


def _rolls_in(row: str, move: int, line_number: int) -> list[FileRoll]:
    found = list(ROLL.finditer(row))
    dice = [(int(roll[1]), int(roll[2])) for roll in found]
    if len(found) > 2 or not all(1 <= die <= 6 for pair in dice for die in pair):
        raise InvalidMatchFile(message("match-file.bad-row", line=line_number))
    if len(found) == 1:
        before = row[: found[0].start()]
        return [FileRoll(move, RIGHT if before.strip() or len(before) >= RIGHT_COLUMN_FROM else LEFT, dice[0])]
    return [FileRoll(move, column, pair) for column, pair in enumerate(dice)]


def _with_starter_placed(game: FileGame) -> FileGame:
    """Mail and chat squeeze out the blank left column. Nobody plays the first two rolls, so it was there."""
    if len(game.rolls) > 1 and game.rolls[0].column == game.rolls[1].column == LEFT:
        game.rolls[0] = game.rolls[0]._replace(column=RIGHT)
    return game


def _names_in(line: str) -> tuple[str, str] | None:
    """From `name : score   name : score`. A name may hold colons and digits too, so the widest gap divides them."""
    if not (end := LAST_SCORE.search(line)):
        return None
    both = line[: end.start()]
    middle = max(FIRST_SCORE.finditer(both), key=lambda score: len(score[1]), default=None)
    return (both[: middle.start()].strip(), both[middle.end() :].strip()) if middle else None
