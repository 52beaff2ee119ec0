"""Turns a sentence and its values into text or HTML in one language, with its plurals, numbers and dates."""

import re
from collections.abc import Callable, Mapping, Sequence
from datetime import date, datetime
from functools import cache, cached_property, lru_cache
from gettext import c2py
from pathlib import Path
from typing import Any, NamedTuple

from babel import Locale, dates, numbers
from babel.messages.catalog import Catalog
from markupsafe import Markup, escape

from fairpage.core.messages import GROUPED, Message, Sentence, in_english
from fairpage.words.catalogues import PLACEHOLDER, forms_of, read_catalogue

# Babel gives each language's separators, but always Latin digits.
ZEROS = {"arab": 0x660, "arabext": 0x6F0, "deva": 0x966, "beng": 0x9E6, "mymr": 0x1040}
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\u200f\u202a-\u202e\u2066-\u2069\ufb1d-\ufdff\ufe70-\ufefc]")
DIRECTION_CONTROLS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])


class Tag(NamedTuple):
    """The value of `{name}…{/name}`. It marks words within a sentence, which so stays whole for the translator."""

    start: str
    end: str


SIMPLE_TAGS = {name: Tag(f"<{name}>", f"</{name}>") for name in ("b", "i", "q", "code", "small")}
SIMPLE_TAGS["code"] = Tag('<code dir="ltr">', "</code>")


class Language:
    def __init__(self, code: str, catalogues: Sequence[Path] = ()) -> None:
        """The catalogues are read when the first sentence is wanted. A later one corrects an earlier one."""
        self.code = code
        self.catalogues = catalogues
        self.locale = Locale.parse(code, sep="-")
        self.direction = self.locale.text_direction
        own_name = self.locale.get_display_name() or code
        self.name = own_name[0].upper() + own_name[1:]
        zero = ZEROS.get(self.locale.default_numbering_system, ord("0"))
        self._digits = {ord("0") + digit: zero + digit for digit in range(10)}
        self.number = lru_cache(maxsize=4096)(self._number)
        self._forms = lru_cache(maxsize=4096)(self._look_up)

    def text(self, sentence: Sentence, params: Mapping[str, Any]) -> str:
        return self._fill(sentence, params, html=False)

    def html(self, sentence: Sentence, params: Mapping[str, Any]) -> Markup:
        """The sentence as HTML. It and its values are escaped, unless a value is a Tag or Markup."""
        return Markup(self._fill(sentence, params, html=True))

    def say(self, message: Message) -> str:
        return self.text(message.sentence, message.params)

    def date(self, day: date) -> str:
        return dates.format_date(day, "long", self.locale).translate(self._digits)

    def time(self, moment: datetime) -> str:
        return dates.format_datetime(moment, "long", locale=self.locale).translate(self._digits)

    def isolated(self, text: str) -> str:
        """Plain text that cannot reorder the sentence around it. A link stays bare, for mail programs to find."""
        if (self.direction == "ltr" and not RIGHT_TO_LEFT.search(text)) or text.startswith(("http://", "https://")):
            return text
        return f"\u2068{text.translate(DIRECTION_CONTROLS)}\u2069"

    def for_scripts(self, sentence: Sentence) -> str | dict[str, str]:
        """The translation, or its plural forms by the names that the browser's Intl.PluralRules gives."""
        if isinstance(sentence, str):
            return self._form(sentence, 0)
        return {name: self._form(sentence, count) for name, count in self._samples}

    @cached_property
    def catalogue(self) -> Catalog:
        return read_catalogue(str(self.locale), self.catalogues)

    @cached_property
    def _plural_rule(self) -> Callable[[int], int]:
        return c2py(self.catalogue.plural_expr)

    @cached_property
    def _samples(self) -> list[tuple[str, int]]:
        return sorted(({"other": 5} | {self.locale.plural_form(n): n for n in reversed(range(112))}).items())

    def _number(self, value: float, decimals: int = 0) -> str:
        pattern = f"#,##0.{'0' * decimals}".rstrip(".")
        return numbers.format_decimal(value, pattern, self.locale, numbering_system="default").translate(self._digits)

    def _look_up(self, sentence: Sentence) -> tuple[str, ...] | None:
        entry = self.catalogue.get(forms_of(sentence)[0])
        return forms_of(entry.string) if entry and not entry.fuzzy and all(forms_of(entry.string)) else None

    def _form(self, sentence: Sentence, count: int) -> str:
        forms = self._forms(sentence)
        if isinstance(sentence, str):
            return forms[0] if forms else sentence
        return forms[min(self._plural_rule(count), len(forms) - 1)] if forms else sentence[count != 1]

    def _fill(self, sentence: Sentence, params: Mapping[str, Any], html: bool) -> str:
        parts = list(_parts(self._form(sentence, params.get("count", 0)), html))
        for index in range(1, len(parts), 2):
            name = parts[index].removeprefix("/")
            value = params[name] if name in params else SIMPLE_TAGS[name]
            if isinstance(value, Tag):
                parts[index] = value[name != parts[index]] if html else ""
            elif isinstance(value, Message):
                parts[index] = self._fill(value.sentence, value.params, html)
            else:
                parts[index] = escape(self._value(name, value)) if html else self._value(name, value)
        return "".join(parts)

    def _value(self, name: str, value: object) -> str:
        if isinstance(value, Markup):
            return value
        if isinstance(value, int):
            return self.number(value) if name in GROUPED else str(value).translate(self._digits)
        return self.isolated(in_english(name, value))


@lru_cache(maxsize=16384)
def _parts(form: str, html: bool) -> tuple[str, ...]:
    """Words and the names of placeholders, by turns."""
    return tuple(PLACEHOLDER.split(str(escape(form)) if html else form))


@cache
def english() -> Language:
    return Language("en")
