import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairpage import parse_record
from fairpage.core.errors import BadInput, TooLarge
from fairpage.demo.matches import MATCHES
from fairpage.inputs.matchfile import LEFT, RIGHT, read_match_file
from fairpage.report import build_report
from tests.rig.matchfiles import match_file
from tests.rig.records import altered, honest, mines

RECORD = honest(games=(9, 8, 7))
PLAYED = [roll for roll in RECORD["rolls"] if "seat" in roll]
FILE = match_file(RECORD)


def compared(text, record=RECORD):
    return build_report(parse_record(record), match_file=read_match_file(text.encode()))


def file_without(game, count):
    dropped = [roll for roll in PLAYED if roll["game"] == game][-count:]
    return match_file({"rolls": [roll for roll in PLAYED if roll not in dropped]}), dropped


def test_cube_actions_dances_and_a_right_hand_starter():
    (game,) = read_match_file(
        b"""; [Player 1 "a : 1"]
3 point match

Game 1
a : 1 : 0                         b c : 2
1)                                52: 13/8 24/22
2) 64: 24/14                       Doubles => 2
3)  Takes                         66:
4) 31: Cannot Move
; 11: a comment
                                  Wins 2 points
"""
    )
    assert game.names == ("a : 1", "b c")
    assert game.rolls == [(1, RIGHT, (5, 2)), (2, LEFT, (6, 4)), (3, RIGHT, (6, 6)), (4, LEFT, (3, 1))]


@pytest.mark.parametrize(
    "saved",
    [
        FILE.replace("\n", "\r\n").encode("utf-8-sig"),
        FILE.replace("\n", "\r\n").encode("utf-16"),
        FILE.replace("\n", "\r").encode(),
        FILE.replace("\n", "\n\n").upper().encode(),
        ("Café match, sent to support\n" + FILE).encode("cp1252"),
    ],
)
def test_as_people_save_it(saved):
    assert [game.rolls for game in read_match_file(saved)] == [game.rolls for game in read_match_file(FILE.encode())]


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"", "not a match file"), (b'{"rolls": []}', "not a match file"), (b"Game 1\n 1) Drops", "no rolls")],
)
def test_a_file_without_rolls_never_passes(data, cause):
    with pytest.raises(BadInput, match=cause):
        read_match_file(data)


def test_limits():
    for data in (b" " * (2**22 + 1), b"Game 1\n" + b"1) 31: 42:\n" * 10_001):
        with pytest.raises(TooLarge):
            read_match_file(data)


@pytest.mark.parametrize(
    "text", [FILE, match_file(RECORD, ("black", "white"), left_seat=2), match_file(RECORD, ("x", "y"), left_seat=2)]
)
def test_columns_go_to_seats_by_name_or_else_by_the_opening(text):
    report = compared(text)
    assert report.verdict == "verified"
    assert report.to_json()["own"] == {"rollsCompared": len(PLAYED), "seatsCompared": True, "rollsLetPass": []}


def test_tied_openings_are_skipped():
    assert compared(match_file(MATCHES["abc123"]()), MATCHES["abc123"]()).result.own["rollsCompared"] == 199


def test_the_first_difference_names_game_move_and_both_rolls():
    index = RECORD["rolls"].index(PLAYED[12])
    report = compared(match_file(altered(altered(RECORD, index), index + 2)))
    (finding,) = report.problems
    assert (report.verdict, finding.code, finding.n) == ("differs", "own-rolls", PLAYED[12]["n"])
    assert finding.message.startswith("In game 2, move 2, the match file has ")
    assert "the record has {}-{}".format(*PLAYED[12]["dice"]) in finding.message
    assert report.result.own["rollsCompared"] == 13


def test_a_file_that_starts_at_a_later_game_is_told_what_it_was_compared_with():
    text = match_file(RECORD)
    (finding,) = compared(text[text.index(" Game 2") :]).problems
    assert finding.message.startswith("In game 2, move 1") and "the record's game 1" in finding.message


def test_rolls_given_to_the_other_player_differ():
    assert compared(match_file(RECORD, left_seat=2)).verdict == "differs"


@pytest.mark.parametrize(("game", "count", "verdict"), [(1, 1, "verified"), (1, 2, "differs"), (3, 5, "verified")])
def test_where_a_game_may_stop(game, count, verdict):
    text, dropped = file_without(game, count)
    report = compared(text)
    assert report.verdict == verdict
    assert report.result.own["rollsLetPass"] == (dropped if verdict == "verified" else [])


def test_a_roll_that_the_record_lacks_differs():
    assert compared(FILE, RECORD | {"rolls": RECORD["rolls"][:-1]}).verdict == "differs"


def test_a_game_without_a_played_roll_is_skipped():
    assert compared(FILE.replace(" Game 2", " Game 9\n White : 0    Black : 0\n Game 2")).verdict == "verified"


def test_a_mines_round_has_no_match_file():
    with pytest.raises(BadInput, match="mines"):
        compared(FILE, mines())


lines = st.sampled_from(FILE.splitlines()) | st.text("0123456789:) \tGame;", max_size=20)


@given(st.binary() | st.lists(lines, max_size=30).map(lambda chosen: "\n".join(chosen).encode()), st.booleans())
def test_any_file_gets_a_comparison_or_a_refusal(data, bare):
    record = RECORD | {"rolls": [roll["dice"] for roll in RECORD["rolls"]]} if bare else RECORD
    try:
        report = build_report(parse_record(record), match_file=read_match_file(data))
    except BadInput as refusal:
        assert "match file" in str(refusal)
    else:
        assert report.verdict == "differs" or report.result.own["rollsCompared"] > 0
