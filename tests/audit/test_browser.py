"""The transparency page with all its parts, in a browser."""

import pytest
from playwright.sync_api import expect

from tests.audit.stored import restore, stored_matches
from tests.browser.looking import assert_accessible
from tests.luck.playing import honest as honest_bot
from tests.luck.playing import played
from tests.rig.command import fairpage
from tests.rig.processes import ONE_WORKER, serving


def assert_all_accessible(page):
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    assert_accessible(page)


@pytest.mark.slow
def test_from_a_count_to_its_list_to_the_match_that_shares_a_seed(page, game):
    restore("ledger-1-full", game.environ["FAIRPAGE_DATABASE_URL"])
    game.add(*stored_matches(), *(played(f"b{number}", bot=honest_bot, most_turns=30) for number in range(3)))
    game.matches["x" * 200] = 404
    fairpage("audit", "--luck", "--rejudge", "A slip in the adapter", settings=game.environ)
    with serving(game.environ | ONE_WORKER) as site:
        page.goto(f"{site.url}/fair/transparency")
        expect(page.locator("#bots svg")).to_be_visible()
        assert_all_accessible(page)
        page.get_by_role("link", name="3 failed").click()
        assert_all_accessible(page)
        page.get_by_text("Match twin-1 used the same seed.").get_by_role("link").click()
        expect(page.locator("#ledger-note")).to_contain_text("seed was used for another match")
