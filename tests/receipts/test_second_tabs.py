"""Two tabs share what the browser keeps, and one of them may be behind the match."""

import pytest
from playwright.sync_api import expect

from fairpage import Dealer
from tests.browser.looking import expect_verdicts
from tests.receipts.test_kit import Device, Match
from tests.rig.records import live


def second_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    return tab


@pytest.mark.slow
def test_a_tab_from_before_the_second_seed_accuses_nobody(page, signing_site, shared_game):
    dealer = Dealer("behind", names=["White", "Black"])
    dealer.set_client_seed(1, "early")
    shared_game.matches["behind"] = lambda _: dealer.record()
    page.route("**/fair/record*", lambda route: route.abort())
    page.goto(f"{signing_site}/fair?match=behind")
    expect_verdicts(page, "pending", "pending")
    page.evaluate("addEventListener('storage', (event) => (window.told ||= event.newValue.includes('dealtSeed')))")
    dealer.set_client_seed(2, "late")
    dealer.opening(1)
    later = second_tab(page)
    page.wait_for_function("() => window.told")
    dealer.reveal()
    expect_verdicts(later, "verified", "verified")
    expect_verdicts(page, "pending", "pending")


def test_what_one_tab_forgot_a_reload_of_the_other_does_not_bring_back(page, signing_site, shared_game):
    shared_game.add(live("forgotten-elsewhere"))
    page.goto(f"{signing_site}/fair?match=forgotten-elsewhere")
    other = second_tab(page)
    other.wait_for_selector("#forget-one")
    page.click("#forget-one")
    page.click("#forget-yes")
    expect(other.locator("#remember")).to_be_visible()
    other.reload()
    expect(other.locator("#remember")).to_be_visible()
    assert other.evaluate("localStorage.length") == 0


def test_the_kit_checks_what_either_tab_saw(page, signing_site, shared_game):
    match = Match(shared_game, "two-kits")
    match.dealer = Dealer(match.id, server_seed="fixed")
    one, other = (Device(tab, signing_site + "/fair") for tab in (page, page.context.new_page()))
    assert one.join(match) == other.join(match)
    one.page.evaluate("fair.withdrawSeed()")
    other.page.wait_for_function("() => fair.seed === null")
    rolls = match.play("fixed")
    rolls[20][0] = [rolls[20][0][0] % 6 + 1, rolls[20][0][1]]
    one.saw(rolls)
    other.page.wait_for_function("() => Object.values(localStorage).join().split('],[').length > 30")
    other.saw(rolls[:3])
    assert [found["n"] for found in other.check()["findings"] if found["level"] == "differs"] == [21]
