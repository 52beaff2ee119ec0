import pytest
from playwright.sync_api import expect

from fairpage.demo.matches import MATCHES
from tests.browser.looking import assert_accessible, expect_verdicts
from tests.desk.counted import HISTORY, TICKETS, count_up, numbered
from tests.rig.backend import GameBackend
from tests.rig.matchfiles import match_file
from tests.rig.processes import serving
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


def test_a_pasted_complaint_becomes_a_reply_and_a_roll_is_one_press(desk):
    desk.fill("#message", COMPLAINT)
    press(desk)
    assert "&roll=" not in desk.input_value("#reply")
    press(desk, "Cite")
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
    desk.click(".offered a")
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


@pytest.mark.slow
def test_a_similar_message_is_a_new_ticket_but_more_can_be_added(desk):
    desk.fill("#message", COMPLAINT + " Dave")
    desk.select_option("#lang", "de")
    desk.set_input_files("#file", CHANGED)
    press(desk)
    desk.fill("#more", "And uint32 too.")
    press(desk, "Add to this ticket")
    expect_outcome(desk, "escalate")
    expect(desk.locator(".cases")).to_have_count(2)
    desk.fill("#reply", "Dear Dave")
    desk.fill("#message", COMPLAINT + " Eve")
    press(desk)
    expect_outcome(desk, "answer")
    assert desk.input_value("#reply").startswith("Hello,") and "Dave" not in desk.content()


@pytest.mark.slow
def test_the_work_survives_a_change_of_the_page_s_language(desk):
    desk.fill("#message", COMPLAINT)
    desk.set_input_files("#file", CHANGED)
    press(desk)
    desk.fill("#reply", "Dear Dave")
    desk.click(".languages summary")
    desk.click("a[hreflang=de]")
    expect(desk.locator("html")).to_have_attribute("lang", "de")
    expect_outcome(desk, "escalate")
    expect(desk.locator("#reply")).to_have_value("Dear Dave")


@pytest.mark.slow
def test_the_finder_needs_no_words(desk):
    desk.fill("#message", "abc123 サイコロがおかしい")
    press(desk)
    for name, label in {"seat": "Black", "dice": "6-6", "game": "2"}.items():
        desk.select_option(f"#sought-{name}", label=label)
    press(desk, "Find the roll")
    expect(desk.locator(".offered li")).to_have_count(1)
    press(desk, "Cite")
    assert "roll=101" in desk.input_value("#reply")


@pytest.fixture(scope="module")
def counted_site():
    with GameBackend() as game, serving(count_up(game)) as running:
        yield running.url


@pytest.fixture
def counted(open_page, counted_site):
    page = open_page()
    page.goto(counted_site + "/fair/support")
    return page


def expect_matches(page, matches):
    expect(page.locator(".cases a")).to_have_text(matches)


@pytest.mark.slow
@pytest.mark.parametrize("ticket", TICKETS, ids=lambda ticket: ticket["message"][:40])
def test_tickets_where_ids_are_counted_up(counted, ticket):
    counted.fill("#message", ticket["message"])
    press(counted)
    expect_outcome(counted, ticket["outcome"])
    expect_matches(counted, ticket["matches"])
    reply = counted.input_value("#reply")
    assert all(number in reply for number in ticket["named"])
    assert not any(number in reply for number in ticket["notNamed"])


@pytest.mark.slow
def test_one_press_makes_a_suggestion_certain(counted):
    counted.fill("#message", "I lost 500 coins in 1650")
    press(counted)
    expect(counted.locator("#suggested li").last).to_contain_text("1650: failed, Player 1650 against Bot")
    assert_accessible(counted)
    press(counted, "It is theirs: 1650")
    expect_outcome(counted, "escalate")
    expect_matches(counted, ["1650"])


@pytest.mark.slow
def test_back_shows_the_ticket_that_was_pasted_over(counted):
    counted.fill("#message", "I lost 500 coins in 1650")
    press(counted)
    press(counted, "It is theirs: 1650")
    counted.fill("#message", "Partie 48211, Bestellnr. #30417")
    press(counted)
    expect_matches(counted, ["48211"])
    for step in (counted.go_back, counted.reload):
        step()
        expect_outcome(counted, "escalate")
        expect_matches(counted, ["1650"])


def test_a_file_with_an_id_needs_no_message(counted):
    text = '; [Match ID "700"]\n' + match_file(numbered(700), ("Player 700", "Bot"))
    counted.set_input_files("#file", CHANGED | {"buffer": text.encode()})
    for _ in range(2):
        press(counted)
        expect_outcome(counted, "answer")
        expect_matches(counted, ["700"])


@pytest.mark.slow
def test_a_history_gives_the_last_matches(counted):
    counted.fill("#message", "I lost my last five games")
    counted.fill("#history", "secret")
    press(counted)
    expect_matches(counted, HISTORY[:5])
    assert "/fair/luck?history=secret&last=5" in counted.input_value("#reply")
    counted.fill("#message", "I lost my last five games too")
    press(counted)
    expect_outcome(counted, "ask")


@pytest.mark.slow
def test_a_file_past_the_limit_keeps_the_message(desk):
    desk.fill("#message", COMPLAINT)
    desk.set_input_files("#file", CHANGED | {"buffer": b" " * 4_500_000})
    press(desk)
    expect_outcome(desk, "hold")
    expect(desk.locator("#message")).to_have_value(COMPLAINT)
    expect(desk.locator("#result")).to_contain_text("larger than 4 MiB")
    press(desk, "Remove the file")
    expect_outcome(desk, "answer")


@pytest.mark.slow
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
