"""What a visitor sees of dice-chain: the match page, its files, the check form and the protocol page."""

import json
import re
import subprocess

import pytest
from playwright.sync_api import expect

from fairpage.demo.chains import Table
from fairpage.demo.matches import MATCHES, demo_copies
from tests.browser.looking import assert_accessible, assert_fits_any_font, expect_verdicts, type_copy
from tests.rig.chains import chain_record
from tests.rig.records import honest

ALL, NONE = "nobody could know or choose these dice, not even the site", "Not proven: that nobody knew or chose"
VOID = "Roll 31 is void: White changed device."
OF_ONE_SECRET = re.compile("reveal|withh[eo]ld|secret until|keeps its secret|client seed|my seed", re.IGNORECASE)


@pytest.fixture
def page(open_page):
    return open_page(viewport={"width": 320, "height": 640})


@pytest.fixture
def open_demo(page, demo_site):
    def go(match_id, fragment="", verdict="verified", tone=None):
        page.goto(f"{demo_site}/fair?match={match_id}#{fragment}")
        expect_verdicts(page, verdict, tone or verdict)

    return go


def all_words(page):
    page.locator("main details:not(.source)").evaluate_all("all => all.forEach((one) => (one.open = true))")
    return page.inner_text("main")


def save_file(page, tmp_path):
    with page.expect_download() as saved:
        page.click("#support .actions a >> nth=0")
    saved.value.save_as(tmp_path / "evidence.html")
    return tmp_path / "evidence.html"


def test_the_demos_link_covers_every_roll_and_without_it_nothing_is_claimed(page, demo_site, open_demo):
    page.goto(f"{demo_site}/fair")
    page.click("text=Against a bot")
    expect(page.locator("#own-summary")).to_contain_text(ALL)
    expect(page.locator("#own-summary")).to_be_in_viewport(ratio=1)
    expect(page.locator("#foresight")).to_be_hidden()
    page.goto("about:blank")
    open_demo("chain-bot")
    expect(page.locator("#own-summary")).to_contain_text(NONE)
    expect(page.locator("#foresight")).to_be_in_viewport(ratio=1)
    assert not OF_ONE_SECRET.search(all_words(page))


@pytest.mark.slow
def test_a_bot_under_an_older_scheme_leads_to_the_bots_audit(page, visit, match_id):
    record = honest(match_id)
    record["players"][1]["bot"] = True
    visit(record)
    expect(page.locator("#foresight")).to_be_in_viewport(ratio=1)
    expect(page.locator("#foresight a")).to_have_attribute("href", "/fair/transparency#bots")


@pytest.mark.slow
def test_the_link_the_file_and_the_check_form_say_the_same(page, open_page, demo_site, open_demo, tmp_path):
    open_demo("chain-device", demo_copies()["chain-device"])
    last = MATCHES["chain-device"]()["rolls"][-1]["n"]
    expect(page.locator("#own-summary")).to_contain_text(f"not even the site: 32\N{EN DASH}{last}. It does not cover")
    expect(page.locator("#voids")).to_be_in_viewport(ratio=1)
    claim, file = page.inner_text("#own-summary"), save_file(page, tmp_path)
    assert "Only a void roll" in claim
    assert_accessible(page)

    def upload(visitor):
        visitor.goto(f"{demo_site}/fair/check")
        visitor.set_input_files("input[type=file]", file)
        visitor.click("#record-form button")

    stranger, scriptless = open_page(), open_page(java_script_enabled=False)
    for visitor, act in [
        (stranger, lambda: stranger.goto(page.url)),
        (stranger, lambda: stranger.goto(file.as_uri())),
        (stranger, lambda: upload(stranger)),
        (scriptless, lambda: upload(scriptless)),
    ]:
        act()
        expect(visitor.locator("#unproven")).to_contain_text(claim)
        for place in ("#voids", "#outcomes .void td"):
            assert re.sub("[\u2068\u2069]", "", visitor.inner_text(place)).strip() == VOID
        assert not OF_ONE_SECRET.search(visitor.inner_text("#verdict") + visitor.text_content(".checks"))


def test_the_offline_verifier_checks_a_live_record(page, demo, tmp_path):
    (tmp_path / "offline.html").write_bytes(demo.get("/fair/offline").data)
    page.goto((tmp_path / "offline.html").as_uri())
    record = json.dumps(MATCHES["chain-live"]()).encode()
    page.set_input_files("input[type=file]", {"name": "m.json", "mimeType": "application/json", "buffer": record})
    page.click("#record-form button")
    expect(page.locator("#headline")).to_contain_text("Every roll so far checks out")
    expect(page.locator("#unproven")).to_contain_text(NONE)


@pytest.mark.parametrize(
    ("spoil", "tone"),
    [
        (lambda copy: copy + "&sead=1", "error"),
        (lambda copy: re.sub("commitment=\\w+", "commitment=" + "0" * 64, copy), "differs"),
        (lambda copy: re.sub("commitment=\\w+&", "", copy), "verified"),
        (lambda copy: copy.replace(".own", ""), "verified"),
    ],
)
def test_a_claim_goes_when_the_link_no_longer_proves_it(page, open_demo, spoil, tone):
    open_demo("chain-bot", demo_copies()["chain-bot"])
    expect(page.locator("#own-summary")).to_contain_text(ALL)
    page.evaluate("copy => (location.hash = copy)", spoil(demo_copies()["chain-bot"]))
    expect(page.locator("#own-summary")).to_contain_text(NONE)
    expect(page.locator("#verdict")).to_have_attribute("data-tone", tone)


