"""Every page in every language, and a pseudo-language that shows any text that bypasses the catalogues."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from babel.dates import get_month_names
from playwright.sync_api import expect

from fairpage.words.catalogues import SHIPPED
from fairpage.words.languages import shipped
from fairpage.words.tables import sentences
from tests.browser.looking import assert_fits_any_font, expect_verdicts
from tests.browser.tour import TOUR
from tests.rig.catalogues import PSEUDO, write_pseudo_language
from tests.rig.matrix import matrix, sample
from tests.rig.processes import ONE_WORKER, serving

PAGES = ["protocol", "failed", "mines", "differs", "not-found", "check", "try", "desk", "transparency"]
PAGES += ["luck-of-one", "luck-of-many", "evidence", "offline"]  # the rest of the tour are other states of these
OPEN_ALL = """() => {
  document.querySelectorAll("details").forEach((details) => (details.open = true));
  document.querySelectorAll(".rolls tr:nth-child(n + 20)").forEach((row) => row.remove()); // alike, and slow for axe
}"""
READABLE_TEXT = """() => {
  const verbatim = "script, style, code, pre, bdi, textarea[name], [hreflang], [lang=en], .languages summary";
  document.querySelectorAll(verbatim).forEach((element) => element.replaceWith(" "));
  const labels = [...document.querySelectorAll("[aria-label], [title], [placeholder], [alt]")].flatMap((element) =>
    ["aria-label", "title", "placeholder", "alt"].map((name) => element.getAttribute(name) ?? ""),
  );
  const pieces = [];
  for (const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    pieces.push(walker.currentNode.data);
  }
  return [document.title, ...labels, ...pieces].join(" ");
}"""
VERBATIM = {"White", "Black", "abc123", "dice-bytes", "dice-chain", "dice-uint32", "mines-shake256", "SHA-256"}
VERBATIM |= {"Dispute", "desk", *get_month_names(locale=PSEUDO).values()}  # the desk's own title, and dates


@pytest.mark.parametrize(("code", "name"), matrix(SHIPPED, dict.fromkeys([*PAGES, *TOUR])))
def test_it_fits_320_px_and_axe_finds_nothing(open_page, demo_site, code, name):
    page = open_page(locale=code, viewport={"width": 320, "height": 640}, extra_http_headers={"Accept-Language": code})
    TOUR[name](page, demo_site)
    assert page.evaluate("[document.documentElement.lang, document.dir]") == [code, shipped(code).direction]
    page.evaluate(OPEN_ALL)
    if name in PAGES:
        found = Axe().run(page)
        assert found.violations_count == 0, found.generate_report()
    assert_fits_any_font(page)


@pytest.fixture(scope="module")
def pseudo_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translations")
    write_pseudo_language(folder)
    with serving(ONE_WORKER | {"FAIRPAGE_TRANSLATIONS": str(folder), "FAIRPAGE_LANGUAGES": PSEUDO}) as site:
        yield site.url


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in TOUR if name != "offline"])  # which takes no operator's catalogue
def test_no_text_bypasses_the_catalogues_and_a_translation_stays_text(page, pseudo_site, name):
    TOUR[name](page, pseudo_site)
    assert page.locator("u").count() == 0
    text, removed = page.evaluate(READABLE_TEXT), 1
    assert "⟦<u>" in text
    while removed:
        text, removed = re.subn("⟦[^⟦⟧]*⟧", " ", text)
    assert set(re.findall(r"[A-Za-z][\w-]{2,}", text)) - VERBATIM == set()


@pytest.mark.parametrize("code", sample(SHIPPED))
def test_the_match_page_loads_only_its_own_language_and_stays_within_40_kb(page, demo_site, code):
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"{demo_site}/fair?match=abc123&lang={code}", wait_until="networkidle")
    expect_verdicts(page, "verified", "verified")
    assert sum(request.sizes()["responseBodySize"] for request in requests) <= 40_000
    loaded = "".join(request.response().text() for request in requests)
    fair = {other: shipped(other).text("The dice were fair.", {}) for other in ["en", *SHIPPED]}
    assert [other for other, sentence in fair.items() if sentence in loaded] == [code]


@pytest.mark.slow
def test_the_switcher_keeps_the_match_the_roll_and_the_own_copy(page, demo_site):
    page.goto(f"{demo_site}/fair?match=abc123&roll=7#commitment={'0' * 64}")
    expect_verdicts(page, "verified", "differs")
    page.click(".languages summary")
    page.get_by_role("link", name="فارسی").click()
    for _ in range(2):
        expect(page.locator("html")).to_have_attribute("lang", "fa")
        expect_verdicts(page, "verified", "differs")
        expect(page.locator(".opened")).to_have_count(1)
        page.click("#roll-9 a")
        page.wait_for_url(re.compile("roll=9"))
    assert page.context.cookies() == []


@pytest.mark.parametrize("code", ["fa", "he"])
def test_right_to_left_keeps_dice_and_hashes_in_order(page, demo_site, code):
    page.goto(f"{demo_site}/fair?match=altered-roll&roll=17&lang={code}")
    expect_verdicts(page, "failed", "failed")
    first, second = (die.bounding_box()["x"] for die in page.locator("#roll-16 td:nth-child(3) i").all())
    assert first < second
    directions = page.locator("code, pre, svg").evaluate_all("all => all.map((one) => getComputedStyle(one).direction)")
    assert set(directions) == {"ltr"}
    assert "\u20681-3\u2069" in page.inner_text("#findings")


@pytest.mark.parametrize("code", ["fa", "he"])
def test_right_to_left_keeps_dice_in_order_in_the_browser_s_own_sentences(page, demo_site, code):
    page.goto(f"{demo_site}/fair?match=altered-roll&lang={code}#seenRoll=17-dice-1-3")
    expect(page.locator("#browser-findings")).to_contain_text("\u20681-3\u2069")


def test_the_browser_counts_and_declines_as_the_server_does(page, demo_site):
    key, counts = "verdict.reasons.verified", [0, 1, 2, 5, 11, 21, 22, 101, 1234, 20_000]
    page.goto(demo_site + "/fair/health")
    say = """async ([code, forms, counts]) => {
      const { say } = (await import("/fair/static/core/messages.js")).createTranslator({ forms }, code);
      return counts.map((count) => say("forms", { count }));
    }"""
    for language in map(shipped, SHIPPED):
        sentence = sentences()[key]
        in_browser = page.evaluate(say, [language.code, language.for_scripts(sentence), counts])
        assert in_browser == [language.text(sentence, {"count": count}) for count in counts]
