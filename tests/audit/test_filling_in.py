"""A record that shows more than it did at first, and one that shows something else."""

import pytest

from fairpage import verify
from fairpage.audit.ledger.entry import Entry, after_reading
from fairpage.core.reader import parse_record
from tests.rig.records import altered, honest, mines, without

HABITS = {
    "no games": lambda rolls: [without(roll, "game") for roll in rolls],
    "bare dice": lambda rolls: [roll["dice"] for roll in rolls],
    "the current game": lambda rolls: [roll for roll in rolls if roll["game"] == rolls[-1]["game"]],
    "the last five": lambda rolls: rolls[-5:],
    "the last one": lambda rolls: rolls[-1:],
}


def playing(record, **fields):
    return without(record, "serverSeed", "minePositions") | {"status": "playing", **fields}


def judged(*readings):
    entry = Entry(1, "m", 0)
    for record in readings:
        entry = after_reading(entry, verify(parse_record(record)))
    return entry.verdict, entry.codes


@pytest.mark.parametrize("shown", HABITS.values(), ids=HABITS)
@pytest.mark.parametrize("moments", [(3, 6, 12, 25), (14,), (18, 19, 30), (27,)])
def test_a_live_record_may_show_less(shown, moments):
    for number in range(20):
        record = honest(f"m{number}", (10, 9, 12))
        readings = [playing(record, rolls=shown(record["rolls"][:count])) for count in moments]
        assert judged(*readings, record, record) == ("verified", []), number


@pytest.mark.parametrize("habit", ["no games", "bare dice", "the current game", "the last five"])
def test_what_it_did_show_must_stay(habit):
    shown = HABITS[habit]
    for number in range(20):
        record = honest(f"m{number}", (10, 20))
        first = playing(record, rolls=shown(altered(record, 21)["rolls"][:22]))
        later = playing(record, rolls=shown(record["rolls"][:28]))
        assert judged(first, later, record) == ("failed", ["record-changed"]), number


@pytest.mark.parametrize("other", [{"nonce": 4}, {"mine_count": 7}, {"tiles": 36}])
def test_a_mines_round_keeps_its_terms(other):
    assert judged(playing(mines()), mines(**other)) == ("failed", ["record-changed"])


def test_but_may_state_them_late():
    assert judged(without(playing(mines()), "nonce", "mineCount"), mines()) == ("verified", [])


@pytest.mark.parametrize("dropped", [("game",), ("seat",), ("game", "seat"), ("n", "game", "seat")])
@pytest.mark.parametrize("ties", [True, False])
def test_an_adapter_that_learns_to_send_more_changes_nothing(dropped, ties):
    for number in range(20):
        record = honest(f"m{number}", (10, 9, 12))
        played = [roll for roll in record["rolls"] if ties or roll.get("seat")]
        poorer = [without(roll, *dropped) if ties else without(roll, *dropped) | {"n": roll["n"]} for roll in played]
        first = without(record, "players") | {"rolls": poorer}
        assert judged(first, record | {"rolls": played}, record | {"rolls": played}) == ("verified", []), number
