"""Finds the matches that a player's message, or a list, is about."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from fairpage.links import BadMatchId, read_link

# Brackets, quotes, emoji and other scripts' punctuation end a word. A link may hold a closed pair of parentheses.
IN_WORD = r"[\w!#$%&'*+,./:;=?@\\^{|}~-]"
WORD = re.compile(rf"{IN_WORD}+(?:\({IN_WORD}*\){IN_WORD}*)*")
PUNCTUATION = ".,;:!?'()*"
NEXT_SENTENCE = re.compile(r"(?<=\w)[.!?,;]{1,9}(?:[A-Z][a-z]+|I)$")
NAMES_A_MATCH = re.compile(r"(?:match|round|(?:match-?)?id)(?P<plural>e?s)?|#|no|number", re.IGNORECASE)
FIGURE_OF_SPEECH = re.compile(r"[1-6]-[1-6]s?|\d+(st|nd|rd|th|[ap]m|-point)")
HASH = re.compile(r"(?<![\w=/])[0-9a-fA-F]{64}(?!\w)")
CALLS_IT_A_COMMITMENT = re.compile(r"(commit|hash)(?!.*seed)", re.IGNORECASE | re.DOTALL)


class Mention(NamedTuple):
    text: str
    sure: bool  # otherwise it may be an ordinary word, which only the backend can tell


def find_matches(message: str) -> list[Mention]:
    """The links and ids in order, each once."""
    pieces = re.split(r"[\n\r\t]|[,;](?:\s|(?=https?://))", message.replace("&amp;", "&"))
    phrases = [_words(piece) for piece in pieces]
    read = _in_prose if any(map(_is_phrase, phrases)) else _in_list
    found: dict[str, bool] = {}
    for text, sure in read(phrases):
        found[text] = sure or found.get(text, False)
    return [Mention(*mention) for mention in found.items()]


def find_hashes(message: str) -> dict[str, bool]:
    """What could be a commitment, outside the links, and whether the message calls it one."""
    return {
        found[0].lower(): bool(CALLS_IT_A_COMMITMENT.search(message[max(found.start() - 50, 0) : found.start()]))
        for found in HASH.finditer(message)
    }


def _in_list(lines: list[list[str]]) -> list[Mention]:
    words = [part for line in lines for word in line for part in ([word] if _is_link(word) else re.split("[,;]", word))]
    words = [word for word in words if word and not NAMES_A_MATCH.fullmatch(word)]
    has_links = any(map(_is_link, words))
    # "Hello" and "Thanks" come on lines of their own.
    doubted = {word for word in words if HASH.fullmatch(word) or (word.isalpha() and (has_links or not word.islower()))}
    nothing_else = doubted.issuperset(words)
    return [Mention(word, nothing_else or word not in doubted) for word in words]


def _in_prose(phrases: list[list[str]]) -> Iterator[Mention]:
    words = [word for phrase in phrases for word in phrase]
    alone = {phrase[0] for phrase in phrases if len(phrase) == 1}
    certain = {*filter(_is_link, words), *_named(words)}
    for word in words:
        if word in certain:
            yield Mention(word.lstrip("#"), True)
        elif _could_be_id(word) and not NAMES_A_MATCH.fullmatch(word):
            has_digit, has_letter = bool(re.search(r"\d", word)), bool(re.search(r"[^\W\d]", word))
            if has_digit and (word in alone or (has_letter and len(word) >= 5)):
                yield Mention(word, not certain and not HASH.fullmatch(word))
            elif word in alone or (has_letter and re.search(r"\w[_-]\w", word)):
                yield Mention(word, False)


def _named(words: list[str]) -> Iterator[str]:
    """What the message calls a match: "match 4711", "the id is a-b", "#4711", "matches 4711, 4712 and 4713"."""
    naming, last = None, ""
    for word in words:
        if names := NAMES_A_MATCH.fullmatch(word):
            naming, last = names, ""
        elif word.lower() not in ("is", "was", "are", "and", "or", "&"):
            goes_on = naming and (not last or naming["plural"] or len(word) == len(last))
            if (goes_on or word.startswith("#")) and _could_be_id(word) and re.search(r"\d|\w[_-]\w", word):
                last = word
                yield word
            else:
                naming = None


def _words(piece: str) -> list[str]:
    words = (word.strip(PUNCTUATION) for word in WORD.findall(piece))
    return [NEXT_SENTENCE.sub("", word) if _is_link(word) else word for word in words if word]


def _is_link(word: str) -> bool:
    try:
        return "/" in word and read_link(word) is not None
    except BadMatchId:
        return True


def _is_phrase(words: list[str]) -> bool:
    plain = sum(word.isalpha() for word in words)
    return len(words) > 1 and (2 * plain > len(words) or bool(plain and any(map(_is_link, words))))


def _could_be_id(word: str) -> bool:
    return bool(re.fullmatch(r"#?\w[\w-]{2,}", word)) and not FIGURE_OF_SPEECH.fullmatch(word)
