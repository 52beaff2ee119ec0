"""The keys and types of a backend's answer and of a record, for setting them side by side. Never a value.

A key can be a value too, as in `{"alice": 3, "bob": 5}`, so only keys that read as the names of fields are told.
"""

import json
import re
from collections.abc import Iterator, Mapping
from importlib.resources import files

from fairpage.core.messages import Json

SCHEMA = files("fairpage") / "backend/record.schema.json"
HIDDEN = "<key>"
DEEPEST = 8
TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null", dict: "object"}
FIELD_NAME = re.compile("_{0,2}[A-Za-z][A-Za-z_-]{0,30}[12]?")
WORDS_IN_KEY = re.compile("[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
FIELD_WORDS = re.compile(
    "(?:at|attribute|body|bot|by|client|code|commit|commitment|count|created|data|date|dice|die|end|ended|entropy|error"
    "|chain|from|house|to"
    "|event|fair|fairness|finished|first|game|hash|hashed|history|id|index|info|is|item|key|match|matche|message|meta"
    "|mine|move|n|name|nick|nickname|no|nonce|number|payload|pip|player|position|proof|public|record|response|result"
    "|reveal|revealed|rng|roll|round|salt|scheme|score|seat|secret|seed|server|side|start|started|state|status|throw"
    "|tile|time|turn|type|user|username|value|winner)s?",
    re.IGNORECASE,
)


def shape_of(answer: object) -> dict[str, str]:
    """Each path, as in `games[].throws[].no`, with the types that were found there."""
    values = {value.casefold() for _, value in _leaves(answer, "", set()) if isinstance(value, str)}
    types: dict[str, dict[str, None]] = {}
    for path, value in _leaves(answer, "", values):
        kind = "array" if isinstance(value, list | tuple) else TYPES.get(type(value), "no JSON")
        types.setdefault(path or ".", {})[kind] = None
    return {path: " or ".join(kinds) for path, kinds in types.items()}


def wanted_shape() -> dict[str, str]:
    return dict(_described(json.loads(SCHEMA.read_bytes()), ""))


def _described(schema: Json, path: str) -> Iterator[tuple[str, str]]:
    if "properties" in schema:
        for key, inner in schema["properties"].items():
            yield from _described(inner, f"{path}.{key}".lstrip("."))
    elif "items" in schema:
        yield from _described(schema["items"], f"{path}[]")
    elif not schema.get("readOnly"):
        yield path, schema.get("type") or " | ".join(schema["enum"])


def _leaves(value: object, path: str, values: set[str], depth: int = 0) -> Iterator[tuple[str, object]]:
    if value and depth < DEEPEST and isinstance(value, Mapping):
        # Where all entries are of one kind, the keys may well be players or ids.
        uniform = len({type(inner) for inner in value.values() if inner is not None}) < 2
        for key, inner in value.items():
            name = _shown_key(str(key), uniform or str(key).casefold() in values)
            yield from _leaves(inner, f"{path}.{name}" if path else name, values, depth + 1)
    elif value and depth < DEEPEST and isinstance(value, list | tuple):
        for inner in value:
            yield from _leaves(inner, f"{path}[]", values, depth + 1)
    else:
        yield path, value


def _shown_key(key: str, doubtful: bool) -> str:
    if not FIELD_NAME.fullmatch(key):
        return HIDDEN
    words = WORDS_IN_KEY.findall(key)
    if all(map(FIELD_WORDS.fullmatch, words)):
        return key
    random_looking = max(map(len, words)) > 14 or sum(len(word) < 3 for word in words) > 2
    return HIDDEN if doubtful or random_looking or re.fullmatch("[a-f]{6,}", key, re.IGNORECASE) else key
