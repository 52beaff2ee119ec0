"""A backend that sends no matchId, and finds a match under other spellings of its id."""

from contextlib import closing

import pytest

from fairpage import verify
from fairpage.backend.client import Backend
from fairpage.settings import read_settings
from tests.rig.command import fairpage
from tests.rig.records import altered, honest, without


def lenient(game, record):
    stored = without(record, "matchId")
    game.otherwise = lambda handler: stored if handler.path[3:].lower().lstrip("0") == record["matchId"] else 404


@pytest.mark.parametrize("turns", [0, 1, 3, 200])
@pytest.mark.parametrize(("stored", "typed"), [("abc123", "ABC123"), ("4711", "04711")])
def test_a_misspelt_id_is_an_error_and_no_verdict(game, client, stored, typed, turns):
    lenient(game, honest(stored, (turns,)))
    for path in ("", "/record", "/report", "/evidence"):
        answer = client.get(f"/fair{path}?match={typed}")
        assert answer.status_code == 502 and "Check the id" in answer.text and "data-verdict" not in answer.text
    assert client.get(f"/fair/report?match={stored}").json["verdict"] == "verified"
    assert fairpage("verify", "--match", typed, settings=game.environ).exit_code == 2


def test_no_run_of_zeros_makes_a_short_match_fail(game, client):
    lenient(game, honest("7", (2,)))
    reports = [client.get(f"/fair/report?match={'0' * zeros}7").json for zeros in range(1, 150)]
    assert "failed" not in {report.get("verdict") for report in reports}


def all_altered(record, start=0):
    return record | {
        "rolls": [altered(record, i)["rolls"][i] if i >= start else r for i, r in enumerate(record["rolls"])]
    }


GOOD = honest(games=(60,))


@pytest.mark.parametrize(
    "record",
    [
        altered(GOOD, 1),
        altered(honest(games=(6,)), 2),
        all_altered(GOOD, start=20),
        GOOD | {"serverSeed": "another"},
        all_altered(GOOD) | {"rolls": all_altered(GOOD)["rolls"][:9] + all_altered(GOOD)["rolls"][11:]},
        GOOD | {"clientSeed": "another"},
    ],
    ids=["one roll", "short match", "most rolls", "seed", "skipped numbers", "client seed"],
)
def test_a_tampered_match_still_fails(game, client, record):
    lenient(game, record)
    assert client.get("/fair/report?match=m1").json["verdict"] == "failed"


def test_an_id_that_the_backend_gave_is_not_in_doubt(game, client):
    game.add(all_altered(GOOD))
    assert client.get("/fair/report?match=m1").json["verdict"] == "failed"
    game.matches["m1"] = without(all_altered(GOOD), "matchId")
    with closing(Backend(read_settings(game.environ))) as backend:
        assert verify(backend.fetch("m1", listed=True)).verdict == "failed"


@pytest.mark.parametrize(("stored", "other"), [("abc123", "ABC123"), ("4711", "04711")])
def test_doctor_warns(game, stored, other):
    game.matches[stored] = without(honest(stored), "matchId")
    assert "has no matchId" in fairpage("doctor", stored, settings=game.environ).output
    lenient(game, honest(stored))
    assert f"sends this record for {other} too" in fairpage("doctor", stored, settings=game.environ).output
