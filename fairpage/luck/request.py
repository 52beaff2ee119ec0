"""Reads the ids, links and match files whose luck a visitor wants, and keeps uploads for an hour."""

import re
import secrets
import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from fairpage.core.errors import BadInput, FairpageError, TooLarge
from fairpage.core.record import MAX_BYTES, MAX_NAME
from fairpage.links import BadMatchId, match_path, read_link, read_reference
from fairpage.links.address import CLOSERS, OPENERS, address_in
from fairpage.luck.history import MOST_MATCHES
from fairpage.luck.matches import Match, match_of_file
from fairpage.luck.storage import UPLOADS, Database
from fairpage.luck.totals import Missing
from fairpage.matchfiles import archive
from fairpage.matchfiles.budget import Budget, OverBudget
from fairpage.matchfiles.reader import read_match_file
from fairpage.text import normalized
from fairpage.words.tables import message

MOST_UPLOAD_BYTES = 16 << 20  # of all files together, and so of a zip
UPLOAD_LIMITS = {"each": MAX_BYTES >> 20, "limit": MOST_UPLOAD_BYTES >> 20}
MOST_FILE_ROLLS = 40_000
UPLOAD_SECONDS = 3600
BETWEEN = re.compile(r"[\s,;\u060c\u061b\u3001]+")
BULLET = re.compile(r"[-*•]|\(?[0-9]{1,3}\)")
NUMBERING = re.compile(r"(?m)(?:^|(?<=[\s,;]))#?([0-9]{1,3})([.:]|[ \t][-\u2013])[ \t]+(?=\S)")
HISTORY_LINK = re.compile(r"[?&]history=([^&#\s]+)")


class UploadExpired(BadInput):
    code = "files-gone"


class LuckRequest(NamedTuple):
    references: tuple[str, ...] = ()  # ids, and as typed whatever is no id
    files: tuple[Match | Missing, ...] = ()

    @property
    def items(self) -> list[str | Match | Missing]:
        return [*map(_id_or_missing, self.references), *self.files]

    @property
    def typed(self) -> str:
        """The references as the form shows them. An id that would come apart there is written as its link."""
        return "\n".join(match_path(text) if _words(text) != [text] else text for text in self.references)


def store_request(database: Database, request: LuckRequest) -> str:
    """Keeps a request, with the names, dice and moves of its files, under a token that every worker knows."""
    token, now = secrets.token_urlsafe(16), time.monotonic()
    with database.transaction() as db:
        UPLOADS.prune(db, now)
        UPLOADS.put(db, token, request, now + UPLOAD_SECONDS)
    return token


def load_request(database: Database, token: str) -> LuckRequest:
    with database.transaction() as db:
        request: LuckRequest | None = UPLOADS.get(db, token, time.monotonic())
    if request is None:
        raise UploadExpired(message("luck.gone"))
    return request


def read_request(
    given: Iterable[str], typed: str, uploads: Sequence[tuple[str, bytes]] = (), kept: Sequence[Match | Missing] = ()
) -> LuckRequest:
    """Reads a request, or raises TooLarge. Each of `given` is one id or link. `kept` are files from before."""
    words = [*given, *_words(typed)]
    references = tuple(dict.fromkeys(found for word in words if word.strip() for found in _ids_in(word.strip())))
    if len(references) + len(kept) + len(uploads) > MOST_MATCHES:
        raise TooLarge(message("luck.too-many", limit=MOST_MATCHES))
    _refuse_large(uploads)
    files, budget = list(kept), Budget()
    for name, data in uploads:
        for found in _matches_in(name[:MAX_NAME], data, budget)[: MOST_MATCHES + 1]:
            files.append(_with_unique_label(found, files) if isinstance(found, Match) else found)
        if len(references) + len(files) > MOST_MATCHES:
            raise TooLarge(message("luck.too-many", limit=MOST_MATCHES))
        if sum(file.roll_count for file in files if isinstance(file, Match)) > MOST_FILE_ROLLS:
            raise TooLarge(message("luck.too-many-rolls", limit=MOST_FILE_ROLLS))
    return LuckRequest(references, tuple(files))


def _matches_in(name: str, data: bytes, budget: Budget) -> list[Match | Missing]:
    try:
        found = read_match_file(data, budget, largest_zip=MOST_UPLOAD_BYTES)
    except OverBudget:
        raise
    except FairpageError as error:
        return [Missing(None, name, error)]
    return [Missing(None, one.label(name), one.error) if one.error else match_of_file(one, name) for one in found]


def _with_unique_label(match: Match, earlier: Sequence[Match | Missing]) -> Match:
    """Numbers a match whose label another has, as many sites give every file one name. A seat is chosen by label."""
    taken = {other.source for other in earlier if isinstance(other, Match) and other.beginning != match.beginning}
    return match._replace(source=f"{match.source} ({len(earlier) + 1})") if match.source in taken else match


def history_key_in(typed: str) -> str | None:
    """The key of a history's link that was pasted."""
    link = HISTORY_LINK.search(typed)
    return unquote(link[1].rstrip(CLOSERS)) if link else None


def _refuse_large(uploads: Sequence[tuple[str, bytes]]) -> None:
    total = 0
    for name, data in uploads:
        total += len(data)
        if (len(data) > MAX_BYTES and not data.startswith(archive.MAGIC)) or total > MOST_UPLOAD_BYTES:
            raise TooLarge(message("luck.file-too-large", name=name[:MAX_NAME], **UPLOAD_LIMITS))


def _words(typed: str) -> list[str]:
    """Splits typed text, dropping a list's bullets and what a sentence leaves around an id or a link."""
    words = BETWEEN.split(_without_numbering(normalized(typed)), 10 * MOST_MATCHES)
    return [word.lstrip(OPENERS + "#№").rstrip(CLOSERS) for word in words if not BULLET.fullmatch(word)]


def _without_numbering(text: str) -> str:
    """Drops a "1." that begins a line, or that counts on from the one before. Any other may end a sentence."""
    last = 0

    def dropped(found: re.Match[str]) -> str:
        nonlocal last
        line = text[text.rfind("\n", 0, found.start()) + 1 : found.start()]
        may_be_id = found[0].startswith("#") or found[2] not in ".:"  # "#471: lost", "471 - 475"
        if int(found[1]) != last + 1 and (line.strip() or may_be_id):
            return found[0]
        last = int(found[1])
        return " "

    return NUMBERING.sub(dropped, text, 2 * MOST_MATCHES)


def _ids_in(word: str) -> list[str]:
    try:
        if read_link(word) and len(ids := parse_qs(urlsplit(address_in(word) or "").query).get("match", [])) > 1:
            return [read_reference(one).match_id for one in ids]  # a link to this very page
        return [read_reference(word).match_id]
    except BadMatchId:
        return [word[: MAX_NAME + 1]]


def _id_or_missing(reference: str) -> str | Missing:
    try:
        return read_reference(reference).match_id
    except BadMatchId as error:
        return Missing(None, reference, error)
