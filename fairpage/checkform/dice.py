"""Reads dice as people write them down. static/page/check/dice.js does the same in the browser."""

import re
from dataclasses import dataclass, field

from fairpage.core.messages import Message
from fairpage.core.record import MAX_ROLLS, Dice
from fairpage.text import normalized
from fairpage.words.tables import message

JOINER = " ?[-\u2010-\u2015\u2212:/x\u00d7] ?"
SEPARATORS = r""" \t,;.:|"()\[\]\u060c\u061b\u3001\u3002"""
LIST_NUMBER = re.compile(r"^[0-9]+[.)][ \t]+(?=[0-9(\[])")
TOKEN = re.compile(
    rf"(?P<pair>[1-6](?:{JOINER})?[1-6](?![0-9])|[1-6][ ,;\t\u060c\u3001]+[1-6](?![0-9]|{JOINER}[0-9]))"
    rf"|[{SEPARATORS}]+|(?P<other>[^{SEPARATORS}]{{1,20}})"
)
# What follows the word "game". A number with a mark after it, as in "Game 1: 6-3", can only be the game's.
MARKED_NUMBER = re.compile(rf" *#?([0-9]{{1,9}}) ?(?:[:.)](?=[ \t]|$|[1-6](?:{JOINER})?[1-6])|[-\u2013](?= [1-6]\S))")
BARE_NUMBER = re.compile(rf" *#?([0-9]{{1,9}})(?![0-9]|{JOINER}[0-9])")
PAIR_FIRST = re.compile(r" *[1-6][ ,]*[1-6](?![0-9])")


@dataclass
class TypedDice:
    """What was understood, up to the first thing that was not."""

    games: list[list[Dice]] = field(default_factory=lambda: [[]])
    has_games: bool = False  # whether the word for "game" was used at all
    numbered: bool = False  # whether a game was given a number
    count: int = 0
    complaint: Message | None = None


def read_dice(text: str, game_word: str) -> TypedDice:
    """Reads typed dice into games, which begin at "game" or at the `game_word` of the page's language."""
    typed = TypedDice()
    word = "|".join(map(re.escape, [normalized(game_word).lower(), "game"]))
    heading = re.compile(word)
    number_first = re.compile(rf"^(?:\u7b2c ?|(?![1-6]{{2}} ))([0-9]{{1,9}})\.? ?(?:{word}):?")  # "2. Spiel"
    for number, line in enumerate(re.split("\r\n?|\n", normalized(text).lower()), 1):
        if line.strip(" \t,;"):
            parts = heading.split(LIST_NUMBER.sub("", number_first.sub(r"game \1: ", line.strip())))
            typed.complaint = _read_line(typed, parts, number)
            if typed.complaint:
                break
    return typed


def _read_line(typed: TypedDice, parts: list[str], line: int) -> Message | None:
    """Adds a line's dice, and gives any complaint. Each part but the first came after the word "game"."""
    for index, part in enumerate(parts):
        if index:
            following = len(typed.games) + bool(typed.games[-1])
            stated = _game_number(part, following, typed.numbered)
            game = int(stated[1]) if stated else following
            if game not in (len(typed.games), following):
                return message("check.game-missing", line=line, stated=game, expected=following)
            if game > len(typed.games):
                typed.games.append([])
            typed.has_games, typed.numbered = True, typed.numbered or bool(stated)
            part = part[stated.end() :] if stated else part
        for token in TOKEN.finditer(part):
            if token["other"]:
                return message("check.bad-dice", line=line, text=token["other"])
            if pair := token["pair"]:
                if typed.count == MAX_ROLLS:
                    return message("check.too-many-rolls", limit=MAX_ROLLS)
                typed.games[-1].append((int(pair[0]), int(pair[-1])))
                typed.count += 1
    return None


def _game_number(text: str, following: int, numbered: bool) -> re.Match[str] | None:
    """Finds the game's number. What could be a roll, as in "game 44 63", is one unless that number is due."""
    if marked := MARKED_NUMBER.match(text):
        return marked
    bare = BARE_NUMBER.match(text)
    due = bare and int(bare[1]) == following and (numbered or following < 10)
    return bare if due or not PAIR_FIRST.match(text) else None
