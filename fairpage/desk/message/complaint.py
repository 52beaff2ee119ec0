"""Takes a player's message apart, by shapes that are the same in every language."""

import re
import unicodedata
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from fairpage.core.fragment import copy_in
from fairpage.desk.message.files import PastedFile, find_pasted_files
from fairpage.desk.message.links import Link, find_links, history_key
from fairpage.desk.message.mentions import Mention, Rank, find_mentions, parts_of
from fairpage.desk.message.rollquery import PAIR
from fairpage.desk.message.vocabulary import WROTE

HASH_DIGITS = 64
HEX = re.compile(r"[0-9a-fA-F]+")
LONG_HEX = re.compile(r"(?:0[xX])?([0-9a-fA-F]{48,})")  # a hash that lost or gained digits is still no word
HEX_IN_PIECES = re.compile(r"(?<![0-9A-Za-z])(?:0[xX])?((?:[0-9a-fA-F]{2,63}+(?![0-9A-Za-z])[\s>:=-]{0,4}+){2,}+)")
SHORTENED_HEX = re.compile(r"(?<![0-9A-Za-z])(?![0-9]+[.…])(?:0[xX])?([0-9a-fA-F]{6,47})(?:…|\.\.\.)([0-9a-fA-F]{4,})")
MISTYPED_HEX = re.compile(
    r"(?<![\w=/%+-])(?=[0-9A-Za-z]{60,68}(?![\w=/%+-]))(?:[0-9a-fA-F]*+[g-zG-Z]){1,3}[0-9a-fA-F]*+\b", re.ASCII
)
DATE = r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}|[0-9]{1,2}[./][0-9]{1,2}[./][0-9]{2,4}"
MAIL_ADDRESS = r"[a-zA-Z][\w.+-]{0,40}+@[\w-]++\.[a-z.]++"
NO_ID = re.compile(rf"(?<![\w.+-])(?:{MAIL_ADDRESS}|(?:{DATE})(?![\w-])|history=\S++)", re.ASCII)
# Lines after ">", and all that follows a mail program's rule, its "… wrote:" or its block of headers.
QUOTED = re.compile(
    rf"^ *>.*|(?<=\n)(?:-{{2,9}}+-* ?\w[^\n-]{{3,40}}--+ *$|_{{20}}"
    rf"|(?=.{{0,99}}[0-9]).{{0,200}}(?:@|{WROTE}).{{0,99}}:\ *$(?!\s*>)"
    r"|\n\w{1,9} ?: .{0,99}@.*(?:\n\w[\w ]{0,12}: .*){2})(?s:.*)",
    re.MULTILINE,
)


class Hash(NamedTuple):
    start: int
    end: int
    digits: str
    pieces: tuple[str, ...] = ()  # where it was written in groups, which might be a list of ids
    tail: str = ""  # what followed the dots of a shortened one


@dataclass
class Complaint:
    text: str  # with plain digits and without invisible characters. Every start and end counts in this
    prose: str  # the player's own words, without links, files, hashes and quoted mail
    links: list[Link]
    mentions: list[Mention]
    hashes: list[Hash]
    files: list[PastedFile]
    has_quoted_file: bool  # which is not among the files
    history: str


