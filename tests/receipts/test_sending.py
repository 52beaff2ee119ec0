"""What the player sees, a stranger sees: each link and file gives its sender's verdict to whoever gets it."""

import json
import os
import random
import re

import pytest
from playwright.sync_api import expect

from fairpage import Dealer
from tests.browser.looking import type_copy
from tests.receipts.sending import Player, Strangers, uncached_site, verdict_on
from tests.receipts.test_kit import Device, Match
from tests.receipts.test_pages import CONTRADICTED, link_with, shows
from tests.rig.command import fairpage
from tests.rig.matrix import sample
from tests.rig.records import altered, dealt, honest, live, without
from tests.rig.signing import OTHER_KEY, VKEY, forged

HISTORIES = int(os.environ.get("HISTORIES", "12"))


@pytest.fixture(scope="module")
def site(shared_game):
    with uncached_site(shared_game) as address:
        yield address


@pytest.fixture
def player(page, site, shared_game, tmp_path):
    return Player(page, site, shared_game, tmp_path)


@pytest.fixture
def strangers(open_page, site):
    return Strangers(open_page, site)


@pytest.fixture
def name(request):
    return re.sub(r"\W", "-", request.node.name)[-60:].strip("-")


def everybody(verdict):
    return (verdict,) * 3


def as_live(record, count):
    return without(record, "serverSeed", "turnCount") | {"status": "playing", "rolls": record["rolls"][:count]}


def history(match_id, chance):
    """What the backend serves at each look. The first is honest, and any later one may not be."""
    seeds, secret = ["white.", "bläck&"], f"secret {chance.random()}"
    fair = dealt(match_id, secret, seeds, turns=14)
    other_seat = [*fair["rolls"][:5], fair["rolls"][5] | {"seat": 3 - fair["rolls"][5]["seat"]}, *fair["rolls"][6:]]
    versions = [
        fair,
        fair,
        dealt(match_id, "chosen afterwards", seeds, turns=14),
        dealt(match_id, secret, ["white.", "the house's"], turns=14),
        altered(fair, 5),
        fair | {"rolls": other_seat},
        without(fair, "turnCount") | {"rolls": fair["rolls"][:6]},
        without(fair, "clientSeed") | {"players": [fair["players"][0], {}]},
        without(fair, "serverSeed"),
    ]
    looks = [as_live(fair, chance.choice([0, 8, 8, 8]))]
    looks += [as_live(chance.choice(versions[:6]), 11) for _ in range(chance.randrange(2))]
    return looks + [chance.choice(versions) for _ in range(chance.choice([0, 1, 1, 1, 2]))]


@pytest.mark.parametrize("seed", sample(range(HISTORIES)))
def test_whatever_is_offered_gives_the_same_verdict_to_everybody(seed, player, strangers):
    chance = random.Random(seed)
    looks = history(f"history-{seed}", chance)
    commitment = looks[0]["commitment"]
    fragment = chance.choice(["", "", f"#commitment={commitment}&clientSeed=white%2E&seat=1"])
    for record in looks[chance.random() < 0.15 and len(looks) > 1 :]:  # some players come late
        verdict = player.sees(record, fragment)
    if typed := chance.choice([None, None, None, commitment, "0" * 64]):
        type_copy(player.page, typed)
        player.page.wait_for_selector("[data-source=typed]")
        verdict = verdict_on(player.page)
    address = player.page.evaluate("location.href")
    assert set(player.page.locator("#copy-link code, #proof-link code:visible").all_text_contents()) <= {address}
    assert strangers.of_link(address) == everybody(verdict)
    assert strangers.of_file(player.saves()) == everybody(verdict)


@pytest.mark.slow
def test_the_address_of_a_forged_match_fails_also_once_it_is_put_back(player, strangers, name):
    player.sees(live(name))
    assert player.sees(forged(name)) == "failed"
    link = player.page.url
    assert strangers.of_link(link) == everybody("failed")
    player.game.add(honest(name))
    assert strangers.of_link(link) == everybody("failed")
    assert strangers.of_file(player.saves("#save-proof")) == everybody("failed")
    assert player.sees(honest(name)) == "failed"


