"""Dice that were handed out are never lost and never change."""

import os
import random
import signal
import stat
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from threading import Barrier, Lock

import httpx
import pytest
from sqlalchemy import make_url

from fairpage import verify
from fairpage.dealer import database
from fairpage.dealer.store import SELECT_MATCH
from tests.dealer.conftest import Service
from tests.rig.dealing import SCHEMES, Game, bearer, dealing
from tests.rig.matrix import sample
from tests.rig.postgres import fresh_database, pgbouncer
from tests.rig.processes import wait_until

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
on_postgresql = pytest.mark.parametrize("database_url", sample(["postgresql"], quick=0), indirect=True)


class Outages:
    """Calls the service as a game does, again until it answers. At seeded calls, one of its workers is killed."""

    def __init__(self, running, client):
        self.master, self.client = running.process.pid, client
        self.luck, self.turn = random.Random(22), Lock()
        self.killed, self.cut, self.until_kill = set(), 0, 20

    def __call__(self, method, path, body=None):
        self.perhaps_kill()
        answers = []

        def answered():
            try:
                answers.append(self.client.request(method, path, json=body))
            except httpx.TransportError:
                self.cut += 1
                return False
            return answers[-1].status_code != 503

        wait_until(answered)
        return answers[-1].raise_for_status().json()

    def perhaps_kill(self):
        with self.turn:
            self.until_kill -= 1
            if self.until_kill <= 0:
                children = Path(f"/proc/{self.master}/task/{self.master}/children").read_text().split()
                if workers := sorted(set(map(int, children)) - self.killed):
                    self.killed.add(worker := self.luck.choice(workers))
                    with suppress(ProcessLookupError):
                        os.kill(worker, signal.SIGKILL)
                self.until_kill = self.luck.randrange(20, 100)


@pytest.mark.slow
@pytest.mark.parametrize("count", sample([12, 200]))
def test_every_answer_is_in_a_verified_record_while_workers_are_killed(database_url, count):
    with dealing(database_url) as running, httpx.Client(base_url=running.url, headers=bearer(), timeout=30) as client:
        call, listed = Outages(running, client), []

        def follow_the_list():
            listed.extend(call("GET", f"/matches?cursor={listed[-1] if listed else ''}")["matches"])

        def play(number):
            game = Game(call, f"m{number}", SCHEMES[number % 4]).begin().play(10)
            return game, game.end()

        with ThreadPoolExecutor(8) as clients:
            played = []
            for result in clients.map(play, range(count)):
                played.append(result)
                follow_the_list()
        assert len(call.killed) >= count // 6 and call.cut
        assert sorted(listed) == sorted(game.id for game, _ in played)
        assert "internal-error" not in running.log.read_text()

    with closing(Service(database_url)) as restarted:
        for game, last_answer in played:
            record = restarted("GET", f"/matches/{game.id}")
            assert record == last_answer and game.is_in(record) and verify(record).verdict == "verified"
            for roll in game.rolls if game.scheme == "dice-chain" else ():
                assert restarted("PUT", f"/matches/{game.id}/rolls/{roll['n']}")["seeds"] == roll["seeds"]


def test_machines_that_start_create_and_deal_at_once_agree(database_url):
    together = Barrier(4, timeout=30)

    def machine(_):
        together.wait()
        with closing(Service(database_url)) as service:

            def call(*arguments):
                together.wait()
                return service(*arguments)

            game = Game(call, "m1").begin().play()
            return game, game.end()

    with ThreadPoolExecutor(4) as machines:
        results = list(machines.map(machine, range(4)))
    assert all(game.is_in(results[0][1]) for game, _ in results)


def test_no_match_appears_behind_a_reader_of_the_list(service, monkeypatch):
    """While one creation is not yet committed, a later one cannot be."""
    monkeypatch.setattr(database, "WAIT", 0.05)
    with closing(Service(service.url)) as other, service.database.transaction(write=True) as slow:
        slow.queue_to_create()
        slow.run("INSERT INTO dealer_matches (match_id, state, touched) VALUES ('first', '', 0)")
        assert other.refuses("PUT", "/matches/second") == (503, "unavailable")
    service("PUT", "/matches/second")
    assert service("GET", "/matches")["matches"] == ["first", "second"]


def test_a_locked_database_gives_a_503_and_is_still_read(service, monkeypatch):
    Game(service, "m1").begin()
    before = service.everything()
    monkeypatch.setattr(database, "WAIT", 0.05)
    with closing(Service(service.url)) as other, service.database.transaction(write=True) as holder:
        holder.hold("SELECT * FROM dealer_matches WHERE match_id = ?", "m1")
        for each in (service, other):
            assert each.refuses("PUT", "/matches/m1/rolls/1") == (503, "unavailable")
            assert each("GET", "/matches/m1")["rolls"] == []
    assert service.everything() == before and service("PUT", "/matches/m1/rolls/1")


@on_sqlite
def test_a_full_database_gives_a_503_and_changes_nothing(service, caplog):
    game = Game(service, "m1", "dice-uint32").begin()
    service.sql("PRAGMA max_page_count = 1")  # no more pages than it has, for the pool's one connection
    with pytest.raises(AssertionError, match="unavailable"):
        for _ in range(1000):
            before, n = service.everything(), len(game.rolls) + 1
            game.rolls.append(service("PUT", f"/matches/m1/rolls/{n}", {"seat": 2 - n % 2}))
    assert service.everything() == before and "disk is full" in caplog.text
    service.sql("PRAGMA max_page_count = 10000")
    game.rolls.append(service("PUT", f"/matches/m1/rolls/{n}", {"seat": 2 - n % 2}))
    assert game.is_in(record := game.end()) and verify(record).verdict == "verified"


@on_sqlite
def test_the_files_are_private_and_synced_and_a_missing_one_is_not_made_again(service, tmp_path):
    Game(service, "m1").begin()
    assert [stat.S_IMODE(path.stat().st_mode) for path in tmp_path.iterdir()] == [0o600] * 3
    assert service.sql("PRAGMA synchronous") == [(2,)]
    service.close()
    (tmp_path / "dealer.sqlite").unlink()
    assert service.refuses("PUT", "/matches/m1") == service.refuses("GET", "/health") == (503, "unavailable")


@on_postgresql
def test_a_server_that_is_away_gives_a_503_until_it_is_back(service):
    game, name = Game(service, "m1").begin().play(), make_url(service.url).database
    with fresh_database() as elsewhere, closing(Service(elsewhere)) as admin, ExitStack() as held:
        for _ in range(3):  # so that the pool has several connections to lose
            held.enter_context(service.database.transaction(write=False)).run("SELECT 1")
        held.close()
        admin.sql(f"ALTER DATABASE {name} SET synchronous_commit = off")
        admin.sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        admin.sql("SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = ?", name)
        assert service.refuses("PUT", "/matches/m1/end") == service.refuses("GET", "/health") == (503, "unavailable")
        admin.sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    assert game.is_in(game.play().end()) and service.sql("SHOW synchronous_commit") == [("on",)]


@on_postgresql
def test_behind_a_pooler(database_url):
    with pgbouncer(database_url) as pooled, closing(Service(pooled)) as service:
        assert verify(Game(service, "m1", "dice-chain").begin().play().end()).verdict == "verified"


@on_postgresql
def test_a_match_is_locked_by_way_of_its_index(service):
    with service.database.transaction(write=True) as transaction:
        transaction.run("SET LOCAL enable_seqscan = off")
        assert "Index Cond" in repr(transaction.hold(f"EXPLAIN {SELECT_MATCH}", "m1"))
