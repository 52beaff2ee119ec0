"""A live seed in a public field, however short, and whatever the backend calls it."""

import hashlib

import pytest

from tests.rig.records import live, without

LONG = "9f" * 32


def playing(seed, name="Whitney", own="5f1c90ab77e2d4c3", move="13/8 24/21*"):
    record = live(games=(1,)) | {"commitment": hashlib.sha256(seed.encode()).hexdigest(), "serverSeed": seed}
    record["rolls"][-1]["move"] = move
    return without(record, "clientSeed") | {"players": [{"name": name, "clientSeed": own}, {"clientSeed": "b"}]}


def drops_the_seed(answer):
    del answer["secret"]
    return answer


@pytest.mark.parametrize("seed", ["k9", "4821", "secret", "s3cr3t-42", LONG])
@pytest.mark.parametrize("field", ["name", "own", "move"])
@pytest.mark.parametrize("form", ["{}", "seed={};"])
def test_it_is_not_served(game, client, seed, field, form):
    game.matches["m1"] = playing(seed, **{field: form.format(seed.upper())})
    assert client.get("/fair/record?match=m1").json["error"]["params"]["reason"] == "live-seed-shown"


@pytest.mark.parametrize(
    "record",
    [
        playing("4821", name="player4821"),
        playing("482156", name="482156") | {"serverSeed": 482156},
        without(playing(LONG, own=LONG), "commitment"),
        without(playing("secret", own="secret"), "serverSeed"),
        without(playing(LONG, name=f"debug {LONG}"), "serverSeed"),
        playing(LONG) | {"commitment": "0" * 64, "clientSeed": LONG},
        playing(LONG) | {"commitment": LONG, "serverSeed": playing(LONG)["commitment"]},
    ],
    ids=["in a word", "a number", "no commitment", "only there", "only there, in a text", "other hash", "swapped"],
)
def test_nor_in_these_forms(game, client, record):
    game.matches["m1"] = record
    assert client.get("/fair/record?match=m1").status_code == 502


def test_nor_where_the_adapter_drops_the_field_itself(game, client_with):
    game.matches["m1"] = without(playing("secret", name="mysecret"), "serverSeed") | {"secret": "secret"}
    assert client_with(BACKEND_ADAPTER=f"{__name__}:drops_the_seed").get("/fair/record?match=m1").status_code == 502


@pytest.mark.parametrize(
    "record",
    [
        *map(playing, ["e", "hit", "13", "8", "90ab", "1c90ab7", "playing", "dice"]),
        *(playing(LONG, name=name) | {"serverSeed": "hidden"} for name in ("HiddenDragon", "Hidden Dragon", "hidden")),
        without(playing("hidden", name="Hidden Dragon"), "commitment"),
        playing(LONG) | {"serverSeed": ""},
    ],
    ids=lambda record: record["serverSeed"],
)
def test_a_chance_likeness_is_no_reason_to_refuse(game, client, record):
    game.matches["m1"] = record
    report = client.get("/fair/report?match=m1").json
    assert report["verdict"] == "pending" and "serverSeed" not in report["record"]


def test_nor_behind_more_than_is_searched(game, client):
    game.matches["m1"] = without(playing(LONG, move=LONG), "serverSeed") | {"padding": [[]] * 400_000}
    assert client.get("/fair/record?match=m1").json["error"]["params"]["reason"] == "live-seed-shown"
