"""The released commands, their flags and their exit statuses."""

import csv
import json
import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.release.released import ANY_TEXT, OTHER_COMMITMENT, RECORDS, REPORTS, STORED, assert_holds, command, load
from tests.rig.matchfiles import match_file
from tests.rig.processes import FAIRPAGE, free_port, listening

FAIR = RECORDS["fair"]


@pytest.fixture
def run(game):
    return lambda *arguments, **options: command(*arguments, settings=game.environ, **options)


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        (["--match", "fair", "--commitment", FAIR["commitment"], "--client-seed", FAIR["clientSeed"]], 0),
        (["--match", "fair", "--commitment", OTHER_COMMITMENT], 1),
        (["--match", "altered", "--match", "unknown"], 1),
        (["--match", "unknown", "--match", "live"], 2),
        (["--match", "live", "--match", "uncommitted", "--match", "fair"], 3),
    ],
)
def test_verify_exits_with(run, arguments, status):
    assert run("verify", *arguments).returncode == status


def test_verify_prints_json(run):
    lines = "\n".join(map(json.dumps, RECORDS.values()))
    printed = run("verify", "-", "--match", "unknown", "--json", stdin=lines).stdout.splitlines()
    released = [*REPORTS.values(), {"error": {"code": "match-not-found", "message": ANY_TEXT}}]
    assert_holds(list(map(json.loads, printed)), [answer | {"source": ANY_TEXT} for answer in released])


def test_verify_prints_csv(run, tmp_path):
    (tmp_path / "ids").write_text("fair\naltered\n")
    heading, *rows = csv.reader(run("verify", "--ids", tmp_path / "ids", "--csv").stdout.splitlines())
    seats = [f"seat {seat} {what}" for seat in (1, 2) for what in ("name", "turns", "doubles", "chance")]
    assert heading[:14] == ["match", "verdict", "codes", "message", "hints", "rolls", *seats]
    assert [row[:3] for row in rows] == [["fair", "verified", ""], ["altered", "failed", "roll-mismatch"]]


def test_verify_compares_a_match_file(run, tmp_path):
    (tmp_path / "fair.json").write_text(json.dumps(FAIR))
    (tmp_path / "fair.mat").write_text(match_file(FAIR))
    done = run("verify", tmp_path / "fair.json", "--mat", tmp_path / "fair.mat", "--json")
    assert_holds(json.loads(done.stdout), {"verdict": "verified", "own": {"rollsCompared": 11}})


@pytest.mark.parametrize(("name", "status"), [("fair", 0), ("altered", 1), ("unknown", 2)])
def test_doctor_exits_with(run, name, status):
    assert run("doctor", name).returncode == status


def test_the_audit_and_its_figures(game, run, client_with, tmp_path):
    game.matches = {name: RECORDS[name] for name in ("fair", "altered", "live", "mines")}
    (tmp_path / "ids").write_text("fair\n")
    assert run("audit", "--dry-run", "--ids", tmp_path / "ids").returncode == 0
    assert run("audit").returncode == 1
    assert run("explain", "altered", "A logging bug").returncode == 0
    assert run("audit", "--recheck").returncode == 0
    assert_holds(client_with().get("/fair/transparency.json").json, load("transparency.json"))
    run("audit", "--rejudge", "A new adapter")
    assert_holds(
        client_with().get("/fair/transparency.json").json["corrections"],
        [{"date": ANY_TEXT, "reason": "A new adapter", "before": {"verified": 2, "failed": 1}}],
    )


def test_a_stored_ledger_opens_whole(game, run, client_with, tmp_path):
    with closing(sqlite3.connect(tmp_path / "ledger.sqlite")) as connection:
        connection.executescript((STORED / "ledger-1.sql").read_text())
    problem = {"matchId": "bad", "verdict": "failed", "codes": ["roll-mismatch"], "explanation": "A logging bug"}
    figures = {"matches": {"verified": 1, "failed": 1, "pending": 1}, "problems": [problem]}
    assert_holds(client_with().get("/fair/transparency.json").json, figures)  # the site may start before any audit
    assert run("explain", "bad", "A logging bug").returncode == 0
    assert_holds(client_with().get("/fair/transparency.json").json, figures)


def test_offline_writes_the_served_file(client, tmp_path):
    assert command("offline", tmp_path / "offline.html").returncode == 0
    assert (tmp_path / "offline.html").read_bytes() == client.get("/fair/offline").data


def test_version():
    done = command("--version")
    assert done.returncode == 0 and "version" in done.stdout


def test_serve_in_front_of_the_demo_backend():
    def started(name, settings=()):
        port = free_port()
        return listening([*FAIRPAGE, name, "--host", "127.0.0.1", "--port", str(port)], port, settings)

    with (
        started("demo-backend") as backend,
        started("serve", {"FAIRPAGE_BACKEND_URL": backend.url + "/matches/{match}"}) as site,
    ):
        assert httpx.get(site.url + "/fair/health", trust_env=False, timeout=60).status_code == 200
        assert command("verify", site.url + "/fair?match=abc123").returncode == 0
