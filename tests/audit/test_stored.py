"""Ledgers as each version stored them open whole, on SQLite and on PostgreSQL."""

from sqlalchemy import inspect

from fairpage.audit.ledger.schema import metadata
from fairpage.audit.ledger.writer import ledger_for_run
from tests.audit.stored import restore, stored_matches
from tests.luck.playing import honest as honest_bot
from tests.luck.playing import played
from tests.rig.records import honest, mines

PROBLEMS = {"bad": ["roll-mismatch"], "withheld": ["seed-withheld"], "twin-1": ["seed-reused"]}
PROBLEMS["twin-2"] = ["seed-reused"]


def test_version_1_is_read_as_it_is_and_migrates_without_a_change(books, game, client):
    restore("ledger-1-full", books.url)
    game.add(*stored_matches())
    before = books.figures
    assert books.counts == {"verified": 3, "failed": 3, "pending": 3, "incomplete": 1, "unreadable": 1}
    assert (books.problems, before["problems"][-1]["explanation"]) == (PROBLEMS, "A logging bug")
    statuses = [client.get(f"/fair/record?match={name}").status_code for name in ("fair", "held", "old-round")]
    assert (statuses, client.get("/fair/transparency").status_code) == ([200, 502, 502], 200)

    with ledger_for_run(books.url) as ledger:
        found = inspect(ledger.db)
        for name, table in metadata.tables.items():
            assert [column["name"] for column in found.get_columns(name)] == [column.name for column in table.c]
            indexes = {index["name"] for index in found.get_indexes(name) if not index["unique"]}
            assert indexes == {index.name for index in table.indexes}
    assert books.figures == before

    run = books.run("audit", "--recheck")
    assert "holder: seed-reused" in run.output and "live-round: seed-revealed" in run.output
    assert (books.problems, books.figures["pairs"]) == (PROBLEMS, before["pairs"])


def test_what_version_1_saw_still_binds(books, game):
    restore("ledger-1-full", books.url)
    game.add(*stored_matches())
    game.add(honest("open"), honest("holder", seed_label="in use"), mines("live-round", nonce=2), honest("fair", (20,)))
    assert books.audit("--recheck") == 1
    assert books.problems == PROBLEMS | {"fair": ["record-changed"], "held": ["seed-reused"], "holder": ["seed-reused"]}
    assert books.figures["seenLive"] == 3


def test_version_2(books, game):
    restore("ledger-2-full", books.url)
    game.add(*stored_matches())
    before = books.figures
    books.audit("--recheck")
    assert (books.problems, books.figures["problems"]) == (PROBLEMS, before["problems"])
    assert (books.figures["bots"]["matches"], books.figures["bots"]["rolls"]) == (1, 12)


def test_version_3(books, game):
    restore("ledger-3-full", books.url)
    game.add(*stored_matches(), played("late", bot=honest_bot, most_turns=10))
    before = books.figures
    assert [before["bots"][name] for name in ("matches", "withoutMoves", "unended", "rolls")] == [2, 1, 1, 22]
    assert (before["voidRolls"], sum(before["tiles"]) > 0) == (1, True)
    books.audit("--recheck", "--luck")
    after = books.figures
    assert (books.problems, after["problems"], after["tiles"]) == (PROBLEMS, before["problems"], before["tiles"])
    assert [after["bots"][name] for name in ("matches", "withoutMoves", "rolls")] == [3, 0, 32]
