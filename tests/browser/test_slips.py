"""What a hurried player does with links, the language and a bad connection."""

import pytest
from playwright.sync_api import expect

from tests.rig.slips import SENTENCES


def test_the_match_box_keeps_a_copy_from_the_server_whatever_is_around_the_link(page, demo_site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{demo_site}/fair")
    page.fill(".lookup [name=match]", f'Look: "{demo_site}/fair?match=abc123#scheme=dice-bytes". Rigged!')
    page.keyboard.press("Enter")
    expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", "verified")
    assert page.url.endswith("#scheme=dice-bytes") and not any("scheme%3D" in address for address in asked)


@pytest.mark.slow
def test_the_match_box_keeps_the_spaces_of_a_seed(page, demo_site):
    page.goto(f"{demo_site}/fair")
    page.fill(".lookup [name=match]", f"{demo_site}/fair?match=abc123#clientSeed=my lucky seed")
    page.keyboard.press("Enter")
    expect(page.locator("[data-source=link]")).to_contain_text("my lucky seed")


@pytest.mark.slow
def test_the_check_form_offers_the_link_in_a_sentence(page, demo_site, demo):
    link = "https://game.example/fair?match=m1#nonce=1"
    page.goto(f"{demo_site}/fair/check")
    for sentence in SENTENCES:
        page.fill("#pasted", sentence.format(link))
        page.click("#record-form button")
        expect(page.locator("#match-link")).to_have_attribute("href", link)
        assert f'href="{link}"' in demo.post("/fair/check", data={"record": sentence.format(link)}).text


@pytest.mark.slow
def test_another_language_keeps_the_check_form_and_its_answer(page, demo_site):
    page.goto(f"{demo_site}/fair/check")
    page.select_option("#scheme", "dice-uint32")
    page.fill("#serverSeed", "secret")
    page.fill("#clientSeed", "mine")
    page.click("#seeds-form button")
    page.click(".languages summary")
    page.click("a[hreflang=de]")
    expect(page.locator("html")).to_have_attribute("lang", "de")
    expect(page.locator("#serverSeed")).to_have_value("secret")
    expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", "incomplete")


@pytest.mark.parametrize("width", [320, 1280])
def test_a_link_to_the_roll_after_a_gap_shows_the_gap(page, demo_site, width):
    page.set_viewport_size({"width": width, "height": 568})
    page.goto(f"{demo_site}/fair?match=skipped-rolls")
    page.click("text=See roll 23")
    page.wait_for_selector("#browser-verdict[data-verdict]")
    for row in (page.locator(".missing").first, page.locator("#roll-23")):
        expect(row).to_be_in_viewport(ratio=0.9)


def test_the_finder_says_that_it_cannot_load(page, demo_site):
    page.goto(f"{demo_site}/fair?match=abc123")
    page.wait_for_selector("#browser-verdict[data-verdict]")
    page.context.set_offline(True)
    page.select_option("#sought-dice", "double")
    expect(page.locator("#found")).to_contain_text("did not load")