@pytest.mark.slow
def test_nothing_that_is_offered_beside_a_proof_opens_green(player, strangers, name):
    player.sees(live(name))
    player.sees(forged(name))
    link, path = player.page.url, player.saves()
    copied = player.page.get_by_role("link", name="Save the evidence file").evaluate("(link) => link.href")
    named = strangers.open(path.as_uri()).get_attribute("#origin a", "href")
    for address in (copied, named):
        assert strangers.of_link(address) == everybody("failed")
    upload = {"name": path.name, "mimeType": "text/html", "buffer": path.read_bytes()}
    for sent in ({"message": link}, {"message": "See the file.", "file": upload}):
        desk = player.page.request.post(f"{player.site}/fair/support", multipart=sent).text()
        assert "Escalate this match" in desk and "/fair/evidence" not in desk


@pytest.mark.slow
def test_a_record_that_adds_up_gets_no_hint(player, name):
    record = forged(name)
    player.sees(live(name))
    player.sees(record | {"rolls": [without(roll, "n") for roll in record["rolls"]]})
    path = player.saves()
    upload = {"name": path.name, "mimeType": "text/html", "buffer": path.read_bytes()}
    for sent in ({"message": player.page.url}, {"message": "See the file.", "file": upload}):
        desk = player.page.request.post(f"{player.site}/fair/support", multipart=sent).text()
        assert 'data-verdict="failed"' in desk and "data-hint" not in desk
    for given in ([player.page.url], [path, "--key", VKEY]):
        answer = json.loads(fairpage("verify", *given, "--json").stdout)
        assert (answer["verdict"], answer["hints"]) == ("failed", [])


@pytest.mark.slow
def test_a_failed_record_is_saved_as_it_was_seen(player, strangers, name):
    player.sees(altered(honest(name)))
    player.game.add(honest(name))
    path = player.saves("#verdict a.alarm")
    assert strangers.of_file(path) == everybody("failed")
    desk = strangers.open(player.site + "/fair/support", java_script_enabled=False)
    desk.fill("#message", "See the file.")
    desk.set_input_files("input[type=file]", path)
    for _ in range(2):  # the second look-up comes without the upload
        with desk.expect_navigation():
            desk.get_by_role("button", name="Look up").first.click()
        expect(desk.locator(".cases [data-verdict]")).to_have_attribute("data-verdict", "failed")


def test_a_proof_is_not_saved_without_its_signature(player, name):
    player.game.add(forged(name))
    player.page.route("**/fair/receipt*", lambda route: route.abort())
    player.page.goto(link_with(player.site, live(name)))
    player.page.click("#save-proof")
    expect(player.page.locator("#not-saved")).to_contain_text("did not give a signed file")


@pytest.mark.slow
@pytest.mark.parametrize("scripts", [True, False])
@pytest.mark.parametrize("verdict", ["failed", "differs"])
def test_the_check_form_and_its_link_to_the_match(player, strangers, name, verdict, scripts):
    if verdict == "failed":
        player.sees(live(name))
    player.sees(forged(name), f"#commitment={live(name)['commitment']}")
    form = strangers.open(player.site + "/fair/check", java_script_enabled=scripts)
    form.set_input_files("#file", player.saves())
    form.click("#record-form button")
    shows(form, verdict, CONTRADICTED if verdict == "failed" else "")
    assert strangers.of_link(player.site + form.get_attribute("#no-audit a", "href")) == everybody(verdict)


