import pytest

from fairpage import parse_record
from fairpage.names import is_named, masked, with_names
from tests.rig.records import dealt

NAMES = ["Backgammon87", "dave@mail.example"]
PATHS = ["/fair", "/fair/record", "/fair/report", "/fair/evidence", "/fair/support", "/fair/luck", "/fair/luck.json"]


@pytest.mark.parametrize(
    ("name", "served"), [("Backgammon87", "Ba…87"), ("White", "W…e"), ("Bo", "B…"), ("X", "…"), ("Ba…87", "Ba…87")]
)
def test_a_mask_keeps_at_most_half(name, served):
    assert masked(name) == served


@pytest.mark.parametrize(("treatment", "served"), [("mask", ["Ba…87", "da…le"]), ("hide", [None, None])])
def test_no_route_serves_a_whole_name(game, client_with, treatment, served):
    game.add(dealt("m1", "seed", ["a", "b"], NAMES))
    client = client_with(NAMES=treatment)
    everything = "".join(client.get(f"{path}?match=m1").text for path in [*PATHS, "/audit/m1"])
    assert not any(name in everything for name in NAMES)
    report = client.get("/fair/report?match=m1").json
    assert (report["verdict"], [player.get("name") for player in report["record"]["players"]]) == ("verified", served)


def test_a_name_that_is_brought_finds_its_masked_seat():
    record = with_names(parse_record(dealt("m1", "seed", ["a", "b"], NAMES)), "mask")
    assert [is_named(record, seat, " BACKGAMMON87") for seat in (1, 2)] == [True, False]
