"""Finds the matches, and the roll, that a player's message is about."""

import re
from typing import NamedTuple

from fairpage.errors import BadMatchId
from fairpage.links import read_link
from fairpage.record import Record, Roll, same_pair
from fairpage.schemes import Dice

ADDRESS = re.compile(r"""[^\s<>"\[\]()]+(?:\([^\s<>"()]*\)[^\s<>"\[\]()]*)*""")
PUNCTUATION = ".,;:!?'\"()[]<>*\u2018\u2019\u201c\u201d\u2026"
NAMES_A_MATCH = re.compile(r"(match|id|round|match-?id|#|no|number)", re.IGNORECASE)
NUMBER_WORDS = {"ones": 1, "aces": 1, "twos": 2, "threes": 3, "fours": 4, "fives": 5, "sixes": 6}
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")


def find_matches(message: str) -> list[str]:
    """The links and ids in a message or a list, in order, each once."""
    found: list[str] = []
    pieces = [_words(piece) for piece in re.split(r"[\n\r\t]|[,;](?:\s|(?=https?://))", message.replace("&amp;", "&"))]
    is_prose = any(_is_phrase(words) for words in pieces)
    has_links = any(_is_link(word) for words in pieces for word in words)
    for words in pieces:
        for before, word in zip(["", *words], words, strict=False):
            if _is_link(word):
                found.append(word)
            elif not is_prose:
                found += filter(None, re.split("[,;]", word))
            elif _looks_like_id(word, named=len(words) == 1 or bool(NAMES_A_MATCH.fullmatch(before)), sure=has_links):
                found.append(word.lstrip("#"))
    return list(dict.fromkeys(found))


def _words(piece: str) -> list[str]:
    words = (address[0] for address in ADDRESS.finditer(piece))
    return [word.strip(PUNCTUATION) or word for word in words]


def _is_link(word: str) -> bool:
    try:
        return "/" in word and read_link(word) is not None
    except BadMatchId:
        return True


def _is_phrase(words: list[str]) -> bool:
    plain = sum(word.isalpha() for word in words)
    return len(words) > 1 and (2 * plain > len(words) or bool(plain and any(map(_is_link, words))))


def _looks_like_id(word: str, named: bool, sure: bool) -> bool:
    """`named` where the message calls it a match; `sure` where links already say which match is meant."""
    if not re.fullmatch(r"#?\w[\w-]{2,}", word) or re.fullmatch(r"[1-6]-[1-6]s?|\d+(st|nd|rd|th|[ap]m|-point)", word):
        return False
    has_digit, has_letter = bool(re.search(r"\d", word)), bool(re.search(r"[^\W\d]", word))
    if named or word.startswith("#"):
        return has_digit or bool(re.search(r"\w[_-]\w", word))
    return not sure and has_digit and has_letter and len(word) >= 5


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


def read_roll_query(words: str, record: Record, *, in_message: bool = False) -> RollQuery | None:
    """From "6-6 in game 3", "Black's double fours", "roll 17". In a whole message, names and bare digits are noise."""
    words = re.sub(r"\S*(?<![1-6])/\S*", " ", words.casefold()) if "/" in words else words.casefold()

    def take(pattern: str) -> re.Match[str] | None:
        nonlocal words
        found = re.search(pattern, words)
        words = words[: found.start()] + " " + words[found.end() :] if found else words
        return found

    seat = None
    if not in_message:
        for number, player in enumerate(record.players, 1):
            if player.name and player.name.strip() and take(rf"(?<!\w){re.escape(player.name.casefold())}(?!\w)"):
                seat = number
    if found := take(r"\b(?:seat|player) ?([12])\b"):
        seat = int(found[1])

    game = None
    if found := take(r"\bgame ?#?([0-9]{1,5})\b") or take(r"\b([0-9]{1,5})(?:st|nd|rd|th) game\b"):
        game = int(found[1])
    elif found := take(rf"\b({'|'.join(ORDINALS)}) game\b"):
        game = ORDINALS.index(found[1]) + 1
    elif take(r"\b(last|final) game\b") and record.rolls:
        game = record.rolls[-1].game

    dice = None
    if found := take(r"(?<![\w:.-])([1-6]) ?[-\u2013:/x&] ?([1-6])s?(?![\w-]|[:.][0-9])"):
        dice = int(found[1]), int(found[2])
    elif found := take(r"\bdouble ([1-6])'?s?\b"):
        dice = int(found[1]), int(found[1])
    elif found := take(rf"\b({'|'.join(NUMBER_WORDS)})\b"):
        dice = NUMBER_WORDS[found[1]], NUMBER_WORDS[found[1]]
    numbered = take(r"\broll ?#?([0-9]{1,15})\b")
    if dice is None and not in_message and (found := take(r"\b([1-6])[ ,]?([1-6])\b")):
        dice = int(found[1]), int(found[2])
    any_double = dice is None and not in_message and bool(take(r"\bdoubles?\b"))

    query = RollQuery(dice, any_double, game, seat, int(numbered[1]) if numbered else None)
    return query if (dice or numbered if in_message else query != RollQuery()) else None
