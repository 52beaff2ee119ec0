import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.looking import scrolls_sideways
from tests.browser.tour import TOUR


@pytest.mark.parametrize("name", TOUR)
def test_axe_finds_nothing_and_nothing_scrolls_sideways(page, demo_site, name):
    TOUR[name](page, demo_site)
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    # The rows of a long table are alike, and axe takes seconds over them.
    page.evaluate("document.querySelectorAll('.rolls tr:nth-child(n + 20)').forEach((row) => row.remove())")
    for width, scheme in [(320, "light"), (1280, "dark")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
        assert not scrolls_sideways(page)
