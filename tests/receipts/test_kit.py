"""static/client.js in a browser, against a real site and a backend that the test deals from."""

import gzip
import json
import shutil
import subprocess
import threading
from contextlib import contextmanager
from types import SimpleNamespace
from urllib.parse import parse_qs, urlsplit

import pytest
from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.serving import make_server

from fairpage import Dealer, create_app
from tests.receipts.conftest import NO_ED25519, outwait_cache
from tests.rig.chromium import find_chromium
from tests.rig.processes import ROOT, missing
from tests.rig.signing import SIGNING

BLOCK_STORAGE = (
    "Object.defineProperty(window, 'localStorage', { get() { throw new DOMException('', 'SecurityError'); } })"
)


class Match:
    """Seat 2 has sent its seed."""

    def __init__(self, game, match_id):
        self.id, self.dealer = match_id, Dealer(match_id, names=["White", "Black"])
        self.dealer.set_client_seed(2, "Black's seed")
        game.matches[match_id] = lambda _: self.dealer.record()

    def deal(self, turns):
        """The new rolls, as saw() takes them."""
        dealer, before = self.dealer, len(self.dealer.record()["rolls"])
        dealer.opening(1)
        for _ in range(turns):
            dealer.roll(dealer.next_n, 3 - dealer.record()["rolls"][-1]["seat"])
        return [[roll["dice"], roll.get("seat")] for roll in dealer.record()["rolls"][before:]]

    def play(self, seed, turns=30):
        self.dealer.set_client_seed(1, seed)
        rolls = self.deal(turns)
        self.dealer.reveal()
        return rolls

    def make_up(self, seed, **options):
        self.dealer = Dealer(self.id, names=["White", "Black"], **options)
        self.dealer.set_client_seed(2, "Black's seed")
        self.play(seed)


class Device:
    def __init__(self, page, address, kit="/fair/static/client.js"):
        self.page, self.address, self.kit = page, address, kit

    def join(self, match, seat=1):
        """In a page that is loaded anew. Gives the seed."""
        self.page.goto(self.address)
        script = "async ([kit, id, seat]) => (window.fair = await (await import(kit)).join(id, { seat })).seed"
        return self.page.evaluate(script, [self.kit, match.id, seat])

    def saw(self, rolls):
        self.page.evaluate("(rolls) => rolls.forEach((roll) => fair.saw(...roll))", rolls)

    def check(self):
        return self.page.evaluate("fair.check()")

    @property
    def link(self):
        return self.page.evaluate("fair.link")


def summary(checked):
    return checked["verdict"], checked["ownSeed"], checked["receipt"]


@pytest.fixture
def match(shared_game, request):
    return Match(shared_game, f"kit é&{request.node.name}")


@pytest.fixture
def device(open_page, signing_site):
    def make(script=""):
        page = open_page()
        page.add_init_script(script)
        return Device(page, signing_site + "/fair")

    return make


def test_the_whole_story(device, match, open_page):
    player = device()
    seed = player.join(match)
    match.dealer.set_client_seed(1, seed)
    player.saw(match.deal(5))
    link = player.link
    match.make_up(seed)
    assert summary(player.check()) == ("failed", True, "contradicted")

    stranger = open_page()
    stranger.goto(link)
    stranger.wait_for_selector("#browser-verdict[data-verdict=failed]", state="attached")
    assert stranger.get_attribute("#server-verdict", "data-verdict") == "verified"
    assert stranger.get_attribute("#verdict", "data-tone") == "failed"
    assert "signed a receipt with another commitment" in stranger.inner_text("#verdict")


def test_an_honest_match_checked_the_moment_it_ends(device, match):
    player = device()
    player.saw(match.play(player.join(match)))
    assert summary(player.check()) == ("verified", True, "agrees")


def test_a_reconnect_keeps_the_first_copy_even_if_the_site_is_down(device, match):
    player = device()
    seed, link = player.join(match), player.link
    match.make_up(seed)
    outwait_cache()
    assert (player.join(match), player.link) == (seed, link)
    player.page.route("**/fair/re*", lambda route: route.abort())
    assert (player.join(match), player.link) == (seed, link)


