"""Receipts on the pages: kept by a live match's page, shown when contradicted, and carried by the evidence file."""

import json
import re
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from fairpage.web.assets.standalone import offline_file
from tests.receipts.conftest import NO_ED25519
from tests.rig.command import fairpage
from tests.rig.records import altered, dealt, honest, hostile, live
from tests.rig.signing import KEY, OTHER_KEY, VKEY, forged, receipt_for

CONTRADICTED = "The site has contradicted its own signature."
EDITED = "The file was edited or made up."


def shows(page, tone, text=""):
    expect(page.locator("#verdict")).to_have_attribute("data-tone", tone)
    expect(page.locator("#verdict")).to_contain_text(text)


def receipts_kept(page, match_id, count):
    kept = f"JSON.parse(localStorage.getItem('fairpage:match:{match_id}'))?.receipts"
    page.wait_for_function(f"() => {kept}?.length === {count}")
    return [json.loads(note.splitlines()[1]) for note in page.evaluate(kept)]


def link_with(site, record, key=KEY):
    return f"{site}/fair?match={record['matchId']}#{urlencode({'receipt': receipt_for(record, key)})}"


def save(page, selector, path):
    with page.expect_download() as download:
        page.click(selector)
    download.value.save_as(path)
    return path


def replace_block(html, name, change):
    block = re.search(f'<script type="application/json" id="{name}">([^<]*)', html)
    return html.replace(block[1], json.dumps(change(json.loads(block[1]))))


@pytest.fixture(scope="module")
def proof(browser, signing_site, shared_game, tmp_path_factory):
    """The file that a cheated player saves."""
    shared_game.add(forged("proven"))
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(link_with(signing_site, live("proven")))
        return save(page, "#save-proof", tmp_path_factory.mktemp("proof") / "proof.html")


@pytest.fixture
def ways(open_page, signing_site, tmp_path):
    """Opens a file by itself, in the offline verifier and in the site's form, with and without scripts."""
    (tmp_path / "offline.html").write_bytes(offline_file().body)

    def in_form(address, path, **options):
        page = open_page(**options)
        page.goto(address)
        page.set_input_files("#file", path)
        page.click("#record-form button")
        return page

    def open_all(html):
        (path := tmp_path / "given.html").write_text(html, "utf-8")
        itself = open_page(offline=True)
        itself.goto(path.as_uri())
        offline = in_form((tmp_path / "offline.html").as_uri(), path, offline=True)
        on_site = [in_form(signing_site + "/fair/check", path, java_script_enabled=on) for on in (True, False)]
        return itself, offline, *on_site, fairpage("verify", path, "--key", VKEY)

    return open_all


@pytest.mark.slow
def test_a_live_page_keeps_receipts_and_proves_the_forgery(page, open_page, signing_site, shared_game):
    shared_game.add(live("watched", ()))
    page.goto(f"{signing_site}/fair?match=watched")
    receipts_kept(page, "watched", 1)
    shared_game.add(live("watched"))
    assert [kept["rollCount"] > 0 for kept in receipts_kept(page, "watched", 2)] == [False, True]
    shared_game.add(forged("watched"))
    expect(page.locator("#headline")).to_have_text(CONTRADICTED, timeout=20_000)
    statements = page.locator(".statements code").all_text_contents()
    assert statements == [live("watched")["commitment"], forged("watched")["commitment"]]
    assert Axe().run(page).violations_count == 0

    stranger = open_page()
    stranger.goto(page.text_content("#proof-link code"))
    shows(stranger, "failed", CONTRADICTED)


def test_a_commitment_that_is_put_back_is_still_proven(page, signing_site, shared_game):
    for count, seed in enumerate([None, "for a while"], 1):
        shared_game.add(live("put-back", seed_label=seed))
        page.goto(f"{signing_site}/fair?match=put-back")
        receipts_kept(page, "put-back", count)
    shared_game.add(honest("put-back"))
    page.reload()
    shows(page, "failed", CONTRADICTED)


