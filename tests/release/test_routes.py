"""The released routes, their JSON and the settings behind them."""

import pytest

from tests.release.released import ANY_TEXT, DATA, RECORDS, REPORTS, SERVED, assert_holds, load, record_in


def unwrap(answer):
    return answer["data"]


@pytest.mark.parametrize("name", SERVED)
def test_a_match_in_every_form(client, name):
    assert client.get(f"/fair?match={name}").status_code == 200
    assert_holds(client.get(f"/fair/record?match={name}").json, RECORDS[name])
    assert_holds(client.get(f"/audit/{name}").json, RECORDS[name])
    assert_holds(client.get(f"/fair/report?match={name}").json, REPORTS[name])
    evidence = client.get(f"/fair/evidence?match={name}")
    assert evidence.headers["Content-Disposition"].startswith("attachment")
    assert_holds(record_in(evidence.text), RECORDS[name])


@pytest.mark.parametrize("name", RECORDS)
def test_a_posted_record(client, name):
    assert_holds(client.post("/fair/check", json=RECORDS[name]).json, REPORTS[name])


def test_the_record_in_a_stored_evidence_file(client):
    assert_holds(client.post("/fair/check", json=record_in((DATA / "evidence.html").read_text())).json, REPORTS["fair"])


def test_the_publishers_names_for_dice_uint32(game, client_with):
    record = RECORDS["words"]
    game.add(record)
    answer = client_with(SCHEMES="dice-uint32").get("/audit/words").json
    assert_holds(answer, record | {"commitHash": record["commitment"], "turnCount": 6})


@pytest.mark.parametrize(
    "path", ["", "?match=fair&roll=2&page=1", "/check", "/try", "/support", "/transparency", "/offline"]
)
def test_a_page(client, path):
    response = client.get("/fair" + path)
    assert (response.status_code, response.mimetype) == (200, "text/html")


@pytest.mark.parametrize("path", ["/?match=fair", "/fair/?match=fair", "/fair-dice?match=fair", "/audit/fair"])
def test_a_redirect(client, path):
    assert client.get(path, headers={"Accept": "text/html"}).location == "/fair?match=fair"


def test_health_and_vectors(client):
    assert_holds(client.get("/fair/health").json, {"status": "ok"})
    assert_holds({vector["name"]: vector for vector in client.get("/fair/vectors.json").json}, load("vectors.json"))


@pytest.mark.parametrize(
    ("match", "answer", "status", "code"),
    [
        ("..", 404, 400, "bad-match-id"),
        ("other", 404, 404, "match-not-found"),
        ("other", 500, 502, "backend-error"),
        ("other", 429, 503, "busy"),
        ("other", lambda handler: handler.hang(), 504, "backend-timeout"),
    ],
)
def test_an_error_about_a_match(game, client_with, match, answer, status, code):
    game.otherwise = answer
    response = client_with(BACKEND_TIMEOUT=0.2 if callable(answer) else 30).get(f"/fair/report?match={match}")
    assert response.status_code == status
    assert_holds(response.json, {"error": {"code": code, "message": ANY_TEXT}})


@pytest.mark.parametrize(("size", "status", "code"), [(1, 400, "invalid-record"), (5 << 20, 413, "too-large")])
def test_an_error_about_a_posted_record(client, size, status, code):
    response = client.post("/fair/check", data=b"{" * size, content_type="application/json")
    assert response.status_code == status
    assert_holds(response.json, {"error": {"code": code, "message": ANY_TEXT}})


def test_an_unreadable_ledger(client_with, tmp_path):
    (tmp_path / "broken").write_text("not a database" * 100)
    response = client_with(DATABASE_URL=f"sqlite:///{tmp_path}/broken").get("/fair/transparency.json")
    assert (response.status_code, response.json["error"]["code"]) == (503, "ledger-unavailable")


def test_the_backends_settings(game, client_with):
    game.matches["fair"] = {"data": RECORDS["fair"]}
    client = client_with(BACKEND_TOKEN="t0ken", BACKEND_ADAPTER=f"{__name__}:unwrap", FIRST_ROLL=1)
    assert client.get("/fair/report?match=fair").json["verdict"] == "verified"
    assert game.headers[0]["Authorization"] == "Bearer t0ken"


def test_the_sites_settings(client_with):
    client = client_with(
        SITE_NAME="Tavla Club", SUPPORT_URL="mailto:help@game.example", PUBLIC_URL="https://game.example"
    )
    page = client.get("/fair?match=altered").text
    assert "Tavla Club" in page and "mailto:help@game.example" in page
    assert (
        "https://game.example/fair?match=fair"
        in client.post("/fair/support", data={"message": "/fair?match=fair"}).text
    )


@pytest.mark.parametrize(
    "name",
    [
        "BACKEND_URL",
        "BACKEND_TOKEN",
        "BACKEND_ADAPTER",
        "BACKEND_TIMEOUT",
        "BACKEND_LIST_URL",
        "BACKEND_LIST_ADAPTER",
        "SCHEMES",
        "FIRST_ROLL",
        "SUPPORT_URL",
        "PUBLIC_URL",
        "TEMPLATES",
        "DATABASE_URL",
    ],
)
def test_a_wrong_setting_stops_the_start(client_with, name):
    with pytest.raises(ValueError, match=f"FAIRPAGE_{name} "):
        client_with(**{name: "not right"})


@pytest.mark.parametrize(
    ("name", "verdict"), [("abc123", "verified"), ("uint32", "verified"), ("altered-roll", "failed")]
)
def test_the_demo(demo, name, verdict):
    assert demo.get(f"/fair/report?match={name}").json["verdict"] == verdict
