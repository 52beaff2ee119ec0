"""examples/race as `make example` starts it: the dealer, the site and the game, played in browsers."""

import json
import shutil
import signal
import socket
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import httpx
import pytest

from tests.rig.processes import FAIRPAGE, ONE_WORKER, ROOT, free_port, listening, missing, wait_until

CHECKED = "✓ This browser took part in every roll, and checked it."
OVER = "#roll[hidden]"


@contextmanager
def started(**settings):
    node = shutil.which("node") or missing("Node.js")
    ports = {f"{part}_PORT": free_port() for part in ("GAME", "SITE", "DEALER")}
    settings |= {name: str(port) for name, port in ports.items()} | ONE_WORKER
    with listening([node, "examples/race/start.js", *FAIRPAGE], ports["GAME_PORT"], settings) as running:
        wait_until(lambda: "Play at" in running.log.read_text() or running.process.poll() is not None)
        assert running.process.poll() is None, running.log.read_text()
        yield running, ports
        running.process.send_signal(signal.SIGINT)
        running.process.wait(30)


@pytest.fixture(scope="module")
def race():
    with started() as (running, _):
        yield running.url


def begin(page, race, against="#bot"):
    page.goto(race)
    page.click(against)
    page.wait_for_selector("#link[href]")
    return page


def play(*pages, rolls=None):
    """Presses Roll wherever it is offered, to the end or until there are so many rolls."""

    def is_done(page):
        if page.query_selector(OVER) or (rolls and page.locator("#rolls li").count() >= rolls):
            return True
        page.evaluate("document.querySelector('#roll').click()")
        return False

    wait_until(lambda: sum(map(is_done, pages)) == len(pages))


def open_link(page):
    page.click("#link")
    page.wait_for_selector("#browser-verdict[data-verdict=verified]", state="attached")
    return page.inner_text("main")


def record_of(page):
    return httpx.get(page.get_attribute("#link", "href").split("#")[0].replace("/fair?", "/fair/record?")).json()


@pytest.mark.slow
def test_against_the_bot_through_a_reload_and_lost_answers(page, race):
    lost = []

    def lose_some(route):
        answer = route.fetch()
        if "seed" in route.request.post_data and not lost:  # the roll is dealt, and the browser never hears of it
            lost.append(answer.json())
            return route.abort()
        return route.fulfill(response=answer)

    begin(page, race).route("**/visit", lose_some)
    play(page, rolls=1)
    page.unroute_all(behavior="wait")
    page.reload()
    page.wait_for_selector("#roll:enabled")
    page.context.set_offline(True)
    page.wait_for_selector("#status:text('Reconnecting')")
    page.context.set_offline(False)
    play(page)
    record = record_of(page)
    assert lost and page.locator("#rolls li").count() == len(record["rolls"]) == record["rolls"][-1]["n"]
    assert page.inner_text("#status") == ("You won." if record["winner"] == 1 else "You lost.")
    assert page.inner_text("#fairness") == CHECKED
    assert {"commitment", "chains", "receipt"} <= parse_qs(page.get_attribute("#link", "href").split("#")[1]).keys()
    open_link(page)


@pytest.mark.slow
def test_two_browsers_and_no_third(open_page, race):
    first, second, third = begin(open_page(), race, "#friend"), open_page(), open_page()
    assert "Send this page" in first.inner_text("#status") and first.is_disabled("#roll")
    second.goto(first.url)
    play(first, second, rolls=1)
    third.goto(first.url)
    third.wait_for_selector("#status:text('Both seats are taken.')")
    third.goto(f"{race}/?race={record_of(first)['matchId']}")
    third.wait_for_selector("#status:text('no such race')")
    play(first, second)
    assert {first.inner_text("#status"), second.inner_text("#status")} == {"You won.", "You lost."}
    for page in (first, second):
        assert page.inner_text("#fairness") == CHECKED
        open_link(page)


def test_no_seed_leaves_before_the_player_rolls(page, race):
    play(begin(page, race), rolls=1)
    page.wait_for_selector("#roll:enabled")
    for _ in range(3):
        with page.expect_response("**/visit") as visit:
            pass
        assert visit.value.json()["request"] and "answer" not in visit.value.request.post_data_json


@pytest.mark.slow
def test_a_browser_that_lost_its_chain_plays_on(page, race):
    play(begin(page, race), rolls=1)
    page.wait_for_selector("#roll:enabled")
    page.evaluate("localStorage.clear()")
    page.reload()
    play(page)
    assert "without this browser's seeds" in page.inner_text("#fairness")
    assert len(record_of(page)["players"][0]["chains"]) == 2
    open_link(page)


def test_altered_dice_stop_the_game_unshown(page, race):
    def alter(route):
        state = route.fetch().json()
        for roll in state["rolls"]:
            roll["dice"][0] = roll["dice"][0] % 6 + 1
        route.fulfill(body=json.dumps(state))

    begin(page, race).route("**/visit", alter)
    play(page)
    assert "failed the check" in page.inner_text("#status") and page.locator("#rolls li").count() == 0
    assert "seenRoll" in urlsplit(page.get_attribute("#link", "href")).fragment


@pytest.mark.parametrize(("body", "status"), [("{", 400), ("null", 404), ("0" * 2000, 413)])
def test_a_bad_call_is_refused(race, body, status):
    with httpx.Client(base_url=race) as client:
        assert client.post("/create", json={}).status_code == 403
        client.get("/")
        assert client.post("/visit", content=body).status_code == status
        assert client.get("/server.js").status_code == 404


@pytest.mark.slow
def test_who_gives_no_seed_loses_on_time_and_all_parts_stop_together(page):
    with started(SECONDS_TO_ROLL="0") as (running, ports):
        begin(page, running.url).wait_for_selector(OVER, state="attached")
        assert page.inner_text("#status") == "You lost on time."
        assert record_of(page)["rolls"] == []
    assert running.process.returncode == 0
    for port in ports.values():
        with socket.socket() as probe:
            assert probe.connect_ex(("127.0.0.1", port)) != 0


def test_the_game_is_short():
    files = [ROOT / "examples/race" / name for name in ("server.js", "game.js", "rules.js")]
    assert sum(len(file.read_text().splitlines()) for file in files) < 200
