"""Mines rounds under one seed, and the house's bot, on the match page."""

from playwright.sync_api import expect

from tests.rig.records import honest, in_use, mines, without


def test_a_round_that_waits_for_its_seed_shows_its_mines(page, visit, match_id):
    record = without(in_use(mines(match_id)), "serverSeed")
    visit(record, f"#commitment={record['commitment']}")
    expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", "pending")
    expect(page.locator("h1")).to_have_text("This round is over, but cannot be verified yet.")
    expect(page.locator(".board [data-tile]")).to_have_count(5)
    expect(page.locator(".witnesses dd")).to_have_text(["Pending"] * 2)


def test_the_house_s_bot_is_named_as_one(page, visit, match_id):
    record = honest(match_id)
    record["players"][1] |= {"name": "Robo", "bot": True}
    visit(record)
    expect(page.locator("#about")).to_contain_text("against Robo (the house’s bot)")
    expect(page.locator("#verdict")).to_have_attribute("data-tone", "verified")
