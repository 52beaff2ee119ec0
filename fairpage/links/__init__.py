"""Match ids, and the fair-dice links that carry them."""

import re
from collections.abc import Callable
from typing import NamedTuple
from urllib.parse import parse_qs, quote, unquote, urlsplit

from fairpage.core.errors import FairpageError
from fairpage.core.fragment import copy_in, read_fragment
from fairpage.core.record import MAX_NAME, WHITE_SPACE, OwnCopy
from fairpage.links.address import CLOSERS, address_in
from fairpage.words.tables import message

FORBIDDEN_IN_ID = re.compile(r"[/\\\x00-\x1f\x7f-\x9f\ud800-\udfff]")
ENDS_IN_ID = re.compile(r"\A[^#]*(?:[?&]match=|/audit/)[^?&#/]*\Z")


class BadMatchId(FairpageError, ValueError):
    code = "bad-match-id"


class MatchRef(NamedTuple):
    """A match as someone named it. `site` and `fragment` are empty for a bare id."""

    match_id: str
    site: str = ""
    fragment: str = ""
    punctuation: str = ""  # after the id, where that ends the link

    @property
    def own_fragment(self) -> str:
        """The fragment if it holds fields, not just a place on the page, in characters that are safe in any link."""
        return quote(copy_in(self.fragment), safe="=&%+:;", errors="replace")

    def own_copies(self) -> list[OwnCopy]:
        return read_fragment(self.fragment)

    def resolved(self, fetch: Callable[[str], object]) -> "MatchRef":
        """Makes the punctuation part of the id, if `fetch` finds a match by that. Only the backend can know."""
        if not self.punctuation:
            return self
        try:
            fetch(whole := check_match_id(self.match_id + self.punctuation))
        except FairpageError as error:
            if error.code in ("busy", "backend-timeout"):  # which says nothing of the id
                raise
            return self
        return self._replace(match_id=whole, punctuation="")


def check_match_id(match_id: str) -> str:
    if not match_id:
        raise BadMatchId(message("links.no-id"))
    if len(match_id) > MAX_NAME:
        raise BadMatchId(message("links.id-too-long", limit=MAX_NAME))
    if match_id in (".", "..") or FORBIDDEN_IN_ID.search(match_id) or match_id != match_id.strip(WHITE_SPACE):
        raise BadMatchId(message("links.not-an-id"))
    return match_id


def read_reference(text: str) -> MatchRef:
    """An id, or a link to a match. Reading a link fetches nothing."""
    text = text.strip(WHITE_SPACE)
    return read_link(text) or MatchRef(check_match_id(text))


def read_link(text: str) -> MatchRef | None:
    """The link to a match in `text`, whatever words, quotes or punctuation stand around it."""
    written = address_in(text) or ""
    address = written.rstrip(CLOSERS)
    try:
        url = urlsplit(address)
    except ValueError:
        return None
    if url.scheme in ("http", "https") and url.netloc:
        origin = f"{url.scheme}://{url.netloc}"
    elif "/" in url.path and not url.netloc:  # typed without https://
        origin = ""
    else:
        return None
    ids = parse_qs(url.query).get("match")
    if ids and (page := re.fullmatch(r"(.*?)(/fair(/[a-z]*)?|/fair-dice|/|)", url.path)):
        prefix, match_id = page[1], ids[0]
    elif page := re.fullmatch(r"(.*)/audit/([^/]+)", url.path):
        prefix, match_id = page[1], unquote(page[2])
    else:
        return None
    punctuation = written[len(address) :] if ENDS_IN_ID.search(address) else ""
    return MatchRef(check_match_id(match_id.strip(WHITE_SPACE)), origin and origin + prefix, url.fragment, punctuation)


def match_path(match_id: str, roll: int | None = None, fragment: str = "") -> str:
    """The match page's address. An own copy in `fragment` takes the place of the roll's anchor."""
    path = f"/fair?match={in_url(match_id)}"
    if roll is not None:
        return f"{path}&roll={roll}#{fragment or f'roll-{roll}'}"
    return f"{path}#{fragment}" if fragment else path


def in_url(value: str) -> str:
    return quote(value, safe="")
