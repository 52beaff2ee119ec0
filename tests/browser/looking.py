"""What tests read off a page, and do to it."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.rig.processes import missing

expect.set_options(timeout=20_000)


def expect_verdicts(page, server, browser, tone=None):
    expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", browser)
    expect(page.locator("#server-verdict")).to_have_attribute("data-verdict", server)
    expect(page.locator("#verdict")).to_have_attribute("data-tone", tone or browser)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def use_wide_font(page):
    """Sets the page in DejaVu Sans, which Debian's Chromium has by default, whichever other fonts are installed."""
    if not page.evaluate("""new FontFace("wide", 'local("DejaVu Sans")').load().then(() => true, () => false)"""):
        missing("The font DejaVu Sans")
    page.evaluate("document.documentElement.style.setProperty('--font', 'DejaVu Sans')")


def assert_fits_any_font(page):
    """The page fits in its own font, in the wide one, and with that one's letters a quarter wider still."""
    assert not scrolls_sideways(page)
    use_wide_font(page)
    assert not scrolls_sideways(page)
    page.evaluate("document.body.style.letterSpacing = '0.15em'")
    assert not scrolls_sideways(page)


def assert_accessible(page):
    for width, scheme in [(320, "light"), (1280, "dark")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
        assert not scrolls_sideways(page)


def type_copy(page, commitment):
    page.locator("#typing:visible").evaluate("details => (details.open = true)")
    page.fill("#own-commitment", commitment)
    page.click("#typed-copy button")
