"""Drives Firefox and WebKit through Selenium. Every program is named by its path, so Selenium downloads nothing.

with engine("webkit") as tab:
    tab.open(url)
    tab.expect_verdicts("verified", "verified")
"""

import json
import shutil
import subprocess
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.proxy import Proxy, ProxyType
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

from tests.rig.processes import free_port, listening, missing, wait_until

ENGINES = ("firefox", "webkit")
PATIENCE = 120

# JSON text both ways, so that the driver changes nothing on the way.
CALL = """const [text, done] = arguments;
(async () => JSON.stringify({ value: (await (%s)(JSON.parse(text))) ?? null }))()
  .then(done, (error) => done(JSON.stringify({ thrown: String(error) })));"""


class Tab:
    """`driver` is Selenium's own, for clicks, keys and screenshots."""

    def __init__(self, driver):
        self.driver = driver

    def open(self, url):
        self.driver.get("about:blank")  # or an address that differs only in its fragment would not be loaded
        self.driver.get(url)

    def evaluate(self, function, argument=None):
        """Calls a JavaScript function, which may be async, in the page."""
        answer = json.loads(self.driver.execute_async_script(CALL % function, json.dumps(argument)))
        assert "thrown" not in answer, answer["thrown"]
        return answer["value"]

    def attribute(self, selector, name):
        return self.evaluate("([at, name]) => document.querySelector(at)?.getAttribute(name)", [selector, name])

    def expect_verdicts(self, browser, tone):
        """Waits until this is the browser's own verdict, and this the tone of the page's."""

        def shown():
            return self.attribute("#browser-verdict", "data-verdict"), self.attribute("#verdict", "data-tone")

        with suppress(AssertionError):
            wait_until(lambda: shown() == (browser, tone), 30)
        assert shown() == (browser, tone), f"the page shows {shown()}"


def _program(name):
    return shutil.which(name) or missing(name)


@contextmanager
def _firefox(port):
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or _program("firefox")
    options.add_argument("-headless")
    options.set_preference("network.proxy.type", 0)
    with listening([_program("geckodriver"), f"--port={port}", "--websocket-port=0"], port):
        yield options


@contextmanager
def _webkit(port):
    options = webdriver.WebKitGTKOptions()
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    options.binary_location = str(found or missing("WebKitGTK's MiniBrowser"))
    options.add_argument("--automation")
    command = [_program("WebKitWebDriver"), f"--port={port}"]
    with (
        _screen() as display,
        listening(command, port, {"DISPLAY": display, "GDK_BACKEND": "x11", "no_proxy": "127.0.0.1"}),
    ):
        yield options


@contextmanager
def _screen():
    """WebKit has no headless mode. Xvfb picks the display itself, so parallel tests cannot pick the same."""
    command = [_program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{int(server.stdout.readline())}"
        finally:
            server.terminate()


@contextmanager
def engine(name):
    """A tab in a fresh browser. Outside CI, the test is skipped where that browser is not installed."""
    port = free_port()
    direct = ClientConfig(
        f"http://127.0.0.1:{port}", proxy=Proxy({"proxyType": ProxyType.DIRECT}), timeout=2 * PATIENCE
    )
    with (
        {"firefox": _firefox, "webkit": _webkit}[name](port) as options,
        webdriver.Remote(RemoteConnection(client_config=direct), options=options) as driver,
    ):
        driver.set_script_timeout(PATIENCE)
        yield Tab(driver)
