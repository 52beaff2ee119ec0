"""Untidy records and own copies, which must neither accuse an honest match nor pass for more than they are."""

import json

import pytest

from fairpage import parse_record, verify
from fairpage.core.errors import InvalidCopy
from fairpage.links import read_reference
from fairpage.report import build_report
from tests.rig.records import CASES, dealt, honest, mines, without

JUDGED = [case for case in CASES if "verdict" in case]


def erased(record, seat=2):
    players = [{} if at == seat else player for at, player in enumerate(record["players"], 1)]
    return without(record, "clientSeed") | {"players": players}


def unchecked(record, *copies):
    report = build_report(parse_record(record), copies)
    return {check.code for check in report.checks if check.state != "yes"}


@pytest.mark.parametrize("case", JUDGED, ids=lambda case: case["name"])
def test_the_verdict_is_the_same_after_a_trip_through_the_canonical_form(case):
    first = verify(case["record"], case.get("own")).to_json()
    assert verify(json.dumps(first["record"]), case.get("own")).to_json() == first


@pytest.mark.parametrize("seat", [1, 2])
def test_the_player_whose_seed_was_erased_gets_no_difference(seat):
    record = dealt("m", "seed", ["first", "second"])
    own = {"clientSeed": ["first", "second"][seat - 1], "seat": seat}
    assert verify(erased(record, seat), own).verdict == "incomplete"
    assert verify(erased(record, seat) | {"clientSeed": "first:second"}, own).verdict == "verified"


def test_a_seed_that_was_sent_and_not_used_differs():
    record = dealt("m", "seed", ["first"], names=["A", "B"])
    assert verify(without(record, "clientSeed"), {"clientSeed": "second"}).verdict == "differs"


def test_an_erased_seed_hides_no_swapped_server_seed():
    assert verify(erased(honest()) | {"serverSeed": "other"}).verdict == "failed"


def test_an_erased_seed_in_a_mines_round():
    record = mines(client_seed="a:b") | {"players": [{"clientSeed": "a"}, {"clientSeed": "b"}]}
    assert verify(erased(record)).verdict == "incomplete"


def test_a_copy_s_games_are_not_held_against_a_record_that_gives_none():
    record = honest(scheme="dice-uint32")
    bare = record | {"rolls": [without(roll, "game") for roll in record["rolls"]]}
    assert verify(bare, {"rolls": record["rolls"]}).verdict == "verified"


def test_what_could_not_be_computed_is_not_listed_as_checked():
    assert [check.code for check in build_report(parse_record(erased(honest()))).checks if check.state == "yes"] == [
        "commitment"
    ]


@pytest.mark.parametrize(
    ("fragment", "compared"),
    [("scheme=dice-bytes", False), ("clientSeed={seed}", False), ("matchId=m1&amp;commitment={commitment}", True)],
)
def test_only_a_commitment_shows_that_the_commitment_came_first(fragment, compared):
    record = honest()
    link = "/fair?match=m1#" + fragment.format(seed=record["clientSeed"], commitment=record["commitment"])
    assert unchecked(record, *read_reference(link).own_copies()) == (set() if compared else {"commitment-first"})


@pytest.mark.parametrize(
    "fragment", ["comitment=ab", "matchId=m1&commitment=", "matchId=m1&commitm", "commitment%3Dab"]
)
def test_a_part_of_a_link_that_is_not_understood_is_said(fragment):
    with pytest.raises(InvalidCopy, match="mitm"):
        read_reference(f"/fair?match=m1#{fragment}").own_copies()


def test_moves_and_bots_are_kept_and_change_no_verdict():
    record = honest()
    record["players"][1] = {"bot": True, "clientSeed": record["players"][1]["clientSeed"]}
    for roll, move in zip(record["rolls"], ["8/5 6/5", "", 7, "x" * 101, "é"], strict=False):
        roll["move"] = move
    result = verify(record)
    assert (result.verdict, result.record.bots) == ("verified", {2})
    assert result.record.moves[:6] == ("8/5 6/5", "", None, None, "é", None)
