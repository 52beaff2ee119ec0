import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairpage import parse_record
from fairpage.core.errors import BadInput, TooLarge
from fairpage.demo.matches import MATCHES
from fairpage.matchfiles.games import LEFT, RIGHT
from fairpage.matchfiles.reader import read_match_file
from fairpage.report import build_report
from tests.rig.matchfiles import DATA, SITE, match_file
from tests.rig.records import altered, honest, mines

RECORD = honest(games=(9, 8, 7))
PLAYED = [roll for roll in RECORD["rolls"] if "seat" in roll]
FILE = match_file(RECORD)


def games_in(data):
    (match,) = read_match_file(data)
    return match.games


def compared(text, record=RECORD):
    return build_report(parse_record(record), match_file=games_in(text.encode()))


def file_without(game, count):
    dropped = [roll for roll in PLAYED if roll["game"] == game][-count:]
    return match_file({"rolls": [roll for roll in PLAYED if roll not in dropped]}), dropped


def test_cube_actions_dances_and_a_right_hand_starter():
    (game,) = games_in(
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
    assert game.rolls == [
        (1, RIGHT, (5, 2), "13/8 24/22"),
        (2, LEFT, (6, 4), "24/14"),
        (3, RIGHT, (6, 6), ""),
        (4, LEFT, (3, 1), ""),
    ]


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
    assert [game.rolls for game in games_in(saved)] == [game.rolls for game in games_in(FILE.encode())]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a match file"),
        (b'{"rolls": []}', "not a match file"),
        (b"Game 1\n 1) Drops", "no rolls"),
        (b"RGMH\x01\0", "Export the match as text"),
        (b"(;GM[1];B[aa])", "not a match file"),
        (b"(;GM[6];B[71])", "game 1, move 1"),
    ],
)
def test_a_file_without_rolls_never_passes(data, cause):
    with pytest.raises(BadInput, match=cause):
        games_in(data)


def test_limits():
    for data in (b" " * (2**22 + 1), b"Game 1\n" + b"1) 31: 42:\n" * 10_001):
        with pytest.raises(TooLarge):
            games_in(data)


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


def games_of(record, *numbers):
    return match_file({"rolls": [roll for roll in record["rolls"] if roll["game"] in numbers]})


@pytest.mark.parametrize("numbers", [(2,), (3,), (1, 3), (2, 3)])
@pytest.mark.parametrize("left_out", [(), ("game",), ("game", "seat")])
def test_games_may_be_missing(numbers, left_out):
    whole = honest(games=(12, 12, 12))
    record = whole | {"rolls": [{key: roll[key] for key in roll if key not in left_out} for roll in whole["rolls"]]}
    comparison = compared(games_of(whole, *numbers), record).file_comparison
    assert (comparison.difference, comparison.rolls_compared) == (None, 13 * len(numbers))
    changed = altered(whole, max(at for at, roll in enumerate(whole["rolls"]) if roll["game"] == numbers[-1]))
    assert compared(games_of(changed, *numbers), record).file_comparison.difference


def test_games_that_are_numbered_otherwise():
    assert compared(games_of(RECORD, 2).replace("Game 2", "Game 1")).verdict == "verified"
    assert compared(FILE.replace("Game 3", "Game 4")).verdict == "verified"
    assert compared(games_of(RECORD, 2).replace("Game 2", "Game 3")).verdict == "differs"


def test_another_match_s_file_is_called_that():
    (finding,) = compared(match_file(MATCHES["abc123"]())).problems
    assert "probably another match's" in finding.message and {"kept", "recorded"} <= set(finding.params)
    (finding,) = compared(match_file(altered(RECORD, RECORD["rolls"].index(PLAYED[0])))).problems
    assert "another match" not in finding.message


def test_a_roll_that_was_resigned_on_may_be_missing_from_the_record_if_it_was_due():
    record = RECORD | {"rolls": RECORD["rolls"][:-1]}
    for played, verdict in [(RECORD, "verified"), (altered(RECORD, len(RECORD["rolls"]) - 1), "differs")]:
        assert compared("????".join(match_file(played).rsplit("13/8 24/23", 1)), record).verdict == verdict


