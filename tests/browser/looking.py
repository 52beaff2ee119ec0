"""What tests read off a page, and do to it."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)


def expect_verdicts(page, server, browser, tone=None):
    expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", browser)
    expect(page.locator("#server-verdict")).to_have_attribute("data-verdict", server)
    expect(page.locator("#verdict")).to_have_attribute("data-tone", tone or browser)


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def type_copy(page, commitment):
    page.locator("#typing:visible").evaluate("details => (details.open = true)")
    page.fill("#own-commitment", commitment)
    page.click("#typed-copy button")
