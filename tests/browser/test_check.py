"""/fair/check and the offline verifier, with and without JavaScript."""

import json
import random
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from fairpage import parse_record
from fairpage.checkform.dice import read_dice
from fairpage.core.errors import InvalidRecord
from fairpage.report import build_report
from fairpage.web.assets.standalone import offline_file
from fairpage.words.tables import sentences
from tests.rig.chromium import INSECURE_HOST
from tests.rig.forms import FORMS, HASH, LINK, PASTED, ROUND, SEED, SEEDS
from tests.rig.matrix import sample
from tests.rig.mutations import mutated_chain
from tests.rig.records import CASES, generated, honest, hostile

# What a person reads in an answer, from the page itself or from the HTML that the server sent.
READ = """(html) => {
  const root = html ? new DOMParser().parseFromString(html, "text/html") : document;
  const all = (selector, read) => [...root.querySelectorAll(selector)].map(read);
  const text = (node) => node.textContent.replace(/[\\s\\u2068\\u2069]/g, "");
  return {
    verdict: all("#result .witnesses [data-verdict]", (node) => node.dataset.verdict),
    tone: all("#verdict", (node) => node.dataset.tone),
    card: all("#verdict > :not(.witnesses)", text),
    checks: all("#result .checks li", (node) => [node.dataset.check, text(node)]),
    atFields: all(".message", text),
    understood: all("#understood", text).filter(() => !root.querySelector("#match-link")),
    wrong: all("#result tr.wrong th", text),
    rounds: all("#rounds tr", text),
    link: all("#match-link", (node) => node.getAttribute("href")),
  };
}"""
SUBMIT = """(fields) => {
  for (const form of document.forms) form.reset();
  const set = (name, value) => {
    const control = document.querySelector(`[name=${name}]`);
    control.value = value;
    control.dispatchEvent(new Event("input", { bubbles: true }));
    return control;
  };
  set("dice", "");
  Object.entries(fields).map(([name, value]) => set(name, value))[0].form.querySelector("button").click();
}"""


def type_seeds(page, form):
    page.select_option("#scheme", form["scheme"])
    for name in form.keys() - {"scheme"}:
        page.fill(f"#{name}", form[name])
    page.click("text=Check the seeds")


def paste(page, record):
    page.fill("#pasted", record if isinstance(record, str) else json.dumps(record))
    page.click("text=Check the record")


def choose(page, saved):
    page.set_input_files("#file", {"name": "saved", "mimeType": "text/plain", "buffer": saved})
    page.click("text=Check the record")


def expect_verdict(page, verdict):
    expect(page.locator("#result .witnesses [data-verdict]")).to_have_attribute("data-verdict", verdict)


@pytest.fixture
def offline_address(tmp_path):
    (tmp_path / "offline.html").write_bytes(offline_file().body)
    return (tmp_path / "offline.html").as_uri()


@pytest.fixture(params=sample(["site", "offline file"]))
def scripted(request, open_page, demo_site, offline_address):
    """Whatever is done on it, no request may leave."""
    page, asked = open_page(), []
    page.goto(demo_site + "/fair/check" if request.param == "site" else offline_address, wait_until="networkidle")
    page.context.set_offline(True)
    page.on("request", lambda sent: asked.append(sent.url))
    yield page
    assert asked == []


@pytest.fixture(params=["site", "offline file", "no JavaScript"])
def form_page(request, open_page, demo_site, offline_address):
    page = open_page(java_script_enabled=request.param != "no JavaScript", viewport={"width": 320, "height": 568})
    page.goto(offline_address if request.param == "offline file" else demo_site + "/fair/check")
    return page


@pytest.mark.parametrize("part", sample(range(4)))
def test_the_browser_answers_as_the_server_does(scripted, demo, part):
    for form, expected in (FORMS + PASTED)[part::4]:
        scripted.evaluate(SUBMIT, form)
        scripted.wait_for_selector("#verdict")
        answer = scripted.evaluate(READ)
        assert answer["verdict"] == ([expected.verdict] if expected.verdict else []), expected
        assert answer == scripted.evaluate(READ, demo.post("/fair/check", data=form).text), expected
        assert "LIVE-SEED" not in scripted.inner_text("#result")


