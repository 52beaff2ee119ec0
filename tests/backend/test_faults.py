"""Each fault comes over a real socket, gives its page from the error table, and leaves the site working."""

import gzip
import json
import socket
import struct
import time
import tracemalloc

import pytest

from fairpage.backend import transport
from tests.rig.processes import free_port
from tests.rig.records import honest, live

GOOD = honest("bad")
BODY = json.dumps(GOOD).encode()
BOMB = gzip.compress(b" " * 150_000_000, 6)


def reset(handler):
    handler.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    handler.rfile.close()
    handler.connection.close()


def drip(start):
    def answer(handler):
        handler.wfile.write(start)
        while not handler.server.released.is_set():
            handler.wfile.write(b" ")
            time.sleep(0.05)

    return answer


def endless(handler):
    handler.wfile.write(b"HTTP/1.1 200 OK\r\n\r\n")
    while not handler.server.released.is_set():
        handler.wfile.write(b" " * 65536)


def sends(body, status=200, **headers):
    return lambda handler: handler.reply(body, status, **headers)


FAULTS = {
    "reset": (reset, 502),
    "hung": (lambda handler: handler.hang(), 504),
    "dripped headers": (drip(b"HTTP/1.1 200 OK\r\nX-Slow: a"), 504),
    "dripped body": (drip(b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n"), 504),
    "redirect": (sends(b"", 302, Location="/m/good"), 502),
    "html with 200": (sends(b"<h1>Maintenance</h1>"), 502),
    "not http": (lambda handler: handler.wfile.write(b"hello\r\n\r\n") and None, 502),
    "truncated json": (sends(BODY[:200]), 502),
    "cut off body": (sends(BODY[:200], Content_Length=len(BODY)), 502),
    "deeply nested": (sends(b"[" * 500_000), 502),
    "oversized": (sends(BODY + b" " * 2**22), 502),
    "endless": (endless, 502),
    "compression bomb": (sends(BOMB, Content_Encoding="gzip"), 502),
    "double bomb": (sends(gzip.compress(BOMB), Content_Encoding="gzip, gzip"), 502),
    "bomb of many members": (sends(gzip.compress(b" " * 2**20) * 200, Content_Encoding="gzip"), 502),
    "garbled gzip": (sends(gzip.compress(BODY)[:20] + b"\xff" * 99, Content_Encoding="gzip"), 502),
    "cut off gzip": (sends(gzip.compress(BODY)[:-9], Content_Encoding="gzip"), 502),
    "another match": (honest("other"), 502),
    "another scheme": (honest("bad", scheme="dice-uint32"), 502),
    "another first roll": (GOOD | {"firstRoll": 0}, 502),
    "no status": (GOOD | {"status": None}, 502),
    "invalid dice": (GOOD | {"rolls": [[0, 7]]}, 502),
    "other letter case": (honest("BAD"), 404),
    "404": (404, 404),
    "410": (410, 404),
    "401": (401, 502),
    "429": (429, 503),
    "500": (500, 502),
}
CODES = {404: "match-not-found", 502: "backend-error", 503: "busy", 504: "backend-timeout"}


@pytest.mark.parametrize("name", FAULTS)
def test_fault(name, game, client_with, caplog):
    game.matches["bad"], status = FAULTS[name]
    game.add(honest("good"))
    client = client_with(BACKEND_TIMEOUT=0.3 if status == 504 else 20, BACKEND_TOKEN="TOKEN")
    page = client.get("/fair?match=bad")
    tracemalloc.start()
    report = client.get("/fair/report?match=bad")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()

    assert (page.status_code, report.status_code, report.json["error"]["code"]) == (status, status, CODES[status])
    assert "data-verdict" not in page.text and "says nothing about the dice" in page.text
    assert page.headers["Cache-Control"] == "no-store"
    assert ("Retry-After" in page.headers) == (status == 503)
    assert peak < 20_000_000
    lines = [record.getMessage() for record in caplog.records]
    assert [line.split(":")[0] for line in lines] == ([] if status == 404 else [f"{CODES[status]} match='bad'"] * 2)
    assert "TOKEN" not in caplog.text + page.text and GOOD["serverSeed"] not in caplog.text + page.text
    assert game.calls["good"] == 0
    assert client.get("/fair/report?match=good").json["verdict"] == "verified"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["hung", "dripped headers", "dripped body"])
def test_calls_past_their_deadline_give_their_threads_back(name, game, client_with, monkeypatch):
    monkeypatch.setattr(transport, "MAX_CALLS_AT_ONCE", 1)
    game.matches["bad"] = FAULTS[name][0]
    game.add(honest("good"), honest("next"))
    client = client_with(BACKEND_TIMEOUT=1)
    statuses = [client.get(f"/fair/report?match={match_id}").status_code for match_id in ("good", "bad", "next")]
    assert statuses == [200, 504, 200]


def test_a_name_lookup_that_hangs(game, client_with, monkeypatch):
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_: game.released.wait() and [])
    assert client_with(BACKEND_TIMEOUT=0.3).get("/fair?match=bad").status_code == 504
    game.released.set()


