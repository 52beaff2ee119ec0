"""Whatever the visitor does to the match page, with Back, reload and a second try, it shows the present truth."""

import re

import pytest
from playwright.sync_api import expect

from fairpage.demo.matches import MATCHES
from tests.browser.looking import expect_verdicts, type_copy
from tests.rig.records import altered, dealt, honest, live, without

RIGHT = MATCHES["uint32"]()["commitment"]
TYPO = RIGHT[:36] + ("0" if RIGHT[36] != "0" else "1") + RIGHT[37:]


@pytest.fixture
def link(demo_site):
    return f"{demo_site}/fair?match=uint32"


def open_roll(page, n):
    page.click(f"#roll-{n} a")
    page.wait_for_selector(f"#roll-{n} + .opened")


@pytest.mark.slow
def test_a_typo_stays_a_difference_on_every_link_and_never_returns_once_corrected(page, link):
    page.goto(link)
    type_copy(page, TYPO)
    expect_verdicts(page, "verified", "differs")
    expect(page.locator("[data-source=typed] mark")).to_have_text([TYPO[36], RIGHT[36]])
    expect(page.locator("text=Only digit 37 differs")).to_be_in_viewport()
    open_roll(page, 3)
    expect_verdicts(page, "verified", "differs")
    expect(page.locator("#roll-3")).to_be_in_viewport()
    type_copy(page, RIGHT)
    for step in (lambda: open_roll(page, 5), page.go_back, page.go_back, page.reload):
        expect_verdicts(page, "verified", "verified")
        step()
    expect(page.locator("#own-summary")).to_contain_text("that you typed agrees")
    expect(page.locator("#came-first")).to_have_attribute("data-check", "yes")
    assert TYPO not in page.url


@pytest.mark.parametrize("lost", ["match.js", "own.js", "findings.js"])
def test_a_wrong_copy_is_never_green_while_a_script_is_missing(page, link, lost):
    page.route(re.compile(re.escape(lost)), lambda route: route.abort())
    page.goto(f"{link}#commitment={TYPO}", wait_until="networkidle")
    if lost != "match.js":
        expect(page.locator("#browser-verdict")).to_contain_text("did not load")
    expect(page.locator("#verdict")).to_have_attribute("data-tone", "unconfirmed")
    expect(page.locator("h1")).to_contain_text("The server\u2019s result")
    page.unroute_all()
    page.reload()
    expect_verdicts(page, "verified", "differs")


@pytest.mark.usefixtures("fast_timers")
def test_a_live_table_grows_and_a_rewritten_roll_leaves_a_trace(page, visit, shared_game, match_id):
    visit(live(match_id, (6,)))
    longer = live(match_id, (9,))
    shared_game.add(longer)
    expect(page.locator(".rolls tbody tr")).to_have_count(len(longer["rolls"]))
    expect_verdicts(page, "pending", "pending")
    shared_game.add(altered(longer))
    expect_verdicts(page, "pending", "differs")
    visit(honest(match_id, (9,)))
    expect_verdicts(page, "verified", "differs")
    expect(page.locator("[data-source=remembered]")).to_contain_text(
        re.compile("showed a record that differed.*Roll 6")
    )


@pytest.mark.usefixtures("fast_timers")
def test_a_match_that_vanishes(page, visit, shared_game, match_id):
    record = live(match_id)
    visit(record)
    del shared_game.matches[match_id]
    expect(page.locator("h1")).to_have_text("This match is no longer on the site.")
    page.reload()
    expect(page.locator("[data-source=remembered]")).to_contain_text(record["commitment"])


@pytest.mark.slow
def test_links_work_twice_on_an_address_with_a_copy(page, visit, match_id):
    record = altered(honest(match_id), 16)
    visit(record, f"#commitment={record['commitment']}")
    for _ in range(2):
        page.click("text=See roll 17")
        expect(page.locator("#roll-17 + .opened")).to_be_in_viewport()
        expect_verdicts(page, "failed", "failed")
    page.go_back()
    expect(page.locator("text=See roll 17")).to_be_in_viewport()
    assert page.url.endswith(record["commitment"])

    visit(without(honest(match_id + "2"), "serverSeed"), "#scheme=dice-bytes")
    for _ in range(2):
        with page.expect_request(re.compile(r"/fair\?match=")), page.expect_event("load"):
            page.click("text=look again")
        expect(page.locator("[data-source=link]")).to_be_visible()


@pytest.mark.slow
def test_a_cut_commitment_ends_the_agreement_and_half_typed_text_survives(page, link):
    page.goto(link)
    type_copy(page, f"0x{RIGHT[:32]} \u200b{RIGHT[32:].upper()}".replace("1", "۱"))
    expect(page.locator("[data-source=typed]")).to_be_in_viewport()
    type_copy(page, RIGHT[:40])
    expect(page.locator("#typed-error")).to_contain_text("This has 40 characters")
    for step in (lambda: open_roll(page, 2), page.reload, page.go_back):
        step()
        expect_verdicts(page, "verified", "verified")
        expect(page.locator("#own-commitment")).to_have_value(RIGHT[:40])
        expect(page.locator("#own-commitment")).to_be_visible()
        assert "agrees" not in page.inner_text("main").lower()


@pytest.mark.slow
def test_forgetting_asks_spares_other_matches_and_survives_a_reload(page, visit, match_id):
    def remembered():
        return sorted(page.evaluate("Object.keys(localStorage)"))

    visit(live(match_id + "2"))
    visit(live(match_id))
    both = remembered()
    page.click("#forget")
    expect(page.locator("#memory")).to_contain_text("copies of 2 matches?")
    page.click("#forget-no")
    expect(page.locator("#own")).to_contain_text("seven days")
    assert remembered() == both
    page.click("#forget-one")
    page.click("#forget-yes")
    page.reload()
    expect(page.locator("#memory")).to_contain_text("Forgotten")
    assert remembered() == [f"fairpage:match:{match_id}2"]
    page.click("#remember")
    expect(page.locator("[data-source=remembered]")).to_be_visible()


