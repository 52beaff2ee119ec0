"""Which matches a file holds, whose they are and who won."""

from pathlib import Path

import pytest

from fairpage.core.errors import BadInput
from fairpage.luck.matches import match_of_file
from fairpage.luck.replay import Gap, replay
from fairpage.matchfiles.games import LEFT, RIGHT
from fairpage.matchfiles.reader import read_match_file

DATA = Path(__file__).parent / "data"
FIRST = (DATA / "first.mat").read_text()


def read(*names):
    return [match for name in names for match in read_match_file((DATA / name).read_bytes())]


def only(text):
    (match,) = read_match_file(text if isinstance(text, bytes) else text.encode())
    return match


def game(number, result, score=(0, 0)):
    return (
        f" Game {number}\n Ann : {score[0]}          Bob : {score[1]}\n  1) 31: 8/5 6/5        42: 8/4 6/4\n{result}\n"
    )


@pytest.mark.parametrize("names", [["two-matches-one-file.mat"], ["rating-in-name-1.mat", "rating-in-name-2.mat"]])
def test_as_two_plain_files(names):
    assert [(match.names, match.winner) for match in read(*names)] == [(("Ann", "Bob"), 1), (("Cy", "Ann"), 2)]
    assert [match.games for match in read(*names)] == [match.games for match in read("first.mat", "second.mat")]


def test_a_rematch_is_another_match_and_a_game_exported_alone_is_not():
    assert [match.part for match in read_match_file(2 * FIRST.encode())] == ["#1", "#2"]
    assert len(only(game(1, "  Wins 1 point") + game(1, "  Wins 1 point", (1, 0))).games) == 2


def test_each_match_has_the_id_in_its_own_header():
    text = f'; [Match ID "a"]\n{game(1, "")}; [Match ID "b"]\n{game(2, "", (1, 0))}{FIRST}'
    assert [match.match_id for match in read_match_file(text.encode())] == ["a", "b", None]


def test_several_matches_in_one_sgf():
    text = "(;GM[6]MI[length:1][game:0]PW[Ann]PB[Bob]RE[B+1R];W[31hefe])" * 2 + "(;GM[6]PW[Cy]PB[Ann]RE[W+2];W[31hefe])"
    assert [match.winner for match in read_match_file(text.encode())] == [2, 2, 1]


@pytest.mark.parametrize("name", ["resigned-while-ahead.mat", "forfeit-before-a-roll.mat"])
def test_whoever_gives_up_has_lost(name):
    (match,) = read(name)
    assert (match.winner, match.in_progress, match_of_file(match, name).winner) == (2, False, 2)


@pytest.mark.parametrize(
    ("text", "winner", "in_progress"),
    [
        ("3 point match\n" + game(1, "      Wins 1 point"), None, True),
        ("3 point match\n" + game(3, "      Wins 1 point", (2, 2)), 1, False),
        ("3 point match\n" + game(1, "  2)  Drops           Wins 4 points"), 2, False),
        ("0 point match\n" + game(1, "      Wins 4 points") + game(2, " " * 30 + "Wins 1 point"), 1, False),
        ("1 point match\n" + game(1, "Wins 1 point and the match"), None, False),  # in which column?
        ("1 point match\n" + game(1, "  2) Resigns"), None, False),
        (FIRST.replace("Ann", "Ann wins").replace("Wins 1 point and the match", ""), None, True),
        ("(;GM[6]RE[B+Resign];W[31hefe])", 2, False),
        ("(;GM[6]MI[length:5]RE[W+Time];W[31hefe])", 1, False),
    ],
)
def test_the_winner_is_the_one_that_the_file_states(text, winner, in_progress):
    assert (only(text).winner, only(text).in_progress) == (winner, in_progress)


def test_a_star_for_a_result_is_a_match_in_progress():
    match = match_of_file(*read("live-re-star.sgf"), "f")
    boards, gaps = replay(*match.games)
    assert (match.in_progress, match.winner, len(boards), gaps) == (True, None, 6, [Gap(1, "live", 1, 4)])


@pytest.mark.parametrize("other", ["Bob", "7up", "a : 1"])
def test_a_long_name_that_touches_the_next(other):
    name = "Abcdefghijklmnopqrstuvwxyzab"
    assert only(f"Game 1\n {name} : 0{other} : 0\n1) 31: 8/5 6/5").names == (name, other)


def test_different_bytes_stay_different_names():
    first, second = read("names-cp1251-1.mat", "names-cp1251-2.mat")
    assert first.names[0] == second.names[1] and len({*first.names, *second.names}) == 3


@pytest.mark.parametrize(
    ("header", "encoding", "name"),
    [
        ("CA[ISO-8859-1]", "latin-1", "Zoë"),
        ("CA[ISO-8859-1]", "utf-8-sig", "Zoë"),
        *((f"CA[{odd}]", "utf-8", "Zoë") for odd in ("none", "zlib", "utf-16", "utf-7", "idna", "unicode_escape")),
        ("", "latin-1", r"Zo\xeb"),
    ],
)
def test_an_sgf_names_its_character_set(header, encoding, name):
    assert only(f"(;GM[6]{header}PW[Zoë]PB[Bob];W[31hefe])".encode(encoding)).names == (name, "Bob")


def test_an_illegal_play_that_stood_is_played_and_noted():
    match = match_of_file(*read("illegal-play-stands.mat"), "f")
    boards, gaps = replay(*match.games)
    assert (len(boards), gaps, match.winner) == (8, [Gap(1, "stood", 0, 2, "8/4 6/3")], 1)
    assert boards[4][3:9] == [1, 1, 2, 3, 0, 1]


@pytest.mark.parametrize(
    ("play", "reason"), [("8/4 6/8", "stood"), ("8/4", "stood"), ("9/5 6/4", "illegal"), ("8/4 6/1", "illegal")]
)
def test_only_where_the_board_allows_it(play, reason):
    _, gaps = replay(*match_of_file(only(FIRST.replace("8/4 6/4", play)), "f").games)
    assert gaps[0].reason == reason


@pytest.mark.parametrize(("row", "column"), [("31: \n      Wins", RIGHT), ("31:                         Wins", LEFT)])
def test_an_opening_that_was_resigned_on_is_the_loser_s(row, column):
    match = match_of_file(only(f"{game(1, '      Wins 1 point')} Game 2\n  1) {row} 1 point\n"), "f")
    assert [turn.seat for turn in match.games[1].turns] == [1 + column]


def test_gnubg_s_text_report_gets_advice():
    with pytest.raises(BadInput, match="Jellyfish Match"):
        only("Move number 1:  Ann to play 31\n\n GNU Backgammon  Position ID: 4HPwATDgc/ABMA\n")
