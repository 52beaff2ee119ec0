"""Takes a link to a match out of the sentence around it. static/page/shared/link.js is its twin."""

import re

from fairpage.text import without_invisible

OPENERS = "<([\"'“„«"
CLOSERS = ".,;:!?>)]\"'”“»…。،؟"
# No address has these unescaped. The pair of brackets is Markdown's.
BETWEEN_WORDS = re.compile(r'[\s<>"`“”„«»‘’「」（）。、，！？]|\]\(')  # noqa: RUF001
NAMES_A_MATCH = re.compile("[?&]match=|/audit/")
WORDS_BEFORE = re.compile(r"^[^/]*?(?=https?://)|^[('\[]+(?!:)", re.IGNORECASE)


def address_in(text: str) -> str | None:
    """None unless the text links to just one match. Punctuation stays at the end, since an id may end so."""
    words = BETWEEN_WORDS.split(without_invisible(text))
    addresses = [WORDS_BEFORE.sub("", word, 1) for word in words if "/" in word and NAMES_A_MATCH.search(word)]
    return addresses[0] if len({address.rstrip(CLOSERS) for address in addresses}) == 1 else None
