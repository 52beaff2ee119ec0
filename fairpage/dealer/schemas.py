"""What the service takes and gives, as JSON Schema. The same schemas are published and read requests."""

import re
from typing import Any

from fairpage.core.fields import SURROGATE
from fairpage.core.messages import Json
from fairpage.core.record import MAX_MOVE, MAX_NAME, MAX_NUMBER, MAX_SEED, MAX_TILES
from fairpage.core.schemes import SCHEMES
from fairpage.dealer.refusals import Refusal

MAX_BODY = 16 * 1024
KINDS = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool, "null": type(None)}


def _whole(low: int, high: int = MAX_NUMBER) -> Json:
    return {"type": "integer", "minimum": low, "maximum": high}


def _text(description: str, shortest: int, longest: int, characters: str = "") -> Json:
    text = {"type": "string", "description": description, "minLength": shortest, "maxLength": longest}
    return text | ({"pattern": f"^[{characters}]*$"} if characters else {})


def _choice(*values: str) -> Json:
    return {"type": "string", "enum": list(values), "description": f"one of {', '.join(values)}"}


def _list(items: Json, **limits: int) -> Json:
    return {"type": "array", "items": items, **limits}


def _object(required: Json, optional: Json | None = None) -> Json:
    properties = required | (optional or {})
    return {"type": "object", "properties": properties, "required": list(required), "additionalProperties": False}


def _nullable(schema: Json) -> Json:
    return schema | {"type": [schema["type"], "null"]} | ({"enum": [*schema["enum"], None]} if "enum" in schema else {})


def _body(required: Json, **optional: Json) -> Json:
    """An object in a request, where null counts as absent."""
    return _object(required, {name: _nullable(schema) for name, schema in optional.items()})


SEAT = _whole(1, 2)
HASH = _text("64 hex digits", 64, 64, "0-9a-fA-F")
ID = _text(f"a match's id, of at most {MAX_NAME} characters", 1, MAX_NAME)
KEY = _text("a key of 16 to 200 printable ASCII characters, with no space or slash", 16, 200, "!-.0-~")
IN_PATH = {"id": ID, "seat": SEAT, "n": _whole(0), "key": KEY}

NAME = _text(f"text of at most {MAX_NAME} characters", 0, MAX_NAME)
PLAYERS = _list(_body({}, name=NAME, bot={"type": "boolean"}, history=KEY), maxItems=2)
MINES_TERMS = {"mineCount": _whole(1, MAX_TILES - 1), "tiles": _whole(2, MAX_TILES), "nonce": _whole(0)}
NEW_MATCH = _body({}, scheme=_choice(*SCHEMES), players=PLAYERS, **MINES_TERMS)
NOTHING = _body({})
SEED = _body({"seed": _text(f"text of 1 to {MAX_SEED} characters", 1, MAX_SEED)})
SHARE = _body({}, n=_whole(0), seed=HASH, commitment=HASH) | {"description": "Either n and seed, or commitment."}
TURN = _body({}, game=_whole(1), seat=SEAT)
MOVE = _body({"move": _text(f"at most {MAX_MOVE} printable ASCII characters", 0, MAX_MOVE, " -~")})
END = _body({}, status=_choice("finished", "abandoned"), winner=SEAT)

RECORD = {"$ref": "#/components/schemas/Record"}
CHAINS = _list(_object({"seat": SEAT, "from": _whole(1), "commitment": HASH}))
REQUEST = _object({"n": _whole(1), "last": _whole(0), "chains": CHAINS, "waiting": _list(SEAT)})
ROLL = _object(
    {"n": _whole(0), "game": _whole(1), "dice": _list(_whole(1, 6), minItems=2, maxItems=2)},
    {"seat": SEAT, "seeds": _list({"type": "string"}, minItems=3, maxItems=3), **MOVE["properties"]},
)
MINES = _object({"minePositions": _list(_whole(0, MAX_TILES - 1))})
LIST = _object({"matches": _list(ID), "next": _nullable(ID)})
HISTORY = _object({"matches": _list(_object({"matchId": ID, "seat": SEAT}))}, {"more": {"type": "boolean"}})
HEALTH = _object({"status": _choice("ok")})
ERROR = _object({"error": _object({"code": {"type": "string"}, "message": {"type": "string"}})})


def read(value: Any, schema: Json, name: str) -> Any:
    """The value if it fits the schema, without its nulls. Unlike a library's, the refusal quotes nothing of it."""
    kinds = [schema["type"]] if isinstance(schema["type"], str) else schema["type"]
    if type(value) is float and value.is_integer():
        value = int(value)
    if type(value) not in (KINDS[kind] for kind in kinds) or not _within_limits(value, schema):
        raise Refusal("bad-argument", f"{name} must be {_wanted(kinds[0], schema)}.")
    if isinstance(value, list):
        return [read(item, schema["items"], f"An entry of {name}") for item in value]
    if isinstance(value, dict):
        known = schema["properties"]
        if not value.keys() <= known.keys():
            raise Refusal("bad-argument", f"{name} may have only these fields, once: {', '.join(known) or 'none'}.")
        given = {field: value.get(field) for field in known if field in value or field in schema["required"]}
        fields = {field: read(item, known[field], f'"{field}"') for field, item in given.items()}
        return {field: item for field, item in fields.items() if item is not None}
    return value


def _within_limits(value: Any, schema: Json) -> bool:
    if "enum" in schema:
        return value in schema["enum"]
    if type(value) is str:
        fits = "pattern" not in schema or re.fullmatch(schema["pattern"], value)
        return bool(fits and schema["minLength"] <= len(value) <= schema["maxLength"] and not SURROGATE.search(value))
    if type(value) is int:
        return bool(schema["minimum"] <= value <= schema["maximum"])
    return type(value) is not list or len(value) <= schema["maxItems"]


def _wanted(kind: str, schema: Json) -> str:
    return {
        "object": "a JSON object",
        "array": "a list of at most {maxItems}",
        "string": "{description}",
        "integer": "a whole number from {minimum} to {maximum}",
        "boolean": "true or false",
    }[kind].format_map(schema)
