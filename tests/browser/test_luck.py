import re
from itertools import count, islice

import pytest
from playwright.sync_api import expect

from tests.luck.files import match_file
from tests.luck.playing import played
from tests.rig.processes import wait_until

PATIENT = {"timeout": 240_000}  # the engine has a low priority, and other tests run beside it


def lost_by_white(how_many):
    records = (played(f"lost-{number}") for number in count())
    return list(islice((record for record in records if record["rolls"][-1]["seat"] == 2), how_many))


def test_from_a_lost_match_to_its_three_biggest_rolls(page, site, shared_game):
    shared_game.add(record := lost_by_white(1)[0])
    asked = []
    page.set_viewport_size({"width": 320, "height": 568})
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site}/fair?match={record['matchId']}", wait_until="networkidle")
    assert not [url for url in asked if "/fair/luck" in url]
    page.locator('a[href$="#luck"]').first.click()
    rolls = page.locator("#luck .big-rolls > li")
    expect(rolls).to_have_count(3, **PATIENT)
    expect(page.locator(".luck-lead")).to_contain_text("Black was luckier than White")
    expect(rolls.locator("visible=true")).to_have_count(1)
    page.click("#more-rolls summary")
    for roll in rolls.all():
        expect(roll).to_contain_text(re.compile(r"\d+ of the 3[06] rolls"))
        expect(roll.get_by_role("img", name="The board before the roll")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    board = rolls.first.get_by_role("img").get_attribute("aria-label")
    rolls.first.get_by_role("link").click()
    expect(page.locator("#outcomes").get_by_role("img", name=board)).to_be_in_viewport()


@pytest.mark.slow
def test_from_twenty_lost_matches_to_a_page_that_accuses_nobody(page, site, shared_game):
    first, *others, last = lost_by_white(20)
    shared_game.add(first, *others)
    page.goto(f"{site}/fair?match={first['matchId']}")
    page.get_by_role("link", name="Look at many matches together").click()
    ids = page.get_by_label("Match ids or links")
    ids.fill("\n".join([ids.input_value(), *(f"{site}/fair?match={record['matchId']}" for record in others)]))
    file = {"name": "last.mat", "mimeType": "text/plain", "buffer": match_file(last).encode()}
    page.get_by_label("Match files").set_input_files(file)
    page.get_by_role("button", name="Measure the luck").click()
    expect(page.locator("#results")).to_contain_text("Of 20 measured matches, White won 0 and lost 20.", **PATIENT)
    expect(page.locator("#picking")).to_contain_text("lost matches always looks unlucky")
    expect(page.locator('[data-verdict="verified"]')).to_have_count(19)
    assert not re.search(r"(?i)rigged|cheat|suspicious|unusual|\b1 (player )?in \d", page.inner_text("main"))

    page.get_by_label("These are all my matches").check()
    page.get_by_role("button", name="Measure the luck").click()
    expect(page.locator("#no-odds")).to_contain_text("a link to your history", **PATIENT)
    expect(page.locator("#picking")).to_be_visible()
    page.reload()
    expect(page.locator("#results")).to_contain_text("Of 20 measured matches", **PATIENT)


def test_without_scripts_a_plain_link_leads_to_the_same(open_page, site, shared_game):
    shared_game.add(played("no-scripts", most_turns=20))
    page = open_page(java_script_enabled=False)
    page.goto(f"{site}/fair?match=no-scripts")
    page.get_by_role("link", name="See who was luckier").click()
    expect(page.locator(".big-rolls > li")).to_have_count(3, **PATIENT)


@pytest.mark.slow
def test_reload_and_back_keep_the_place_in_the_luck_part(page, site, shared_game):
    shared_game.add(played("place", most_turns=20))
    page.goto(f"{site}/fair?match=place")
    page.locator('a[href$="#luck"]').first.click()
    page.click("#more-rolls summary", **PATIENT)
    link = page.locator(".big-rolls a").last
    link.wait_for(**PATIENT)
    link.evaluate("link => link.scrollIntoView({block: 'center', behavior: 'instant'})")
    place = link.bounding_box()["y"]
    in_place = "y => Math.abs([...document.querySelectorAll('.big-rolls a')].at(-1)?.getBoundingClientRect().y - y) < 3"
    page.reload()
    wait_until(lambda: page.evaluate(in_place, place))
    link.click()
    page.wait_for_url("**roll=*")
    page.go_back()
    wait_until(lambda: page.evaluate(in_place, place))


def test_links_from_the_luck_back_to_the_match_keep_the_own_copy(page, site, shared_game):
    shared_game.add(played("carried", most_turns=20))
    copy = f"#commitment={'0' * 64}"
    page.goto(f"{site}/fair?match=carried{copy}")
    page.locator("#measured").scroll_into_view_if_needed()
    expect(page.locator(".big-rolls a").first).to_have_attribute("href", re.compile(f"{copy}$"), **PATIENT)
    expect(page.get_by_text("no sign of unfair dice")).to_be_hidden()
    page.get_by_role("link", name="Look at many matches together").click()
    page.get_by_role("button", name="Measure the luck").click()
    page.locator(".luck-list").get_by_role("link", name="carried").click(**PATIENT)
    expect(page.locator("#verdict")).to_have_attribute("data-tone", "differs")


def test_from_a_history_link_to_the_worst_roll_of_the_month(page, site, shared_game):
    records = [played(f"month-{number}", most_turns=16) for number in range(10)]
    shared_game.add(*records)
    entries = [{"matchId": record["matchId"], "seat": 1 + at % 2} for at, record in enumerate(records)]
    shared_game.histories["secret-key"] = {"matches": entries}
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(f"{site}/fair/luck?history=secret-key")
    expect(page.locator("#verdicts")).to_contain_text("All 10 matches check out.", **PATIENT)
    expect(page.locator("#over-time").get_by_role("img")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    matches = page.request.get(f"{site}/fair/luck.json?history=secret-key").json()["matches"]
    own = [(roll["luck"], m["matchId"], roll["n"]) for m in matches for roll in m["rolls"] if roll["seat"] == m["seat"]]
    _, match_id, n = min(own)
    worst = page.locator(".big-rolls > li", has_text="The worst roll")
    board = worst.get_by_role("img").get_attribute("aria-label")
    worst.get_by_role("link").click()
    expect(page).to_have_url(f"{site}/fair?match={match_id}&roll={n}#roll-{n}")
    expect(page.locator("#outcomes").get_by_role("img", name=board)).to_be_in_viewport()
    assert "secret-key" not in page.content() + page.evaluate("document.referrer")


@pytest.mark.slow
def test_the_progress_page_survives_a_cut_connection(page, site, shared_game, fast_timers):
    shared_game.add(played("cut", most_turns=6))
    waiting = '<div id="luck" data-luck=""></div><script type="module" src="{}"></script>'
    page.goto(f"{site}/fair/luck")
    script = page.locator("script[src*=luck]").get_attribute("src")
    answers = [
        lambda route: route.fulfill(status=202, content_type="text/html", body=waiting.format(script)),
        lambda route: route.abort(),
        lambda route: route.fulfill(status=502, body="Bad Gateway"),
    ]
    page.route("**/fair/luck?match=cut", lambda route: answers.pop(0)(route) if answers else route.continue_())
    page.goto(f"{site}/fair/luck?match=cut")
    expect(page.locator(".luck-lead")).to_be_visible(**PATIENT)


@pytest.mark.slow
def test_a_file_that_is_too_large_is_named_before_it_is_sent(page, site):
    page.goto(f"{site}/fair/luck")
    field = page.get_by_label("Match files")
    large = (4 << 20) + 1
    for name, size, said in (("a.sgf", large, "There is no room for a.sgf."), ("a.sgf", 1, ""), ("a.ZIP", large, "")):
        field.set_input_files({"name": name, "mimeType": "text/plain", "buffer": b"x" * size})
        message = re.sub("[\u2066-\u2069]", "", field.evaluate("field => field.validationMessage"))
        assert message.partition(" A file")[0] == said