def test_rolls_missed_or_shown_again_accuse_nobody(device, match):
    player = device()
    rolls = match.play(player.join(match))
    player.saw([*rolls[:6], rolls[5], *rolls[9:14]])
    player.join(match)
    player.saw([[dice[::-1], seat] for dice, seat in rolls[3:]])
    player.join(match)
    player.saw([[dice] for dice, _ in [[[4, 4], None], *rolls]])
    player.join(match)
    player.saw([[[4, 4], 1], *rolls])  # a tie that the record does not list, given with a seat
    assert summary(player.check()) == ("verified", True, "agrees")


@pytest.mark.parametrize(("start", "wrong"), [(0, 1), (0, 20), (8, 12)])
def test_a_roll_that_was_shown_otherwise(device, match, start, wrong):
    match.dealer = Dealer(match.id, server_seed="fixed")
    rolls = match.play("fixed")
    rolls[wrong][0] = [rolls[wrong][0][0] % 6 + 1, rolls[wrong][0][1]]
    player = device()
    player.join(match)
    player.saw(rolls[start:])
    checked = player.check()
    assert (checked["verdict"], [(found["code"], found["n"]) for found in checked["findings"]]) == (
        "differs",
        [("own-rolls", wrong + 1)],
    )


@pytest.mark.slow
def test_a_second_device_and_blocked_storage(device, match):
    first, second, forgetful = device(), device(), device(BLOCK_STORAGE)
    seed = forgetful.join(match)
    assert len({first.join(match), second.join(match), seed}) == 3
    rolls = match.play(seed)
    forgetful.saw(rolls)
    assert summary(forgetful.check()) == ("verified", True, "agrees")

    first.page.evaluate("fair.withdrawSeed()")
    assert [late.join(match) for late in (first, second, forgetful)] == [None] * 3
    for late in (first, second, forgetful):
        late.saw(rolls[10:])
        assert summary(late.check()) == ("verified", False, "agrees") and "clientSeed=" not in late.link


def test_two_players_in_one_browser_have_a_seed_each(device, match):
    match.dealer = Dealer(match.id)
    both = device()
    assert len({both.join(match, 1), both.join(match, 2), both.join(match, 1)}) == 2


def test_a_seed_that_the_house_replaced_differs_also_after_a_reconnect(device, match):
    player = device()
    player.join(match)
    player.saw(match.play("the house's choice"))
    outwait_cache()
    player.join(match)
    assert [found["code"] for found in player.check()["findings"]] == ["own-seed"]


@pytest.mark.slow
def test_the_link_gains_the_receipt_that_binds_the_seeds(device, match):
    player = device()
    seed = player.join(match)
    match.dealer.set_client_seed(1, seed)
    player.saw(match.deal(3))
    player.page.wait_for_function("() => /rollCount%22%3A[1-9]/.test(fair.link)")
    match.dealer = Dealer(match.id, server_seed=match.dealer.reveal())
    match.dealer.set_client_seed(2, "a seed that suits the house")
    match.play(seed)
    assert ("receipt-contradicted", "seeds") in [
        (f["code"], f["params"].get("reason")) for f in player.check()["findings"]
    ]


def test_no_seed_is_drawn_without_a_commitment(device, match, shared_game):
    shared_game.matches[match.id] = {"status": "playing"}
    with pytest.raises(Exception, match="no commitment"):
        device().join(match)


def test_a_receipt_that_cannot_be_used_is_said_and_the_rest_is_checked(device, match):
    old, disowned = device(NO_ED25519), device()
    disowned.page.route("**/fair/keys", lambda route: route.fulfill(body=""))
    seed = old.join(match)
    match.play(seed)
    outwait_cache()
    disowned.join(match)
    assert summary(old.check()) == ("verified", True, "unchecked")
    assert summary(disowned.check()) == ("verified", False, "rejected")


