import pytest

from tests.browser.looking import assert_accessible
from tests.browser.tour import TOUR


@pytest.mark.slow
@pytest.mark.parametrize("name", TOUR)
def test_axe_finds_nothing_and_nothing_scrolls_sideways(page, demo_site, name):
    TOUR[name](page, demo_site)
    page.evaluate("document.querySelectorAll('details').forEach((details) => (details.open = true))")
    # The rows of a long table are alike, and axe takes seconds over them.
    page.evaluate("document.querySelectorAll('.rolls tr:nth-child(n + 20)').forEach((row) => row.remove())")
    assert_accessible(page)
