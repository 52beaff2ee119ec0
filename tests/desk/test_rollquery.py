import pytest

from fairpage import parse_record
from fairpage.desk.message.rollquery import RollQuery, read_roll_query, recollection_in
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


@pytest.mark.parametrize(
    ("message", "queries", "clear"),
    [
        ("At 3:15 he rolled 5-5 in game 2", [RollQuery(dice=(5, 5), game=2)], True),
        ("I was leading 4-2 and he got double six", [RollQuery(dice=(4, 2)), RollQuery(dice=(6, 6))], False),
        ("I won game 1, but in game 3 he got 5-5", [RollQuery(dice=(5, 5))], False),
        ("How does he roll 66 in game 3?", [RollQuery(n=66, game=3), RollQuery(dice=(6, 6), game=3)], False),
        ("roll 17 was 6-6", [RollQuery(dice=(6, 6), n=17)], True),
        ("see roll #12", [RollQuery(n=12)], True),
        ("I lost 5-3", [RollQuery(dice=(5, 3))], False),
        ("выпало 6:6", [RollQuery(dice=(6, 6))], True),
        ("your dice are the worst ones", [], False),
    ],
)
def test_in_a_whole_message(message, queries, clear):
    recalled = recollection_in(message)
    assert (recalled.queries(RECORD), recalled.clear) == (queries, clear)
