import pytest

from fairpage.luck import engine
from fairpage.luck.board import START
from fairpage.luck.measure import measure_game
from fairpage.luck.notation import position_after, read_play
from fairpage.luck.replay import LONGEST_GAME, Game, Gap, Turn, replay


def position(own, theirs):
    """Both by the mover's numbering. 25 is the mover's bar, and 0 the opponent's."""
    return [own.get(point, 0) + theirs.get(point, 0) * (-1 if point else 1) for point in range(26)]


def after(board, dice, text):
    play = read_play(text)
    return play and position_after(board, play, engine.legal_plays(board, dice))


def game_of(*turns, **more):
    return Game(1, tuple(Turn(n, *turn, opening=n == 1) for n, turn in enumerate(turns, 1)), **more)


@pytest.mark.parametrize(
    ("own", "theirs", "dice", "texts", "own_after", "theirs_after"),
    [
        (
            {25: 1, 8: 2},
            {12: 2},
            (2, 1),
            ["bar/23 8/7", "Bar/23, 8/7", "8/7  25/23", "b/23 8-7"],
            {23: 1, 8: 1, 7: 1},
            {12: 2},
        ),
        ({23: 1}, {2: 2}, (6, 4), ["23/13", "23/17 17/13", "23/19/13", "19/13 23/19"], {13: 1}, {2: 2}),
        ({13: 3}, {2: 2}, (5, 5), ["13/3(2)", "13/8(2) 8/3(2)", "13/8/3 (2)", "13/3 13/3"], {13: 1, 3: 2}, {2: 2}),
        (
            {6: 2, 24: 1},
            {1: 1, 19: 2},
            (5, 5),
            ["6/1*(2)", "6/1(2)*", "6/1* 6/1", "6/1(2)"],
            {1: 2, 24: 1},
            {0: 1, 19: 2},
        ),
        ({4: 1, 3: 1, 1: 1}, {20: 2}, (6, 5), ["4/off 3/off", "4/0 3/0", "4/Off 3/o"], {1: 1}, {20: 2}),
        ({24: 1}, {18: 1}, (6, 5), ["24/18*/13", "24/18 18/13", "24/13*"], {13: 1}, {0: 1}),
        ({24: 1}, {18: 1}, (6, 5), ["24/13", "24/19 19/13"], {13: 1}, {18: 1}),
        ({24: 1}, {18: 1, 19: 2}, (6, 5), ["24/13"], {13: 1}, {0: 1, 19: 2}),
        ({25: 1}, {19: 2}, (6, 6), ["", " ", "Cannot Move", "can't move"], {25: 1}, {19: 2}),
    ],
)
def test_a_play_is_read_as_each_site_writes_it(own, theirs, dice, texts, own_after, theirs_after):
    for text in texts:
        assert after(position(own, theirs), dice, text) == position(own_after, theirs_after), text


@pytest.mark.parametrize("text", ["????", "8", "8/", "26/20", "5/8", "8/8", "off/3", "8/5(9)", "8/5 and 6/5", "8/5/"])
def test_what_is_no_play_is_unreadable(text):
    assert read_play(text) is None


@pytest.mark.parametrize("text", ["8/5", "8/4 6/5", "7/4 6/5", "13/12 8/5", "8/5 6/5 6/5", "bar/22 6/5", ""])
def test_an_illegal_play_leads_nowhere(text):
    assert after(START, (3, 1), text) is None


def test_a_play_that_could_have_hit_either_of_two_blots_is_not_guessed():
    assert after(position({24: 1}, {18: 1, 19: 1}), (6, 5), "24/13") is None


@pytest.mark.parametrize(("move", "reason"), [("13/2", "illegal"), ("????", "unreadable"), (None, "no-move")])
def test_a_bad_move_ends_the_measuring_after_its_own_roll(move, reason):
    measure = measure_game(game_of((1, (3, 1), "8/5 6/5"), (2, (4, 2), move), (1, (6, 5), "24/13"), (2, (2, 1), "")))
    assert [roll.n for roll in measure.rolls] == [1, 2]
    assert measure.gaps == (Gap(1, reason, 2, 2, move or ""),)
    assert (measure.unmeasured, measure.winner) == (2, None)


def test_the_roll_that_a_player_resigns_on_is_measured():
    measure = measure_game(game_of((1, (3, 1), "8/5 6/5"), (2, (4, 1), "????")))
    assert (len(measure.rolls), measure.gaps, measure.winner) == (2, (), 1)


def test_a_variant_is_named_and_not_measured():
    assert replay(game_of((1, (3, 1), "8/5 6/5"), variant="Nackgammon")) == (
        [],
        [Gap(1, "variant", 1, 1, "Nackgammon")],
    )


def test_a_game_longer_than_any_real_one_is_cut():
    boards, (gap,) = replay(
        game_of(*[(1 + n % 2, (6, 6), "") for n in range(LONGEST_GAME + 5)]), lambda board, _: [board]
    )
    assert (len(boards), gap.reason, gap.rolls) == (LONGEST_GAME, "too-long", 5)
