"""Reads which roll is meant: from the desk's own box, or from a player's message."""

import re
from typing import NamedTuple

from fairpage.core.record import Dice, Record, Roll, same_pair
from fairpage.desk.message import vocabulary

FACES = {"one": 1, "ace": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6} | {str(n): n for n in range(1, 7)}
DRAWN_FACES = {chr(0x267F + n): n for n in range(1, 7)}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
FACE_WORD = "|".join(filter(str.isalpha, FACES))
GAME = re.compile(
    rf"(?:{vocabulary.GAME}) ?#?([0-9]{{1,2}})(?![0-9]|[-:/][1-6])"
    rf"|(?<![0-9:-])([0-9]{{1,2}})(?:\.|-?[^\W\d]{{1,3}})? ?(?:{vocabulary.GAME})(?! ?[0-9]{{1,2}}(?![0-9:-]))"
    rf"|\b({'|'.join(ORDINALS)}|last|final) game\b",
    re.IGNORECASE,
)
PAIR = re.compile(
    r"(?<![\w/-])(?<![0-9][:.])([1-6]) ?[-\u2013\u30fc:\uff1a/x\u00d7\u0445&+] ?([1-6])s?(?!\w|[-/:.][0-9])", re.ASCII
)
DRAWN = re.compile(r"([\u2680-\u2685]) ?([\u2680-\u2685])")
RUN_TOGETHER = re.compile(r"(?<![\w/#-])(?<![0-9][:.,])([1-6])[ ,]?([1-6])(?![\w%]|[-/:.,][0-9])", re.ASCII)
DOUBLE = re.compile(rf"\bdouble[ -]({'|'.join(FACES)})(?:'?s|es)?\b", re.ASCII | re.IGNORECASE)
NUMBERED = re.compile(r"\broll ?(?:#|number |no\.? )?([0-9]{1,15})\b(?![-\u2013/x][1-6])", re.ASCII | re.IGNORECASE)
MOST_READINGS = 8


class RollQuery(NamedTuple):
    dice: Dice | None = None
    any_double: bool = False
    game: int | None = None
    seat: int | None = None
    n: int | None = None

    def fits(self, roll: Roll) -> bool:
        return (
            (self.dice is None or same_pair(self.dice, roll.dice))
            and (not self.any_double or (roll.dice[0] == roll.dice[1] and roll.kind == "turn"))
            and self.game in (None, roll.game)
            and (self.seat is None or roll.seat in (None, self.seat))
            and self.n in (None, roll.n)
        )


def read_roll_query(words: str, record: Record, seat: int | None = None) -> RollQuery | None:
    """Reads "6-6 in game 3", "Black's double fours" or "roll 17". Each part that is read is blanked out."""
    words = words.casefold()
    if re.fullmatch(r"#?[0-9]{1,15}", words) and not RUN_TOGETHER.fullmatch(words):
        return RollQuery(n=int(words.lstrip("#")))

    def take(pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        nonlocal words
        found = re.search(pattern, words)
        words = words[: found.start()] + " " + words[found.end() :] if found else words
        return found

    for number in (1, 2):
        if (name := record.given_name(number)) and take(rf"(?<!\w){re.escape(name.strip().casefold())}(?!\w)"):
            seat = number
    if found := take(r"\b(?:seat|player) ?([12])\b"):
        seat = int(found[1])
    game = take(GAME)
    dice = take(PAIR) or take(DRAWN) or take(DOUBLE) or take(rf"\b({FACE_WORD})e?s\b")
    numbered = take(NUMBERED)
    dice = dice or take(RUN_TOGETHER)
    any_double = not dice and bool(take(r"\bdoubles?\b"))
    query = RollQuery(_dice(dice), any_double, _game(game, record), seat, int(numbered[1]) if numbered else None)
    return query if query != RollQuery() else None


def rolls_in(prose: str) -> list[RollQuery]:
    """Whatever in a player's words looks like a roll. It may as well be a score or a count."""
    queries = [RollQuery(n=int(found[1])) for found in NUMBERED.finditer(prose)]
    shapes = (DOUBLE, DRAWN, PAIR, RUN_TOGETHER)
    queries += [RollQuery(_dice(found)) for shape in shapes for found in shape.finditer(prose)]
    return list(dict.fromkeys(queries))[:MOST_READINGS]


def games_in(prose: str, record: Record) -> set[int | None]:
    return {_game(found, record) for found in GAME.finditer(prose)}


def _dice(found: re.Match[str] | None) -> Dice | None:
    if not found:
        return None
    low, high = sorted(DRAWN_FACES.get(face) or FACES[face.casefold()] for face in (found[1], found.groups()[-1]))
    return high, low


def _game(found: re.Match[str] | None, record: Record) -> int | None:
    if not found:
        return None
    if not found[3]:
        return int(found[1] or found[2])
    if found[3].lower() in ORDINALS:
        return ORDINALS.index(found[3].lower()) + 1
    return record.rolls[-1].game if record.rolls else None
