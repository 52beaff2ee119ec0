"""A backend may list ties and games at one time and not at another. The remembered copy is of the rolls as played."""

from itertools import product

import pytest
from playwright.sync_api import expect

from fairpage import parse_record
from tests.browser.looking import expect_verdicts
from tests.rig.records import altered, honest, live, without

GAMES = [4] * 30
HABITS = list(product([True, False], repeat=2))
DIFFERENCES = """async (records) => {
  const { afterSeeing, compareRemembered } = await import("/fair/static/page/remembered/compare.js");
  const kept = records.slice(0, -1).reduce((before, record) => afterSeeing(before, record), null);
  return compareRemembered(kept, records.at(-1)).findings.map(({ code, n, params }) => [code, n, params.reason]);
}"""


def listed(record, games=True, ties=True, count=None):
    rolls = [roll if games else without(roll, "game") for roll in record["rolls"][:count] if ties or "seat" in roll]
    return parse_record(without(record, "turnCount") | {"rolls": rolls}).to_json()


def later_ties(record):
    return [index for index, roll in enumerate(record["rolls"]) if "seat" not in roll and roll["game"] > 1]


@pytest.fixture
def differences(page, demo_site):
    page.goto(f"{demo_site}/fair")
    return lambda *records: page.evaluate(DIFFERENCES, records)


@pytest.mark.slow
def test_no_change_of_habit_is_a_difference(differences):
    playing, ended = live(games=GAMES), honest(games=GAMES)
    on_a_tie = later_ties(ended)[1] + 1
    for first, second, last in product(HABITS, repeat=3):
        looks = listed(playing, *first, on_a_tie), listed(playing, *second), listed(ended, *last)
        assert differences(*looks) == [], (first, second, last)


def test_a_tie_may_have_a_seat(differences):
    playing, ended = live(games=GAMES), honest(games=GAMES)
    seated = playing | {"rolls": [{"seat": 1} | roll for roll in playing["rolls"]]}
    assert differences(listed(seated, games=False), ended) == []


def test_a_match_may_be_abandoned_on_a_tie(differences):
    playing, ended = live(games=GAMES), honest(games=GAMES) | {"status": "abandoned"}
    on_a_tie = later_ties(ended)[0] + 1
    assert differences(listed(playing, games=False, count=on_a_tie), listed(ended, count=on_a_tie)) == []


@pytest.mark.slow
def test_a_played_double_that_is_altered_or_dropped_differs_whatever_the_habits(differences):
    playing, ended = live(games=GAMES), honest(games=GAMES)
    rolls = ended["rolls"]
    doubles = [index for index, roll in enumerate(rolls[:-1]) if "seat" in roll and len(set(roll["dice"])) == 1]
    mid_game = next(index for index in doubles if rolls[index + 1]["game"] == rolls[index]["game"])
    last_of_game = next(index for index in doubles if rolls[index + 1]["game"] != rolls[index]["game"])
    for at, first, last in product([mid_game, last_of_game], HABITS, HABITS):
        dropped = ended | {"rolls": rolls[:at] + rolls[at + 1 :]}
        for spoilt, roll in [(altered(ended, at), rolls[at]), (dropped, rolls[at + 1])]:
            found = differences(listed(playing, *first), listed(spoilt, *last))
            assert [code for code, _, _ in found] == ["own-rolls"], (at, first, last)
            assert roll["n"] <= found[0][1] <= roll["n"] + 2  # past any ties


def test_games_and_ties_that_are_listed_only_at_the_end_agree_on_the_page(page, visit, match_id):
    ended = honest(match_id, GAMES)
    assert later_ties(ended)
    visit(listed(live(match_id, GAMES), games=False, ties=False))
    visit(ended)
    played = sum("seat" in roll for roll in ended["rolls"])
    expect(page.locator("[data-source=remembered]")).to_contain_text(f"{played} rolls")
    expect_verdicts(page, "verified", "verified")
