from playwright.sync_api import expect

from tests.browser.looking import expect_verdicts


def test_a_pasted_complaint_becomes_a_reply_in_three_actions(open_page, demo_site):
    page = open_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(demo_site + "/fair/support")
    page.fill(
        "#message", "Hi,\nthis is RIGGED: he rolled 6-6 in game 2.\nhttps://game.example/fair?match=abc123.\nRefund!"
    )
    page.click("text=Look up")
    page.click("text=Copy the reply")
    expect(page.locator("[data-copy]")).to_have_text("Copied")
    reply = page.evaluate("navigator.clipboard.readText()")
    assert reply.startswith("Hello,") and "no roll could depend on the board" in reply

    page.goto(next(word for word in reply.split() if "&roll=" in word))
    expect_verdicts(page, "verified", "verified")
    expect(page.locator(".opened")).to_contain_text("So roll 101 is 6 6")
