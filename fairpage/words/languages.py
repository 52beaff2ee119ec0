"""The languages that a site offers, and which of them a visitor gets."""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from babel import Locale, UnknownLocaleError
from babel.core import get_global

from fairpage.words.catalogues import SHIPPED
from fairpage.words.language import Language, english

WEIGHTED_TAG = re.compile(r"([a-z]{2,3}(?:[-_][a-z0-9]+)*)\s*(?:;\s*q=([01](?:\.[0-9]*)?))?")
FORMER_CODES = {"iw": "he"}  # which old Android still sends


class Subtags(NamedTuple):
    language: str
    script: str
    region: str


class Languages(dict[str, Language]):
    """The languages on offer by their codes, with the default first."""

    def __init__(self, languages: Iterable[Language]) -> None:
        super().__init__({language.code: language for language in languages})
        self.default = next(iter(self.values()))
        self._best = lru_cache(maxsize=1024)(self._find_best)
        self._subtags = {code: _subtags(code) for code in self}

    def named(self, tag: str) -> Language | None:
        """The closest of the same language: `de` for `DE` and `de-AT`, `pt-BR` for `pt`, `zh-Hant` for `zh-TW`."""
        wanted = _subtags(tag[:40])

        def closeness(code: str) -> tuple[bool, ...]:
            offered = self._subtags[code]
            return offered.script == wanted.script, offered.region == wanted.region, not offered.region

        codes = [code for code, offered in self._subtags.items() if offered.language == wanted.language]
        return self[max(codes, key=closeness)] if codes else None

    def accepted(self, accept_language: str) -> Language:
        return self._best(accept_language[:200])

    def _find_best(self, accept_language: str) -> Language:
        """The most wanted language on offer: German for "de-AT, en;q=0.5", unlike Werkzeug's best_match."""
        found = filter(None, (WEIGHTED_TAG.fullmatch(part.strip()) for part in accept_language.lower().split(",")))
        weighted = sorted(((float(tag[2] or 1), tag[1]) for tag in found), key=lambda pair: -pair[0])
        return next(filter(None, (self.named(tag) for weight, tag in weighted if weight)), self.default)


def canonical_code(code: str) -> str:
    """The one spelling of a language's code: `pt-BR` for `pt_br`, `zh-Hans-CN` for `zh-CN`. Raises ValueError."""
    try:
        return str(Locale.parse(code.replace("-", "_"))).replace("_", "-")
    except UnknownLocaleError as error:
        raise ValueError(str(error)) from None


def known_languages(own_catalogues: Mapping[str, Path]) -> dict[str, Language]:
    """English, the shipped ones and the operator's, whose catalogues correct those of the same code."""
    known = {"en": english()} | {code: shipped(code) for code in SHIPPED}
    for code, path in own_catalogues.items():
        known[code] = Language(code, [SHIPPED[code], path] if code in SHIPPED else [path])
    return known


@cache
def shipped(code: str) -> Language:
    return Language(code, [SHIPPED[code]]) if code in SHIPPED else english()


@lru_cache(maxsize=1024)
def _subtags(tag: str) -> Subtags:
    """The parts of a tag. Where it names no script, it has the one that is usual in its region."""
    language, *rest = re.split("[-_]", tag.strip().lower())
    language = FORMER_CODES.get(language, language)
    region = next((part.upper() for part in rest if len(part) in (2, 3)), "")
    likely = get_global("likely_subtags")
    usual = (likely.get(f"{language}_{region}") or likely.get(language, "_")).split("_")[1]
    return Subtags(language, next((part.title() for part in rest if len(part) == 4), usual), region)