def test_an_honest_match_and_a_copy_without_receipts(page, signing_site, shared_game):
    shared_game.add(live("kept"))
    page.goto(f"{signing_site}/fair?match=kept")
    receipts_kept(page, "kept", 1)
    shared_game.add(honest("kept"))
    page.reload()
    shows(page, "verified")
    expect(page.locator("#copies")).to_contain_text("signed receipt")
    page.evaluate(
        """(key) => {
      localStorage[key] = JSON.stringify({ ...JSON.parse(localStorage[key]), receipts: undefined });
    }""",
        "fairpage:match:kept",
    )
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.reload()
    expect(page.locator("#copies")).to_contain_text("Agrees")
    shows(page, "verified")
    assert not [url for url in asked if re.search("proof|/keys|/receipt", url)]


def test_a_remembered_copy_of_the_release_gains_a_receipt(page, signing_site, shared_game):
    record = live("from-the-release")
    shared_game.add(record)
    page.goto(signing_site + "/fair")
    old = {"version": 1, "seenAt": 1, "commitment": record["commitment"], "terms": {}, "seeds": [], "rolls": []}
    page.evaluate("(old) => (localStorage['fairpage:match:from-the-release'] = old)", json.dumps(old))
    page.goto(f"{signing_site}/fair?match=from-the-release")
    receipts_kept(page, "from-the-release", 1)
    assert page.evaluate("JSON.parse(localStorage['fairpage:match:from-the-release']).seenAt") == 1


def test_a_receipt_that_is_not_the_site_s_is_an_error(page, signing_site, shared_game):
    shared_game.add(forged("foreign"))
    page.goto(link_with(signing_site, live("foreign"), OTHER_KEY))
    shows(page, "error", "not signed by any of the site's keys")
    page.goto(link_with(signing_site, live("other")).replace("match=other", "match=foreign"))
    shows(page, "error", "for another match")
    page.goto(link_with(signing_site, live("foreign")))
    shows(page, "failed", CONTRADICTED)
    page.goto(link_with(signing_site, live("foreign"))[:-40])
    shows(page, "error", "not whole")
    expect(page.locator("#receipts")).to_be_hidden()


@pytest.mark.slow
def test_a_receipt_that_cannot_be_checked_is_said(open_page, signing_site, shared_game):
    shared_game.add(forged("unchecked"))
    old, cut_off = open_page(), open_page()
    old.add_init_script(NO_ED25519)
    cut_off.route("**/fair/keys", lambda route: route.abort())
    for page in (old, cut_off):
        page.goto(link_with(signing_site, live("unchecked")))
        shows(page, "error", "The receipt was not checked")
        expect(page.locator("#copies")).not_to_contain_text("Agrees")
    # A game's link holds the commitment too, so an old browser still has something to compare.
    old.goto(f"{link_with(signing_site, forged('unchecked'))}&commitment={forged('unchecked')['commitment']}")
    shows(old, "verified", "The receipt was not checked")


def test_the_proof_file_convinces_everywhere(proof, ways):
    itself, offline, on_site, without_scripts, command = ways(proof.read_text("utf-8"))
    for page in (itself, offline, on_site, without_scripts):
        shows(page, "failed", "another commitment")
    for page in (itself, offline):
        expect(page.locator("#receipts")).to_contain_text(VKEY)
        expect(page.locator("#receipts")).to_contain_text("Compare this key")
    assert command.exit_code == 1 and "receipt-contradicted" in command.output
    trusting = fairpage("verify", proof)
    assert trusting.exit_code == 2 and VKEY in trusting.output


def test_the_usual_way_to_save_the_evidence_gives_the_proof_too(proof, open_page, signing_site, tmp_path):
    page, preview = open_page(), open_page(java_script_enabled=False)
    page.goto(link_with(signing_site, live("proven")))
    shows(page, "failed")
    path = save(page, "#verdict a.alarm", tmp_path / "evidence.html")
    assert fairpage("verify", path, "--key", VKEY).exit_code == 1
    preview.goto(path.as_uri())
    shows(preview, "failed", CONTRADICTED)


def test_the_desk_takes_the_link_and_the_file(proof, signing_site, page):
    link = {"form": {"message": f"See {link_with(signing_site, live('proven'))}, please."}}
    upload = {"name": "proof.html", "mimeType": "text/html", "buffer": proof.read_bytes()}
    for sent in (link, {"multipart": {"message": "See the file.", "file": upload}}):
        answer = page.request.post(
            f"{signing_site}/fair/support", headers={"Accept": "application/json"}, **sent
        ).json()
        assert (answer["outcome"], [case["verdict"] for case in answer["cases"]]) == ("escalate", ["failed"])


