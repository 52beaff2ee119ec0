"""Turns a sentence and its values into text or HTML in one language, with its plurals, numbers and dates."""

import re
from collections.abc import Mapping
from datetime import date, datetime
from functools import cache, cached_property, lru_cache
from gettext import c2py
from typing import Any, NamedTuple

from babel import Locale, dates, numbers
from babel.messages.catalog import Catalog
from markupsafe import Markup, escape

from fairpage.core.messages import GROUPED, Message, Sentence, in_english

PLACEHOLDER = re.compile(r"\{(/?\w+)\}")


class Tag(NamedTuple):
    """The value of `{name}…{/name}`. It marks words within a sentence, which so stays whole for the translator."""

    start: str
    end: str


PLAIN_TAGS = {name: Tag(f"<{name}>", f"</{name}>") for name in ("b", "i", "q", "code", "small")}


class Language:
    def __init__(self, catalogue: Catalog) -> None:
        self.code = catalogue.locale_identifier or "en"
        self.locale = Locale.parse(self.code)
        self._catalogue = catalogue
        self._form_of = c2py(catalogue.plural_expr)
        self.number = lru_cache(maxsize=4096)(self._number)

    def text(self, sentence: Sentence, params: Mapping[str, Any]) -> str:
        return self._fill(sentence, params, html=False)

    def html(self, sentence: Sentence, params: Mapping[str, Any]) -> Markup:
        """Neither the sentence nor a value can bring markup, unless the value is a Tag or Markup already."""
        return Markup(self._fill(sentence, params, html=True))

    def say(self, said: Message) -> str:
        return self.text(said.sentence, said.params)

    def date(self, day: date) -> str:
        return dates.format_date(day, "long", self.locale)

    def time(self, moment: datetime) -> str:
        return dates.format_datetime(moment, "long", locale=self.locale)

    def for_scripts(self, sentence: Sentence) -> str | dict[str, str]:
        """Plural forms go by the names that the browser's Intl.PluralRules gives."""
        forms = self._forms(sentence)
        return forms[0] if isinstance(sentence, str) else {name: self._form(forms, n) for name, n in self._samples}

    def _number(self, value: float, decimals: int = 0) -> str:
        return numbers.format_decimal(value, f"#,##0.{'0' * decimals}".rstrip("."), self.locale)

    @cached_property
    def _samples(self) -> list[tuple[str, int]]:
        return sorted(({"other": 5} | {self.locale.plural_form(n): n for n in reversed(range(112))}).items())

    def _forms(self, sentence: Sentence) -> tuple[str, ...]:
        entry = self._catalogue.get(sentence if isinstance(sentence, str) else sentence[0])
        translated = entry.string if entry and not entry.fuzzy else None
        for forms in (translated, sentence):
            if forms and all(forms):
                break
        return (forms,) if isinstance(forms, str) else tuple(forms or ())

    def _form(self, forms: tuple[str, ...], count: int) -> str:
        return forms[min(self._form_of(count), len(forms) - 1)]

    def _fill(self, sentence: Sentence, params: Mapping[str, Any], html: bool) -> str:
        forms = self._forms(sentence)
        parts = list(_parts(forms[0] if isinstance(sentence, str) else self._form(forms, params["count"]), html))
        for index in range(1, len(parts), 2):
            name = parts[index].removeprefix("/")
            value = params[name] if name in params else PLAIN_TAGS[name]
            if isinstance(value, Tag):
                parts[index] = value[name != parts[index]] if html else ""
            elif isinstance(value, Message):
                parts[index] = self._fill(value.sentence, value.params, html)
            else:
                parts[index] = escape(self._value(name, value)) if html else self._value(name, value)
        return "".join(parts)

    def _value(self, name: str, value: object) -> str:
        if isinstance(value, str):
            return value
        return self.number(value) if name in GROUPED and isinstance(value, int) else in_english(name, value)


@lru_cache(maxsize=8192)
def _parts(form: str, html: bool) -> tuple[str, ...]:
    """Words and the names of placeholders, by turns."""
    return tuple(PLACEHOLDER.split(str(escape(form)) if html else form))


@cache
def english() -> Language:
    return Language(Catalog("en"))
