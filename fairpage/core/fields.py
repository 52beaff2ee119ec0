"""The rules for a record's keys and single values. A refusal names the field and never repeats its value."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from fairpage.core.errors import InvalidRecord, TooLarge
from fairpage.core.record import MAX_BYTES, MAX_NAME, MAX_NUMBER
from fairpage.core.schemes import SCHEMES, Dice
from fairpage.core.schemes.hmac_dice import PAIRS

T = TypeVar("T")
Rule = Callable[[object], T]

# What JavaScript's trim() removes, so that both verifiers ignore the same characters.
WHITE_SPACE = " \t\n\v\f\r\xa0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff" + "".join(map(chr, range(0x2000, 0x200B)))
SURROGATE = re.compile("[\ud800-\udfff]")
EMPTY_IS_ABSENT = ("commitment", "commitHash", "serverSeed")
STATUSES = ("playing", "finished", "abandoned")


class BrokenRule(Exception):
    """Its text completes a sentence that starts with the field's name."""


def decode_json(data: str | bytes) -> Any:
    encoded = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    if len(encoded) > MAX_BYTES:
        raise TooLarge("The record is larger than 4 MiB.")
    try:
        return json.loads(encoded)
    except json.JSONDecodeError as error:
        problem = f"is not valid JSON (line {error.lineno}, column {error.colno})"
    except UnicodeDecodeError:
        problem = "is not UTF-8 text"
    except (ValueError, RecursionError):
        problem = "is nested too deeply or holds a number that is too long"
    # Raised out here: the decoder's own exception holds the whole document, seed included.
    raise InvalidRecord(f"The record {problem}.")


def decode_text(data: bytes) -> str:
    """A file's text, by the same rule that json.loads applies to records."""
    return data.decode(json.detect_encoding(data), errors="replace")


class Fields:
    """A JSON object whose keys match ignoring letter case and underscores."""

    def __init__(self, value: object, place: str) -> None:
        if not isinstance(value, Mapping):
            raise InvalidRecord(f"{place.capitalize()} must be a JSON object.")
        self.place = place
        self._values: dict[str, list[object]] = {}
        for key, item in value.items():
            if item is not None:
                self._values.setdefault(str(key).replace("_", "").lower(), []).append(item)

    def has(self, *names: str) -> bool:
        values = ((name, item) for name in names for item in self._values.get(name.lower(), ()))
        return any(item != "" or name not in EMPTY_IS_ABSENT for name, item in values)

    def get(self, name: str, rule: Rule[T | None], alias: str = "") -> T | None:
        spelled = self._values.get(name.lower(), []) + (self._values.get(alias.lower(), []) if alias else [])
        try:
            values = [value for item in spelled if (value := rule(item)) is not None]
        except BrokenRule as broken:
            raise self.refuse(name, str(broken)) from None
        if any(value != values[0] for value in values[1:]):
            raise self.refuse(name, "is given twice, with different values")
        return values[0] if values else None

    def refuse(self, name: str, problem: str) -> InvalidRecord:
        return InvalidRecord(f"In {self.place}, {name} {problem}.")


def whole(value: object, low: int = 0, high: int = MAX_NUMBER) -> int:
    if isinstance(value, str) and value.isascii() and value.isdigit():
        value = int(value.lstrip("0")[:20] or "0")
    if isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high and value % 1 == 0:
        return int(value)
    raise BrokenRule(f"must be {low} or {high}" if high == low + 1 else f"must be a whole number from {low} to {high}")


def between(low: int, high: int) -> Rule[int]:
    return lambda value: whole(value, low, high)


def text(longest: int, *, empty_is_absent: bool = False) -> Rule[str | None]:
    def read(value: object) -> str | None:
        if not isinstance(value, str):
            raise BrokenRule("must be text")
        if len(value) > longest:
            raise BrokenRule(f"is longer than {longest} characters")
        if SURROGATE.search(value):
            raise BrokenRule("is not valid Unicode text")
        return None if empty_is_absent and not value else value

    return read


def listing(longest: int, read_item: Callable[[int, object], T]) -> Rule[list[T]]:
    """A list whose items are read with their position, counted from 1."""

    def read(value: object) -> list[T]:
        if not isinstance(value, list | tuple):
            raise BrokenRule("must be a list")
        if len(value) > longest:
            raise BrokenRule(f"has more than {longest} entries")
        return [read_item(position, item) for position, item in enumerate(value, 1)]

    return read


def match_id(value: object) -> str | None:
    if isinstance(value, str):
        return text(MAX_NAME)(value)
    try:
        return str(whole(value))
    except BrokenRule as broken:
        raise BrokenRule(f"is not text, so it {broken}") from None


def commitment(value: object) -> str | None:
    if value == "":
        return None
    if isinstance(value, str) and re.fullmatch("[0-9a-fA-F]{64}", digits := value.strip(WHITE_SPACE)):
        return digits.lower()
    raise BrokenRule("must be exactly 64 hex digits (0-9 and a-f)")


def scheme(value: object) -> str:
    if isinstance(value, str) and value in SCHEMES:
        return value
    raise BrokenRule(f"must be one of {', '.join(SCHEMES)}")


def status(value: object) -> str:
    if isinstance(value, str) and value.lower() in STATUSES:
        return value.lower()
    raise BrokenRule("must be playing, finished or abandoned")


def dice(value: object) -> Dice:
    if isinstance(value, list | tuple) and len(value) == 2:
        try:
            return PAIRS[whole(value[0], 1, 6) - 1][whole(value[1], 1, 6) - 1]
        except BrokenRule:
            pass
    raise BrokenRule("must be two numbers from 1 to 6")