def test_the_desk_holds_a_file_that_was_edited(proof, signing_site, page):
    html = replace_block(proof.read_text("utf-8"), "record", lambda _: honest("proven", seed_label="invented"))
    upload = {"name": "proof.html", "mimeType": "text/html", "buffer": html.encode()}
    answer = page.request.post(f"{signing_site}/fair/support", multipart={"message": "Match proven", "file": upload})
    assert EDITED in answer.text()


def test_an_invented_record_beside_a_real_receipt_accuses_nobody(proof, ways):
    html = replace_block(proof.read_text("utf-8"), "record", lambda _: honest("proven", seed_label="invented"))
    *pages, command = ways(html)
    for page in pages:
        expect(page.locator("main")).to_contain_text(EDITED)
        expect(page.locator("main")).not_to_contain_text("another commitment")
    assert command.exit_code == 2 and EDITED in command.output


@pytest.mark.slow
def test_a_file_signed_with_a_stranger_s_key_is_not_the_site_s_word(proof, ways):
    signed = {"receipt": receipt_for(forged("proven"), OTHER_KEY), "kept": [receipt_for(live("proven"), OTHER_KEY)]}
    html = replace_block(proof.read_text("utf-8"), "proof", lambda _: signed | {"key": str(OTHER_KEY.verifier)})
    itself, offline, on_site, without_scripts, command = ways(html)
    for page in (itself, offline):
        expect(page.locator("#receipts")).to_contain_text(str(OTHER_KEY.verifier))
        expect(page.locator("#verdict")).to_contain_text("if the key below is the site’s")
    for page in (on_site, without_scripts):
        expect(page.locator("main")).to_contain_text("not signed by any of the site")
        expect(page.locator("main")).not_to_contain_text("another commitment")
    assert command.exit_code == 2


@pytest.mark.slow
@pytest.mark.parametrize("record", [hostile(), dealt("é", "s", ["\x7f🎲\u2028\\u003c"]), altered(honest("signed-bad"))])
def test_an_evidence_file_is_signed(record, page, signing_site, shared_game, ways):
    record["rolls"][1]["move"] = "24/18 13/11"
    shared_game.add(record)
    html = page.request.get(f"{signing_site}/fair/evidence", params={"match": record["matchId"]}).text()
    *pages, command = ways(html)
    for opened in pages:
        shows(opened, "failed" if record["matchId"] == "signed-bad" else "verified", "")
        expect(opened.locator("main")).to_contain_text("is the one that was signed")
    assert command.exit_code == (record["matchId"] == "signed-bad")


def test_a_file_with_its_signature_cut_out_says_that_it_has_none(proof, page, tmp_path):
    html = re.sub('<script type="application/json" id="proof">[^<]*</script>', "", proof.read_text("utf-8"), count=1)
    (tmp_path / "cut.html").write_text(html, "utf-8")
    page.goto((tmp_path / "cut.html").as_uri())
    expect(page.locator("#receipts")).to_have_text(re.compile("^This file is not signed"))


@pytest.mark.parametrize(("script", "tone"), [("", "failed"), (NO_ED25519, "differs")], ids=["Ed25519", "none"])
def test_the_walk_through_s_made_up_record(page, demo_site, script, tone):
    page.add_init_script(script)
    page.goto(demo_site + "/fair/try")
    page.check("[value=forge]")
    for step in ("#commit", "#send", "#roll", "#roll", "#reveal"):
        page.click(step)
    shows(page, tone, "was not checked" if script else page.text_content("#commitment"))
    expect(page.locator(".checks [data-check=no]")).to_have_count(1 if script else 2)


def test_the_form_says_when_the_site_s_keys_did_not_come(proof, page, signing_site):
    page.route("**/fair/keys", lambda route: route.abort())
    page.goto(signing_site + "/fair/check")
    page.set_input_files("#file", proof)
    page.click("#record-form button")
    shows(page, "error", "the site did not answer")
