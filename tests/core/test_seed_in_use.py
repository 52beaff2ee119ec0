"""A mines round whose seed still serves other rounds, and the rounds under one seed."""

import json

import pytest

from fairpage import verify
from tests.rig.command import fairpage
from tests.rig.records import honest, in_use, mines, without


@pytest.mark.parametrize("absent", [(), ("status",), ("status", "serverSeed"), ("commitment",)])
def test_the_round_is_pending_with_its_mines_and_without_its_seed(absent):
    report = verify(without(in_use(mines()), *absent)).to_json()
    assert (report["verdict"], report["computed"]) == ("pending", {})
    assert report["record"]["minePositions"] == mines()["minePositions"] and "mines seed" not in json.dumps(report)
    assert verify(report["record"]).to_json() == report


@pytest.mark.parametrize("value", ["true", 1, []])
def test_an_unclear_flag_reveals_nothing(value):
    with pytest.raises(ValueError, match="seedInUse must be one of"):
        verify(mines() | {"seedInUse": value})


def test_the_flag_excuses_no_dice_match():
    assert verify(without(in_use(honest()), "serverSeed")).codes == {"seed-withheld"}


def test_a_seed_in_use_that_stands_in_another_field_is_not_served(game, client):
    game.add(in_use(mines(seed="ab" * 32)) | {"players": [{"name": "ab" * 32, "clientSeed": "mine"}]})
    answer = client.get("/fair/record?match=r1")
    assert answer.status_code == 502 and "ab" * 32 not in answer.text


def test_the_desk_does_not_call_the_round_live(game, client):
    game.add(in_use(mines()))
    assert "This round is over, but cannot be verified yet" in client.get("/fair/support?match=r1").text


def test_verify_lists_other_rounds():
    run = fairpage("verify", "-", "--nonces", "2-4", "--json", stdin=json.dumps(mines()))
    dealt = [{"nonce": nonce, "minePositions": mines(nonce=nonce)["minePositions"]} for nonce in (2, 3, 4)]
    assert (run.exit_code, json.loads(run.stdout)["computed"]["rounds"]) == (0, dealt)
    text = fairpage("verify", "-", "--nonces", "2", stdin=json.dumps(mines())).output
    assert f"nonce 2: {' '.join(map(str, dealt[0]['minePositions']))}\n" in text


@pytest.mark.parametrize("record", [in_use(mines()), honest()])
def test_verify_says_why_it_lists_none(record):
    run = fairpage("verify", "-", "--nonces", "2-4", "--json", stdin=json.dumps(record))
    assert "rounds" not in json.loads(run.stdout)["computed"] and "--nonces needs" in run.stderr


@pytest.mark.parametrize("nonces", ["", "4-2", "-1", "a-b", "0-100000", str(2**53)])
def test_verify_refuses_what_is_no_range(nonces):
    run = fairpage("verify", "-", f"--nonces={nonces}", stdin=json.dumps(mines()))
    assert run.exit_code == 2 and "--nonces" in run.stderr
