import pytest

from fairpage import parse_record
from fairpage.disputes.complaint import RollQuery, find_matches, read_roll_query
from tests.rig.records import honest

LINK = "https://game.example/fair?match=abc123"
RECORD = parse_record(honest(games=(5, 5, 5)))


@pytest.mark.parametrize(
    ("message", "found"),
    [
        ("abc123", ["abc123"]),
        ("live, mines;uint32\nabc123 abc123", ["live", "mines", "uint32", "abc123"]),
        (f"He got 6-6 in game 3!!! Look: {LINK}. I want my 500 coins back", [LINK]),
        (f"rigged ({LINK}#clientSeed=a:b), see <{LINK}4>", [LINK + "#clientSeed=a:b", LINK + "4"]),
        (f"Hello,\nsee [this]({LINK}) and https://game.example/shop\nThanks, from player99 on the app", [LINK]),
        ("Your dice are rigged in match 48213, he rolled 6-6 at 10pm", ["48213"]),
        ("please look at abc123 because it is rigged", ["abc123"]),
        ("your dice are rigged and I want a refund", []),
    ],
)
def test_finding_the_matches(message, found):
    assert find_matches(message) == found


@pytest.mark.parametrize(
    ("words", "query"),
    [
        ("6-6 in game 3", RollQuery(dice=(6, 6), game=3)),
        ("Black's double fours in the second game", RollQuery(dice=(4, 4), game=2, seat=2)),
        ("seat 1 52 last game", RollQuery(dice=(5, 2), game=3, seat=1)),
        ("white doubles", RollQuery(any_double=True, seat=1)),
        ("roll 12", RollQuery(n=12)),
        ("the bad one", None),
    ],
)
def test_finding_the_roll(words, query):
    assert read_roll_query(words, RECORD) == query


def test_in_a_whole_message_links_dates_and_times_are_not_dice():
    message = f"On 2026-3-4 at 3:15, see {LINK}-1-2 he rolled 5-5 in game 2"
    assert read_roll_query(message, RECORD, in_message=True) == RollQuery(dice=(5, 5), game=2)
