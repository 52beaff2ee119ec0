"""The languages that a site offers, and which of them a visitor gets."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path

from fairpage.words.catalogues import SHIPPED
from fairpage.words.language import Language, english

WEIGHTED_TAG = re.compile(r"([a-z]{2,3}(?:[-_][a-z0-9]+)*)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")
FORMER_CODES = {"iw": "he"}  # which old Android still sends


class Languages(dict[str, Language]):
    """By code, with the default first."""

    def __init__(self, languages: Iterable[Language]) -> None:
        super().__init__({language.code: language for language in languages})
        self.default = next(iter(self.values()))
        self._best = lru_cache(maxsize=1024)(self._find_best)
        self._by_tag = {code.lower(): language for code, language in self.items()}

    def named(self, tag: str) -> Language | None:
        """`de`, `DE` and `de-AT` all name German."""
        tag = tag.strip().lower().replace("_", "-")
        first = tag.partition("-")[0]
        return self._by_tag.get(tag) or self._by_tag.get(FORMER_CODES.get(first, first))

    def accepted(self, accept_language: str) -> Language:
        return self._best(accept_language[:200])

    def _find_best(self, accept_language: str) -> Language:
        """Unlike Werkzeug's best_match, this takes German for "de-AT, en;q=0.5"."""
        found = filter(None, (WEIGHTED_TAG.fullmatch(part.strip()) for part in accept_language.lower().split(",")))
        weighted = sorted(((float(tag[2] or 1), tag[1]) for tag in found), key=lambda pair: -pair[0])
        return next(filter(None, (self.named(tag) for weight, tag in weighted if weight)), self.default)


def known_languages(own_catalogues: Mapping[str, Path]) -> dict[str, Language]:
    """English, the shipped ones and the operator's, whose catalogues correct those of the same code."""
    known = {"en": english()} | {code: shipped(code) for code in SHIPPED}
    for code, path in own_catalogues.items():
        known[code] = Language(code, [SHIPPED[code], path] if code in SHIPPED else [path])
    return known


@cache
def shipped(code: str) -> Language:
    return Language(code, [SHIPPED[code]]) if code in SHIPPED else english()
