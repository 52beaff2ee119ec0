"""Reads which roll is meant: from the desk's own box, or from a player's message."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from fairpage.core.record import Record, Roll, same_pair
from fairpage.core.schemes import Dice

FACES = {"one": 1, "ace": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6} | {str(n): n for n in range(1, 7)}
DRAWN_FACES = {chr(0x267F + n): n for n in range(1, 7)}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
FACE_WORD = "|".join(filter(str.isalpha, FACES))
GAME = re.compile(
    rf"\bgame ?#?([0-9]{{1,2}})\b(?![-:/][1-6])|\b([0-9]{{1,2}})(?:st|nd|rd|th) game\b"
    rf"|\b({'|'.join(ORDINALS)}|last|final) game\b",
    re.ASCII | re.IGNORECASE,
)
PAIR = re.compile(
    r"(?<![\w/-])(?<![0-9][:.])([1-6]) ?[-\u2013\u30fc:\uff1a/x\u00d7\u0445&+] ?([1-6])s?(?!\w|[-/:.][0-9])", re.ASCII
)
DRAWN = re.compile(r"([\u2680-\u2685]) ?([\u2680-\u2685])")
RUN_TOGETHER = re.compile(r"(?<![\w/#-])(?<![0-9][:.,])([1-6])[ ,]?([1-6])(?![\w%]|[-/:.,][0-9])", re.ASCII)
DOUBLE = re.compile(rf"\bdouble[ -]({'|'.join(FACES)})(?:'?s|es)?\b", re.ASCII | re.IGNORECASE)
NUMBERED = re.compile(
    r"\broll ?(#|number |no\.? )?([0-9]{1,15})\b(?![-\u2013/x][1-6]| (?:doubles|times|sixes|in a row)\b)",
    re.ASCII | re.IGNORECASE,
)
LONE_NUMBER = re.compile(r"(?<![\w/-])[0-9]{1,3}(?![0-9]|[-/:][0-9])", re.ASCII)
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
    """From "6-6 in game 3", "Black's double fours", "roll 17". Each part that is read is blanked out."""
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
    query = RollQuery(_dice(dice), any_double, _game(game, record), seat, int(numbered[2]) if numbered else None)
    return query if query != RollQuery() else None


@dataclass
class Recollection:
    """What a message holds that could be a roll."""

    readings: list[RollQuery]
    clear: bool  # it has one reading, which cannot be a score or a count
    games: list[re.Match[str]]
    numbers: set[int]  # any of which may be a game's or a roll's, in a language that is not read here
    spans: list[tuple[int, int]]

    def queries(self, record: Record) -> list[RollQuery]:
        games = {_game(game, record) for game in self.games}
        game = games.pop() if len(games) == 1 else None
        return [reading._replace(game=game) for reading in self.readings]


def recollection_in(message: str) -> Recollection:
    games = list(GAME.finditer(message))
    written = [found for shape in (PAIR, DRAWN, DOUBLE) for found in shape.finditer(message)]
    numbered = [found for found in NUMBERED.finditer(message) if len(found[2]) <= 4]
    # "Roll 66" is as likely to be two sixes, and "roll 6" to be one.
    doubtful = [found for found in numbered if not found[1] and re.fullmatch("[1-6]{1,2}", found[2])]
    taken = {found.end() for found in (*games, *numbered)} - {found.end() for found in doubtful}
    loose = [found for found in RUN_TOGETHER.finditer(message) if found.end() not in taken]
    dice = list(dict.fromkeys(_dice(found) for found in (*written, *loose)))
    readings = [RollQuery(n=n) for n in dict.fromkeys(int(found[2]) for found in numbered)]
    readings += [RollQuery(pair) for pair in dice]
    if len(numbered) == len(dice) == 1 and not doubtful:  # "roll 17 was 6-6"
        readings = [readings[0]._replace(dice=dice[0])]
    # Any other pair could be a score.
    no_score = bool(written and (games or len(set(dice[0] or ())) == 1))
    one_game = len({found[0].lower() for found in games}) <= 1
    clear = len(readings) == 1 and one_game and not doubtful and bool(numbered or no_score)
    numbers = {int(found[0]) for found in LONE_NUMBER.finditer(message)}
    spans = [found.span() for found in (*written, *numbered, *(games if readings else ()))]
    return Recollection(readings[:MOST_READINGS], clear, games[:MOST_READINGS], numbers, spans)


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
