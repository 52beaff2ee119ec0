"""What the ledger assumes of PostgreSQL, PgBouncer and SQLite."""

import os
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from sqlalchemy.exc import DBAPIError

from fairpage.audit.ledger import database
from fairpage.audit.ledger.database import open_engine, parse_url
from fairpage.audit.ledger.writer import ledger_for_run
from tests.audit.conftest import Books
from tests.audit.stored import restore
from tests.rig.manual import blocks
from tests.rig.postgres import fresh_database, pgbouncer
from tests.rig.processes import environment, missing
from tests.rig.records import altered, honest

NOBODY = 65534


def books_at(url, game):
    game.environ["FAIRPAGE_DATABASE_URL"] = url
    return Books(game)


def execute(url, statement):
    with open_engine(parse_url(url), write=True).begin() as connection:
        connection.exec_driver_sql(statement)


def test_a_ledger_outside_the_search_path_is_no_clean_record(game, client_with, caplog):
    game.add(altered(honest()))
    with fresh_database() as url:
        execute(url, "CREATE SCHEMA audit")
        assert books_at(f"{url}?options=-csearch_path=audit", game).audit() == 1
        assert client_with().get("/fair/transparency.json").json["matches"]["failed"] == 1
        assert client_with(DATABASE_URL=url).get("/fair/transparency.json").status_code == 503
    assert "search_path" in caplog.text


def test_the_site_s_role_can_still_read_after_a_migration(game, client_with):
    with fresh_database() as url:
        restore("ledger-1-full", url)
        execute(url, "GRANT SELECT ON ALL TABLES IN SCHEMA public TO pg_monitor")  # any role without further rights
        with ledger_for_run(url):
            site = client_with(DATABASE_URL=f"{url}?options=-crole=pg_monitor")
            assert site.get("/fair/transparency.json").json["matches"]["failed"] == 3


@pytest.mark.slow
def test_behind_pgbouncer_the_lock_excludes_and_is_released(game, monkeypatch):
    monkeypatch.setattr(database, "WAIT_FOR_LOCK", 0.3)
    game.add(*(honest(f"m{number}", (3,)) for number in range(9)))
    with fresh_database() as direct, pgbouncer(direct) as pooled:
        books = books_at(pooled, game)
        with ledger_for_run(pooled):
            assert "Another audit is running" in books.run("audit").output
        assert [books.audit("--recheck", FAIRPAGE_DATABASE_URL=url) for url in (pooled, pooled, direct)] == [0] * 3
        assert books.counts == {"verified": 9}


def test_a_run_that_has_lost_its_lock_saves_nothing():
    here = "(SELECT oid FROM pg_database WHERE datname = current_database())"
    with fresh_database() as url, pytest.raises(DBAPIError), ledger_for_run(url) as ledger:
        execute(
            url,
            f"SELECT pg_terminate_backend(pid, 9000) FROM pg_locks WHERE locktype = 'advisory' AND database = {here}",
        )
        ledger.finish(0)
        ledger.commit()


def test_another_spelling_of_the_url_and_a_database_without_an_encoding(game):
    game.add(altered(honest("é" * 200)))
    with fresh_database("ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0") as url:
        books = books_at(url.replace("postgresql+", "postgres+"), game)
        assert (books.audit(), books.run("explain", "é" * 200, "Déjà vu").exit_code, books.audit()) == (1, 0, 0)
        assert books.figures["problems"][0]["explanation"] == "Déjà vu"


def test_the_documented_backup_has_what_is_still_in_the_log(game, tmp_path):
    [backup] = [block for block in blocks("docs/audit.md", "sh") if "VACUUM INTO" in block]
    books = books_at(f"sqlite:///{tmp_path}/fairpage-ledger.sqlite", game)
    game.add(honest("a"))
    books.audit()
    with closing(sqlite3.connect(tmp_path / "fairpage-ledger.sqlite")) as site:
        site.executescript("BEGIN; SELECT * FROM fairpage_state")  # a reader keeps the log from being merged
        game.add(honest("b"))
        books.audit()
        subprocess.run(backup, shell=True, check=True, cwd=tmp_path, env=environment())
    [copy] = tmp_path.glob("backup*")
    assert books_at(f"sqlite:///{copy}", game).counts == {"verified": 2}


@pytest.mark.parametrize("locked_by_the_release", [False, True])
def test_a_first_audit_as_root_does_not_lock_the_timer_out(game, locked_by_the_release):
    if os.geteuid() != 0:
        missing("root")
    game.add(honest())
    with TemporaryDirectory() as folder:
        os.chown(folder, NOBODY, NOBODY)
        if locked_by_the_release:
            Path(folder, "ledger.lock").touch(0o644)
        books = books_at(f"sqlite:///{folder}/ledger", game)
        assert books.audit() == 0
        os.seteuid(NOBODY)
        try:
            with ledger_for_run(books.url) as ledger:
                ledger.finish(0)
                ledger.commit()
        finally:
            os.seteuid(0)
        assert books.figures["lastFinished"].startswith("1970")