@pytest.mark.slow
@pytest.mark.parametrize("shown", ["other dice", "another seat", "one more"])
def test_the_kit_s_link_names_the_roll_that_was_shown_otherwise(player, strangers, name, shown):
    match, device = Match(player.game, name), Device(player.page, player.site + "/fair")
    match.dealer = Dealer(name, server_seed="fixed")
    rolls = match.play("fixed")
    device.join(match)
    (dice, seat), last = rolls[20], len(rolls)
    wrong = {"other dice": [[dice[0] % 6 + 1, dice[1]], seat], "another seat": [dice, 3 - seat]}
    device.saw([*rolls[:20], wrong[shown], *rolls[21:]] if shown in wrong else [*rolls, [[2, 1], 1]])
    assert device.check()["verdict"] == "differs"
    assert strangers.of_link(device.link) == everybody("differs")
    shows(strangers.open(device.link), "differs", "Roll 21" if shown in wrong else f"roll {last + 1}")


@pytest.mark.slow
@pytest.mark.parametrize("house", ["fills the seat first", "refuses the seed"])
def test_a_device_whose_seed_was_not_used_gets_the_weaker_headline(player, strangers, name, house):
    match, device = Match(player.game, name), Device(player.page, player.site + "/fair")
    if house == "fills the seat first":
        match.dealer.set_client_seed(1, "the house's")
    if device.join(match):
        device.page.evaluate("fair.withdrawSeed()")
    match.play("the house's")
    assert device.check()["ownSeed"] is False
    assert strangers.of_link(device.link) == everybody("verified")
    page = strangers.open(device.link)
    shows(page, "verified", "This device's seed was not used")
    expect(page.locator("h1")).to_have_text("Every roll checks out.")


def test_play_starts_although_the_receipt_hangs(player, name):
    match, page = Match(player.game, name), player.page
    page.clock.install()
    page.route("**/fair/receipt*", lambda _: None)
    page.goto(player.site + "/fair")
    with page.expect_request("**/fair/receipt*"):
        page.evaluate(
            "async (id) => { window.joining = (await import('/fair/static/client.js')).join(id, { seat: 1 }); }",
            match.id,
        )
    page.clock.fast_forward(2000)
    assert len(page.evaluate("async () => (await joining).seed")) == 32


def test_a_proof_outlasts_a_change_of_key(page, open_page, shared_game, tmp_path, name):
    rotated = {"FAIRPAGE_SIGNING_KEY": OTHER_KEY.dump_secret(), "FAIRPAGE_RETIRED_KEYS": VKEY}
    with uncached_site(shared_game, **rotated) as site:
        player = Player(page, site, shared_game, tmp_path)
        player.sees(forged(name), "#" + link_with(site, live(name)).partition("#")[2])
        strangers = Strangers(open_page, site, (VKEY, str(OTHER_KEY.verifier)))
        assert strangers.of_file(player.saves("#save-proof")) == everybody("failed")


@pytest.mark.slow
def test_a_proof_says_the_contradiction_first_and_everywhere(player, strangers, name):
    player.sees(live(name))
    player.sees(forged(name))
    link, file = player.page.url, player.saves("#save-proof").as_uri()
    for page in (strangers.open(link), strangers.open(file), strangers.open(file, java_script_enabled=False)):
        shows(page, "failed", CONTRADICTED)
        expect(page.locator(".checks li").first).to_have_text("The record contradicts a receipt that the site signed.")
        expect(page.locator(".statements")).to_contain_text(live(name)["commitment"])
        assert not re.search("Anyone can write|checks out|were fair", page.inner_text("main"))
    shows(strangers.open(link, java_script_enabled=False), "unconfirmed")


@pytest.mark.slow
def test_a_match_that_vanished_is_saved_as_last_seen_and_its_link_shows_the_receipt(player, strangers, name):
    record = live(name)
    player.page.clock.install()
    player.sees(record)
    del player.game.matches[name]
    player.page.clock.fast_forward(3000)
    shows(player.page, "incomplete", "no longer on the site")
    file = strangers.open(player.saves("#verdict a.alarm").as_uri())
    expect(file.locator("#receipts")).to_contain_text("is the one that was signed")
    expect(file.locator(".rolls tbody tr")).to_have_count(len(record["rolls"]))
    player.page.reload()
    player.page.wait_for_url(re.compile("#receipt="))
    for page in (player.page, strangers.open(player.page.url)):
        expect(page.locator("[data-source=receipt]")).to_contain_text(record["commitment"])
        expect(page.locator("h1")).to_have_text("This match is no longer on the site.")
        assert "Check the id" not in page.inner_text("main")


