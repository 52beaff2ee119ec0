"""Reads a nonce or a range of them. static/page/check/fields.js does the same in the browser."""

import re

from fairpage.core.errors import BadInput
from fairpage.core.record import MAX_NUMBER, WHITE_SPACE
from fairpage.text import plain
from fairpage.words.tables import message

NONCES = re.compile(r"([0-9]{1,20})(?: *(?:[-\u2010-\u2015\u2212~\u301c]|\.\.) *([0-9]{1,20}))?")


def read_nonces(text: str, most: int) -> range:
    """From `7` or `0-49`, which includes both ends."""
    given = NONCES.fullmatch(plain(text).strip(WHITE_SPACE))
    first, last = (int(given[1]), int(given[2] or given[1])) if given else (1, 0)
    if not first <= last <= MAX_NUMBER:
        raise BadInput(message("check.not-nonces"))
    if last - first >= most:
        raise BadInput(message("check.too-many-rounds", limit=most))
    return range(first, last + 1)
