"""A backend replaces a live match with a forgery that is consistent in itself. Only an own copy can tell."""

import json
import re

import pytest
from playwright.sync_api import expect

from fairpage import Dealer
from fairpage.demo.matches import play, revealed
from tests.browser.looking import expect_verdicts, type_copy
from tests.rig.manual import blocks
from tests.rig.processes import ROOT
from tests.rig.records import dealt, honest, live, mines, without


def stored(page, match_id):
    return json.loads(page.evaluate("key => localStorage.getItem(key)", f"fairpage:match:{match_id}") or "null")


def test_the_remembered_copy_catches_a_forgery(page, visit, match_id):
    seen, forged = live(match_id), honest(match_id, seed_label="forged")
    visit(seen)
    first = stored(page, match_id)
    visit(live(match_id, (15,), seed_label="forged"))
    expect_verdicts(page, "pending", "differs")
    assert stored(page, match_id) == first
    visit(forged)
    expect_verdicts(page, "verified", "differs")
    copy = page.locator("[data-source=remembered]")
    expect(copy).to_contain_text(re.compile(f"{seen['commitment']}.*{forged['commitment']}"))
    for_support = page.inner_text("#copy-link code")
    page.click("#forget")
    page.click("#forget-yes")
    expect_verdicts(page, "verified", "verified")
    expect(page.locator("#send-copy")).to_be_hidden()
    assert stored(page, match_id) is None
    page.goto(for_support.split("?")[0] + "/support")
    page.fill("#message", f"My browser says this differs: {for_support}")
    page.click("text=Look up")
    expect(page.locator(".cases [data-verdict]")).to_have_attribute("data-verdict", "differs")


def test_an_honest_match_gets_the_claim_and_later_visits_add_rolls(page, visit, match_id):
    visit(live(match_id, (4,)))
    first = stored(page, match_id)
    visit(live(match_id, (9,)))
    assert (len(first["rolls"]), len(stored(page, match_id)["rolls"])) == (5, 10)
    assert stored(page, match_id)["seenAt"] == first["seenAt"]
    visit(honest(match_id))
    expect_verdicts(page, "verified", "verified")
    expect(page.locator("#own-summary")).to_contain_text("before the reveal. So the dice were not changed from then on")


def test_a_match_first_seen_finished_gets_no_claim(page, visit, match_id):
    visit(honest(match_id))
    page.reload()
    expect_verdicts(page, "verified", "verified")
    expect(page.locator("#own-summary")).to_contain_text("Not proven")
    assert stored(page, match_id) is None


def test_seeds_that_were_not_seen_limit_the_claim(page, visit, match_id):
    dealer = Dealer(match_id, server_seed="s")
    dealer.set_client_seed(1, "a")
    visit(dealer.record())
    visit(dealt(match_id, "s", ["a", "b"]))
    expect_verdicts(page, "verified", "verified")
    expect(page.locator("#own-summary")).to_contain_text("did not see all")


@pytest.mark.slow
def test_seeds_that_changed_seats_differ(page, visit, match_id):
    dealer = Dealer(match_id, server_seed="s")
    dealer.set_client_seed(1, "a")
    dealer.set_client_seed(2, "b")
    visit(dealer.record())
    visit(dealt(match_id, "s", ["b", "a"]))
    expect_verdicts(page, "verified", "differs")


def test_a_match_cut_short_differs(page, visit, match_id):
    visit(live(match_id, (12,)))
    visit(honest(match_id, (8,)))
    expect_verdicts(page, "verified", "differs")
    expect(page.locator("[data-source=remembered]")).to_contain_text("more rolls than the record")


@pytest.mark.slow
def test_ties_that_are_listed_only_at_first_do_not_differ(page, visit, match_id):
    seen, ended = live(match_id, [2] * 30), honest(match_id, [2] * 30)
    ended["rolls"] = [roll for roll in ended["rolls"] if "seat" in roll]
    assert len(ended["rolls"]) < len(seen["rolls"])
    visit(seen)
    visit(ended)
    expect_verdicts(page, "verified", "verified")


@pytest.mark.slow
def test_a_mines_round_with_another_nonce_differs(page, visit, match_id):
    visit(without(mines(match_id), "serverSeed", "minePositions") | {"status": "playing"})
    visit(mines(match_id, nonce=4))
    expect_verdicts(page, "verified", "differs")


@pytest.mark.slow
@pytest.mark.usefixtures("fast_timers")
def test_a_live_page_notices_the_end(page, visit, shared_game, match_id):
    dealer = play(match_id, (6,))
    visit(dealer.record(), f"#commitment={dealer.commitment}")
    expect_verdicts(page, "pending", "pending")
    shared_game.add(revealed(dealer))
    expect_verdicts(page, "verified", "verified")
    expect(page.locator(".own-copy")).to_have_count(2)


