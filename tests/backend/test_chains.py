"""Reading a backend's dice-chain records, and what `doctor` says of them."""

import pytest

from fairpage import parse_record
from fairpage.report import build_report
from tests.rig.chains import chain, chain_record, sha256, so_far
from tests.rig.command import fairpage
from tests.rig.records import altered, without

RECORD = chain_record("c1")
LIVE = so_far(RECORD, 10)
COMING = so_far(RECORD, 11)["house"]["seed"]
SECRET = sha256("c1 house")


@pytest.fixture(autouse=True)
def schemes(game):
    game.environ["FAIRPAGE_SCHEMES"] = "dice-chain"


def named(name):
    return LIVE | {"players": [LIVE["players"][0] | {"name": name}, LIVE["players"][1]]}


def doctor(game, *ids):
    return fairpage("doctor", *ids, settings=game.environ)


@pytest.mark.parametrize("seed", [COMING, SECRET.upper(), RECORD["players"][1]["chains"][0]["seed"]])
def test_a_coming_seed_in_a_public_field_is_an_error(game, client, seed):
    game.add(named(f"Ann ({seed})"))
    answer = client.get("/fair/record?match=c1")
    assert answer.status_code == 502 and seed not in answer.text


@pytest.mark.parametrize(
    "record", [named(sha256("x")), named(LIVE["house"]["seed"]), LIVE | {"serverSeed": LIVE["house"]["seed"]}]
)
def test_a_seed_that_has_fallen_is_no_secret(game, client, record):
    game.add(record)
    assert client.get("/fair/report?match=c1").json["verdict"] == "pending"
    assert doctor(game, "c1").exit_code == 0


@pytest.mark.parametrize("more", [{"house": RECORD["house"]}, {"debug": {"root": SECRET}}, {"serverSeed": SECRET}])
def test_a_coming_seed_elsewhere_is_dropped_and_doctor_names_it(game, client, more):
    game.add(LIVE | more)
    assert client.get("/fair/record?match=c1").json["house"] == LIVE["house"]
    done = doctor(game, "c1")
    assert done.exit_code == 1 and "a chain's secret" in done.output
    assert not any(seed in done.output for seed in chain("c1 house", 59))


def test_doctor_finds_a_chain_that_serves_two_matches(game):
    game.add(LIVE, chain_record("c2", house="c1 house"), chain_record("c3"))
    assert doctor(game, "c1", "c3").exit_code == 0
    assert "also that of c2" in doctor(game, "c1", "c2").output
    fairpage("audit", settings=game.environ)
    assert "knows an ended match with the house's chain" in doctor(game, "c1").output


def test_doctor_says_what_to_send(game):
    game.add(without(RECORD, "house"), LIVE | {"matchId": "c2", "house": RECORD["house"] | {"to": 10}})
    assert "Send house and each person's chains" in doctor(game, "c1").output
    assert "the number of the roll that it served" in doctor(game, "c2").output


@pytest.mark.parametrize("record", [LIVE, RECORD], ids=["live", "ended"])
def test_a_misspelt_id_is_no_verdict(game, client, record):
    game.matches["C1"] = without(record, "matchId")
    game.matches["c1"] = without(altered(record), "matchId")
    assert "verdict" not in client.get("/fair/report?match=C1").json
    assert client.get("/fair/report?match=c1").json["verdict"] == "failed"


def test_a_report_is_settled_once_play_has_ended_and_all_seeds_are_in():
    lagging = RECORD | {"house": LIVE["house"]}
    assert [build_report(parse_record(one)).settled for one in (LIVE, lagging, RECORD)] == [False, False, True]
