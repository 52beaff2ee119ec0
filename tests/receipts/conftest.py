import json

import pytest

from fairpage import verify
from fairpage.backend.cache import KEEP_UNSETTLED
from tests.rig.clock import clock
from tests.rig.processes import UNCACHED, serving
from tests.rig.signing import SIGNING

NO_ED25519 = """for (const name of ["importKey", "generateKey"]) {
  const real = crypto.subtle[name].bind(crypto.subtle);
  const refuse = () => Promise.reject(new DOMException("", "NotSupportedError"));
  crypto.subtle[name] = (...given) => (given.includes("Ed25519") ? refuse() : real(...given));
}"""
# Gives the findings, or the reason for a refusal.
JUDGE = """async (text) => {
  const { verify } = await import("/fair/static/verifier.js");
  const result = verify(...JSON.parse(text)).then(({ findings }) => findings, (error) => error.params.cause.reason);
  return JSON.stringify(await result);
}"""


def outwait_cache():
    clock.advance(KEEP_UNSETTLED)


@pytest.fixture(scope="session")
def signing_site(shared_game):
    with serving(shared_game.environ | SIGNING | UNCACHED) as running:
        yield running.url


@pytest.fixture(scope="session")
def blank_page(browser, demo_site):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(demo_site + "/fair")
        yield page


@pytest.fixture
def judge(blank_page):
    """What a receipt adds to a record's findings, or why it is refused. Both verifiers must say the same."""

    def in_both(record, receipt, keys):
        in_browser = json.loads(blank_page.evaluate(JUDGE, json.dumps([record, {"receipt": receipt}, keys])))
        try:
            in_python = verify(record, {"receipt": receipt}, keys).to_json()["findings"]
        except ValueError as error:
            assert in_browser == error.cause.key.removeprefix("refusals.")
            return in_browser
        assert in_browser == in_python
        return [found["params"] for found in in_python if found["code"] == "receipt-contradicted"]

    return in_both
