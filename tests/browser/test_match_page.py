from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from fairpage.demo.matches import MATCHES
from tests.browser.looking import expect_verdicts, scrolls_sideways
from tests.rig.chromium import INSECURE_HOST
from tests.rig.matrix import sample
from tests.rig.records import HOSTILE, altered, dealt, honest, hostile, live, mines, without

KINDS = {
    "verified": honest("kind-1"),
    "failed": altered(honest("kind-2")),
    "pending": live("kind-3"),
    "incomplete": honest("kind-4") | {"turnCount": 60},
    "incomplete ": without(honest("kind-5"), "commitment", "serverSeed"),
    "verified ": mines("kind-6"),
    "failed ": mines("kind-7") | {"minePositions": [0, 0, 99]},
    "verified  ": dealt("kind-8", " \0\r\n\x7f🎲", ["\t", " "], [" ", "a\nb"]),
}


@pytest.mark.parametrize("verdict", sample(KINDS, quick=4))
def test_a_link_leads_to_both_verdicts(page, site, shared_game, verdict):
    shared_game.add(KINDS[verdict])
    page.goto(f"{site}/fair?match={KINDS[verdict]['matchId']}")
    expect_verdicts(page, verdict.strip(), verdict.strip())
    expect(page.locator("#browser-findings")).to_be_hidden()


def test_each_confirmed_roll_is_marked_and_opens_its_working(page, demo_site):
    page.goto(demo_site + "/fair?match=altered-roll")
    expect(page.locator("[data-browser=confirmed]")).to_have_count(44)
    page.click("text=Show all rolls")
    expect(page.locator("[data-browser=confirmed]")).to_have_count(83)
    page.click("text=See roll 17")
    expect(page.locator(".opened")).to_be_in_viewport()
    expect(page.locator("#roll-17:not([data-browser])")).to_contain_text("✗")


@pytest.mark.parametrize(
    "fragment", ["", "#commitment=" + MATCHES["abc123"]()["commitment"]], ids=["bare", "with a copy"]
)
def test_the_match_page_with_all_that_it_loads_is_within_40_kb(page, demo_site, fragment):
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"{demo_site}/fair?match=abc123{fragment}", wait_until="networkidle")
    expect_verdicts(page, "verified", "verified")
    assert all(request.url.startswith(demo_site + "/fair") for request in requests)
    assert sum(request.sizes()["responseBodySize"] for request in requests) <= 40_000


def test_the_rolls_are_laid_out_once_the_verdict_is_shown(page, demo_site):
    assert " data-waiting" in page.goto(demo_site + "/fair?match=abc123").text()
    expect_verdicts(page, "verified", "verified")
    expect(page.locator("#outcomes")).to_have_css("content-visibility", "visible")


def test_an_anchor_alone_lands_on_a_roll_of_another_game(page, demo_site):
    page.goto(demo_site + "/fair?match=abc123#roll-150")
    expect(page.locator("#roll-150[data-browser=confirmed]")).to_be_in_viewport()


def test_print_has_every_game_and_every_fold_and_leaves_the_page_as_it_was(page, demo_site):
    page.goto(demo_site + "/fair?match=abc123")
    expect_verdicts(page, "verified", "verified")
    count = "['[data-browser]', '.fold:not([open])'].map((all) => document.querySelectorAll(all).length)"
    page.evaluate(f"addEventListener('beforeprint', () => (window.printed = {count}))")
    page.pdf()
    assert page.evaluate("printed") == [200, 0]
    expect(page.locator("[data-browser]")).to_have_count(49)
    expect(page.locator("#checks")).to_be_hidden()


def test_print_keeps_the_checked_game_where_the_site_now_serves_other_rolls(page, demo_site):
    page.goto(demo_site + "/fair?match=abc123")
    expect_verdicts(page, "verified", "verified")
    page.evaluate("document.querySelector('.all-rolls').href = '/fair?match=altered-roll&page=1'")
    count = "['.rolls tbody tr', '[data-browser]'].map((all) => document.querySelectorAll(all).length)"
    page.evaluate(f"addEventListener('beforeprint', () => (window.printed = {count}))")
    page.pdf()
    assert page.evaluate("printed") == [49, 49]


def served_with(page, url, *changes):
    def rewrite(route):
        html = route.fetch().text()
        for old, new in changes:
            assert old in html
            html = html.replace(old, new, 1)
        route.fulfill(body=html, content_type="text/html")

    page.route(url, rewrite)
    page.goto(url)


