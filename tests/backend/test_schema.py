"""The published JSON Schema, against what the reader takes and the writer gives."""

import json
from contextlib import suppress

import pytest
from jsonschema import Draft202012Validator

from fairpage import parse_record
from fairpage.cli.doctor.shape import SCHEMA
from fairpage.demo.matches import MATCHES
from tests.rig.chains import chain_record
from tests.rig.manual import blocks
from tests.rig.records import generated, honest, in_use, live, mines, without

PUBLISHED = json.loads(SCHEMA.read_bytes())
schema = Draft202012Validator(PUBLISHED)
DICE = honest(games=(2,)) | {"turnCount": 3}
DICE["players"][1]["bot"] = True
DICE["rolls"][0]["move"], DICE["rolls"][1]["move"] = "24/18 13/11", ""
ASSUMED = {"matchId": "m", "status": "playing", "players": [{"clientSeed": "a"}, {}], "rolls": [[1, 2]]}
ODD_VALUES = [
    None,
    "",
    "x",
    "x" * 101,
    "x" * 201,
    "x" * 1025,
    "x" * 2050,
    -1,
    0,
    1,
    3,
    7,
    401,
    20_001,
    2**53,
    True,
    [],
    {},
]


def test_it_is_a_schema_and_is_served(demo):
    Draft202012Validator.check_schema(PUBLISHED)
    assert demo.get("/fair/record.schema.json").json == PUBLISHED


def test_it_holds_all_that_is_written_and_names_nothing_else():
    records = [DICE, ASSUMED, live(), in_use(mines()), json.loads(blocks("docs/record.md", "json")[0])]
    records += [make() for make in list(MATCHES.values())[:12]] + [generated(seed) for seed in range(150)]
    records.append(chain_record(voids={3: 1}) | {"winner": 2})
    written = []
    for record in records:
        with suppress(ValueError):
            written.append(parse_record(record).to_json())
    for record in written:
        schema.validate(record)
    properties = PUBLISHED["properties"]
    assert len(written) > 120 and {key for record in written for key in record} == properties.keys()
    for name in ("players", "rolls"):
        keys = {key for record in written for entry in record.get(name, ()) for key in entry}
        assert keys == properties[name]["items"]["properties"].keys()


def changed(value):
    """The value with one part removed or replaced, in every way."""
    yield from ODD_VALUES
    if isinstance(value, dict):
        for key in value:
            yield without(value, key)
            yield from (value | {key: other} for other in changed(value[key]))
    elif isinstance(value, list):
        for at in range(min(2, len(value))):
            yield from ([*value[:at], other, *value[at + 1 :]] for other in changed(value[at]))


@pytest.mark.parametrize("record", [DICE, mines(), live(games=(1,)), honest(games=(2,), scheme="dice-uint32")])
def test_the_reader_takes_all_that_it_allows(record):
    allowed = [other for other in changed(record) if schema.is_valid(other)]
    assert len(allowed) > 20
    for other in allowed:
        if other.get("mineCount", 0) < other.get("tiles", 25):  # the one rule that a schema cannot state
            parse_record(other)


@pytest.mark.parametrize("record", [honest() | {"status": "playing"}, mines() | {"status": "playing"}])
def test_it_refuses_a_live_secret(record):
    assert not schema.is_valid(record)
    assert schema.is_valid(without(record, "serverSeed", "minePositions"))