def test_a_made_up_receipt_does_not_show_that_a_match_vanished(strangers, name):
    page = strangers.open(link_with(strangers.site, live(name), OTHER_KEY))
    expect(page.locator("#copies")).to_contain_text("not signed by any of the site's keys")
    expect(page.locator("h1")).to_have_text("This match was not found.")


def test_what_is_edited_in_a_signed_file_is_redrawn_or_marked(player, strangers, name):
    player.sees(honest(name))
    path = player.saves()
    path.write_text(path.read_text("utf-8").replace("Not checked: that the commitment came", "It came", 1), "utf-8")
    page = strangers.open(path.as_uri())
    expect(page.locator(".checks li").last).to_contain_text("Not checked: that the commitment came first")
    for part in ("#origin", "#luck > h2"):
        expect(page.locator(f"{part} + .uncovered")).to_have_text("Not covered by the signature.")


def test_the_site_signs_no_record_that_is_sent_to_it(page, site):
    receipt = link_with("", honest())
    assert (
        'id="proof"'
        not in page.request.post(f"{site}/fair/evidence", data={"record": forged()}).text().split("</main>")[0]
    )
    for sent in ({"record": forged(), "receipt": receipt}, {"record": None}, [1]):
        assert page.request.post(f"{site}/fair/evidence", data=sent).status == 400
    assert page.request.post(f"{site}/fair/evidence", form={"record": "{}"}).status == 415


def test_a_first_visit_to_a_live_match_has_compared_nothing(player, name):
    player.sees(live(name))
    expect(player.page.locator("[data-source=remembered]")).not_to_contain_text("Agrees")
    expect(player.page.locator(".checks [data-check=yes]")).to_have_count(0)
    player.sees(honest(name))
    expect(player.page.locator("#came-first")).to_have_attribute("data-check", "yes")


@pytest.mark.slow
def test_a_double_tap_forgets_nothing(player, name):
    player.sees(live(name))
    for button in ("#forget", "#forget-one"):
        player.page.dblclick(button, delay=50)
        player.page.click("#forget-no")
    assert player.page.evaluate("localStorage.length") == 1


@pytest.mark.slow
def test_a_slip_can_be_corrected_in_a_new_tab_and_a_refusal_stays(player, strangers, name):
    record = honest(name)
    player.sees(record)
    type_copy(player.page, "0" * 64)
    shows(player.page, "differs")
    page = strangers.open(player.page.url)
    expect(page.locator("#own-commitment")).to_have_value("0" * 64)
    type_copy(page, record["commitment"][:40])
    for step in (lambda: page.click("#roll-3 a"), page.reload):
        step()
        shows(page, "differs")
        expect(page.locator("#typed-error")).to_contain_text("This has 40 characters")
    type_copy(page, record["commitment"])
    shows(page, "verified")
    assert strangers.of_link(page.url) == everybody("verified")


def test_links_that_are_tapped_before_the_script_has_loaded_keep_the_copy(player, name):
    page = player.page
    player.game.add(honest(name))
    page.route("**/joined/**", lambda route: route.abort())
    page.goto(f"{player.site}/fair?match={name}#commitment={'0' * 64}")
    page.click("text=Doubt a roll")
    expect(page.locator("#outcomes h2")).to_be_in_viewport()
    page.unroute_all()
    page.click("#roll-4 a")
    shows(page, "differs")
    expect(page.locator("#roll-4 + .opened")).to_be_in_viewport()