@pytest.mark.slow
def test_a_site_without_a_key(page, site, match):
    player = Device(page, site + "/fair")
    seed = player.join(match)
    match.make_up(seed)
    assert summary(player.check()) == ("differs", True, "none")


@contextmanager
def over_tls(app):
    server = make_server("127.0.0.1", 0, app, threaded=True, ssl_context="adhoc")
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield server.port
    finally:
        server.shutdown()
        server.server_close()


@pytest.mark.slow
def test_from_the_game_s_origin_and_under_a_prefix(browser, shared_game, match):
    game = Flask("game")
    game.add_url_rule("/", view_func=lambda: "<!doctype html><title>Game</title>")
    flags = ["--no-proxy-server", "--host-resolver-rules=MAP *.example 127.0.0.1"]
    path = find_chromium(SimpleNamespace(chromium=browser.browser_type))
    with over_tls(game) as game_port, browser.browser_type.launch(executable_path=path, args=flags) as mapped:
        origin = f"https://game.example:{game_port}"
        app = create_app(shared_game.environ | SIGNING | {"FAIRPAGE_EMBED_ORIGINS": origin})
        with over_tls(DispatcherMiddleware(game, {"/static/dice": app})) as port:
            fair = f"https://fair.game.example:{port}/static/dice/fair"
            page = mapped.new_page(ignore_https_errors=True)
            with pytest.raises(Exception, match="Failed to fetch"):
                Device(page, f"https://other.example:{game_port}", f"{fair}/static/client.js").join(match)
            player = Device(page, origin, f"{fair}/static/client.js")
            player.saw(match.play(player.join(match)))
            assert summary(player.check()) == ("verified", True, "agrees")
            assert player.link.startswith(f"{fair}?") and parse_qs(urlsplit(player.link).query) == {"match": [match.id]}
            page.goto(player.link)
            page.wait_for_selector("#browser-verdict[data-verdict=verified]", state="attached")
        app.extensions["fairpage"].close()


def test_it_is_small_and_loads_nothing_until_it_checks(device, match):
    player = device()
    player.page.goto(player.address)
    asked = []
    player.page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    player.page.evaluate("async (id) => (await import('/fair/static/client.js')).join(id, { seat: 1 })", match.id)
    assert [path for path in asked if "icon" not in path] == ["/fair/static/client.js", "/fair/record", "/fair/receipt"]
    assert len(gzip.compress((ROOT / "static/client.js").read_bytes(), 6)) <= 3000


@pytest.mark.slow
@pytest.mark.parametrize("block", [1, 2])
def test_the_types_fit_the_manual_s_examples(tmp_path, block):
    shutil.which("npx") or missing("Node.js")
    example = (ROOT / "docs/client-kit.md").read_text().split("```js\n")[block].split("```")[0]
    game = """declare const matchId: string;
declare function sendSeed(seed: string): Promise<boolean>;
declare function show(verdict: string, link: string): void;
declare const request: { n: number; last: number; chains: []; waiting: [1] };
declare const roll: { n: number; dice: number[]; seeds: string[] };
declare function send(answer: { n: number; seed: string } | { commitment: string }): void;
// @ts-expect-error
join(matchId, { seat: 3 });
"""
    kit = json.dumps(str(ROOT / "static/client.js"))
    (tmp_path / "game.mts").write_text(example.replace('"/fair/static/client.js"', kit) + game)
    options = ["--strict", "--noEmit", "--target", "es2022", "--module", "esnext", "--moduleResolution", "bundler"]
    command = ["npx", "--yes", "--package", "typescript@5.9.3", "tsc", *options, "game.mts"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def test_a_copy_taken_after_the_end_is_not_passed_off_as_one_from_before(device, match):
    match.play("a seed")
    late = device()
    late.join(match)
    assert summary(late.check()) == ("verified", False, "agrees") and "#" not in late.link
    match.make_up("a seed")
    late.page.route("**/fair/record*", lambda route: route.fulfill(json=match.dealer.record()))
    assert late.check()["verdict"] == "failed" and "receipt=" in late.link
