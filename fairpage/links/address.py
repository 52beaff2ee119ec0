"""Takes a link to a match out of the sentence around it. static/page/shared/link.js is its twin."""

import re

from fairpage.text import without_invisible

OPENERS = "<([\"'“„«"
CLOSERS = ".,;:!?>)]\"'”“»…。،؟"
# No address has these unescaped. The pair of brackets is Markdown's.
BETWEEN_WORDS = re.compile(r'[\s<>"`“”„«»‘’「」（）。、，！？]|\]\(')  # noqa: RUF001
NAMES_A_MATCH = re.compile("[?&]match=|/audit/")
WORDS_BEFORE = re.compile(r"^[^/]*?(?=https?://)|^[('\[]+(?!:)", re.IGNORECASE)
# The last field of a fragment, where that is a seed which somebody chose and no sentence's punctuation ends.
CHOSEN_SEED = re.compile(r"(amp;)*(client|typed)[_-]?seed=(?![0-9a-f]{32})(.*[^.,;:!?])?", re.IGNORECASE)


def address_in(text: str) -> str | None:
    """The text's link, if it links to just one match. Punctuation stays at the end, since an id may end so."""
    text = without_invisible(text).strip()
    words = BETWEEN_WORDS.split(text)
    addresses = [WORDS_BEFORE.sub("", word, 1) for word in words if "/" in word and NAMES_A_MATCH.search(word)]
    # A seed may hold spaces and quotes, so a line that starts with its link goes on with the seed.
    if addresses == words[:1] and "\n" not in text and CHOSEN_SEED.fullmatch(words[0].partition("#")[2].split("&")[-1]):
        return text
    return addresses[0] if len({address.rstrip(CLOSERS) for address in addresses}) == 1 else None
