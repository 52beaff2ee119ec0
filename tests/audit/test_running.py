"""Walking the list, outages, kills and versions, on SQLite and on PostgreSQL."""

import random
import subprocess
import sys
import time

import pytest
from sqlalchemy import inspect

from fairpage.audit.ledger import schema
from fairpage.audit.ledger.writer import ledger_for_run
from tests.rig.processes import FAIRPAGE, environment, wait_until
from tests.rig.records import honest

SAVING_OFTEN = "import fairpage.audit.run.job as j, fairpage.cli as c; j.SAVE_EVERY_MATCHES = 2; c.main(['audit'])"


def page(ids, following):
    return {"matches": list(ids), "next": following}


def test_ids_from_a_file(books, game, tmp_path):
    game.add(*map(honest, "abc"))
    (tmp_path / "ids.csv").write_text("Match;Note\na;x\nhttps://game.example/fair?match=b;y\n..;z\n", "utf-8-sig")
    assert books.audit(FAIRPAGE_BACKEND_LIST_URL=None) == 2
    assert books.audit("--ids", tmp_path / "ids.csv", FAIRPAGE_BACKEND_LIST_URL=None) == 0
    assert books.counts == {"verified": 2, "unreadable": 1}


@pytest.mark.slow
@pytest.mark.parametrize("status", [429, 503])
def test_it_backs_off_and_tries_again(books, game, status):
    answers = [honest(), status]
    game.matches["m1"] = lambda handler: answers.pop()
    assert (books.audit(), books.counts) == (0, {"verified": 1})


def test_an_outage_loses_nothing(books, game):
    records = [honest(f"m{number}", (5,)) for number in range(60)]
    game.add(*records)
    game.matches["m20"] = lambda handler: setattr(game, "outage", 503) or 503
    assert books.audit() == 2
    assert books.figures["lastFinished"] is None and books.counts["verified"] < 60
    game.outage = None
    game.add(*records)
    assert (books.audit(), books.counts, books.figures["rolls"]) == (0, {"verified": 60}, 300)
    game.outage = 500
    assert (books.audit("--recheck"), books.counts) == (2, {"verified": 60})


def test_a_few_broken_matches_do_not_block_the_rest(books, game):
    game.add(honest("first"))
    game.matches |= dict.fromkeys("abcdefghi", 500)
    game.add(honest("last"))
    assert (books.audit(), books.counts) == (0, {"verified": 2, "unreadable": 9})


@pytest.mark.slow
def test_kill_9_at_any_point(books, game):
    game.add(*(honest(f"m{number}", (5,), seed_label=str(number % 299)) for number in range(300)))
    ids = list(game.matches)
    game.pages = {
        str(at or ""): page(ids[at : at + 20], str(at + 20) if at < 280 else None) for at in range(0, 300, 20)
    }
    game.delay, chance = 0.004, random.Random(1)
    for calls in (1, 6, 15, 50, 50, 60, 60):
        enough = len(game.headers) + calls
        with subprocess.Popen([sys.executable, "-c", SAVING_OFTEN], env=environment(game.environ)) as run:
            wait_until(lambda: len(game.headers) >= enough or run.poll() is not None)  # noqa: B023
            time.sleep(chance.random() * 0.01)
            run.kill()
    assert books.counts, "the killed runs saved nothing"
    assert books.audit() == 1
    assert (books.counts, books.figures["rolls"], books.figures["queued"]) == ({"verified": 298, "failed": 2}, 1500, 0)


@pytest.mark.slow
def test_a_second_run_steps_back(books, game):
    game.matches["m1"] = lambda handler: handler.hang() or honest()
    settings = environment(game.environ | {"FAIRPAGE_BACKEND_TIMEOUT": "60"})
    with subprocess.Popen([*FAIRPAGE, "audit"], env=settings) as first:
        wait_until(lambda: game.calls["m1"])
        second = books.run("audit")
        game.released.set()
    assert (first.returncode, second.exit_code, books.counts) == (0, 2, {"verified": 1})
    assert "Another audit is running" in second.output


def test_a_migration_runs_whole_or_not_at_all(books, game, monkeypatch):
    game.add(honest())
    books.audit()

    def add_column(connection):
        connection.exec_driver_sql("ALTER TABLE fairpage_matches ADD COLUMN extra INTEGER")

    steps = schema.MIGRATIONS
    monkeypatch.setattr(schema, "MIGRATIONS", [*steps, add_column, lambda db: db.exec_driver_sql("broken")])
    assert books.audit() == 2
    monkeypatch.setattr(schema, "MIGRATIONS", [*steps, add_column])
    with ledger_for_run(books.url) as ledger:
        assert "extra" in [column["name"] for column in inspect(ledger.db).get_columns("fairpage_matches")]
    assert books.counts == {"verified": 1}
    monkeypatch.setattr(schema, "MIGRATIONS", steps)
    assert "later version" in books.run("audit").output
