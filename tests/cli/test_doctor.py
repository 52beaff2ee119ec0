"""What `doctor` says of a backend that is down, has another shape, or gives a live seed away."""

import json

import pytest

from fairpage.cli.doctor.shape import shape_of
from tests.rig.command import fairpage
from tests.rig.manual import blocks
from tests.rig.records import honest, live, without

KEPT = "keeps the live seed to itself"
SEED = honest()["serverSeed"]


def doctor(game, *ids, **settings):
    return fairpage("doctor", *ids, settings=game.environ | {f"FAIRPAGE_{k}": v for k, v in settings.items()})


def unwrap(answer):
    return answer.pop("record")


@pytest.mark.parametrize("outage", [500, 401, 429, lambda handler: None])
def test_a_backend_that_does_not_answer_is_an_error_without_any_id(game, outage):
    game.outage = outage
    done = doctor(game, BACKEND_LIST_URL="")
    assert done.exit_code == 2 and "ERROR" in done.output


def test_an_odd_answer_to_an_unknown_id_is_only_a_note(game):
    game.add(honest())
    game.otherwise = 500
    done = doctor(game, "m1")
    assert done.exit_code == 0 and "should get a 404" in done.output


def test_it_vouches_for_the_live_seed_only_after_an_audit(game):
    game.add(live(), honest("m2"))
    before = doctor(game, "m1")
    assert before.exit_code == 0 and KEPT not in before.output and "Not checked" in before.output
    fairpage("audit", settings=game.environ)
    assert KEPT in doctor(game, "m1").output
    game.add(without(live(), "commitment"))
    assert KEPT not in doctor(game, "m1").output


@pytest.mark.parametrize("beside", [{"serverSeed": SEED}, {"debug": {"state": [f"seed={SEED}"]}}])
def test_it_finds_a_live_seed_that_the_adapter_drops(game, beside):
    game.matches["m1"] = {"record": live(), **beside}
    done = doctor(game, "m1", BACKEND_ADAPTER=f"{__name__}:unwrap")
    assert done.exit_code == 1 and "must stay secret" in done.output
    assert KEPT not in done.output and SEED not in done.output


def test_it_finds_a_live_seed_that_an_ended_match_reveals(game):
    game.add(honest("older", seed_label="m1"))
    fairpage("audit", settings=game.environ)
    game.add(live())
    for done in (doctor(game, "m1"), doctor(game, "m1", "older")):
        assert done.exit_code == 1 and "Draw a new seed" in done.output and KEPT not in done.output
    fairpage("audit", settings=game.environ)
    assert "whose seed another match has too: 1." in doctor(game).output


@pytest.mark.parametrize("adapter", ["", f"{__name__}:unwrap"])
def test_another_shape_is_set_beside_the_record_s(game, adapter):
    game.matches["m1"] = json.loads(blocks("docs/backend.md", "json")[0])
    done = doctor(game, "m1", BACKEND_ADAPTER=adapter)
    shown = ["games[].throws[].pips[]: integer", "fairness.hash: string", "seats[].entropy: string"]
    wanted = ["status: playing | finished | abandoned", "rolls[].move: string", "players[].bot: boolean"]
    assert done.exit_code == 2 and all(text in done.output for text in shown + wanted)
    assert not any(value in done.output for value in ("4711", "RESIGNED", "2bb80d", "White", "5f1c"))


def test_so_is_one_that_merely_has_a_status(game):
    game.matches["m1"] = {"status": "finished", "throwLog": [[1, 2]]}
    assert "throwLog[][]: integer" in doctor(game, "m1").output


@pytest.mark.parametrize(
    ("answer", "shape"),
    [
        ({"scores": {"alice": 3, "Bob": None}}, {"scores.<key>": "integer or null"}),
        ({"White": {"seed": "x"}}, {"<key>.seed": "string"}),
        ({"id": 1, "ann@mail.example": "", SEED: "", "4711": ""}, {"id": "integer", "<key>": "string"}),
        ({"id": 1, "deadbeef": "", "xKqZpLmWbTcR": ""}, {"id": "integer", "<key>": "string"}),
        (
            {"winner": "Carol", "carol": 7, "cubeValue": 2},
            {"winner": "string", "<key>": "integer", "cubeValue": "integer"},
        ),
        ([{"moves": []}, 1.5], {"[].moves": "array", "[]": "number"}),
    ],
)
def test_a_key_that_could_be_a_name_or_a_secret_is_not_told(answer, shape):
    assert shape_of(answer) == shape
