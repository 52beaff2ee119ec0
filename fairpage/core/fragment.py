"""Reads the own copies in a link's fragment. A part that is not understood is said, never dropped."""

import re
from urllib.parse import parse_qsl

from fairpage.core.errors import InvalidCopy, refusal
from fairpage.core.fields import plain_key
from fairpage.core.reader import TERM_RULES, parse_own
from fairpage.core.record import WHITE_SPACE, OwnCopy

LINK_KEYS = ["commitment", "commitHash", "clientSeed", "seat", "receipt", *TERM_RULES]
# The match page keeps a typed copy in its address, beside the game client's.
TYPED_KEYS = {"typedCommitment": "commitment", "typedSeed": "clientSeed"}
SPELLINGS = {plain_key(key): key for key in [*LINK_KEYS, *TYPED_KEYS]}


def holds_copy(fragment: str) -> bool:
    """Any other fragment is a place on the page."""
    return not re.fullmatch(r"[A-Za-z0-9_-]*", fragment.strip(WHITE_SPACE))


def read_fragment(fragment: str) -> list[OwnCopy]:
    given: dict[str, str] = {}
    for spelled, value in parse_qsl(fragment if holds_copy(fragment) else "", keep_blank_values=True):
        key = SPELLINGS.get(plain_key(re.sub("^(amp;)+", "", spelled)))  # mail programs write & as &amp;
        if key is None or not value:
            raise InvalidCopy(refusal("in-own-copy", cause=refusal("unknown-part", part=spelled[:40])))
        if given.setdefault(key, value) != value:
            raise InvalidCopy(refusal("in-own-copy", cause=refusal("given-twice", field=key)))
    typed = {name: given.get(key) for key, name in TYPED_KEYS.items()}
    return [own for own in (parse_own(given), parse_own(typed)) if own]
