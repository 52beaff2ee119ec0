import pytest

from fairpage import parse_record
from fairpage.inputs.rollquery import RollQuery, read_roll_query, roll_in_message
from tests.rig.records import honest

LINK = "https://game.example/fair?match=abc123"
RECORD = parse_record(honest(games=(5, 5, 5)))


@pytest.mark.parametrize(
    ("words", "query"),
    [
        ("6-6 in game 3", RollQuery(dice=(6, 6), game=3)),
        ("Black's double fours in the second game", RollQuery(dice=(4, 4), game=2, seat=2)),
        ("seat 1 52 last game", RollQuery(dice=(5, 2), game=3, seat=1)),
        ("white doubles", RollQuery(any_double=True, seat=1)),
        ("sixes", RollQuery(dice=(6, 6))),
        ("roll 12", RollQuery(n=12)),
        ("the bad one", None),
    ],
)
def test_as_staff_ask_for_it(words, query):
    assert read_roll_query(words, RECORD) == query


@pytest.mark.parametrize(
    ("message", "query"),
    [
        (f"On 2026-3-4 at 3:15, see {LINK}-1-2 he rolled 5-5 in game 2", RollQuery(dice=(5, 5), game=2)),
        ("I was leading 4-2 and he got double six", RollQuery(dice=(6, 6))),
        ("I won game 1 easily, but in game 3 he rolled fives", RollQuery(dice=(5, 5), game=3)),
        ("I had to roll 6 and got 5-5", RollQuery(dice=(5, 5))),
        ("roll 17 was 6-6", RollQuery(dice=(6, 6), n=17)),
        ("I lost 5-3, your dice are the worst ones", None),
    ],
)
def test_in_a_whole_message(message, query):
    assert roll_in_message(message, LINK, RECORD) == query


def test_a_link_to_a_roll_names_it():
    assert roll_in_message("explain this", f"{LINK}&roll=7#roll-7", RECORD) == RollQuery(n=7)
