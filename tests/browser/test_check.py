"""/fair/check, the offline verifier, the evidence file and the walk-through."""

import json

import pytest
from playwright.sync_api import expect

from fairpage.web.standalone import offline_file
from tests.browser.looking import expect_verdicts
from tests.browser.tour import play_against_house
from tests.rig.chromium import INSECURE_HOST
from tests.rig.forms import FORMS, VERDICTS
from tests.rig.records import honest, hostile, live, mines
from tests.rig.slips import SLIPS


def type_seeds(page, form):
    page.evaluate("document.getElementById('seeds-form').reset()")
    page.select_option("#scheme", form["scheme"])
    for name in form.keys() - {"scheme"}:
        page.fill(f"#{name}", form[name])
    page.click("text=Check the seeds")


def paste(page, record):
    page.fill("#pasted", record if isinstance(record, str) else json.dumps(record))
    page.click("text=Check the record")


def expect_result(page, expected):
    if expected in (*VERDICTS, "pending"):
        expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", expected)
    else:
        expect(page.locator("#result [role=alert]")).to_contain_text(expected)


@pytest.fixture(params=["site", "offline file"])
def form_page(request, open_page, demo_site, tmp_path):
    """Whatever is done on it, no request may leave."""
    page, asked = open_page(), []
    (tmp_path / "offline.html").write_bytes(offline_file().body)
    address = demo_site + "/fair/check" if request.param == "site" else (tmp_path / "offline.html").as_uri()
    page.goto(address, wait_until="networkidle")
    page.context.set_offline(True)
    page.on("request", lambda sent: asked.append(sent.url))
    yield page
    assert asked == []


def test_typed_seeds_give_what_the_server_gives(form_page):
    for form, expected in FORMS:
        type_seeds(form_page, form)
        expect_result(form_page, expected)
        assert ("The usual slips" in form_page.inner_text("#result")) == (expected == "failed")


def test_pasted_records(form_page):
    for record, expected in [
        (honest(), "verified"),
        (honest(scheme="dice-uint32"), "verified"),
        (mines(), "verified"),
        (hostile(), "verified"),
        (live() | {"serverSeed": "LIVE-SEED"}, "pending"),
        (honest() | {"rolls": [[1, 7]]}, "dice"),
        ('{"serverSeed": LIVE-SEED}', "not valid JSON"),
        ("<!doctype html><p>LIVE-SEED", "If it is an evidence file"),
        (" ", "Paste a record"),
    ]:
        paste(form_page, record)
        expect_result(form_page, expected)
        assert "LIVE-SEED" not in form_page.inner_text("#result")
    code, record = SLIPS[0]
    paste(form_page, record)
    expect(form_page.locator(f"[data-hint={code}]")).to_contain_text("white space")


def test_files_as_editors_save_them_and_editing_clears_the_verdict(form_page):
    text = json.dumps(hostile() | {"note": "é"}, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    for saved, expected in [
        (text.encode("utf-8-sig"), "verified"),
        (text.encode("cp1252"), "not UTF-8"),
        (b" " * (2**22 + 1), "larger than 4 MiB"),
        (text.encode("utf-16"), "verified"),
    ]:
        form_page.set_input_files("#file", {"name": "match.json", "mimeType": "application/json", "buffer": saved})
        expect(form_page.locator("#result")).to_be_empty()
        form_page.click("text=Check the record")
        expect_result(form_page, expected)
    form_page.press("#commitment", "a")
    expect(form_page.locator("#result")).to_be_empty()


def test_without_javascript_the_server_checks(open_page, demo_site):
    page = open_page(java_script_enabled=False)
    page.goto(demo_site + "/fair/check")
    type_seeds(page, FORMS[0][0])
    expect(page.locator("#server-verdict")).to_have_text("Verified")
    paste(page, SLIPS[0][1])
    expect(page.locator("#server-verdict")).to_have_text("Failed")


def test_without_webcrypto_it_asks_before_sending(page, demo_site):
    page.goto(demo_site.replace("127.0.0.1", INSECURE_HOST) + "/fair/check")
    paste(page, honest())
    expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", "unavailable")
    page.click("#ask-server button")
    expect(page.locator("#server-verdict")).to_have_text("Verified")


@pytest.mark.parametrize(
    ("match_id", "old", "new"),
    [("abc123", '"dice":[6,3]', '"dice":[6,4]'), ("uint32", '"dice":[1,', '"dice":[2,'), ("mines", "[24,", "[0,")],
)
def test_the_evidence_file_verifies_from_disk_and_fails_once_edited(open_page, demo_site, tmp_path, match_id, old, new):
    online, page, file = open_page(), open_page(offline=True), tmp_path / "evidence.html"
    online.goto(f"{demo_site}/fair?match={match_id}")
    with online.expect_download() as download:
        online.click("text=evidence file")
    download.value.save_as(file)
    page.goto(file.as_uri())
    expect_verdicts(page, "verified", "verified")
    expect(page.locator("h1")).not_to_contain_text("server")
    file.write_text(file.read_text().replace(old, new, 1), newline="\r\n")
    page.reload()
    expect_verdicts(page, "verified", "failed")
    expect(page.locator("h1")).to_have_text("This file does not add up as it stands.")


@pytest.mark.parametrize("rolls", [1, 5])
@pytest.mark.parametrize(
    ("plan", "headline"),
    [
        ("honest", "Every roll checks out"),
        ("change", "not what the seeds give"),
        ("swap", "promised"),
        ("skip", "numbers"),
    ],
)
def test_the_house_is_caught_when_it_cheats(page, demo_site, plan, headline, rolls):
    play_against_house(page, demo_site, plan, rolls)
    expect_result(page, "verified" if plan == "honest" else "failed")
    expect(page.locator("#headline")).to_contain_text(headline)
    page.click("#again")
    expect(page.locator("#commit")).to_be_enabled()
