"""What the ledger holds against a match, on SQLite and on PostgreSQL."""

import time
from contextlib import closing

from sqlalchemy import select

from fairpage import parse_record
from fairpage.audit.ledger.schema import metadata
from fairpage.audit.ledger.writer import ledger_beside_run, ledger_for_run
from fairpage.audit.run.job import Audit
from fairpage.backend.client import Backend
from fairpage.settings import read_settings
from tests.rig.records import altered, honest, live, mines, without


def turns(*records):
    return [roll.dice for record in records for roll in parse_record(record).rolls if roll.kind == "turn"]


def test_verdicts_and_the_dice_that_count(books, game):
    counted = [honest("a"), altered(honest("b")), live("c") | {"status": "abandoned"}]
    game.add(*counted, live("d"), without(honest("e"), "commitment"), mines("f"))
    game.matches["g"] = {"status": "?"}
    assert books.audit() == books.audit() == 1
    figures, dice = books.figures, turns(*counted)
    assert books.counts == {"verified": 2, "failed": 1, "pending": 1, "incomplete": 2, "unreadable": 1}
    assert books.problems == {"b": ["roll-mismatch"], "c": ["seed-withheld"]}
    assert (figures["rolls"], figures["abandoned"], figures["stale"]) == (len(dice), 1, False)
    assert figures["faces"] == [sum(pair.count(face) for pair in dice) for face in range(1, 7)]
    assert figures["doubles"] == sum(first == second for first, second in dice)


def test_it_looks_again_only_at_what_was_open(books, game):
    game.add(honest("done"), live("live", (20,)), live("withheld", (20,)) | {"status": "finished"})
    game.matches["unreadable"] = 400
    books.audit()
    ended = [honest(name) for name in game.matches]
    game.add(*ended)
    assert books.audit() == 0
    assert (books.counts, books.problems, game.calls["done"]) == ({"verified": 4}, {}, 1)
    assert books.figures["rolls"] == len(turns(*ended))


def test_a_commitment_that_changed(books, game):
    game.add(live())
    books.audit()
    game.add(honest(seed_label="forged"))
    assert books.audit() == 1
    assert books.problems == {"m1": ["commitment-changed"]}


def test_a_reused_seed_fails_both_but_is_not_public_while_one_is_live(books, game):
    game.add(honest("a", seed_label="same"), live("b", seed_label="same"))
    assert "b: seed-reused" in books.run("audit").output
    assert (books.counts, books.problems) == ({"verified": 1, "pending": 1}, {})
    game.add(honest("b", seed_label="same"))
    books.audit()
    assert (books.counts, books.problems) == ({"failed": 2}, {"a": ["seed-reused"], "b": ["seed-reused"]})


def test_mines_rounds_may_share_a_seed_but_not_a_board(books, game):
    game.add(mines("a", nonce=1), mines("b", nonce=2), mines("c", nonce=2), mines("d", nonce=2, client_seed="other"))
    books.audit()
    assert books.problems == {"b": ["seed-reused"], "c": ["seed-reused"]}


def test_recheck_catches_a_rewrite_and_lets_habits_pass(books, game):
    game.add(*map(honest, ["shortened", "renamed", "sorted", "gone"]))
    books.audit()
    rolls = books.figures["rolls"]
    del game.matches["shortened"]["rolls"][-3:]
    game.matches["renamed"]["players"][0]["name"] = "Deleted player"
    listed = game.matches["sorted"]["rolls"]
    listed[:] = [roll | {"dice": sorted(roll["dice"])} for roll in listed if "seat" in roll]
    del game.matches["gone"]
    assert (books.audit(), books.audit("--recheck")) == (0, 1)
    assert books.problems == {"shortened": ["record-changed"]}
    assert (books.counts, books.figures["rolls"]) == ({"verified": 2, "failed": 1, "incomplete": 1}, rolls)


def test_a_failure_stays_and_can_be_explained(books, game, client):
    game.add(altered(honest()))
    books.audit()
    game.add(honest())
    assert books.audit("--recheck") == 1
    assert books.run("explain", "m2", "No such match").exit_code == 2
    assert books.run("explain", "m1", "A <b>logging</b> bug").exit_code == 0
    assert (books.audit(), books.counts) == (0, {"failed": 1})
    for path in ("/fair?match=m1", "/fair/support?match=m1", "/fair/transparency"):
        page = client.get(path).text
        assert "A &lt;b&gt;logging&lt;/b&gt; bug" in page and 'data-tone="verified"' not in page


def test_a_slip_in_the_settings_can_be_seen_first_and_corrected_in_public(books, game, client):
    game.add(without(honest(), "firstRoll"))
    dry = books.run("audit", "--dry-run", FAIRPAGE_FIRST_ROLL="0")
    assert "m1: failed" in dry.output and books.counts == {}
    assert books.audit(FAIRPAGE_FIRST_ROLL="0") == books.audit("--recheck") == 1
    assert books.audit("--rejudge", "Wrong first roll", "--dry-run") == 0
    assert books.counts == {"failed": 1}
    assert books.audit("--rejudge", "Wrong first roll") == 0
    assert books.counts == {"verified": 1}
    page = client.get("/fair/transparency").text
    assert "Wrong first roll" in page and "0 verified, 1 failed" in page


def test_matches_that_stay_live_and_an_audit_that_is_stale(books, game, client):
    game.add(live("old"))
    with closing(Backend(read_settings(game.environ))) as backend, ledger_for_run(books.url) as ledger:
        Audit(backend, ledger, clock=lambda: time.time() - 8 * 86400).run()
    assert "these figures are stale" in client.get("/fair/transparency").text
    game.add(live("new"))
    books.audit()
    assert (books.figures["liveOverAWeek"], books.figures["stale"]) == (1, False)
    assert [day["matches"] for day in books.figures["days"]] == [1, *[0] * 7, 1]


def test_the_ledger_holds_no_name_and_no_seed(books, game):
    ended = honest("a")
    game.add(ended, live("b") | {"serverSeed": "LIVE-SEED"})
    books.audit()
    with ledger_beside_run(books.url) as ledger:
        everything = repr([ledger.db.execute(select(table)).all() for table in metadata.sorted_tables])
    assert ended["commitment"] in everything
    assert not any(secret in everything for secret in ("White", "LIVE-SEED", ended["serverSeed"]))
