"""Back and reload on the desk, where each browser has its own idea of a page that came by POST."""

from contextlib import suppress

from selenium.common import WebDriverException

from tests.rig.processes import wait_until


def test_the_edited_reply_survives(tab, demo_site):
    def expect(selector, value):
        def shown():
            with suppress(WebDriverException):  # the page may be on its way
                return value in tab.evaluate("(at) => document.querySelector(at)?.value ?? ''", selector)

        wait_until(shown, 30)

    tab.open(demo_site + "/fair/support")
    tab.driver.find_element("id", "message").send_keys("/fair?match=abc123&roll=17")
    tab.evaluate("() => document.getElementById('look-up').scrollIntoView()")  # WebKit's driver does not
    tab.driver.find_element("id", "look-up").click()
    expect("#reply", "roll=17")
    wait_until(lambda: tab.attribute("[data-copy=reply]", "hidden") is None, 30)
    tab.driver.find_element("id", "reply").send_keys("PS")
    tab.evaluate("() => void setTimeout(() => document.querySelector('.cited a').click(), 100)")
    wait_until(lambda: "roll=17" in tab.driver.current_url, 30)
    for step in (tab.driver.back, tab.driver.refresh):
        step()
        expect("#reply", "PS")
