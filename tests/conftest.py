import gc
import os

import pytest
from hypothesis import settings

from fairpage import create_app
from fairpage.web.templating.compiling import Templates
from tests.rig.backend import GameBackend
from tests.rig.chromium import chromium
from tests.rig.clock import clock
from tests.rig.matrix import sample_browser_tests
from tests.rig.processes import ONE_WORKER, UNCACHED, missing, serving
from tests.rig.templates import compile_once

IN_CI = bool(os.environ.get("CI"))
# These start many processes, and a pinned file cannot be given a mark.
SLOW_PINNED = (
    "tests/release/test_commands.py",
    "tests/release/test_browser.py",
    "tests/release/second/test_browser.py",
)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200 if IN_CI else 40)
settings.load_profile("seeded")


def fail_a_skip_in_ci():
    report = yield
    if report.skipped and IN_CI:
        report.outcome, report.longrepr = "failed", f"CI may skip nothing: {report.longrepr}"
    return report


pytest_runtest_makereport = pytest_make_collect_report = pytest.hookimpl(wrapper=True)(fail_a_skip_in_ci)


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    sample_browser_tests(items)
    for item in items:
        if item.nodeid.startswith(SLOW_PINNED):
            item.add_marker("slow")


@pytest.fixture(scope="session", autouse=True)
def shortcuts():
    gc.freeze()  # or each full collection would walk all that was imported and collected
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Templates, "compile", compile_once)
        patch.setattr("fairpage.backend.clock.monotonic", clock)
        yield


@pytest.fixture(autouse=True)
def real_time():
    clock.ahead = 0.0


@pytest.fixture
def game(tmp_path):
    with GameBackend() as backend:
        backend.environ["FAIRPAGE_DATABASE_URL"] = f"sqlite:///{tmp_path}/ledger.sqlite"
        yield backend


@pytest.fixture
def client_with(game):
    """Makes a client of a site that is connected to `game`, with further settings."""
    apps = []

    def make(**settings):
        apps.append(create_app(game.environ | {f"FAIRPAGE_{name}": str(value) for name, value in settings.items()}))
        return apps[-1].test_client()

    yield make
    for app in apps:
        app.extensions["fairpage"].close()


@pytest.fixture
def client(client_with):
    return client_with()


@pytest.fixture(scope="session")
def demo():
    app = create_app({})
    yield app.test_client()
    app.extensions["fairpage"].close()


@pytest.fixture(scope="session")
def browser():
    with chromium() as found:
        yield found or missing("Chromium")


@pytest.fixture(scope="session")
def demo_site():
    with serving(ONE_WORKER) as site:
        yield site.url


@pytest.fixture(scope="session")
def shared_game():
    """One backend for all browser tests, so each test uses match ids of its own."""
    with GameBackend() as game:
        yield game


@pytest.fixture(scope="session")
def site(shared_game):
    with serving(
        shared_game.environ | UNCACHED | {"FAIRPAGE_SCHEMES": "dice-bytes,mines-shake256,dice-chain"}
    ) as running:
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


@pytest.fixture
def fast_timers(page):
    """The page's timers run ten times as fast, for a test that waits for it to ask the site again."""
    page.add_init_script("{ const real = setTimeout; setTimeout = (act, ms, ...rest) => real(act, ms / 10, ...rest); }")