def test_a_copy_is_never_passed_over_while_its_script_is_missing(page, demo_site):
    page.route(re.compile("noted-chains"), lambda route: route.abort())
    page.goto(f"{demo_site}/fair?match=chain-bot#{demo_copies()['chain-bot']}")
    expect(page.locator("#browser-verdict")).to_contain_text("did not load")
    expect(page.locator("#verdict")).to_have_attribute("data-tone", "unconfirmed")
    expect(page.locator("#own-summary")).to_contain_text(NONE)


def test_a_typed_commitment_agrees_and_proves_no_more(page, open_demo):
    open_demo("chain-bot")
    type_copy(page, MATCHES["chain-bot"]()["commitment"])
    expect(page.locator("#own-summary")).to_contain_text(f"that you typed agrees with the record. {NONE}")
    assert not OF_ONE_SECRET.search(all_words(page))


@pytest.mark.slow
def test_a_rolls_working_has_shell_lines_that_end_in_the_commitments_and_the_dice(page, open_demo):
    record = MATCHES["chain-device"]()
    open_demo("chain-device")
    page.click("#roll-40 a")
    expect(page.locator(".opened [data-fits=yes]")).to_have_count(3)
    lines = page.locator(".opened .command code").all_text_contents()
    printed = [subprocess.check_output(["sh", "-c", line], text=True).split()[-1] for line in lines]
    chains = [player["chains"][-1]["commitment"] for player in record["players"]]
    dice = next(roll["dice"] for roll in record["rolls"] if roll["n"] == 40)
    assert printed == [record["commitment"], *chains, "{}-{}".format(*dice)]
    assert not OF_ONE_SECRET.search(all_words(page))
    assert_fits_any_font(page)


def test_a_seed_that_is_not_the_houses_fails_in_this_schemes_words(page, visit, match_id):
    table = Table(match_id, (6,))
    visit(table.ended() | {"commitment": "ab" * 32}, "&roll=3#" + table.copy())
    expect_verdicts(page, "failed", "failed")
    expect(page.locator("h1")).to_have_text("A seed is not the one that was locked in.")
    assert ALL not in all_words(page)
    assert not OF_ONE_SECRET.search(all_words(page))


@pytest.mark.slow
def test_a_long_evidence_file_has_its_void_rows_on_every_page(page, client_with, game, tmp_path):
    game.add(chain_record("m1", [1010], voids={1005: 2}))
    (tmp_path / "long.html").write_bytes(client_with(SCHEMES="dice-chain").get("/fair/evidence?match=m1").data)
    page.goto((tmp_path / "long.html").as_uri() + "#page-2")
    expect_verdicts(page, "verified", "verified")
    expect(page.locator("#roll-1004 + .void td")).to_have_text("Roll 1005 is void: Bob changed device.")


def test_a_roll_that_was_dropped_after_this_device_let_it_fall_is_named(page, visit, match_id):
    table = Table(match_id, (8,), changes={6: 1})
    chain, other = (player["chains"][0]["commitment"] for player in table.ended()["players"])
    copy = f"commitment={table.dealer.commitment}&matchId={match_id}&chains=1.1.6.{chain}.own_2.1.6.{other}"
    visit(table.ended(), f"#{copy}")
    expect(page.locator("#own-summary")).to_contain_text("not even the site: 1\N{EN DASH}5.")
    expect(page.locator("#own-summary")).to_contain_text("Your device gave its seed for roll 6, which is void.")


def test_a_page_that_hides_a_void_roll_is_not_confirmed(page, demo_site, demo):
    hidden = re.sub(r'(?s)<p id="voids">.*?</p>', "", demo.get("/fair?match=chain-device").text)
    page.route("**/fair?match=*", lambda route: route.fulfill(body=hidden, content_type="text/html; charset=utf-8"))
    page.goto(f"{demo_site}/fair?match=chain-device#{demo_copies()['chain-device']}")
    expect(page.locator("h1")).to_have_text("Your browser does not confirm this page.")
    expect(page.locator("#own-summary")).to_contain_text(NONE)


@pytest.mark.slow
@pytest.mark.usefixtures("fast_timers")
def test_a_live_match_is_checked_as_it_grows(page, visit, shared_game, match_id):
    visit(Table(match_id, ()).dealer.record())
    expect(page.locator("h1")).to_contain_text("Nothing can be verified yet")
    assert not OF_ONE_SECRET.search(all_words(page))
    for turns in (4, 12):
        table = Table(match_id, (turns,), changes={10: 2})
        record = table.dealer.record()
        shared_game.add(record)
        expect(page.locator("[data-browser=confirmed]")).to_have_count(len(record["rolls"]))
        expect(page.locator("#reason")).to_contain_text(f"All {len(record['rolls'])} rolls")
        expect(page.locator("h1")).to_contain_text("Every roll so far checks out")
    expect(page.locator("#voids")).to_have_text("Roll 10 is void: Black changed device.")
    expect(page.locator(".checks [data-check=yes]", has_text="recorded rolls")).to_be_visible()
    expect(page.locator("#luck")).to_have_count(0)
    assert not OF_ONE_SECRET.search(all_words(page))
    shared_game.add(table.ended())
    expect_verdicts(page, "verified", "verified")
    expect(page.locator("#own-summary")).to_contain_text(f"this browser kept agrees with the record. {NONE}")
    assert not OF_ONE_SECRET.search(all_words(page))


@pytest.mark.parametrize(("language", "way"), [("en", 1), ("he", -1)])
def test_the_picture_runs_with_the_text_on_a_small_phone(page, demo_site, language, way):
    page.goto(f"{demo_site}/fair?lang={language}")
    places = [link.bounding_box()["x"] * way for link in page.locator(".links-of-chain span").all()]
    assert len(places) == 3
    assert places == sorted(places)
    assert_fits_any_font(page)
