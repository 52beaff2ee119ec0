"""The nginx configuration of docs/deploy.md, in front of two instances."""

import itertools
import socket
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.rig.catalogues import write_catalogue
from tests.rig.nginx import nginx_before
from tests.rig.processes import serving, wait_until
from tests.rig.records import honest, live

GAME, APP = "https://game.example", "https://app.game.example"


@pytest.fixture
def front(request, game, tmp_path):
    """nginx before one instance of the site, or as many as the parameter says."""
    settings = game.environ | {"FAIRPAGE_EMBED_ORIGINS": f"{GAME},{APP}", "FAIRPAGE_TRANSLATIONS": str(tmp_path)}
    for code in ("de", "he"):
        write_catalogue(tmp_path, code, {})
    with ExitStack() as stack:
        instances = [stack.enter_context(serving(settings)) for _ in range(getattr(request, "param", 1))]
        yield stack.enter_context(nginx_before(instances, tmp_path))


def cache_statuses(folder, count):
    wait_until(lambda: len((folder / "access.log").read_text().splitlines()) == count)
    return [line.split()[-1] for line in (folder / "access.log").read_text().splitlines()]


@pytest.mark.slow
@pytest.mark.parametrize("front", [2], indirect=True)
def test_stopping_an_instance_under_load_loses_no_request(front, game, tmp_path):
    game.add(live("live"), honest("ended"))
    game.otherwise = lambda handler: honest(handler.path.removeprefix("/m/"))
    game.delay = 0.02
    numbers, outcomes, enough = itertools.count(), [], threading.Event()

    def visit():
        while not enough.is_set():
            number = next(numbers)
            path, body = [
                (f"/fair?match=m{number}", None),
                ("/fair?match=live", None),
                ("/fair/support", "message=ended"),
            ][number % 3]
            status, text, _ = front.ask(path, number, body)
            outcomes.append((status, text.rstrip().endswith("</html>")))

    with ThreadPoolExecutor(12) as pool:
        visitors = [pool.submit(visit) for _ in range(12)]
        try:
            wait_until(lambda: len(outcomes) >= 150)
            front.instances[0].process.terminate()
            front.instances[0].process.wait(30)
            by_then = len(outcomes)
            wait_until(lambda: len(outcomes) >= by_then + 150)
        finally:
            enough.set()
    assert [visitor.exception() for visitor in visitors] == [None] * 12
    assert Counter(outcomes) == {(200, True): len(outcomes)}
    stopped, other = (instance.url.removeprefix("http://") for instance in front.instances)
    served_by = {line.rsplit(" ", 1)[0] for line in (tmp_path / "access.log").read_text().splitlines()}
    assert served_by >= {stopped, other, f"{stopped}, {other}"}


@pytest.mark.slow
def test_it_stores_only_ended_matches_forwards_the_address_and_limits_the_rate(front, game, tmp_path):
    game.add(live("live"), honest("ended"))
    assert "https://game.example/fair?match=ended" in front.ask("/fair/support", body="message=ended")[1]
    assert front.ask("/fair/static/verifier.js")[0] == 200
    for match_id in ("ended", "live", "unknown") * 2:
        front.ask(f"/fair?match={match_id}")
    assert cache_statuses(tmp_path, 7)[-3:] == ["HIT", "MISS", "MISS"]  # the desk is not logged

    assert any(front.ask("/fair/health", visitor=2)[0] == 429 for _ in range(500))
    assert front.ask("/fair/static/site.css", visitor=2)[0] == 200
    assert front.ask("/fair/health", visitor=3)[0] == 200


@pytest.mark.slow
def test_it_keeps_to_its_own_paths_and_rules(front, game):
    game.add(live("live"), honest("ended"))
    assert [front.ask(path)[0] for path in ("/fairy-tales", "/fair-play", "/fair.js")] == [418] * 3
    assert [front.ask(path)[2]["Location"] for path in ("/fair/?a=1", "/fair-dice?a=1")] == ["/fair?a=1"] * 2
    assert front.ask("/fair?match=unknown")[0] == 404
    _, page, headers = front.ask("/fair?match=live", headers={"SCRIPT_NAME": "/fa"})
    assert (headers.get_all("Cache-Control"), headers["Expires"]) == (["no-store"], None)
    assert '"/fair/static/' in page
    reply = front.ask("/fair/support", body="message=ended", headers={"Host": "game.example:8443"})[1]
    assert "https://game.example:8443/fair?match=ended" in reply


