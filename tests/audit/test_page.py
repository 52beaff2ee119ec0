import re
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from fairpage import create_app
from fairpage.audit.ledger.entry import NOT_SERVED, PRUNED
from fairpage.audit.publish.reader import LedgerReader
from fairpage.backend.cache import KEEP_SETTLED
from fairpage.core.findings import CODES_BY_LEVEL
from tests.rig.catalogues import names_in
from tests.rig.clock import clock
from tests.rig.command import fairpage
from tests.rig.processes import ROOT, wait_until
from tests.rig.records import altered, honest, live


@pytest.fixture
def ledger_file(game):
    game.add(honest())
    return Path(game.environ["FAIRPAGE_DATABASE_URL"].removeprefix("sqlite:///"))


@pytest.mark.slow
def test_the_demo_fills_a_temporary_ledger_and_leaves_the_real_one_alone(tmp_path):
    app = create_app({"FAIRPAGE_DATABASE_URL": f"sqlite:///{tmp_path}/real.sqlite"})
    figures = app.test_client().get("/fair/transparency.json").json
    assert figures["matches"] == {"verified": 305, "failed": 6, "pending": 2, "incomplete": 1, "unreadable": 0}
    assert sum(figures["faces"]) == 2 * figures["rolls"] and 0 < figures["facesPValue"] < 1
    assert app.test_client().get("/fair/transparency").text.count('class="chart"') == 5
    assert list(tmp_path.iterdir()) == []


def test_without_a_ledger_the_page_warns_and_creates_none(client, ledger_file):
    assert client.get("/fair?match=m1").status_code == 200
    page = client.get("/fair/transparency").text
    assert "has never finished" in page and 'data-tone="verified"' not in page
    assert client.get("/fair/transparency.json").json["facesPValue"] is None
    assert not ledger_file.exists()


def assert_only_the_audit_is_down(client):
    page = client.get("/fair?match=m1")
    assert 'data-verdict="verified"' in page.text and "ledger cannot be read" in page.text
    assert "ledger cannot be read" in client.get("/fair/support?match=m1").text
    assert client.get("/fair/transparency").status_code == 503
    assert client.get("/fair/transparency.json").json["error"]["code"] == "ledger-unavailable"


def test_a_broken_ledger(client, ledger_file):
    ledger_file.write_text("not a database " * 100)
    assert_only_the_audit_is_down(client)


def test_a_locked_ledger(client, game, ledger_file):
    fairpage("audit", settings=game.environ)
    with closing(sqlite3.connect(ledger_file)) as holder:
        holder.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        assert_only_the_audit_is_down(client)


@pytest.mark.parametrize("driver", ["postgresql", "postgresql+missing"])
def test_a_database_server_that_hangs_or_has_no_driver(client_with, ledger_file, driver):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        assert_only_the_audit_is_down(client_with(DATABASE_URL=f"{driver}://127.0.0.1:{silent.getsockname()[1]}/x"))


def test_a_ledger_that_is_replaced_is_let_go_and_read_anew(game, client, ledger_file, tmp_path):
    def seen():
        clock.advance(KEEP_SETTLED)
        return client.get("/fair/report?match=m2").json["audit"]["seen"]

    fairpage("audit", settings=game.environ)
    game.add(honest("m2"))
    fairpage("audit", settings=game.environ | {"FAIRPAGE_DATABASE_URL": f"sqlite:///{tmp_path}/other.sqlite"})
    assert seen() == "no"
    (tmp_path / "other.sqlite").replace(ledger_file)
    wait_until(lambda: seen() == "ended")


def test_an_audit_shows_at_once_while_the_ledger_is_kept_open(game, monkeypatch):
    monkeypatch.setattr("fairpage.audit.publish.reader.KEEP_FILE_OPEN", 60)
    game.add(honest("m0"))
    fairpage("audit", settings=game.environ)
    with closing(LedgerReader(game.environ["FAIRPAGE_DATABASE_URL"])) as reader:
        assert reader.note("m1").seen == "no"
        game.add(altered(honest("m1")))
        fairpage("audit", settings=game.environ)
        assert reader.note("m1").verdict == "failed"


def test_problems_are_paged(game, client):
    game.add(*(altered(honest(f"m{number}", (9,))) for number in range(60)))
    fairpage("audit", settings=game.environ)
    pages = [client.get(f"/fair/transparency.json?page={page}").json["problems"] for page in (1, 2, 3)]
    assert [len(problems) for problems in pages] == [50, 10, 0]
    assert {problem["matchId"] for problems in pages for problem in problems} == set(game.matches)
    assert "/fair/transparency?page=2#problems" in client.get("/fair/transparency").text


def test_loaded_dice_are_called_unusual(game, client):
    game.add(honest(games=(500,)) | {"rolls": [[2, 1], *[[6, 6]] * 500]})
    fairpage("audit", settings=game.environ)
    assert client.get("/fair/transparency").text.count("<b>Unusual.</b>") == 3


def test_a_ledger_of_version_1_opens_whole(game, client, ledger_file):
    with closing(sqlite3.connect(ledger_file)) as connection:
        connection.executescript((ROOT / "tests/data/stored/ledger-1.sql").read_text())
    game.add(altered(honest("bad")), honest("open"), live("new"))
    assert fairpage("audit", "--recheck", settings=game.environ).exit_code == 0
    figures = client.get("/fair/transparency.json").json
    assert figures["matches"] == {"verified": 2, "failed": 1, "pending": 1, "incomplete": 0, "unreadable": 0}
    assert [(p["matchId"], p["codes"], p["explanation"]) for p in figures["problems"]] == [
        ("bad", ["roll-mismatch"], "A logging bug")
    ]
    assert figures["rolls"] == 105


def test_each_problem_match_is_found_however_many_there_are(game, client):
    game.add(honest("fine"), *(altered(honest(f"m{number}")) for number in range(5)))
    fairpage("audit", settings=game.environ)
    site = client.application.extensions["fairpage"]
    assert [bool(site.ledger.note(match_id).problem) for match_id in game.matches] == [False] + [True] * 5


def test_the_headline_adds_up_and_each_count_leads_to_its_list(game, client):
    game.add(altered(honest("bad")), live("open"), live("left") | {"status": "abandoned"})
    game.add(honest("m1"), honest("m2"))
    game.matches["junk"] = 400
    fairpage("audit", settings=game.environ)
    page = client.get("/fair/transparency").text
    headline = re.sub("<.*?>", "", re.search('(?s)class="headline">(.*?)</h2>', page)[1])
    total, *parts = map(int, re.findall(r"\d+", headline))
    assert total == sum(parts) == 6
    lists = {
        name: re.findall(r'href="/fair\?match=(\w+)"', client.get(path).text)
        for path, name in re.findall(r'href="(/fair/transparency\?list=([\w-]+))"', page)
    }
    assert lists == {"failed": ["bad"], "incomplete": ["left"], "pending": ["open"], "unreadable": ["junk"]} | {
        "abandoned": ["left"]
    }
    assert client.get("/fair/transparency.json?list=pending").json["list"]["matches"][0]["matchId"] == "open"
    assert client.get(f"/fair/transparency?list=failed&page={10**30}").status_code == 200
    assert client.get("/fair/transparency?list=verified").status_code == 404


def test_every_code_that_the_ledger_can_hold_has_public_words():
    codes = {code for level in ("fail", "incomplete") for code in CODES_BY_LEVEL[level]} | {*NOT_SERVED, PRUNED}
    assert codes - {"own-seed-unseen", "receipt-contradicted"} <= set(names_in("ledger.codes"))