def test_both_read_any_dice_alike(page, demo_site):
    chance = random.Random(1)
    pieces = [*"1234 5 6 7 0,-:.\n\t#x)٣\u200b", "game", "Game ", "game 1", "game 2", " 63 ", "3-2", "44", "12", ": "]
    texts = ["".join(chance.choices(pieces, k=chance.randint(1, 9))) for _ in range(5000)]
    page.goto(demo_site + "/fair/check")
    read = """async ([texts, sentences]) => {
      (await import("/fair/static/page/shared/words.js")).learn(sentences);
      return JSON.stringify(texts.map((await import("/fair/static/page/check/dice.js")).readDice));
    }"""
    for text, theirs in zip(texts, json.loads(page.evaluate(read, [texts, sentences()])), strict=True):
        ours = read_dice(text, "game")
        games = [[list(pair) for pair in pairs] for pairs in ours.games]
        assert (theirs["games"], theirs["complaint"]) == (games, ours.complaint and str(ours.complaint)), text


def test_the_browser_lists_the_checks_of_the_report(page, demo_site):
    reports = []
    for record in [
        *map(generated, range(300)),
        *(case["record"] for case in [*CASES, *map(mutated_chain, range(100))]),
    ]:
        with suppress(InvalidRecord):
            reports.append(build_report(parse_record(record)))
    page.goto(demo_site + "/fair/check")
    theirs = page.evaluate(
        """async (text) => {
          const { verify } = await import("/fair/static/core/verify.js");
          const { checksOf } = await import("/fair/static/page/shared/checklist.js");
          return JSON.stringify(await Promise.all(JSON.parse(text).map((record) => verify(record).then(checksOf))));
        }""",
        json.dumps([report.record.to_json() for report in reports]),
    )
    assert json.loads(theirs) == [[[check.code, check.outcome] for check in report.checks] for report in reports]


def test_a_mistyped_tie_is_one_wrong_row_and_a_second_try_mends_it(form_page):
    type_seeds(form_page, SEEDS | {"dice": "54 63 32 53"})
    expect(form_page.locator("#headline")).to_contain_text("Roll 1")
    expect(form_page.locator("#headline")).to_be_in_viewport()
    expect(form_page.locator("#result tr.wrong")).to_have_count(1)
    type_seeds(form_page, {"scheme": "dice-bytes", "dice": "Game 1: 4-4, 6-3, 3-2"})
    expect_verdict(form_page, "verified")
    expect(form_page.locator("#understood")).to_contain_text("Game 1")
    expect(form_page.locator("#understood .dice")).to_have_text(["4 4", "6 3", "3 2"])
    expect(form_page.locator("#no-audit")).to_contain_text("did not consult")


@pytest.mark.parametrize("script", [True, False])
def test_two_seeds_with_a_comma_between(open_page, demo_site, script):
    page = open_page(java_script_enabled=script)
    page.goto(demo_site + "/fair/check")
    for name in ("serverSeed", "commitment", "matchId"):
        page.fill(f"#{name}", SEEDS[name])
    page.fill("#clientSeed", SEEDS["clientSeed"].replace(":", ", "))
    page.fill("#dice", "44 63 32 53")
    page.click("#seeds-form button")
    expect(page.locator("#verdict")).to_have_attribute("data-tone", "verified")
    expect(page.locator("#clientSeed-message")).to_contain_text("marks between its parts")


def test_slips_are_named_and_not_red(form_page):
    type_seeds(form_page, SEEDS | {"serverSeed": HASH, "commitment": SEED})
    expect(form_page.locator("[data-hint=fields-swapped]")).to_be_in_viewport()
    expect(form_page.locator("#verdict")).to_have_attribute("data-tone", "incomplete")
    type_seeds(form_page, SEEDS | {"serverSeed": "0x" + SEED})
    expect(form_page.locator("#serverSeed-message")).to_contain_text("0x")
    expect_verdict(form_page, "verified")


