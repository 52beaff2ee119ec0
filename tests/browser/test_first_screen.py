"""What a player sees and finds on a small phone, on the match page."""

import re

import pytest
from playwright.sync_api import expect

from fairpage.demo.matches import MATCHES
from tests.browser.looking import expect_verdicts, scrolls_sideways
from tests.rig.records import dealt


@pytest.fixture
def page(open_page):
    return open_page(viewport={"width": 320, "height": 568})


@pytest.mark.parametrize(
    ("match_id", "verdict", "shown"),
    [
        ("abc123", "verified", ["The dice were fair", "Not proven", "Doubt a roll", "See the luck", "Contact support"]),
        ("swapped-seed", "failed", ["another secret", "Save the evidence now", "Contact support"]),
    ],
)
def test_the_first_screen_answers_and_offers_the_next_step(page, demo_site, match_id, verdict, shown):
    page.goto(f"{demo_site}/fair?match={match_id}")
    expect_verdicts(page, verdict, verdict)
    for words in shown:
        expect(page.locator("#verdict").get_by_text(words)).to_be_in_viewport(ratio=1)
    said = page.locator("h1, #reason, #next, #unproven, .actions").all_inner_texts()
    assert not re.search("seed|commitment", " ".join(said))


def test_a_remembered_roll_is_found_and_the_search_outlasts_back(page, demo_site):
    rolls = MATCHES["abc123"]()["rolls"]
    sought = next(roll for roll in rolls if roll["game"] == 3 and roll.get("seat") == 2)
    fitting = [r["n"] for r in rolls if (r["game"], r.get("seat"), sorted(r["dice"])) == (3, 2, sorted(sought["dice"]))]
    page.goto(f"{demo_site}/fair?match=abc123#commitment={'0' * 64}")
    expect_verdicts(page, "verified", "differs")
    page.select_option("#sought-seat", "2")
    page.select_option("#sought-dice", "{}-{}".format(*sorted(sought["dice"], reverse=True)))
    page.select_option("#sought-game", "3")
    expect(page.locator("#found a")).to_have_text([f"Roll {n}" for n in fitting])
    page.click("#found a >> nth=0")
    expect(page.locator(f"#roll-{fitting[0]} + .opened")).to_be_in_viewport()
    expect_verdicts(page, "verified", "differs")
    page.go_back()
    expect(page.locator("#found a")).to_have_count(len(fitting))


def test_long_names_and_the_headings_stay_apart(page, visit, match_id):
    visit(dealt(match_id, "s", ["a", "b"], ["BackgammonKing1987", "BackgammonKing1990"]))
    expect_verdicts(page, "verified", "verified")
    assert set(page.locator(".rolls bdi").all_inner_texts()) == {"Ba…1987", "Ba…1990"}
    cut = "cells => cells.filter((cell) => cell.scrollWidth > cell.clientWidth).map((cell) => cell.textContent)"
    assert page.locator(".rolls th, .rolls td, .rolls bdi").evaluate_all(cut) == []
    assert not scrolls_sideways(page)


def test_no_theme_changes_the_colours_of_a_verdict(page, demo_site):
    colours = """nodes => nodes.map(getComputedStyle).map((style) => [style.color, style.backgroundColor])"""
    page.goto(demo_site + "/fair?match=altered-roll")
    expect_verdicts(page, "failed", "failed")
    parts = page.locator("#verdict, #verdict *, .wrong")
    before = parts.evaluate_all(colours)
    for name in ("paper", "card", "shade", "ink", "soft", "rule", "edge", "link", "band", "bad", "bad-wash"):
        page.evaluate("name => document.documentElement.style.setProperty(name, 'green')", f"--{name}")
    assert parts.evaluate_all(colours) == before