def read_complaint(message: str, id_pattern: re.Pattern[str] | None = None) -> Complaint:
    """Takes a message apart. Each part is blanked out once it is read, so that its digits are not read again."""
    text = tidy_message(message)
    links = list(find_links(text))
    rest = _blanked(text, [link[:2] for link in links])
    files = find_pasted_files(rest)
    rest = _blanked(rest, [span for file in files for span in file.spans])
    rest = _blanked(rest, [found.span() for found in NO_ID.finditer(rest)])
    in_pieces = list(_hashes_in_pieces(rest))
    whole = list(_whole_hashes(_blanked(rest, [found[:2] for found in in_pieces])))
    rest = _blanked(rest, [found[:2] for found in whole])
    quotes = [found.span() for found in QUOTED.finditer(text)]
    prose, own = _blanked(rest, quotes), _blanked(text, quotes)

    mentions = [_linked(link, text) for link in links]
    mentions += [Mention(start, end, text[start:end], Rank.SHAPED) for start, end, *_ in whole]
    for words in (prose, rest) if quotes else (prose,):
        found = find_mentions(_blanked(words, [pair.span() for pair in PAIR.finditer(words)]), id_pattern)
        mentions += [one for one in found if words is prose or (own[one.start] == " " and one.rank < Rank.WORD)]
    mentions = [one._replace(rank=Rank.ASIDE) if own[one.start] == " " else one for one in mentions]
    hashes = [one for one in sorted([*whole, *in_pieces, *_hashes_in_links(links)]) if own[one.start] != " "]
    links = [link._replace(roll=None) if own[link.start] == " " else link for link in links]
    own_files = [file for file in files if any(own[start:end].strip() for start, end in file.spans)]
    return Complaint(text, prose, links, sorted(mentions), hashes, own_files, own_files != files, history_key(own))


def tidy_message(text: str) -> str:
    """The text with ASCII digits and no invisible characters.

    Unlike `text.normalized`, it keeps a circled 1 or a full-width comma, which must stay apart from an id.
    """
    # Mail escapes the ampersand, and Markdown the underscore.
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("&amp;", "&").replace("\\_", "_")
    return text if text.isascii() else text.translate({ord(letter): _tidy_letter(letter) for letter in set(text)})


def _tidy_letter(letter: str) -> str:
    category = unicodedata.category(letter)
    if category == "Nd":
        return str(int(letter))
    if "\uff21" <= letter <= "\uff5a" or letter == "\uff0d":  # full width
        return unicodedata.normalize("NFKC", letter)
    return {"Cf": "", "Zs": " "}.get(category, "-" if letter in "\u2010\u2011\u2212" else letter)


def _linked(link: Link, text: str) -> Mention:
    run_on = re.match(r"\w+", text[link.end : link.end + 40])
    # Raw mail writes "=" as "=3D".
    parts = (
        *parts_of(link.match_id),
        link.match_id.removeprefix("3D"),
        *([link.match_id + run_on[0]] if run_on else []),
    )
    return Mention(link.start, link.end, link.match_id, Rank.NAMED, parts)


def _whole_hashes(text: str) -> Iterator[Hash]:
    yield from (Hash(*found.span(), found[1].lower()) for found in LONG_HEX.finditer(text))
    for found in SHORTENED_HEX.finditer(text):
        yield Hash(*found.span(), found[1].lower(), tail=found[2].lower())
    for found in MISTYPED_HEX.finditer(text):  # such as O for 0
        if not LONG_HEX.search(found[0]):
            yield Hash(*found.span(), found[0].lower())


def _hashes_in_links(links: list[Link]) -> Iterator[Hash]:
    """The hashes in links that no copy accounts for."""
    ids = {link.match_id.lower() for link in links}
    for link in {link.start: link for link in links}.values():
        outside = link.path if copy_in(link.fragment) else f"{link.path}#{link.fragment}"
        yield from (found for found in hashes_of(link, outside) if found.digits not in ids)


def hashes_of(link: Link, part: str) -> list[Hash]:
    return [Hash(link.start, link.end, digits.lower()) for digits in LONG_HEX.findall(part)]


def _hashes_in_pieces(text: str) -> Iterator[Hash]:
    """The hashes that are written in groups, or broken over two lines. An id may stand before or after them."""
    for found in HEX_IN_PIECES.finditer(text):
        window: deque[re.Match[str]] = deque()
        for piece in HEX.finditer(text, *found.span(1)):
            window.append(piece)
            while len(digits := "".join(one[0] for one in window)) > HASH_DIGITS:
                window.popleft()
            if len(digits) == HASH_DIGITS and not digits.isdigit():
                yield Hash(window[0].start(), piece.end(), digits.lower(), tuple(one[0] for one in window))
                window.clear()


def _blanked(text: str, spans: Iterable[tuple[int, int]]) -> str:
    letters = list(text)
    for start, end in set(spans):
        letters[start:end] = " " * (end - start)
    return "".join(letters)
