"""An ended match must not give away the seed of a live one."""

import sqlite3
from contextlib import closing

import pytest

from fairpage.audit.publish import reader
from fairpage.audit.run import job
from fairpage.backend import cache
from fairpage.web.http import pagecache
from tests.audit.stored import live_round
from tests.rig.records import honest, live, mines, without

ROUTES = ["/fair?match=", "/fair/record?match=", "/fair/report?match=", "/fair/evidence?match=", "/audit/"]
ROUTES += ["/fair/support?match=", "/fair/luck.json?match="]
PUBLIC = ["/fair/transparency", "/fair/transparency.json", "/fair/transparency?list=failed", "/fair/matches"]
on_sqlite = pytest.mark.parametrize("books", ["sqlite"], indirect=True)


@pytest.fixture
def client(books, client_with, monkeypatch):
    monkeypatch.setattr(reader, "LIVE_SEEDS_SECONDS", 0)
    monkeypatch.setattr(pagecache, "LONGEST", 0)
    monkeypatch.setattr(cache, "KEEP_UNSETTLED", 0)
    return client_with(PUBLIC_LIST=1)


def is_served(client, record):
    return any(record["serverSeed"] in client.get(route + record["matchId"]).text for route in ROUTES)


def test_matches_are_neither_served_nor_named_until_the_live_one_ends(books, game, client):
    old = honest("older-1", seed_label="same")
    game.add(old, honest("older-2", seed_label="same"))
    books.audit()
    assert is_served(client, old)  # and so it is in the site's cache
    game.add(live("now", seed_label="same"))
    assert books.audit() == 1
    assert not is_served(client, old) and client.get("/fair/report?match=now").json["verdict"] == "pending"
    assert not any("older-" in client.get(path).text for path in PUBLIC)
    assert "2 matches cannot be named" in client.get("/fair/transparency").text
    game.add(honest("now", seed_label="same"))
    assert is_served(client, old)
    books.audit()
    shared = {problem["matchId"]: set(problem["sharesSeedWith"]) for problem in books.figures["problems"]}
    assert shared["now"] == {"older-1", "older-2"} and shared["older-1"] == {"now", "older-2"}
    assert 'Match <a href="/fair?match=now">' in client.get("/fair/transparency").text


def test_a_mines_round_that_reveals_the_seed_of_a_live_one(books, game, client):
    game.add(old := mines("old", nonce=1), live_round("now", nonce=2))
    run = books.run("audit")
    assert run.exit_code == 1 and "now: seed-revealed" in run.output
    game.add(unaudited := mines("unaudited", nonce=3))
    assert not is_served(client, old) and not is_served(client, unaudited)
    game.add(mines("now", nonce=2))
    assert (books.audit(), books.counts, is_served(client, old)) == (0, {"verified": 3}, True)


@on_sqlite
def test_rounds_that_share_a_secret_seed_alarm_nobody(books, game, client):
    game.add(without(mines("old", nonce=1), "serverSeed"), live_round("a", nonce=2), live_round("b", nonce=3))
    assert (books.audit(), client.get("/fair/report?match=old").status_code) == (0, 200)


@on_sqlite
def test_a_round_that_ends_during_the_run_alarms_nobody(books, game):
    versions = [mines("now", nonce=2), live_round("now", nonce=2)]
    game.add(mines("old", nonce=1))
    game.matches["now"] = lambda handler: versions.pop()
    assert (books.audit(), books.counts) == (0, {"verified": 2})


@on_sqlite
def test_the_last_word_of_a_ledger_holds_while_it_cannot_be_read(books, game, client):
    game.add(old := honest("old", seed_label="same"), live("now", seed_label="same"), other := honest("other"))
    books.audit()
    assert not is_served(client, old)
    with closing(sqlite3.connect(books.url.removeprefix("sqlite:///"))) as holder:
        holder.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
        assert (is_served(client, old), is_served(client, other)) == (False, True)


@on_sqlite
def test_a_live_match_that_vanished_holds_others_back_for_a_week(books, game, client, monkeypatch):
    game.add(old := honest("old", seed_label="same"), live("now", seed_label="same"))
    books.audit()
    del game.matches["now"]
    assert (books.audit(), books.problems, is_served(client, old)) == (1, {}, False)
    monkeypatch.setattr(job, "WEEK", 0)
    books.audit()
    assert books.problems["old"] == ["seed-reused"] and is_served(client, old)