@pytest.mark.slow
def test_an_address_of_any_length_fits_beside_the_headers(front, game):
    game.add(honest())
    for length in [*range(2900, 4200, 100), *range(5000, 8001, 500)]:
        for path, status in (("/fair?match=m1&pad=", 200), ("/fair-dice?pad=", 301)):
            assert front.ask(path.ljust(length, "x"), length // 100)[0] // 100 == status // 100, length


@pytest.mark.slow
def test_a_request_without_a_host_header_keeps_its_host(front, game):
    """As under HTTP/3, which Debian's nginx lacks."""
    game.add(honest("ended"))
    head = f"POST {GAME}/fair/support HTTP/1.0\r\nContent-Type: application/x-www-form-urlencoded\r\nContent-Length: 13"
    with front.tls.wrap_socket(socket.create_connection(("127.0.0.1", front.port)), server_hostname="game.test") as tls:
        tls.sendall(f"{head}\r\n\r\nmessage=ended".encode())
        with tls.makefile("rb") as reply:
            assert f"{GAME}/fair?match=ended".encode() in reply.read()


@pytest.mark.slow
@pytest.mark.parametrize(("path", "status"), [("/fair/check", 413), ("/fair/try", 405)])
def test_a_refused_upload_gets_the_site_s_own_page(front, path, status):
    answers = [front.ask(path, visitor, b"x" * 5_000_000) for visitor in range(20)]
    assert {(answer[0], "/fair/static/" in answer[1]) for answer in answers} == {(status, True)}


@pytest.mark.slow
def test_its_cache_keeps_origins_and_encodings_apart(front, game, tmp_path):
    game.add(honest())
    asked = [(origin, gzip) for origin in (GAME, "https://other.example", APP, "") for gzip in (True, False)]
    for wording in ({True: "gzip", False: "br"}, {True: "gzip, deflate, br, zstd", False: "gzip;q=0"}):
        for origin, gzip in asked:
            sent = {"Accept-Encoding": wording[gzip]} | ({"Origin": origin} if origin else {})
            headers = front.ask("/fair/record?match=m1", headers=sent)[2]
            assert headers["Access-Control-Allow-Origin"] == (origin if origin in (GAME, APP) else None)
            assert headers["Content-Encoding"] == ("gzip" if gzip else None)
    assert cache_statuses(tmp_path, 16) == ["MISS"] * 8 + ["HIT"] * 8


@pytest.mark.slow
def test_scripts_go_as_brotli_only_to_those_who_take_it(front):
    asked = {"gzip, deflate, br, zstd": "br", "gzip, deflate": "gzip", "gzip, br;q=0": "gzip", "br": "br", "": None}
    for header, encoding in [*asked.items()] * 2:
        answer = front.ask("/fair/static/verifier.js", headers={"Accept-Encoding": header})
        assert answer[2]["Content-Encoding"] == encoding


@pytest.mark.slow
def test_its_cache_keeps_languages_apart_and_their_wordings_together(front, tmp_path):
    asked = [
        ("de-DE,de;q=0.9,en;q=0.8", "de", "MISS"),
        ("en-US,en;q=0.9,de;q=0.8", "en", "MISS"),
        ("de-AT, he;q=0.5", "de", "HIT"),
        ("de", "de", "HIT"),
        ("en-GB", "en", "HIT"),
        ("de;q=0.1, he", "he", "MISS"),
        ("den, iw;q=0.5", "he", "MISS"),
        ("zu, de;q=0.9", "de", "MISS"),
        ("zu, de;q=0.9", "de", "HIT"),
        ("", "en", "MISS"),
    ]
    served = [
        front.ask("/fair/try", headers={"Accept-Language": header})[2]["Content-Language"] for header, _, _ in asked
    ]
    assert list(zip(served, cache_statuses(tmp_path, len(asked)), strict=True)) == [row[1:] for row in asked]


def test_the_cache_s_key_holds_all_that_a_stored_answer_varies_by(game, client_with):
    game.add(honest())
    client = client_with(EMBED_ORIGINS=GAME)
    routes = [rule.rule for rule in client.application.url_map.iter_rules() if rule.rule.startswith("/fair")]
    for route in routes:
        answer = client.get(f"{route}?match=m1")
        if not answer.cache_control.no_store:
            assert set(answer.vary) <= {"Accept-Encoding", "Accept-Language", "Origin"}, route


@pytest.mark.slow
def test_a_history_s_key_is_in_no_log_and_large_uploads_for_luck_get_through(front, game, tmp_path):
    game.histories["s3cret"] = {"matches": []}
    statuses = {front.ask("/fair/luck?history=s3cret")[0] for _ in range(70)}
    assert statuses == {200, 429}
    assert front.ask("/fair/luck", 2, body="start=" + "x" * (9 << 20))[0] == 302
    assert (tmp_path / "access.log").read_text() == "" and "s3cret" not in (tmp_path / "error.log").read_text()
