"""What in a message could be a match's id, and how clearly the player says so."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from fairpage.core.errors import TooLarge
from fairpage.desk.message import vocabulary as words
from fairpage.words.tables import message

MAX_MATCHES = 50
TOKEN = re.compile(r"[A-Za-z0-9]++(?:[_-]++[A-Za-z0-9]++)*+")
ORDINARY_WORD = re.compile(r"[A-Za-z][a-z]*+|[0-9]{1,2}(?:-[0-9]{1,2})?(?:-?[a-z]+)?")  # also 30, 10-7, 3rd, 7-point
NUMBER = re.compile(
    r"(?<![0-9])(?:[0-9]{1,2}(?:[.,'\u2019 ][0-9]{3})+|[0-9]{3}(?:[.'][0-9]{3})+|[0-9]{1,40}+)(?![0-9]|[_-]?[A-Za-z])"
)
MARK = re.compile(
    rf"(?:(?<![^\W\u3040-\u9fff])(?P<word>(?P<match>{words.MATCH})|{words.GAME})"
    rf"(?:[ -]?(?:{words.NUMBER})(?: is|は)?)?[ :\uff1a]{{0,3}}(?:(?<=:)\s{{1,9}}(?:[*•-] )?)?[#№]?"
    r"|(?:^[ *•-]{0,4}|[!?,;] ?)[#№]) ?(?=[0-9A-Za-z])(?<![A-Za-z](?=[A-Za-z]))",
    re.IGNORECASE | re.MULTILINE,
)
IN_A_SENTENCE = re.compile(r"(?<=\w )|(?<=\w)")
YEAR = re.compile(r"(?:199|20[0-3])[0-9]")
MARK_AFTER = re.compile(rf"(?: numaralı | no'?lu |番の?)(?:{words.MATCH}|{words.GAME})", re.IGNORECASE)  # noqa: RUF001
SEPARATOR = re.compile(
    rf"(?: ?(?P<range>{words.UP_TO}) ?|,? ?(?P<and>{words.AND}) ?|[,;、،]? ?|,?\n[ *•-]{{0,4}}(?=#?[0-9]+\W*?$))"
    r"[#№]?(?=[0-9])",
    re.IGNORECASE | re.MULTILINE,
)
AMOUNT = re.compile(rf" ?(?:{words.AMOUNT})|(?<![0-9]{{3}})[-:.,/][0-9]", re.IGNORECASE)  # or a score, or a time
WORD = re.compile(r" \w")
BULLET = re.compile(r"^ {0,9}[0-9]{1,2}[.)] ", re.MULTILINE)
BETWEEN_ITEMS = re.compile(r"[\n,;*•#№]|(?<!\S)[_-]|[.:!_](?!\w)")


class Rank(IntEnum):
    NAMED = 0  # given as a match's id, so the reply says if there is none
    SHAPED = 1  # not just digits, so it is the player's if it exists
    NUMBER = 2  # may be anybody's match
    ASIDE = 3  # as in quoted mail, so only the agent can make it the player's
    WORD = 4  # not worth asking for, as a rule


class Mention(NamedTuple):
    start: int
    end: int
    text: str
    rank: Rank
    parts: tuple[str, ...] = ()  # what may be meant if the whole is no id


def find_mentions(text: str, pattern: re.Pattern[str] | None) -> list[Mention]:
    text = BULLET.sub(lambda bullet: " " * len(bullet[0]), text)
    numbers = list(NUMBER.finditer(text))
    long_numbers = [number for number in numbers if len(number[0]) > 2]
    marks = {mark.end(): _fewest_digits(mark, len(long_numbers)) for mark in MARK.finditer(text)}
    marks |= {number.start(): 1 for number in numbers if MARK_AFTER.match(text, number.end())}
    if _only_ids(text):
        marks |= {token.start(): 1 for token in TOKEN.finditer(text)}
    found = [*_marked_numbers(text, marks), *_tokens(text, marks)]
    # A backend may read the 0171 of a telephone number as 171, and that must not hold the reply.
    found += [
        Mention(*one.span(), _digits(one), Rank.ASIDE if one[0][0] == "0" else Rank.NUMBER) for one in long_numbers
    ]
    if not pattern:
        return found
    found += [Mention(*one.span(), one[0], Rank.SHAPED) for one in pattern.finditer(text) if _fits_whole(one)]
    return [one for one in found if pattern.fullmatch(one.text)]


def parts_of(word: str) -> tuple[str, ...]:
    """The ids that may be meant by a word such as `48211,he`, `48211de`, `m_f2e6-es`, `48211,48212` or `ABC123`."""
    first, *others = TOKEN.findall(word)[:MAX_MATCHES] or [word]
    bare = re.sub(r"(?<=[0-9]{3})[A-Za-z]{1,12}$|(?<=[0-9])-[a-z]{1,4}$", "", first)
    listed = [other for other in others if len(other) == len(first) and not other.isalpha()]
    parts = [first, bare, *listed, word if word.isalpha() else word.lower()]
    return tuple(part for part in dict.fromkeys(parts) if part != word)


def _fewest_digits(mark: re.Match[str], numbers_in_message: int) -> int:
    """How long a number after this mark must be to be an id. A mere word may stand before any figure by chance."""
    if mark[0].strip() == mark["word"]:
        if YEAR.match(mark.string, mark.end()):
            return 5
        if IN_A_SENTENCE.match(mark.string, mark.start()):
            return 5 if numbers_in_message > 1 and not _starts_list(mark) else 3
    return 1 if mark["match"] else 3


def _starts_list(mark: re.Match[str]) -> bool:
    number = _id_at(mark.string, mark.end())
    return bool(number and _next_in_list(number))


def _only_ids(text: str) -> bool:
    items = [item.split() for item in BETWEEN_ITEMS.split(text)]
    return all(
        TOKEN.fullmatch(word) and (_has_digit(word) or (len(item) == 1 and not ORDINARY_WORD.fullmatch(word)))
        for item in items
        for word in item
    )


def _tokens(text: str, marks: dict[int, int]) -> Iterator[Mention]:
    for token in TOKEN.finditer(text):
        word, marked = token[0], token.start() in marks
        if word.isdigit() or (len(word) < 4 and word.isalpha()):
            continue
        if not ORDINARY_WORD.fullmatch(word):
            named = marked and _has_digit(word) and not NUMBER.match(word)
            yield Mention(*token.span(), word, Rank.NAMED if named else Rank.SHAPED, parts_of(word))
        elif word.isalpha():
            yield Mention(*token.span(), word, Rank.SHAPED if marked else Rank.WORD)


def _marked_numbers(text: str, marks: dict[int, int]) -> Iterator[Mention]:
    """The numbers, lists and ranges after a mark. `marks` gives the fewest digits for each such place."""
    read_to = 0
    for at, fewest in sorted(marks.items()):
        number = _id_at(text, at) if at >= read_to else None
        if not number or len(_digits(number)) < fewest:
            continue
        labels = [_digits(number)]
        while labels:
            read_to = number.end()
            yield from (Mention(*number.span(), label, Rank.NAMED) for label in labels)
            number, labels = _next_in_list(number) or (number, [])


def _next_in_list(number: re.Match[str]) -> tuple[re.Match[str], list[str]] | None:
    """The number that goes on with the list or range, and the ids that it adds. It may begin a new clause instead."""
    text, first = number.string, _digits(number)
    separator = SEPARATOR.match(text, number.end())
    if not (separator and (following := _id_at(text, separator.end()))):
        return None
    last = _digits(following)
    if separator["range"]:
        labels = _range(first, last) if len(last) >= len(first) or len(separator[0]) == 1 else []
    elif SEPARATOR.match(text, following.end()):
        labels = [last] if len(last) >= min(len(first), 3) else []
    elif separator["and"]:
        labels = [last] if len(last) >= len(first) else []
    else:
        labels = [last] if len(last) == len(first) and not WORD.match(text, following.end()) else []
    return (following, labels) if labels else None


def _range(first: str, last: str) -> list[str]:
    """The ids after `first`, up to `last`, which may be shortened as in 48211-13."""
    ids = range(int(first) + 1, int(first[: -len(last)] + last) + 1)
    if ids.stop - ids.start < MAX_MATCHES:
        return [str(number).zfill(len(first)) for number in ids]
    if len(first) == len(last):
        raise TooLarge(message("desk.too-many-matches", count=ids.stop - int(first), limit=MAX_MATCHES))
    return []


def _id_at(text: str, at: int) -> re.Match[str] | None:
    number = NUMBER.match(text, at)
    return None if number and AMOUNT.match(text, number.end()) else number


def _fits_whole(found: re.Match[str]) -> bool:
    around = found.string[max(found.start() - 1, 0) : found.start()] + found.string[found.end() : found.end() + 1]
    return bool(found[0].strip()) and not found[0].isdigit() and not TOKEN.search(around)


def _digits(number: re.Match[str]) -> str:
    return re.sub("[^0-9]", "", number[0])


def _has_digit(word: str) -> bool:
    return any(map(str.isdigit, word))
