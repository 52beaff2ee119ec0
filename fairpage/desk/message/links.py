"""Finds links to matches in a message, as mail programs, filters and hurried thumbs leave them."""

import base64
import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote, unquote_plus

MOST_WRAPPERS = 3

# Other scripts end an address, but for a value that is written in one.
ADDRESS = re.compile(r"(?:=[^\W\x00-\x7f]\w*+|[A-Za-z0-9_!#$%&'()*+./:=?@~-]|[,;](?!https?://))++")
TOUCHING = re.compile(r".+?(?:(?<=[A-Za-z0-9.])(?=https?://)|$)")  # two addresses with nothing between them
WORDS_BEFORE = re.compile(r"[^/?=]*[,;:(](?![0-9]+/)")  # an address without a scheme
SCHEME = re.compile(r"https?://", re.IGNORECASE)
MATCH = re.compile(r"[?&]match=([^&#]*)|/audit/([^/?&#]+)")
ROLL = re.compile(r"[?&]roll=([0-9]{1,15})|#roll-([0-9]{1,15})")
HISTORY = re.compile(r"[?&]history=([\w.~%+=-]*[\w~=-])", re.ASCII)
HOST = re.compile(r"https?://([^/?#]+)", re.IGNORECASE)
NEXT_WORD = re.compile(r"(?<=\w)(?:[.!?]{1,9}(?:[A-Z][a-z]+|I)|[;'][A-Za-z']+)$")
ENCODED_FRAGMENT = re.compile(r"%23(?=[A-Za-z]{1,20}(?:=|%3[Dd]))")
PROOFPOINT_2 = re.compile(r"/v2/url\?u=([^&]+)")
PROOFPOINT_3 = re.compile(r"https?://[^/]+/v3/__(.+?)__;([\w-]*)")


class Link(NamedTuple):
    start: int
    end: int
    match_id: str  # as it stands there, so a word may be stuck to it
    fragment: str
    roll: int | None
    host: str | None
    path: str  # unwrapped and decoded, without the fragment


def find_links(text: str) -> Iterator[Link]:
    runs = (run for run in ADDRESS.finditer(text) if "match" in run[0] or "audit" in run[0])
    for run in (one for both in runs for one in TOUCHING.finditer(text, *both.span())):
        skipped = _start_of_address(run[0])
        written = _trimmed(run[0][skipped:])
        address = _unwrapped(written)
        path, fragment = _split_fragment(address)
        start, roll, site = run.start() + skipped, ROLL.search(address), HOST.match(address)
        n, host = int(roll[1] or roll[2]) if roll else None, site[1].lower() if site else None
        decoded = unquote(path)
        for named in MATCH.finditer(path):
            match_id = unquote_plus(named[1]) if named[2] is None else unquote(named[2])
            if match_id := match_id.strip():
                yield Link(start, start + len(written), match_id, fragment, n, host, decoded)


def history_key(text: str) -> str:
    """The key in a link to a player's history, or an empty text."""
    return unquote(found[1]) if (found := HISTORY.search(text)) else ""


def _start_of_address(run: str) -> int:
    """Where the address starts. What stands before the scheme is another word, unless the link has begun already."""
    if scheme := SCHEME.search(run):
        return 0 if MATCH.search(run, 0, scheme.start()) else scheme.start()
    return before.end() if (before := WORDS_BEFORE.match(run)) else 0


def _split_fragment(address: str) -> tuple[str, str]:
    path, _, fragment = address.partition("#")
    if not fragment and (encoded := ENCODED_FRAGMENT.search(path)):
        path, fragment = path[: encoded.start()], path[encoded.end() :]
    return path, fragment if "=" in fragment else unquote(fragment)


def _trimmed(address: str) -> str:
    path, sign, fragment = address.partition("#")
    address = path + sign + fragment.partition(",")[0]  # a copy's own commas are encoded
    address = address.rstrip(".,;:!?'*(")
    if address.count(")") > address.count("("):
        address = address[: address.rindex(")")].rstrip(".,;:!?'*)")
    # The backend can tell where an id ends, but nothing can tell it of a seed.
    return NEXT_WORD.sub("", address) if "#" in address else address


def _unwrapped(address: str) -> str:
    """The address that mail filters have put into one of their own, most of them as a parameter."""
    for _ in range(MOST_WRAPPERS):
        if wrapped := PROOFPOINT_3.match(address):
            address = _with_stars_filled(wrapped[1], wrapped[2])
        elif wrapped := PROOFPOINT_2.search(address):
            address = unquote(wrapped[1].replace("-", "%").replace("_", "/"))
        elif not MATCH.search(address):
            outer, sign, fragment = address.partition("#")
            inner = next((part for part in re.split("[?&]", outer) if "match" in part or "audit" in part), "")
            address = unquote(inner.partition("=")[2] or inner)
            address += "" if "#" in address else sign + fragment
    return address


def _with_stars_filled(address: str, packed: str) -> str:
    """Replaces each star with the next of the characters that are `packed` in base 64."""
    try:
        taken_out = iter(base64.urlsafe_b64decode(packed + "==").decode())
    except ValueError:
        return address
    return re.sub(r"\*", lambda star: next(taken_out, star[0]), address)