@pytest.mark.parametrize(
    ("row", "rolls"),
    [
        ("11: 8/7* 8/7 8/7 8/7*43: Bar/21", [(LEFT, (1, 1), "8/7* 8/7 8/7 8/7*"), (RIGHT, (4, 3), "Bar/21")]),
        ("22: 15/13 13/1143: 4/off", [(LEFT, (2, 2), "15/13 13/11"), (RIGHT, (4, 3), "4/off")]),
        ("61: ????      Wins 1 point", [(LEFT, (6, 1), None)]),
        ("61: 13/7 8/7   00: ????", [(LEFT, (6, 1), "13/7 8/7")]),
        ("00: ????", []),
        ("61: Illegal play (5;0;no 12:;1) 54: 13/4", [(LEFT, (6, 1), None), (RIGHT, (5, 4), "13/4")]),
    ],
)
def test_rows_as_sites_write_them(row, rolls):
    (game,) = games_in(f"Game 1\n1) 31: 8/5 6/5   42: 8/4 6/4\n2) {row}".encode())
    assert [roll[1:] for roll in game.rolls[2:]] == rolls and game.variant is None


@pytest.mark.parametrize(
    ("text", "variant"),
    [
        ('; [Variation "Backgammon"]\nGame 1\n1) 31: 8/4', None),
        ('; [Variation "NackGammon"]\nGame 1\n1) 31: 8/4', "NackGammon"),
        ("Game 1\n1) 12: Illegal play (5;0;1;0)  31: 8/4", "set-up position"),
        ("(;FF[4]GM[6]RU[Crawford:Nackgammon];W[31hd])", "Nackgammon"),
        ("(;FF[4]GM[6];AE[a:y]AW[h][h]AB[x];W[31hd])", "set-up position"),
    ],
)
def test_variants(text, variant):
    (game,) = games_in(text.encode())
    assert (game.variant, [roll[2:] for roll in game.rolls]) == (variant, [((3, 1), "8/4")])


def test_sgf():
    (game,) = games_in(
        rb"""(;FF[4]GM[6]MI[length:7][game:2]PW[a \] (b)]PB[c]
;B[61ygab]C[not ;W[66\] (this)];W[double];B[take];W[65fzez](;B[22];PL[W]DI[54])(;B[11]))"""
    )
    assert (game.number, game.names, game.stops_unplayed) == (3, ("a ] (b)", "c"), True)
    assert game.rolls == [
        (1, RIGHT, (6, 1), "bar/18 24/23"),
        (3, LEFT, (6, 5), "6/off 5/off"),
        (3, RIGHT, (2, 2), ""),
        (4, LEFT, (5, 4), None),
    ]


@pytest.mark.parametrize("case", json.loads((DATA / "files.json").read_text()), ids=lambda case: case["file"])
def test_players_files(case):
    games = games_in((DATA / case["file"]).read_bytes())
    assert build_report(parse_record(SITE[case["match"]]), match_file=games).verdict == case["verdict"]
    assert {roll.play for game in games for roll in game.rolls} == {None}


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
        report = build_report(parse_record(record), match_file=read_match_file(data)[0].games)
    except BadInput as refusal:
        assert "match file" in str(refusal)
    else:
        assert report.verdict == "differs" or report.result.own["rollsCompared"] > 0


@pytest.mark.parametrize("left_seat", [1, 2])
@pytest.mark.parametrize("names", [("White", "Black"), ("x", "y")])
def test_gnubg_writes_an_opening_that_was_resigned_on_in_the_left_column(names, left_seat):
    record = honest(games=(0, 8))
    opening = next(roll for roll in record["rolls"] if "seat" in roll)
    left, right = names if left_seat == 1 else names[::-1]
    rest = match_file({"rolls": [roll for roll in record["rolls"] if roll["game"] == 2]}, (left, right), left_seat)

    def saved(dice):
        return f" Game 1\n {left} : 0{' ' * 22}{right} : 0\n  1) {max(dice)}{min(dice)}:       Wins 1 point\n\n{rest}"

    assert compared(saved(opening["dice"]), record).verdict == "verified"
    assert compared(saved([6, 6]), record).verdict == "differs"
