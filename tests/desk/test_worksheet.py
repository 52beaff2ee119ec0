"""The agent's corrections, and what stays from one look-up to the next."""

import pytest

from tests.desk.asking import REASSURANCE, Sheet, upload
from tests.rig.matchfiles import DATA, SITE, match_file

CHANGED = (DATA / "games-1-and-3-changed.mat").read_text()


@pytest.fixture
def sheet(desk):
    return Sheet(desk)


def test_a_suggestion_shows_the_words_around_it_as_text(sheet):
    sheet.look_up(message="<b>I lost 48212 coins")
    assert "&lt;b&gt;I lost <mark>48212</mark> coins" in sheet.text and "<b>I lost" not in sheet.text


def test_a_match_is_struck_and_added_with_one_action(sheet):
    assert sheet.look_up(message="matches 48211 and 48212").outcome == "escalate"
    assert sheet.press("Strike: 48212").outcome == "answer" and "48212" not in sheet.reply
    assert "KXQWPT" in sheet.look_up(add="KXQWPT").reply and "48212" not in sheet.reply
    assert "48212" in sheet.press("Undo: 48212").reply


def test_a_roll_is_cited_and_struck_with_one_action(sheet):
    sheet.look_up(message="match 48211: I needed a 2-1 and he rolled 6-6 in game 3")
    assert "&roll=76#" in sheet.press("Cite: roll 76").reply
    assert "&roll=" not in sheet.press("Strike: roll 76").reply


def test_the_agent_says_what_a_hash_is(sheet):
    assert sheet.look_up(message=f"48211 {'9f' * 32}").outcome == "hold"
    assert sheet.press("Compare as the commitment").outcome == "escalate" and "typedCommitment=9f9f" in sheet.reply
    assert sheet.press("Undo").outcome == "hold"
    assert REASSURANCE in sheet.press("It is something else").reply


@pytest.mark.parametrize(
    ("file", "outcome"),
    [
        (CHANGED, "escalate"),
        (match_file(SITE["48211"], left_seat=2), "escalate"),
        ((DATA / "whole.sgf").read_text(), "answer"),
        ("no match file", "hold"),
    ],
    ids=range(4),
)
def test_the_file_stays_until_it_is_removed(sheet, file, outcome):
    assert sheet.look_up(message="match 48211 was rigged", file=upload(file)).outcome == outcome
    assert sheet.look_up().outcome == sheet.look_up(more="Any news?").outcome == sheet.look_up().outcome == outcome
    assert "match file" in sheet.reply and "match file" not in sheet.look_up(do="drop-file").reply


@pytest.mark.parametrize("following", ["match m_f252e6b438 was rigged today", "match 48211 was rigged today. Bob"])
def test_nothing_carries_over_to_the_next_player(sheet, following):
    sheet.look_up(message="match 48211 was rigged today", roll="roll 17", file=upload(CHANGED), add="48212")
    sheet.look_up(message=following, reply="Dear Dave")
    assert (sheet.outcome, sheet.fields["roll"]) == ("answer", "") and "Dave" not in sheet.text
    assert "&roll=" not in sheet.reply and "not carried over" in sheet.text


def test_an_edited_reply_stays_until_the_result_changes(sheet):
    sheet.look_up(message="48211")
    assert sheet.look_up(reply="All is well.").reply == sheet.look_up().reply == "All is well."
    assert "does not add up" in sheet.look_up(add="48212").reply and "All is well." in sheet.text
