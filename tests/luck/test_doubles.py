from fractions import Fraction
from itertools import groupby, product
from math import comb

import pytest

from fairpage import parse_record
from fairpage.luck.binomial import chance_of_doubles, chance_of_run, expected_longest_run, one_in
from fairpage.report import build_report
from tests.rig.records import live, mines

SIXTH = Fraction(1, 6)


def exact_run_chance(turns, length):
    by_current_run = [Fraction(1)] + [Fraction(0)] * (length - 1)
    for _ in range(turns):
        by_current_run = [sum(by_current_run) * (1 - SIXTH), *(chance * SIXTH for chance in by_current_run[:-1])]
    return 1 - sum(by_current_run)


@pytest.mark.parametrize(("turns", "doubles"), [(0, 0), (1, 1), (48, 11), (48, 0), (48, 48), (300, 70), (1500, 260)])
def test_the_chance_of_doubles_is_the_exact_fraction(turns, doubles):
    exact = sum(comb(turns, k) * SIXTH**k * (1 - SIXTH) ** (turns - k) for k in range(doubles, turns + 1))
    assert chance_of_doubles(turns, doubles) == float(exact)


@pytest.mark.parametrize(("turns", "length"), [(1, 1), (3, 4), (4, 4), (48, 3), (100, 4), (100, 30), (900, 5)])
def test_the_chance_of_a_run_is_the_exact_fraction(turns, length):
    assert chance_of_run(turns, length) == pytest.approx(float(exact_run_chance(turns, length)), rel=1e-12, abs=0)


def test_the_average_longest_run_against_every_sequence():
    exact = sum(
        max((len(list(run)) for double, run in groupby(turns) if double), default=0)
        * SIXTH ** sum(turns)
        * (1 - SIXTH) ** (9 - sum(turns))
        for turns in product((0, 1), repeat=9)
    )
    assert expected_longest_run(9) == pytest.approx(float(exact))


@pytest.mark.parametrize(
    ("chance", "words"),
    [
        (0.1652, "about 1 player in 6 gets"),
        (1, "nearly every player gets"),
        (0.7, "about 7 players in 10 get"),
        (0.00081, "about 1 player in 1,200 gets"),
        (0, "fewer than 1 player in a million gets"),
    ],
)
def test_a_chance_in_words(chance, words):
    assert one_in(chance) == words


def luck_of(rolls):
    return build_report(parse_record({"matchId": "m", "status": "finished", "rolls": rolls})).luck


def test_each_seat_s_figures_leave_the_opening_out():
    listed = [(None, 2, 2), (1, 6, 1), (2, 3, 3), (1, 2, 1), (2, 5, 5), (1, 4, 4), (2, 6, 5)]
    luck = luck_of([{"seat": seat, "dice": dice} for seat, *dice in listed])
    assert [(s.turns, s.doubles, s.longest_doubles, s.pips) for s in luck.seats] == [(2, 1, 1, 19), (3, 2, 2, 43)]
    assert luck.seats[1].faces == [0, 0, 2, 0, 3, 1]
    assert luck.pip_lead == [-12, -9, -29, -13, -24]
    assert luck.to_json()["seats"][1]["chanceOfAtLeastDoubles"] == 16 / 216


def test_without_seats_the_figures_are_the_whole_match_s():
    (whole,) = luck_of([[6, 1], [3, 3], [2, 2], [1, 2]]).seats
    assert (whole.seat, whole.turns, whole.longest_doubles) == (None, 3, 2)


def test_there_is_no_luck_in_mines_or_before_the_end():
    assert [build_report(parse_record(record)).luck for record in (mines(), live())] == [None, None]