@pytest.mark.parametrize(
    ("match_id", "change", "in_browser"),
    [
        ("altered-roll", ('data-verdict="failed"', 'data-verdict="verified"'), "failed"),
        ("abc123", ('"dice":[6,3]', '"dice":[6,4]'), "failed"),
        ("abc123", ('data-start="0"', 'data-start="200"'), "verified"),
        ("abc123", ('<td><i class="d6">6</i>', '<td><i class="d5">6</i>'), "verified"),
        ("abc123", ('data-field="commitment">b', 'data-field="commitment">c'), "verified"),
        ("abc123", ("<td><bdi>White", "<td><bdi>Black"), "verified"),
        ("abc123", ('<tr id="roll-9"', '<tr class="opened" hidden'), "verified"),
        ("mines", ("<td>0</td>", '<td data-tile="mine">0</td>'), "verified"),
        ("abc123", ('"status":"finished"', '"status":"?"'), "unavailable"),
    ],
)
def test_a_page_that_lies_gets_the_disagreement_as_its_headline(page, demo_site, match_id, change, in_browser):
    served_with(page, f"{demo_site}/fair?match={match_id}", change)
    expect_verdicts(page, "verified", in_browser, tone="failed")
    expect(page.locator("h1")).to_have_text("Your browser does not confirm this page.")
    expect(page.locator("#browser-verdict")).not_to_have_text("Verified")


def test_another_match_than_the_address_names(page, demo_site):
    page.route(
        "**/fair?match=mine", lambda route: route.fulfill(response=route.fetch(url=demo_site + "/fair?match=abc123"))
    )
    page.goto(demo_site + "/fair?match=mine")
    expect(page.locator("#browser-findings")).to_contain_text("another match")


def test_without_webcrypto_there_is_no_browser_tick_but_a_copy_is_still_compared(page, demo_site):
    link = demo_site.replace("127.0.0.1", INSECURE_HOST) + "/fair?match=abc123"
    page.goto(link)
    expect_verdicts(page, "verified", "unavailable", tone="verified")
    expect(page.locator("#browser-verdict")).to_contain_text("https")
    expect(page.locator("[data-browser]")).to_have_count(0)
    page.goto(link + "#commitment=" + "0" * 64)
    expect_verdicts(page, "verified", "unavailable", tone="differs")


def test_without_javascript(open_page, demo_site):
    page = open_page(java_script_enabled=False)
    page.goto(demo_site + "/fair")
    page.fill("#match", f" {demo_site}/fair?match=abc123 ")
    page.press("#match", "Enter")
    expect(page.locator("#server-verdict")).to_have_text("Verified")
    expect(page.locator("#browser-verdict:not([data-verdict])")).to_contain_text("needs JavaScript")
    page.click("#roll-5 a")
    expect(page.locator(".opened")).to_contain_text("openssl")


def test_hostile_names_and_seeds_stay_text_everywhere(page, site, shared_game, tmp_path):
    record = hostile()
    shared_game.add(record)
    asked = "?match=" + quote(record["matchId"], safe="")
    (tmp_path / "evidence.html").write_bytes(page.request.get(f"{site}/fair/evidence{asked}").body())
    for address in [
        f"{site}/fair{asked}&roll=2#clientSeed={quote(HOSTILE + 'other', safe='')}",
        (tmp_path / "evidence.html").as_uri(),
        f"{site}/fair/support?message={quote(f'{site}/fair{asked}', safe='')}&roll=roll+2",
        f"{site}/fair?match={quote(HOSTILE)}",
    ]:
        page.goto(address, wait_until="networkidle")
        assert page.evaluate("[window.hacked, document.images.length]") == [None, 0]
        boxes = page.locator("[name=match]").evaluate_all("inputs => inputs.map((input) => input.value)")
        assert HOSTILE in "".join([page.inner_text("main"), *boxes])
        assert not scrolls_sideways(page)
    page.goto((tmp_path / "evidence.html").as_uri())
    expect_verdicts(page, "verified", "verified")


@pytest.mark.slow
def test_the_largest_match_checks_every_roll_and_shows_a_page_of_them(page, site, shared_game):
    shared_game.add(record := altered(honest("largest", (19_990,)), 19_000))
    page.goto(site + "/fair?match=largest")
    expect_verdicts(page, "failed", "failed")
    expect(page.locator("[data-browser=confirmed]")).to_have_count(len(record["rolls"]) - 19_001)
    expect(page.locator("#roll-19001.wrong")).to_be_attached()
    page.goto(site + "/fair?match=largest&page=1")
    expect(page.locator("[data-browser=confirmed]")).to_have_count(1000)
    page.click("text=See roll 19001")
    expect(page.locator("#roll-19001.wrong")).to_be_in_viewport()
    assert not scrolls_sideways(page)