def test_a_kept_connection_that_the_backend_drops_is_replaced(game, client):
    def drops_once(handler):
        game.add(honest("second"))
        reset(handler)

    game.add(honest("first"))
    game.matches["second"] = drops_once
    assert [client.get(f"/fair?match={match_id}").status_code for match_id in ("first", "second")] == [200, 200]
    assert game.calls["second"] == 2


def test_refused_connection(client_with):
    client = client_with(BACKEND_URL=f"http://127.0.0.1:{free_port()}/{{match}}")
    assert client.get("/fair?match=m").status_code == 502
    assert client.get("/fair/health").status_code == 200


def test_a_cookie_is_neither_replayed_nor_passed_on(game, client_with):
    game.matches["bad"] = sends(BODY, Set_Cookie="session=1")
    client = client_with(BACKEND_TOKEN="TOKEN")
    assert "Set-Cookie" not in client.get("/fair?match=bad").headers
    client.get("/fair?match=next")
    assert [(sent["Cookie"], sent["Authorization"]) for sent in game.headers] == [(None, "Bearer TOKEN")] * 2


@pytest.mark.parametrize("members", [[BODY], [BODY[:99], b"", BODY[99:]]], ids=len)
def test_an_honest_gzip_answer_is_read(game, client, members):
    game.matches["bad"] = sends(b"".join(map(gzip.compress, members)), Content_Encoding="gzip")
    assert client.get("/fair/report?match=bad").json["verdict"] == "verified"


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize(
    ("given", "seconds"),
    [
        ("30", 30),
        ("9" * 30, 120),
        ("Sun, 06 Nov 1994 08:49:37 GMT", 37),
        ("Sunday, 06-Nov-94 08:49:37 GMT", 37),
        ("Sun Nov  6 08:49:37 1994", 37),
        ("Sun, 06 Nov 1994 08:00:00 GMT", 1),
        ("Sun, 06 Nov 99999 08:00:00 GMT", None),
        ("soon", None),
    ],
)
def test_retry_after_is_passed_on(game, client, status, given, seconds):
    def answer(handler):
        handler.date_time_string = lambda: "Sun, 06 Nov 1994 08:49:00 GMT"
        handler.reply(b"", status, Retry_After=given)

    game.matches["bad"] = answer
    passed = client.get("/fair?match=bad").headers.get("Retry-After", type=int)
    assert passed == (seconds or {429: 2, 503: None}[status])


SEED = honest()["serverSeed"]


def failing_adapter(answer):
    return int(answer["serverSeed"])


@pytest.mark.parametrize(
    ("extra", "settings"),
    [
        ({}, {}),
        ({"server_seed": SEED, "debug": {"seed": SEED}, "minePositions": [SEED]}, {}),
        ({"rolls": [{"dice": SEED}]}, {}),
        ({"status": SEED}, {}),
        ({"matchId": SEED}, {}),
        ({SEED: 1, SEED.upper(): 2}, {}),
        ({"clientSeed": SEED}, {}),
        ({"commitment": SEED}, {}),
        ({"commitment": SEED, "serverSeed": live()["commitment"]}, {}),
        ({}, {"BACKEND_ADAPTER": f"{__name__}:failing_adapter"}),
    ],
)
def test_a_live_seed_sent_by_mistake_gets_nowhere(extra, settings, game, client_with, caplog):
    game.matches["m1"] = live() | {"serverSeed": SEED} | extra
    client = client_with(**settings)
    paths = [f"/fair{path}?match=m1&roll=3" for path in ("", "/record", "/report", "/evidence", "/support")]
    answers = [client.get(path) for path in [*paths, "/audit/m1"]]
    assert {answer.status_code for answer in answers} <= {200, 502}
    assert SEED not in "".join(answer.text + str(answer.headers) for answer in answers) + caplog.text
