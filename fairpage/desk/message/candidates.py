"""What could be a match's id, by its shape alone. Only the backend can tell."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

TOKEN = re.compile(r"[A-Za-z0-9]++(?:[_-]++[A-Za-z0-9]++)*+")
GROUPED_NUMBER = re.compile(r"(?<![\w.,])[0-9]{1,3}(?:[.,'\u2019 ][0-9]{3}){1,3}(?![0-9])")
WHOLE_LINE = re.compile(r"(?m)^[ \t]*+(\w[\w.:-]{1,199}\w)[ \t]*+$")
SMALL_FIGURE = re.compile(r"[0-9]{1,2}(?:-[0-9]{1,2})?(?:-?[a-z]+)?")  # 30, 10-7, 3rd, 7-point
INTRODUCED = re.compile(r"(?:[#№]|\b(?:match|round|id)(?: is)?:?) ?$", re.IGNORECASE)
NUMBERS_IN_WORDS = re.compile(r"(?:[A-Za-z]*+[0-9]{4,}+)++[A-Za-z]*+")
CAPITALS_IN_WORD = re.compile(r"[A-Z]?[a-z]{2,}+([A-Z][A-Z0-9]{3,}+)|([A-Z][A-Z0-9]{3,}+)[a-z]++")
MOST_PIECES = 50
LAST_PIECE = re.compile(r"[_-][A-Za-z0-9]{1,12}$")
BULLETS = " \t>*•-,;.!"


class Rank(IntEnum):
    SURE = 0  # in a link or a bare list of ids, or given by the agent
    LIKELY = 1  # with a digit, or of the site's pattern
    ODD = 2  # KXQWPT, aBcDeF, red-fox
    APART = 3  # a plain word or a small number, on a line of its own or after "#"
    PLAIN = 4


class Candidate(NamedTuple):
    start: int
    end: int
    text: str
    rank: Rank
    parts: tuple[str, ...] = ()  # what may be meant if the whole is no id


def find_candidates(text: str, pattern: re.Pattern[str] | None) -> list[Candidate]:
    found = list(_by_pattern(text, pattern) if pattern else _by_shape(text))
    words = set(re.findall(r"[^\s,;]+", text))
    if words <= {candidate.text for candidate in found if candidate.rank == Rank.LIKELY}:
        return [candidate._replace(rank=Rank.SURE) if candidate.text in words else candidate for candidate in found]
    return found


def parts_of(word: str) -> tuple[str, ...]:
    """For `Match48211`, `48211-48212`, `m_f2e6'deki`, `matchKXQWPT` and `ABC123` for `abc123`."""
    tokens = TOKEN.findall(word)[:MOST_PIECES]
    pieces = [piece for token in tokens for piece in (LAST_PIECE.sub("", token), *re.split("[_-]", token)[:6])]
    pieces += [stuck for piece in pieces for stuck in _stuck_to_words(piece)]
    parts = [part for part in (*tokens, *pieces) if len(part) >= 4 and (part.isupper() or not _is_word(part))]
    if tokens and word.startswith(tokens[0]):
        parts.insert(0, tokens[0])
    if not _is_word(word):
        parts.append(word.lower())
    return tuple(part for part in dict.fromkeys(parts) if part != word)


def _is_word(text: str) -> bool:
    return text.replace("-", "").isalpha()


def _stuck_to_words(piece: str) -> list[str]:
    if NUMBERS_IN_WORDS.fullmatch(piece):
        return re.findall("[0-9]+", piece)[:MOST_PIECES]
    return [stuck[1] or stuck[2]] if (stuck := CAPITALS_IN_WORD.fullmatch(piece)) else []


def _by_shape(text: str) -> Iterator[Candidate]:
    for token in TOKEN.finditer(text):
        rank = _rank(token[0])
        if rank == Rank.PLAIN and _stands_apart(text, token):
            rank = Rank.APART
        if rank != Rank.PLAIN or token[0].isdigit() or len(token[0]) >= 4:
            yield Candidate(*token.span(), token[0], rank, parts_of(token[0]) if rank <= Rank.ODD else ())
    for number in GROUPED_NUMBER.finditer(text):
        yield Candidate(*number.span(), re.sub("[^0-9]", "", number[0]), Rank.APART)
    for line in WHOLE_LINE.finditer(text):
        if not TOKEN.fullmatch(line[1]):
            yield Candidate(*line.span(1), line[1], Rank.APART)


def _by_pattern(text: str, pattern: re.Pattern[str]) -> Iterator[Candidate]:
    for token in TOKEN.finditer(text):
        fitting = [token[0]] if pattern.fullmatch(token[0]) else filter(pattern.fullmatch, parts_of(token[0]))
        for match_id in fitting:
            yield Candidate(*token.span(), match_id, Rank.LIKELY)
    for found in pattern.finditer(text):  # for ids with other characters
        if found[0].strip() and not TOKEN.fullmatch(found[0]):
            yield Candidate(*found.span(), found[0], Rank.LIKELY)


def _rank(token: str) -> Rank:
    if len(token) < 3 or SMALL_FIGURE.fullmatch(token):
        return Rank.PLAIN
    if any(map(str.isdigit, token)):
        return Rank.LIKELY
    return Rank.PLAIN if token.isalpha() and (token[1:].islower() or len(token) < 4) else Rank.ODD


def _stands_apart(text: str, token: re.Match[str]) -> bool:
    before, after = text[max(token.start() - 16, 0) : token.start()], text[token.end() : token.end() + 16]
    if INTRODUCED.search(before) and (len(token[0]) >= 4 or token[0].isdigit()):
        return True
    alone = not before.rpartition("\n")[2].strip(BULLETS) and not after.partition("\n")[0].strip(BULLETS)
    return alone or (before.rstrip(" ").endswith((",", ";")) and after[:1] in ("", "\n", ",", ";"))
