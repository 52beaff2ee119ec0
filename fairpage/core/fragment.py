"""Reads the own copies in a link's fragment. A part that is not understood is said, never dropped."""

import re
from urllib.parse import parse_qsl

from fairpage.core.errors import InvalidCopy, refusal
from fairpage.core.fields import folded_key
from fairpage.core.reader import TERM_RULES, parse_own
from fairpage.core.record import WHITE_SPACE, OwnCopy

SEED_FIELDS = ["clientSeed", "seat", "seed1", "seed2", "dealtSeed", "seedUsed"]
FIELDS = ["commitment", "commitHash", "receipt", "seenRoll", "chains", "voids", *SEED_FIELDS, *TERM_RULES]
# The keys of each further copy end in its number. The match page keeps a typed copy beside them.
SUFFIXES = ["", *(f".{number}" for number in range(2, 21))]
LINK_KEYS = [field + suffix for suffix in SUFFIXES for field in FIELDS]
TYPED_KEYS = {"typedCommitment": "commitment", "typedSeed": "clientSeed"}
SPELLINGS = {folded_key(key): key for key in [*LINK_KEYS, *TYPED_KEYS]}
# What apps and browsers put after any address, whether or not it has a fragment already.
ADDED = re.compile(r"(^|[&?#])(amp;)*(_=_|(utm_\w+|\w*clid|igshid|mc_[ce]id|xtor)=[^&#]*)|:~:[^&]*", re.I | re.A)
# Even a misspelt or mangled copy has one of these.
TRACE_OF_COPY = re.compile(
    "com+it|see[dn]|seat|receipt|match|scheme|first|nonce|mine|tiles|chains|voids|[0-9a-f]{32}", re.I | re.A
)


def copy_in(fragment: str) -> str:
    """The fragment without what apps add. Empty if that is a place on the page, or some other program's note."""
    rest = ADDED.sub("", fragment)
    is_place = re.fullmatch(r"[A-Za-z0-9_-]*", rest.strip(WHITE_SPACE))
    return rest if TRACE_OF_COPY.search(rest) and not is_place else ""


def read_fragment(fragment: str) -> list[OwnCopy]:
    given: dict[str, str] = {}
    for spelled, value in parse_qsl(copy_in(fragment), keep_blank_values=True):
        key = SPELLINGS.get(folded_key(re.sub("^(amp;)+", "", spelled)))  # mail programs write & as &amp;
        if key is None or not value:
            raise InvalidCopy(refusal("in-own-copy", cause=refusal("unknown-part", part=spelled[:40])))
        if given.setdefault(key, value) != value:
            raise InvalidCopy(refusal("in-own-copy", cause=refusal("given-twice", field=key)))
    typed = {name: given.get(key) for key, name in TYPED_KEYS.items()}
    numbered = [{field: given[field + suffix] for field in FIELDS if field + suffix in given} for suffix in SUFFIXES]
    return [own for fields in (*numbered, typed) if fields and (own := parse_own(fields))]
