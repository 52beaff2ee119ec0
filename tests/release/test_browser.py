"""What the release offers in a browser: `verifier.js`, what a player kept, and an operator's copy of the templates."""

import json

import pytest
from playwright.sync_api import expect

from tests.release.released import ANY_TEXT, DATA, OTHER_COMMITMENT, RECORDS, REPORTS, SERVED, STORED, assert_holds
from tests.rig.backend import GameBackend
from tests.rig.processes import serving

VERIFY = """async ([record, own]) => {
  const { verify } = await import("/fair/static/verifier.js");
  return verify(record, own ?? undefined).catch(({ name, field, message }) => ({ name, field, message }));
}"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """An operator's site, with the release's `base.html` and `reply.txt`, each marked."""
    settings = {
        "FAIRPAGE_TEMPLATES": str(DATA / "templates"),
        "FAIRPAGE_SITE_NAME": "Tavla Club",
        "FAIRPAGE_DATABASE_URL": f"sqlite:///{tmp_path_factory.mktemp('operator')}/ledger.sqlite",
    }
    with GameBackend() as game, serving(game.environ | settings) as running:
        game.add(*(RECORDS[name] for name in SERVED))
        yield running.url


@pytest.fixture(scope="module")
def demo_site():
    with serving() as running:
        yield running.url


def expect_verdict(page, verdict):
    expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", verdict, timeout=30_000)
    expect(page.locator("#verdict")).to_have_attribute("data-tone", verdict)


def test_the_verifiers_answer(page, site):
    page.goto(site + "/fair/health")
    for name, report in REPORTS.items():
        released = {key: report[key] for key in ("verdict", "findings", "computed", "record")}
        assert_holds(page.evaluate(VERIFY, [RECORDS[name], None]), released, name)
    finding = {"code": "own-commitment", "level": "differs", "message": ANY_TEXT}
    answer = page.evaluate(VERIFY, [RECORDS["fair"], {"commitment": OTHER_COMMITMENT}])
    assert_holds(answer, {"verdict": "differs", "findings": [finding]})
    refusal = page.evaluate(VERIFY, [RECORDS["fair"] | {"commitment": "abc"}, None])
    assert_holds(refusal, {"name": "InvalidRecord", "field": "commitment", "message": ANY_TEXT})


def test_a_stored_evidence_file(page):
    page.goto((DATA / "evidence.html").as_uri())
    expect_verdict(page, "verified")


@pytest.mark.parametrize(("change", "verdict"), [({}, "verified"), ({"rolls": [[1, 1, 1, 2]]}, "differs")])
def test_a_remembered_copy(page, demo_site, change, verdict):
    kept = json.loads((STORED / "remembered-1.json").read_text()) | change
    page.goto(demo_site + "/fair/health")
    page.evaluate("kept => localStorage.setItem('fairpage:match:abc123', kept)", json.dumps(kept))
    page.goto(demo_site + "/fair?match=abc123")
    expect_verdict(page, verdict)


@pytest.mark.parametrize(
    ("change", "verdict"),
    [
        ({}, "verified"),
        ({"commitment": OTHER_COMMITMENT}, "differs"),
        ({"clientSeed": "another"}, "differs"),
        ({"firstRoll": 0}, "differs"),
    ],
)
def test_a_link_that_a_game_client_made(page, site, change, verdict):
    kept = {name: RECORDS["fair"][name] for name in ("commitment", "matchId", "scheme", "firstRoll")}
    kept |= {"clientSeed": RECORDS["fair"]["players"][0]["clientSeed"]} | change
    page.goto(f"{site}/fair?match=fair#" + "&".join(f"{name}={value}" for name, value in kept.items()))
    expect_verdict(page, verdict)


@pytest.mark.parametrize("name", SERVED)
def test_a_match_in_the_operators_frame(page, site, name):
    page.goto(f"{site}/fair?match={name}")
    expect(page.locator("#operator-base")).to_be_visible()
    expect_verdict(page, REPORTS[name]["verdict"])


@pytest.mark.parametrize("path", ["", "/check", "/try", "/support", "/transparency", "?match=unknown"])
def test_another_page_in_the_operators_frame(page, site, path):
    refused = []
    page.on(
        "response", lambda response: "/static/" in response.url and not response.ok and refused.append(response.url)
    )
    response = page.goto(f"{site}/fair{path}", wait_until="networkidle")
    assert (response.status, refused) == (404 if "unknown" in path else 200, [])
    expect(page.locator("#operator-base")).to_be_visible()
    expect(page.locator("main h1").first).to_be_visible()
    assert "Tavla Club" in page.title()