@pytest.mark.slow
def test_what_somebody_else_typed_is_a_link_s_copy(page, link):
    page.goto(f"{link}#typedCommitment={RIGHT}")
    for _ in range(2):
        expect(page.locator("#own-summary")).to_contain_text("The copy in your link agrees")
        expect(page.locator("#own-commitment")).to_have_value(RIGHT)
        page.reload()


def paste(page, site, text):
    page.goto(site + "/fair")
    page.fill("#match", text)
    page.press("#match", "Enter")


def test_another_site_s_link_is_not_taken_for_this_one_s(page, demo_site):
    paste(page, demo_site, f"https://other.example/fair?match=uint32#commitment={RIGHT}")
    expect(page.locator("[data-error=other-site]")).to_contain_text("other.example")
    page.click("text=match with the same id")
    expect_verdicts(page, "verified", "verified")


@pytest.mark.parametrize("end", ["&roll=7", "&roll=7#roll-7.", f"&roll=7#commitment={RIGHT}).", "."])
def test_a_pasted_link_keeps_its_roll_and_loses_its_full_stop(page, demo_site, link, end):
    paste(page, demo_site, link + end)
    expect_verdicts(page, "verified", "verified")
    if "roll" in end:
        expect(page.locator("#roll-7 + .opened")).to_be_in_viewport()
    expect(page.locator("[data-source=link]")).to_have_count(end.count("commitment"))


def test_each_part_of_a_fragment_is_compared_or_said(page, link):
    page.goto(f"{link}#scheme=dice-uint32")
    expect(page.locator("[data-source=link]")).to_contain_text("holds no commitment")
    expect(page.locator("#came-first")).to_contain_text("Not checked: that the commitment came first")
    expect(page.locator("#own-summary")).to_contain_text("Not proven")
    page.goto(f"{link}#scheme=dice-uint32&amp;commitment={TYPO}")
    expect_verdicts(page, "verified", "differs")
    page.goto(f"{link}#scheme=dice-uint32&comitment={TYPO}")
    expect_verdicts(page, "verified", "unavailable", tone="error")
    expect(page.locator("#browser-findings")).to_contain_text("comitment")
    page.goto(f"{link}%C2%85")
    expect_verdicts(page, "verified", "verified")


@pytest.mark.slow
def test_what_an_app_adds_to_a_link_leaves_the_verdict(page, link):
    for fragment, verdict in [("_=_", "verified"), (f"commitment={TYPO}&utm_source=chat", "differs")]:
        page.goto(f"{link}#{fragment}")
        expect_verdicts(page, "verified", verdict)


@pytest.mark.slow
def test_a_copy_s_seat_counts(page, visit, match_id):
    record = dealt(match_id, "s", ["a", "b"])
    for seat, verdict in [(1, "verified"), (2, "differs")]:
        visit(record, f"#clientSeed=a&seat={seat}")
        expect_verdicts(page, "verified", verdict)


@pytest.mark.parametrize(
    "players", [None, [{"clientSeed": "a"}, {"clientSeed": "b:c", "bot": True}]], ids=["mixed", "bot"]
)
def test_where_the_house_had_a_say_the_dice_are_not_called_fair(page, visit, match_id, players):
    record = without(dealt(match_id, "s", ["a", "b:c"]), "players") | ({"players": players} if players else {})
    visit(record, f"#commitment={record['commitment']}&clientSeed=a")
    expect_verdicts(page, "verified", "verified")
    expect(page.locator("h1")).to_have_text("Every roll checks out.")
    expect(page.locator("#own-summary")).to_contain_text("cannot rule out")


@pytest.mark.usefixtures("fast_timers")
def test_an_erased_account_does_not_differ_from_the_remembered_copy(page, visit, shared_game, site, match_id):
    visit(live(match_id))
    record = without(honest(match_id), "clientSeed")
    shared_game.add(record | {"players": [record["players"][0], {}]})
    expect_verdicts(page, "incomplete", "incomplete")
    expect(page.locator("[data-browser]")).to_have_count(0)


@pytest.mark.parametrize("fragment", ["", f"#commitment={RIGHT}"], ids=["bare", "with a copy"])
def test_dice_that_the_browser_did_not_compute_are_not_green(page, link, fragment):
    page.route(re.compile("dice-uint32.js"), lambda route: route.abort())
    page.goto(link + fragment)
    expect_verdicts(page, "verified", "unavailable", tone="unconfirmed")
    expect(page.locator("#browser-verdict")).to_contain_text("did not load")


@pytest.mark.slow
def test_a_seed_that_was_copied_with_marks_of_direction_agrees(page, link):
    page.goto(link)
    page.click("#typing summary")
    page.fill("#own-seed", f"\u2066{MATCHES['uint32']()['clientSeed']}\u2069 ")
    page.click("#typed-copy button")
    expect(page.locator("[data-source=typed]")).to_contain_text("Agrees with the record in: seed")


@pytest.mark.slow
def test_games_that_are_numbered_only_at_the_end_do_not_differ(page, visit, match_id):
    playing = live(match_id, games=[2] * 12)
    visit(playing | {"rolls": [roll | {"game": 1} for roll in playing["rolls"]], "gamesAssumed": True})
    visit(honest(match_id, games=[2] * 12))
    expect(page.locator("[data-source=remembered]")).to_contain_text("Agrees")
    expect_verdicts(page, "verified", "verified")
