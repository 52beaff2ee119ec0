"""A program that imports the release keeps working."""

import inspect
import json

import pytest
from flask import Flask

import fairpage
from fairpage import Dealer, create_app, parse_record, verify
from tests.release.released import OTHER_COMMITMENT, RECORDS, REPORTS, STORED, assert_holds


def released_dealer(
    match_id, *, scheme="dice-bytes", names=(), first_roll=1, nonce=0, mine_count=None, tiles=25, server_seed=None
): ...


SIGNATURES = {
    create_app: lambda environ=None: ...,
    parse_record: lambda data: ...,
    verify: lambda record, own=None: ...,
    Dealer: released_dealer,
    Dealer.set_client_seed: lambda self, seat, seed: ...,
    Dealer.opening: lambda self, game: ...,
    Dealer.roll: lambda self, n, seat=None, *, game=None: ...,
    Dealer.mines: lambda self: ...,
    Dealer.reveal: lambda self, *, abandoned=False: ...,
    Dealer.record: lambda self: ...,
    Dealer.dump_secret: lambda self: ...,
    Dealer.restore: lambda stored: ...,
}


def parameters(function):
    return [(p.name, p.kind, p.default) for p in inspect.signature(function).parameters.values()]


def attributes(value, names):
    return tuple(getattr(value, name) for name in names.split())


def test_the_public_names():
    assert {"Dealer", "create_app", "parse_record", "verify"} <= set(fairpage.__all__)


@pytest.mark.parametrize("function", SIGNATURES, ids=lambda function: function.__qualname__)
def test_every_released_call_still_fits(function):
    def positional(listed):
        return [name for name, kind, _ in listed if kind is not inspect.Parameter.KEYWORD_ONLY]

    now, released = parameters(function), parameters(SIGNATURES[function])
    assert set(released) <= set(now)
    assert positional(now)[: len(positional(released))] == positional(released)
    assert all(added[2] is not inspect.Parameter.empty for added in set(now) - set(released))


def test_create_app_gives_flask_and_refuses_a_wrong_setting(client):
    assert isinstance(client.application, Flask)
    with pytest.raises(ValueError, match="FAIRPAGE_FIRST_ROLL"):
        create_app({"FAIRPAGE_FIRST_ROLL": "2"})


@pytest.mark.parametrize("name", RECORDS)
def test_a_stored_record_opens_whole_and_keeps_its_verdict(name):
    stored, report = RECORDS[name], REPORTS[name]
    for given in (stored, json.dumps(stored), json.dumps(stored).encode(), parse_record(stored)):
        assert_holds(parse_record(given).to_json(), stored)
        assert verify(given).verdict == report["verdict"]
    assert_holds(verify(stored).to_json(), {key: report[key] for key in ("verdict", "findings", "computed", "record")})


def test_a_record_of_dice():
    stored = RECORDS["fair"]
    record = parse_record(stored)
    assert attributes(record, "match_id scheme status first_roll turn_count ended is_mines has_seats") == (
        "fair",
        "dice-bytes",
        "finished",
        1,
        None,
        True,
        False,
        True,
    )
    assert attributes(record, "commitment server_seed client_seed") == (
        stored["commitment"],
        stored["serverSeed"],
        stored["clientSeed"],
    )
    assert [attributes(player, "name client_seed") for player in record.players] == [
        (player["name"], player["clientSeed"]) for player in stored["players"]
    ]
    assert [attributes(roll, "n game seat dice") for roll in record.rolls] == [
        (roll["n"], roll["game"], roll.get("seat"), tuple(roll["dice"])) for roll in stored["rolls"]
    ]
    assert (record.rolls[-1].kind, record.name_of(2), record.next_n) == ("turn", "Black", len(stored["rolls"]) + 1)
    assert record.terms == {"matchId": "fair", "scheme": "dice-bytes", "firstRoll": 1}


def test_a_record_of_mines():
    assert attributes(parse_record(RECORDS["mines"]), "is_mines nonce mine_count tiles mine_positions") == (
        True,
        3,
        5,
        25,
        tuple(RECORDS["mines"]["minePositions"]),
    )


def test_a_result():
    result = verify(RECORDS["altered"], own={"commitment": OTHER_COMMITMENT})
    assert attributes(result, "verdict codes record") == (
        "failed",
        {"roll-mismatch", "own-commitment"},
        parse_record(RECORDS["altered"]),
    )
    assert [attributes(finding, "code level n") for finding in result.findings] == [
        ("roll-mismatch", "fail", 6),
        ("own-commitment", "differs", None),
    ]
    assert all(isinstance(finding.message, str) and finding.message for finding in result.findings)
    assert result.computed.commitment == RECORDS["altered"]["commitment"]
    assert result.computed.dice == [tuple(roll["dice"]) for roll in REPORTS["altered"]["computed"]["rolls"]]
    assert_holds(result.own, {"rollsCompared": 0})


def test_a_refusal_is_a_value_error_that_names_the_field():
    with pytest.raises(ValueError, match="commitment"):
        parse_record(RECORDS["fair"] | {"commitment": "abc"})
    with pytest.raises(ValueError, match="commitment"):
        verify(RECORDS["fair"], {"commitment": "abc"})
    with pytest.raises(ValueError):
        Dealer("m").roll(5, 1)


@pytest.mark.parametrize("name", ["fair", "words"])
def test_the_dealer_deals_the_same_dice(name):
    stored = RECORDS[name]
    dealer = Dealer(name, scheme=stored["scheme"], names=["White", "Black"], server_seed=stored["serverSeed"])
    assert dealer.commitment == stored["commitment"]
    assert_holds(dealer.terms, {"matchId": name, "scheme": stored["scheme"]})
    for seat, player in enumerate(stored["players"], 1):
        dealer.set_client_seed(seat, player["clientSeed"])
    for roll in parse_record(stored).rolls:
        if roll.kind == "turn":
            assert dealer.roll(dealer.next_n, roll.seat, game=roll.game) == roll.dice
        elif roll.kind == "opening":
            n, game, seat, dice, kind = dealer.opening(roll.game)[-1]
            assert (n, game, seat, dice, kind) == attributes(roll, "n game seat dice kind")
    assert "serverSeed" not in dealer.record()
    assert dealer.reveal() == stored["serverSeed"]
    assert_holds(dealer.record(), stored)


def test_the_dealer_lays_the_same_mines():
    stored = RECORDS["mines"]
    dealer = Dealer("mines", scheme="mines-shake256", nonce=3, mine_count=5, server_seed=stored["serverSeed"])
    dealer.set_client_seed(1, stored["clientSeed"])
    assert dealer.mines() == stored["minePositions"]
    dealer.reveal(abandoned=True)
    assert_holds(dealer.record(), stored | {"status": "abandoned"})


def test_a_stored_dealer_opens_whole_and_deals_on():
    text = (STORED / "dealer-1.json").read_text()
    stored = json.loads(text)
    dealer = Dealer.restore(Dealer.restore(text).dump_secret())
    assert_holds(dealer.record(), {key: stored[key] for key in stored.keys() - {"version", "secret", "dealt"}})
    with pytest.raises(ValueError):
        dealer.set_client_seed(1, "too late")
    dealer.roll(8, 2)
    assert dealer.reveal() == stored["secret"]
    assert verify(dealer.record()).verdict == "verified"
