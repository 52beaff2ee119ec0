"""Finds the roll that a player means."""

import re
from typing import NamedTuple

from fairpage.core.record import Record, Roll, same_pair
from fairpage.core.schemes import Dice

FACES = {"one": 1, "ace": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6} | {str(n): n for n in range(1, 7)}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
FACE_WORD = "|".join(filter(str.isalpha, FACES))
GAME = re.compile(
    rf"\bgame ?#?([0-9]{{1,5}})\b|\b([0-9]{{1,5}})(?:st|nd|rd|th) game\b|\b({'|'.join(ORDINALS)}|last|final) game\b"
)
PAIR = re.compile(r"(?<![\w:.-])([1-6]) ?[-\u2013:/x&] ?([1-6])s?(?![\w-]|[:.][0-9])")
DOUBLE = re.compile(rf"\bdouble[ -]({'|'.join(FACES)})(?:'?s|es)?\b")
THROWN = re.compile(rf"\b(?:roll(?:s|ed)?|thr[eo]ws?|gets?|got|pair of) ({FACE_WORD})e?s\b")
NUMBERED = re.compile(r"(?<!\bto )\broll ?#?([0-9]{1,15})\b(?![-\u2013/x][1-6])")
SCORE = re.compile(
    r"\b(?:score|lead|leading|led|lost|losing|won|winning|trailing|ahead|behind|up|down)"
    r"(?: was| is| of| by| at| it| the match)?:? [0-9]{1,2}[-\u2013:][0-9]{1,2}\b"
    r"|\b[0-9]{1,2}[-\u2013:][0-9]{1,2} (?:up|down|ahead|behind|lead)\b"
)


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


def read_roll_query(words: str, record: Record) -> RollQuery | None:
    """From "6-6 in game 3", "Black's double fours", "roll 17". Each part that is read is blanked out."""
    words = _without_links(words)

    def take(pattern: str | re.Pattern[str]) -> re.Match[str] | None:
        nonlocal words
        found = re.search(pattern, words)
        words = words[: found.start()] + " " + words[found.end() :] if found else words
        return found

    seat = None
    for number, player in enumerate(record.players, 1):
        if player.name and player.name.strip() and take(rf"(?<!\w){re.escape(player.name.casefold())}(?!\w)"):
            seat = number
    if found := take(r"\b(?:seat|player) ?([12])\b"):
        seat = int(found[1])
    game = take(GAME)
    dice = take(PAIR) or take(DOUBLE) or take(rf"\b({FACE_WORD})e?s\b")
    numbered = take(NUMBERED)
    dice = dice or take(r"\b([1-6])[ ,]?([1-6])\b")
    any_double = not dice and bool(take(r"\bdoubles?\b"))
    query = RollQuery(_dice(dice), any_double, _game(game, record), seat, int(numbered[1]) if numbered else None)
    return query if query != RollQuery() else None


def roll_in_message(message: str, link: str, record: Record) -> RollQuery | None:
    """In a whole message, names, scores and bare digits are noise. Failing the words, the link may name a roll."""
    words = SCORE.sub(" ", _without_links(message))
    dice = PAIR.search(words) or DOUBLE.search(words) or THROWN.search(words)
    numbered = NUMBERED.search(words)
    if numbered and not (dice and int(numbered[1]) <= 6):  # "I had to roll 6 and got 5-5"
        return RollQuery(_dice(dice), n=int(numbered[1]))
    if dice:
        games = GAME.finditer(words)
        nearest = min(games, key=lambda game: max(game.start() - dice.end(), dice.start() - game.end()), default=None)
        return RollQuery(_dice(dice), game=_game(nearest, record))
    linked = re.search(r"[?&]roll=([0-9]{1,15})\b", link)
    return RollQuery(n=int(linked[1])) if linked else None


def _without_links(words: str) -> str:
    return " ".join(word for word in words.casefold().split() if not re.search("(?<![1-6])/", word))


def _dice(found: re.Match[str] | None) -> Dice | None:
    return (FACES[found[1]], FACES[found.groups()[-1]]) if found else None


def _game(found: re.Match[str] | None, record: Record) -> int | None:
    if not found:
        return None
    if found[3] in ORDINALS:
        return ORDINALS.index(found[3]) + 1
    if found[3]:
        return record.rolls[-1].game if record.rolls else None
    return int(found[1] or found[2])
