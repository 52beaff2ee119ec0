"""The rules for a record's keys and single values."""

import json
import re
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from fairpage.core.errors import InvalidRecord, TooLarge, refusal
from fairpage.core.record import DICE, MAX_BYTES, MAX_NAME, MAX_NUMBER, MAX_SEED, WHITE_SPACE, Dice

T = TypeVar("T")
Rule = Callable[[object], T]

MOST_FORMS = 3  # of one field's value. Each must be read, so more would multiply a record's cost.
SURROGATE = re.compile("[\ud800-\udfff]")
EMPTY_IS_ABSENT = ("commitment", "commitHash", "serverSeed")
STATUSES = ("playing", "finished", "abandoned")


class BrokenRule(Exception):
    """A value breaks a rule. Whoever knows the field's name makes a refusal of it."""

    def __init__(self, reason: str, **params: object) -> None:
        self.reason, self.params = reason, params


def decode_json(data: str | bytes) -> Any:
    encoded = data.encode(errors="surrogatepass") if isinstance(data, str) else data
    if len(encoded) > MAX_BYTES:
        raise TooLarge(refusal("too-large"))
    try:
        return json.loads(encoded, object_pairs_hook=_with_repeats)
    except json.JSONDecodeError as error:
        problem = refusal("not-json", line=error.lineno, column=error.colno)
    except UnicodeDecodeError:
        problem = refusal("not-utf-8")
    except (ValueError, RecursionError):
        problem = refusal("too-deep")
    # Raised out here: the decoder's own exception holds the whole document, seed included.
    raise InvalidRecord(problem)


def _with_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """Makes a dict with a repeated key's other values under other spellings, so that `Fields` sees them all."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        for key, value in pairs:
            for underscores in range(MOST_FORMS + 2):
                kept = fields.setdefault(key + "_" * underscores, value)
                if kept is value or (kept == value and repr(kept) == repr(value)):  # in Python, True == 1
                    break
    return fields


def folded_key(key: object) -> str:
    return str(key).replace("_", "").lower()


def refuse(reason: str, field: str, **params: object) -> InvalidRecord:
    return InvalidRecord(refusal(reason, field=field, **params))


class Fields:
    """A JSON object whose keys match ignoring letter case and underscores."""

    def __init__(self, value: object) -> None:
        if not isinstance(value, Mapping):
            raise InvalidRecord(refusal("not-an-object"))
        self._values: dict[str, list[object]] = {}
        for key, item in value.items():
            if item is not None:
                self._values.setdefault(folded_key(key), []).append(item)

    def has(self, *names: str) -> bool:
        values = ((name, item) for name in names for item in self._values.get(name.lower(), ()))
        return any(item != "" or name not in EMPTY_IS_ABSENT for name, item in values)

    def get(self, name: str, rule: Rule[T | None], alias: str = "") -> T | None:
        spelled = self._values.get(name.lower(), []) + (self._values.get(alias.lower(), []) if alias else [])
        if not spelled:
            return None
        if len(spelled) > 1 and len(spelled := list({repr(item): item for item in spelled}.values())) > MOST_FORMS:
            raise refuse("given-twice", name)
        try:
            values = [value for item in spelled if (value := rule(item)) is not None]
        except BrokenRule as broken:
            raise refuse(broken.reason, name, **broken.params) from None
        if any(value != values[0] for value in values[1:]):
            raise refuse("given-twice", name)
        return values[0] if values else None

    def need(self, name: str, rule: Rule[T | None]) -> T:
        """Like `get`, but refuses an object without the field."""
        value = self.get(name, rule)
        if value is None:
            raise refuse("missing", name)
        return value

    def get_if_readable(self, name: str, rule: Rule[T | None]) -> T | None:
        """Like `get`, but None for a bad value. Some fields may never make a record invalid."""
        try:
            return self.get(name, rule)
        except InvalidRecord:
            return None

    def is_true(self, name: str) -> bool:
        return self.get_if_readable(name, lambda value: value is True) or False


def whole(value: object, low: int = 0, high: int = MAX_NUMBER) -> int:
    if isinstance(value, str) and value.isascii() and value.isdigit():
        value = int(value.lstrip("0")[:20] or "0")
    if isinstance(value, int | float) and not isinstance(value, bool) and low <= value <= high and value % 1 == 0:
        return int(value)
    raise BrokenRule("not-whole", low=low, high=high)


def between(low: int, high: int) -> Rule[int]:
    return lambda value: whole(value, low, high)


def text(longest: int, *, empty_is_absent: bool = False) -> Rule[str | None]:
    def read(value: object) -> str | None:
        if not isinstance(value, str):
            raise BrokenRule("not-text")
        if len(value) > longest:
            raise BrokenRule("too-long", limit=longest)
        if SURROGATE.search(value):
            raise BrokenRule("broken-text")
        return None if empty_is_absent and not value else value

    return read


def listing(longest: int, read_entry: Rule[T]) -> Rule[list[T]]:
    def read(value: object) -> list[T]:
        if not isinstance(value, list | tuple) or len(value) > longest:
            raise BrokenRule("not-a-list", limit=longest)
        entries: list[T] = []
        try:
            for entry in value:
                entries.append(read_entry(entry))
        except InvalidRecord as error:
            raise BrokenRule("in-entry", position=len(entries) + 1, cause=error.message) from None
        return entries

    return read


def match_id(value: object) -> str | None:
    return text(MAX_NAME)(str(whole(value)) if type(value) in (int, float) else value)


def commitment(value: object) -> str | None:
    if value == "":
        return None
    if isinstance(value, str) and re.fullmatch("[0-9a-fA-F]{64}", digits := value.strip(WHITE_SPACE)):
        return digits.lower()
    raise BrokenRule("not-a-hash")


def seed(value: object) -> str | None:
    return text(MAX_SEED, empty_is_absent=True)(value)


def flag(value: object) -> bool:
    if isinstance(value, bool):
        return value
    raise BrokenRule("not-a-choice", choices=["true", "false"])


def status(value: object) -> str:
    if isinstance(value, str) and value.lower() in STATUSES:
        return value.lower()
    raise BrokenRule("not-a-choice", choices=list(STATUSES))


def dice(value: object) -> Dice:
    if isinstance(value, list | tuple) and len(value) == 2:
        try:
            return DICE[whole(value[0], 1, 6) - 1][whole(value[1], 1, 6) - 1]
        except BrokenRule:
            pass
    raise BrokenRule("not-dice")
