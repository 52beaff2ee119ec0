"""What tests read off a page."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def expect_verdicts(page, server, browser, tone=None):
    expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", browser)
    expect(page.locator("#server-verdict")).to_have_attribute("data-verdict", server)
    expect(page.locator("#verdict")).to_have_attribute("data-tone", tone or browser)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
