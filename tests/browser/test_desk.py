import pytest
from playwright.sync_api import expect

from fairpage.demo.matches import MATCHES
from tests.browser.looking import assert_accessible, expect_verdicts
from tests.rig.matchfiles import match_file
from tests.rig.records import altered

COMPLAINT = "Hi,\nthis is RIGGED: he rolled 6-6 in game 2.\nhttps://game.example/fair?match=abc123.\nRefund!"
CHANGED = {"name": "mine.mat", "mimeType": "text/plain", "buffer": match_file(altered(MATCHES["abc123"](), 9)).encode()}


@pytest.fixture
def desk(open_page, demo_site):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(demo_site + "/fair/support")
    return page


def press(page, name="Look up"):
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click()


def expect_outcome(page, outcome):
    expect(page.locator(f"#outcome[data-outcome={outcome}]")).to_be_visible()


def test_a_pasted_complaint_becomes_a_reply_in_three_actions(desk):
    desk.fill("#message", COMPLAINT)
    press(desk)
    desk.click("text=Copy the reply")
    expect(desk.locator("[data-copy=reply]")).to_have_text("Copied")
    reply = desk.evaluate("navigator.clipboard.readText()")
    assert reply.startswith("Hello,") and "The dice were fair." in reply

    desk.goto(next(word for word in reply.split() if "&roll=" in word))
    expect_verdicts(desk, "verified", "verified")
    expect(desk.locator(".opened")).to_contain_text("101")


def test_the_work_survives_back_reload_and_a_second_look_up(desk):
    desk.fill("#message", COMPLAINT)
    desk.set_input_files("#file", CHANGED)
    press(desk)
    desk.click("text=Go to the reply")
    desk.fill("#reply", "Dear Dave,\nwe are on it.")
    desk.click(".cited a")
    expect_verdicts(desk, "verified", "verified")
    for step in (desk.go_back, desk.reload, lambda: press(desk), desk.reload, desk.go_back):
        step()
        expect_outcome(desk, "escalate")
        expect(desk.locator("#reply")).to_have_value("Dear Dave,\nwe are on it.")
        expect(desk.locator("#message")).to_have_value(COMPLAINT)
        expect(desk.locator("#kept-file")).to_contain_text("mine.mat")


def test_the_next_player_starts_afresh(desk):
    desk.fill("#message", COMPLAINT)
    desk.fill("#roll", "roll 17")
    desk.set_input_files("#file", CHANGED)
    press(desk)
    desk.fill("#message", "Bitte prüft uint32")
    for step in (lambda: None, desk.reload):
        step()
        expect(desk.locator("#outdated")).to_be_visible()
        expect(desk.locator("#reply")).to_be_hidden()
    press(desk)
    expect_outcome(desk, "answer")
    expect(desk.locator("#roll")).to_have_value("")
    assert "&roll=" not in desk.input_value("#reply")
    desk.click("text=Next message")
    expect(desk.locator("#message")).to_have_value("")


def test_a_file_past_the_limit_keeps_the_message(desk):
    desk.fill("#message", COMPLAINT)
    desk.set_input_files("#file", CHANGED | {"buffer": b" " * 4_500_000})
    press(desk)
    expect_outcome(desk, "hold")
    expect(desk.locator("#message")).to_have_value(COMPLAINT)
    expect(desk.locator("#result")).to_contain_text("larger than 4 MiB")
    press(desk, "Remove the file")
    expect_outcome(desk, "answer")


def test_corrections_at_both_widths(desk):
    desk.fill(
        "#message", f"Ticket #77120: I needed 2-1 and he got 6-6 in game 2 of abc123, and altered-roll! {'9f' * 32}"
    )
    press(desk)
    expect_outcome(desk, "escalate")
    assert_accessible(desk)
    press(desk, "Strike: altered-roll")
    expect_outcome(desk, "hold")
    press(desk, "It is something else")
    press(desk, "Cite: roll 101")
    desk.fill("#add", "mines")
    with desk.expect_navigation():
        desk.press("#add", "Enter")
    expect_outcome(desk, "answer")
    assert all(said in desk.input_value("#reply") for said in ("roll=101", "Round mines"))
