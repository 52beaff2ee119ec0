"""The evidence file, opened from disk."""

import pytest
from playwright.sync_api import expect

from tests.browser.looking import expect_verdicts
from tests.rig.records import altered, honest


def saved(page, site, match_id, folder, *change):
    html = page.request.get(f"{site}/fair/evidence?match={match_id}").text()
    assert not change or change[0] in html
    (folder / "evidence.html").write_text(html.replace(*change) if change else html)
    page.goto((folder / "evidence.html").as_uri())


def test_the_evidence_file_names_its_link_and_redraws_an_edited_headline(page, demo_site, tmp_path):
    saved(page, demo_site, "altered-roll", tmp_path, "Roll 17 is not what it should have been.", "All is well.")
    expect_verdicts(page, "failed", "failed")
    expect(page.locator("h1")).to_have_text("Roll 17 is not what it should have been.")
    expect(page.locator("#origin")).to_contain_text(f"{demo_site}/fair?match=altered-roll")


@pytest.mark.slow
def test_a_long_evidence_file_is_paged(page, site, shared_game, match_id, tmp_path):
    shared_game.add(altered(honest(match_id, (2500,)), 2200))
    saved(page, site, match_id, tmp_path)
    expect_verdicts(page, "failed", "failed")
    expect(page.locator(".rolls tbody tr")).to_have_count(1000)
    page.click("text=See roll 2201")
    expect(page.locator("#roll-2201.wrong")).to_be_in_viewport()
    page.click("#pager >> text=Previous")
    expect(page.locator("#roll-1001")).to_contain_text("✓")
    page.go_back()
    expect(page.locator("#pager")).to_contain_text("Page 3 of 3")


@pytest.mark.parametrize(
    ("match_id", "old", "new"),
    [("abc123", '"dice":[6,3]', '"dice":[6,4]'), ("uint32", '"dice":[1,', '"dice":[2,'), ("mines", "[24,", "[0,")],
)
def test_the_evidence_file_verifies_from_disk_and_fails_once_edited(open_page, demo_site, tmp_path, match_id, old, new):
    online, page, file = open_page(), open_page(offline=True), tmp_path / "evidence.html"
    online.goto(f"{demo_site}/fair?match={match_id}")
    with online.expect_download() as download:
        online.click("text=Save the evidence file")
    download.value.save_as(file)
    page.goto(file.as_uri())
    expect_verdicts(page, "verified", "verified")
    expect(page.locator("h1")).not_to_contain_text("server")
    file.write_text(file.read_text().replace(old, new, 1), newline="\r\n")
    page.reload()
    expect_verdicts(page, "verified", "failed")
    expect(page.locator("h1")).to_have_text("This file does not add up as it stands.")


def test_a_file_that_the_browser_cannot_check_is_not_green(page, demo_site, tmp_path):
    (tmp_path / "saved.html").write_bytes(page.request.get(f"{demo_site}/fair/evidence?match=abc123").body())
    page.add_init_script("Object.defineProperty(crypto, 'subtle', { value: undefined })")
    page.goto((tmp_path / "saved.html").as_uri())
    expect_verdicts(page, "verified", "unavailable", tone="unconfirmed")
