import pytest

from fairpage import parse_record
from fairpage.desk.message.rollquery import RollQuery, read_roll_query
from tests.rig.records import honest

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
        ("137", RollQuery(n=137)),
        ("56", RollQuery(dice=(6, 5))),
        ("the bad one", None),
    ],
)
def test_as_staff_ask_for_it(words, query):
    assert read_roll_query(words, RECORD) == query