@pytest.mark.slow
def test_storage_is_bounded_and_leaves_the_game_s_own_keys_alone(page, visit, match_id):
    visit(honest(match_id + "-other"))
    page.evaluate("""() => {
      localStorage.game = "kept";
      for (let n = 1; n <= 60; n++) localStorage[`fairpage:match:${n}`] = JSON.stringify({ seenAt: n });
    }""")
    visit(live(match_id, (2100,)))
    assert page.evaluate("localStorage.length") == 51
    assert (stored(page, 11), stored(page, 12), len(stored(page, match_id)["rolls"])) == (None, {"seenAt": 12}, 2000)
    page.click("#forget")
    page.click("#forget-yes")
    assert page.evaluate("({ ...localStorage })") == {"game": "kept"}


def test_storage_may_be_unavailable(page, visit, match_id):
    page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw new Error('denied'); } })")
    visit(live(match_id))
    expect_verdicts(page, "pending", "pending")
    expect(page.locator("#own-summary")).to_contain_text("cannot store a copy")


@pytest.mark.parametrize(
    ("kept", "said"),
    [((ROOT / "tests/data/stored/remembered-1.json").read_text(), "not changed from then on"), ("{", "cannot be read")],
    ids=["version 1", "damaged"],
)
def test_a_stored_copy(page, demo_site, kept, said):
    page.goto(demo_site + "/fair")
    page.evaluate("kept => localStorage.setItem('fairpage:match:abc123', kept)", kept)
    page.goto(demo_site + "/fair?match=abc123")
    expect_verdicts(page, "verified", "verified")
    expect(page.locator("#own-summary")).to_contain_text(said)


@pytest.mark.parametrize("forged", [True, False])
def test_the_documented_game_client(page, site, visit, match_id, forged):
    dealer = Dealer(match_id)
    page.goto(site + "/fair/health")
    page.expose_function("sendSeed", lambda seed: dealer.set_client_seed(1, seed))
    (lines,) = blocks("docs/record.md", "js")
    offer = {"commitment": dealer.commitment, "terms": dealer.terms}
    join = f"async (offer) => {{ {lines}; return joinMatch(offer, sendSeed); }}"
    link = page.evaluate(join, offer)
    assert page.evaluate(join, offer | {"commitment": "0" * 64}) == link, "a reconnect must keep the first copy"
    dealer.opening(1)
    record = revealed(dealer)
    assert re.fullmatch("[0-9a-f]{32}", record["clientSeed"]) and link.startswith(f"/fair?match={match_id}#")
    visit(dealt(match_id, "forged", [record["clientSeed"]]) if forged else record, "#" + link.partition("#")[2])
    expect_verdicts(page, "verified", "differs" if forged else "verified")
    expect(page.locator("[data-source=link]")).to_contain_text("Anyone can write such a link")


def test_the_typed_copy_catches_a_forgery_and_reaches_no_server(page, visit, match_id):
    shown, asked = live(match_id)["commitment"], []
    visit(honest(match_id, seed_label="forged"))
    page.on("request", lambda request: asked.append(request.url.partition("#")[0]))
    page.click("#typing summary")
    type_copy(page, shown[:-1])
    expect(page.locator("#typed-error")).to_contain_text("64")
    expect_verdicts(page, "verified", "verified")
    type_copy(page, f" {shown.upper()} ")
    expect_verdicts(page, "verified", "differs")
    expect(page.locator("[data-source=typed]")).to_be_in_viewport()
    page.click("#roll-4 a")
    page.wait_for_selector(".opened")
    page.reload()
    expect_verdicts(page, "verified", "differs")
    assert shown not in "".join(asked).lower()
    page.click("#typing summary")
    type_copy(page, "")
    expect_verdicts(page, "verified", "verified")


@pytest.mark.slow
def test_no_link_on_the_page_turns_differs_green(page, demo_site):
    page.goto(demo_site + "/fair")
    page.fill("#match", f"{demo_site}/fair?match=abc123#commitment={'0' * 64}")
    page.press("#match", "Enter")
    for link in ("text=Compare your own copy", "[aria-label=Games] a >> nth=2", "#roll-120 a"):
        expect_verdicts(page, "verified", "differs")
        page.click(link)
        page.wait_for_url(re.compile("#commitment="))
        page.wait_for_load_state("networkidle")
        expect_verdicts(page, "verified", "differs")
        page.reload()
    expect_verdicts(page, "verified", "differs")
    expect(page.locator(".opened")).to_be_in_viewport()
    assert "Verified" not in page.inner_text("#verdict")


def test_failed_stays_apart_from_differs(page, demo_site):
    page.goto(f"{demo_site}/fair?match=altered-roll#commitment={'0' * 64}")
    expect_verdicts(page, "failed", "failed")
    expect(page.locator("h1")).to_contain_text("Roll 17")
    expect(page.locator("[data-source=link]")).to_have_attribute("data-tone", "differs")


@pytest.mark.parametrize("fragment", ["commitment=abc", "nonce=x", "clientSeed=a&clientSeed=b"])
def test_a_malformed_copy_is_an_error_and_no_difference(page, demo_site, fragment):
    page.goto(f"{demo_site}/fair?match=abc123#{fragment}")
    expect_verdicts(page, "verified", "unavailable", tone="error")
    expect(page.locator("h1")).to_have_text("Your own copy could not be read.")