def test_empty_fields_are_asked_for_all_at_once(form_page):
    form_page.click("text=Check the seeds")
    expect(form_page.locator("[aria-invalid=true]")).to_have_count(3)
    expect(form_page.locator("[data-verdict]")).to_have_count(0)
    form_page.click("#result a:text('Match id')")
    expect(form_page.locator("#matchId")).to_be_focused()
    expect(form_page.locator("#matchId-message")).to_be_in_viewport()
    type_seeds(form_page, SEEDS)
    expect_verdict(form_page, "verified")
    expect(form_page.locator("[aria-invalid=true]")).to_have_count(0)


def test_one_mine_of_five(form_page):
    type_seeds(form_page, ROUND | {"minePositions": "21 21"})
    expect(form_page.locator("#minePositions-message")).to_contain_text("twice")
    type_seeds(form_page, ROUND | {"minePositions": "21"})
    expect_verdict(form_page, "incomplete")
    expect(form_page.locator("#verdict")).to_contain_text("1 of 5")


def test_an_evidence_file_and_a_report(form_page, demo):
    for path, match, verdict in [("evidence", "abc123", "verified"), ("report", "altered-roll", "failed")]:
        choose(form_page, demo.get(f"/fair/{path}?match={match}").data)
        expect_verdict(form_page, verdict)
        expect(form_page.locator("#verdict")).to_contain_text("Only the record")
        for named in (match, "White", "Black"):
            expect(form_page.locator("#verdict .about")).to_contain_text(named)


def test_a_link_leads_to_its_page_and_back(form_page, demo_site):
    link = LINK.replace("https://game.example", demo_site)
    paste(form_page, link)
    form_page.click("#match-link")
    form_page.wait_for_url(link)
    form_page.go_back()
    expect(form_page.locator("#match-link")).to_have_attribute("href", link)


@pytest.mark.parametrize("form", [SEEDS, ROUND | {"minePositions": "24 14 21 13 23"}], ids=["dice", "mines"])
def test_back_and_reload_keep_the_form_and_its_answer(form_page, demo_site, form):
    type_seeds(form_page, form)
    expect_verdict(form_page, "verified")
    form_page.goto(demo_site + "/fair/try")
    for step in (form_page.go_back, form_page.reload):
        step()
        expect_verdict(form_page, "verified")
        assert {name: form_page.input_value(f"#{name}") for name in form} == form


def test_without_javascript_back_from_the_answer_keeps_the_form(open_page, demo_site):
    page = open_page(java_script_enabled=False)
    page.goto(demo_site + "/fair/check")
    type_seeds(page, SEEDS)
    expect_verdict(page, "verified")
    page.go_back()
    expect(page.locator("#serverSeed")).to_have_value(SEED)


def test_an_edit_takes_the_answer_away_for_good(page, demo_site):
    page.goto(demo_site + "/fair/check")
    type_seeds(page, SEEDS | {"serverSeed": "0x" + SEED})
    expect_verdict(page, "verified")
    page.fill("#dice", "63 game 11")
    expect(page.locator("#understood b")).to_have_text(["Game 1", "Game 2"])
    expect(page.locator("#serverSeed-message")).to_be_empty()
    expect(page.locator("#result")).to_be_empty()
    page.reload()
    expect(page.locator("#understood .dice")).to_have_text(["6 3", "1 1"])
    expect(page.locator("#result")).to_be_empty()


@pytest.mark.slow
def test_files_as_editors_save_them(scripted):
    text = json.dumps(hostile() | {"note": "é"}, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    for saved, said in [
        (text.encode("utf-8-sig"), "Verified"),
        (text.encode("cp1252"), "not UTF-8"),
        (b" " * (2**22 + 1), "larger than 4 MiB"),
        (b'{"serverSeed": LIVE-SEED}', "not valid JSON"),
        (text.encode("utf-16"), "Verified"),
    ]:
        choose(scripted, saved)
        expect(scripted.locator("#verdict")).to_contain_text(said)
        assert "LIVE-SEED" not in scripted.inner_text("main")


def test_without_webcrypto_it_asks_before_sending(page, demo_site):
    page.goto(demo_site.replace("127.0.0.1", INSECURE_HOST) + "/fair/check")
    for give in (lambda: paste(page, honest()), lambda: type_seeds(page, SEEDS)):
        give()
        expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", "unavailable")
        page.click("#ask-server button")
        expect(page.locator("#server-verdict")).to_have_text("Verified")
