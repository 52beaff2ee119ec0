"""Finds the record in what a person pasted or chose, and names what they gave instead of one."""

import re
from typing import Literal, NamedTuple

from fairpage.core.errors import BadInput, InvalidRecord, TooLarge, refusal
from fairpage.core.fields import decode_json
from fairpage.core.reader import parse_record
from fairpage.core.record import MAX_BYTES, WHITE_SPACE, Record
from fairpage.links.address import CLOSERS, address_in
from fairpage.matchfiles.reader import is_binary
from fairpage.text import decode_text
from fairpage.words.tables import message

RECORD_ELEMENT = re.compile(r'<script\s[^<>]{0,100}\bid="record"[^<>]{0,100}>([^<]*)')
MATCH_FILE = re.compile(r"^[ \t]*(; \[|\(;|[0-9]+ point match)", re.MULTILINE)
LINK = re.compile(r"(https?://)?([a-z0-9.:\[\]-]+)(?=/)[^#]*?(?:[?&]match=[^&#]|/audit/[^/#])", re.IGNORECASE)
LONGEST_LINK = 8000


class MatchLink(BadInput):
    """A link to a match's page, which holds no record itself."""

    def __init__(self, address: str, host: str, field: str) -> None:
        super().__init__(message("records.link"))
        self.address, self.host, self.field = address, host, field


class Found(NamedTuple):
    record: Record
    within: Literal["evidence", "report"] | None = None  # what else was there, and is not checked


def find_record(data: str | bytes) -> Found:
    """A record by itself, in an evidence file, or in a report's JSON."""
    if len(data) > MAX_BYTES:
        raise TooLarge(refusal("too-large"))
    try:
        value = decode_json(data)
    except InvalidRecord:
        text = (decode_text(data) if isinstance(data, bytes) else data).strip(WHITE_SPACE)
        if re.match("<(?!https?:)", text):
            return Found(_in_page(text), "evidence")
        if MATCH_FILE.search(text[:200]) or (isinstance(data, bytes) and is_binary(data)):
            raise BadInput(message("records.match-file")) from None
        refuse_link(text)
        raise
    if isinstance(value, str):  # a link in quotes is JSON too
        refuse_link(value)
    if not isinstance(value, dict):
        raise InvalidRecord(refusal("not-an-object"))
    if "verdict" in value and isinstance(value.get("record"), dict):
        return Found(parse_record(value["record"]), "report")
    return Found(parse_record(value))


def refuse_link(text: str, field: str = "record") -> None:
    """Raises MatchLink if `text` is one, or a message with one. A record that holds one is not."""
    if len(text) > LONGEST_LINK or "{" in text:
        return
    address = (address_in(text) or "").rstrip(CLOSERS)
    if link := LINK.match(address):
        raise MatchLink(address if link[1] else f"https://{address}", link[2], field)


def _in_page(html: str) -> Record:
    # With two, the one that is checked here might not be the one that the page shows.
    records = RECORD_ELEMENT.findall(html)
    if len(records) != 1:
        raise BadInput(message("records.web-page"))
    # A name saved in another encoding would do no harm, but a seed would fail an honest match.
    if "\ufffd" in records[0]:
        raise InvalidRecord(refusal("not-utf-8"))
    return parse_record(records[0])
