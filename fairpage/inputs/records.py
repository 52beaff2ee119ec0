"""Reads a record that a person pasted or chose, and names what they gave instead of one."""

import re

from fairpage.core.errors import BadInput, InvalidRecord
from fairpage.core.reader import parse_record
from fairpage.core.record import Record
from fairpage.inputs.text import decode_text
from fairpage.words.tables import message


class NotARecord(BadInput):
    """A file of another kind."""


def read_record(data: str | bytes) -> Record:
    try:
        return parse_record(data)
    except InvalidRecord:
        start = decode_text(data[:200]) if isinstance(data, bytes) else data[:200]
        if start.lstrip().startswith("<"):
            raise NotARecord(message("records.web-page")) from None
        if re.search(r"^\s*(; \[|\d+ point match)", start, re.MULTILINE):
            raise NotARecord(message("records.match-file")) from None
        raise
