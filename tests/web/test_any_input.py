"""No input makes a route fail with a 500."""

import io
import json
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairpage import create_app
from fairpage.checkform.fields import FIELDS
from tests.rig.backend import GameBackend
from tests.rig.forms import FORMS
from tests.rig.strategies import json_values, spoiled_records

UNDER_FAIR = ["static/", "record", "report", "evidence", "check", "support", "transparency", "transparency.json"]
PATHS = ["/", "/fair", "/audit/", *(f"/fair/{name}" for name in UNDER_FAIR)]
pieces = [
    "abc123",
    "live",
    "mines",
    "http://",
    "[",
    "/fair?match=",
    "#commitment=",
    "&",
    "%",
    "game 3",
    "6-6",
    "9" * 30,
]
texts = st.lists(st.text(max_size=8) | st.sampled_from(pieces), max_size=6).map("".join)
numbers = st.integers().map(str) | texts


@given(
    st.sampled_from(PATHS),
    st.just(b"") | st.binary(max_size=6),
    st.fixed_dictionaries({}, optional={"match": texts, "roll": numbers, "page": numbers, "message": texts}),
    st.dictionaries(
        st.sampled_from(["Accept", "Accept-Encoding", "If-None-Match", "X-Forwarded-Host", "X-Forwarded-Proto"]),
        st.text(st.characters(min_codepoint=32, max_codepoint=255), max_size=12),
    ),
)
def test_any_address(demo, path, more, query, headers):
    assert demo.get(path + quote(more), query_string=query, headers=headers).status_code < 500


@given(
    st.sampled_from(["/fair/check", "/fair/support"]),
    st.sampled_from([form for form, _ in FORMS] + [{}, {"message": "abc123"}]),
    st.dictionaries(st.sampled_from([*FIELDS, "record", "message", "roll"]), numbers, max_size=3),
    st.none() | st.binary(),
)
def test_any_form(demo, path, form, changes, file):
    upload = {} if file is None else {"file": (io.BytesIO(file), "file")}
    assert demo.post(path, data=form | changes | upload).status_code in (200, 400)


@given(st.binary(), st.sampled_from(["application/json", "multipart/form-data; boundary=x", "multipart/form-data", ""]))
def test_any_body(demo, body, kind):
    assert demo.post("/fair/check", data=body, content_type=kind).status_code == 400


@given(json_values | spoiled_records)
def test_any_record_from_a_visitor(demo, record):
    as_json = demo.post("/fair/check", data=json.dumps(record), content_type="application/json")
    assert as_json.status_code == demo.post("/fair/check", data={"record": json.dumps(record)}).status_code < 500


@pytest.fixture(scope="module")
def connected():
    with GameBackend() as game:
        app = create_app(game.environ)
        yield game, app.test_client()
        app.extensions["fairpage"].close()


@given(spoiled_records)
def test_any_record_from_the_backend(connected, record):
    game, client = connected
    match_id = f"m{len(game.matches)}"
    game.matches[match_id] = record | {"matchId": None}
    for path in ("", "/report", "/evidence", "/support"):
        assert client.get(f"/fair{path}?match={match_id}&roll=2").status_code in (200, 502)
