import pytest

from tests.rig.backend import GameBackend
from tests.rig.chromium import chromium
from tests.rig.processes import missing, serving


@pytest.fixture(scope="session")
def browser():
    with chromium() as found:
        yield found or missing("Chromium")


@pytest.fixture(scope="session")
def demo_site():
    with serving() as site:
        yield site.url


@pytest.fixture(scope="session")
def shared_game():
    """One backend for all browser tests, so each test uses match ids of its own."""
    with GameBackend() as game:
        yield game


@pytest.fixture(scope="session")
def site(shared_game):
    # One worker, so that a test can tell when the cached live record has gone.
    with serving(shared_game.environ | {"GUNICORN_CMD_ARGS": "--workers 1"}) as running:
        yield running.url


@pytest.fixture
def open_page(browser):
    """Opens pages on a phone's screen. A script error or a breach of the policy fails the test."""
    contexts, errors = [], []

    def make(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 360, "height": 740}} | options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda said: "Content Security Policy" in said.text and errors.append(said.text))
        return page

    yield make
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(open_page):
    return open_page()
