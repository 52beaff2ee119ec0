"""The audit of matches whose seeds come from hash chains."""

import copy
import sqlite3
from contextlib import closing

import pytest

from fairpage import parse_record
from fairpage.audit.ledger.reuse import landmarks
from fairpage.backend.coming_seeds import shown_values
from tests.audit import test_live_seeds, test_mirror
from tests.audit.stored import restore
from tests.audit.test_live_seeds import PUBLIC, ROUTES, on_sqlite
from tests.rig.chains import chain, chain_record, dice_of, sha256, so_far
from tests.rig.records import altered, honest

client, outsider = test_live_seeds.client, test_mirror.outsider
HOUSE = chain("one chain for all", 700)


@pytest.fixture(autouse=True)
def schemes(game):
    game.environ["FAIRPAGE_SCHEMES"] = "dice-bytes,dice-chain"


def dealt_from(house, match_id, rolls, status="finished"):
    """A match against the bot with this chain of the house, whose first value is the commitment."""
    person, listed, seat = chain(match_id, rolls), [], None
    for n in range(1, rolls + 1):
        dice = dice_of(match_id, [house[n], person[n], ""], n)
        seat = 3 - seat if seat else None if dice[0] == dice[1] else 1 if dice[0] > dice[1] else 2
        listed.append({"n": n, "game": 1, "seat": seat, "dice": dice})
    chains = [{"from": 1, "commitment": person[0], "to": rolls, "seed": person[rolls]}]
    return {
        "matchId": match_id,
        "scheme": "dice-chain",
        "status": status,
        "commitment": house[0],
        "house": {"to": rolls, "seed": house[rolls]},
        "players": [{"chains": chains}, {"bot": True}],
        "rolls": listed,
    }


def is_served(client, record):
    return any(record["house"]["seed"] in client.get(route + record["matchId"]).text for route in ROUTES)


def test_chains_that_grow_or_follow_each_other_are_no_change(books, game, client, tmp_path):
    record = chain_record("c1", voids={12: 1, 13: 2})
    offered = so_far(record, 0)
    offered["players"][1]["chains"][0]["commitment"] = sha256("replaced before it gave a seed")
    for version in (offered, *(so_far(record, n) for n in (5, 11, 20, 14, 30))):  # 14 is a stale replica's
        game.add(version)
        assert (books.audit(), books.counts) == (0, {"pending": 1})
    game.add(record, chain_record("c2"), honest("old"))
    assert (books.audit("--recheck", "--metrics", tmp_path / "a.prom"), books.counts) == (0, {"verified": 3})
    assert [books.figures[name] for name in ("voidRolls", "voidMatches", "seenLive")] == [2, 1, 1]
    assert "fairpage_audit_void_rolls 2\n" in (tmp_path / "a.prom").read_text()
    assert "list=void-matches" in client.get("/fair/transparency").text
    listed = client.get("/fair/transparency.json?list=void-matches").json["list"]["matches"]
    assert [match["matchId"] for match in listed] == ["c1"]


@on_sqlite
def test_the_ledger_holds_no_seed(books, game):
    game.add(record := dealt_from(HOUSE, "long", 699, "playing"))
    books.audit()
    with closing(sqlite3.connect(books.url.removeprefix("sqlite:///"))) as db:
        dump = "".join(db.iterdump())
    seeds = shown_values(parse_record(record)) - {record["commitment"]}
    assert record["commitment"] in dump and not any(seed[:12] in dump for seed in seeds)


@on_sqlite
@pytest.mark.parametrize("seen", [20, None], ids=["live", "ended"])
def test_a_chain_swapped_for_one_with_the_same_dice_is_a_change(books, game, seen):
    record = chain_record("c1", games=(1,))
    game.add(so_far(record, seen) if seen else record)
    books.audit()
    mine, last = chain("c1 1 1", 17), record["rolls"][-1]["n"]
    house = chain("c1 house", 17)
    assert (mine[0], house[0]) == (record["players"][0]["chains"][0]["commitment"], record["commitment"])
    other = next(
        values
        for values in (chain(f"try {number}", last) for number in range(100_000))
        if all(
            dice_of("c1", [house[r["n"]], mine[r["n"]], values[r["n"]]], r["n"]) == r["dice"] for r in record["rolls"]
        )
    )
    record["players"][1]["chains"] = [{"from": 1, "commitment": other[0], "to": last, "seed": other[last]}]
    game.add(record)
    assert (books.audit("--recheck"), books.problems) == (1, {"c1": ["record-changed"]})


@on_sqlite
def test_a_roll_made_void_afterwards_is_a_change(books, game):
    game.add(so_far(chain_record("c1", games=(21, 15)), 20))
    books.audit()
    game.add(chain_record("c1", voids={12: 2}))
    assert (books.audit(), books.problems) == (1, {"c1": ["record-changed"]})


def test_a_live_match_fails_at_once_and_stays_failed(books, game):
    record = chain_record("c1")
    game.add(altered(so_far(record, 20)))
    assert (books.audit(), books.problems) == (1, {"c1": ["roll-mismatch"]})
    assert (books.run("explain", "c1", "A bug").exit_code, books.audit()) == (0, 0)
    game.add(record)
    assert (books.audit(), books.problems) == (1, {"c1": ["roll-mismatch", "record-changed"]})


@on_sqlite
@pytest.mark.parametrize("seat", [1, 2])
def test_an_erased_account_is_no_accusation(books, game, client, seat):
    game.add(record := chain_record("c1", voids={12: 1}))
    books.audit()
    erased = copy.deepcopy(record)
    erased["players"][seat - 1] = {"name": "Deleted"}
    game.add(erased)
    assert (books.audit("--recheck"), books.counts, books.figures["voidRolls"]) == (0, {"incomplete": 1}, 1)
    assert books.figures["newest"]["incomplete"][0]["codes"] == ["chain-missing", "record-pruned"]
    assert "the seeds of some rolls are missing" in client.get("/fair/transparency").text
    game.add(record)
    assert (books.audit(), books.counts) == (0, {"verified": 1})


@pytest.mark.parametrize("start", [0, 25], ids=["same commitment", "a seed as the commitment"])
def test_an_ended_match_is_held_back_while_its_chain_serves_a_live_one(books, game, client, start):
    game.add(old := dealt_from(HOUSE, "older", 60), now := dealt_from(HOUSE[start:], "now", 10, "playing"))
    run = books.run("audit")
    assert run.exit_code == 1 and "now: seed-reused" in run.output and not books.problems
    assert (is_served(client, old), is_served(client, now)) == (False, True)
    assert not any("older" in client.get(path).text for path in PUBLIC)
    game.add(now | {"status": "abandoned"})
    assert is_served(client, old)
    assert (books.audit(), books.problems) == (1, {"older": ["seed-reused"], "now": ["seed-reused"]})


@pytest.mark.parametrize("start", [0, 25])
def test_of_two_live_matches_the_one_ahead_is_held_back(books, game, client, start):
    game.add(first := dealt_from(HOUSE, "first", 40, "playing"), so_far(chain_record("apart"), 9))
    game.add(second := dealt_from(HOUSE[start:], "second", 10, "playing"))
    assert books.audit() == 1
    assert (is_served(client, first), is_served(client, second)) == (False, True)
    assert client.get("/fair/matches").json["matches"] == ["apart"]
    game.add(second := dealt_from(HOUSE[start:], "second", 45, "playing"))
    assert (is_served(client, first), is_served(client, second)) == (True, False)


@on_sqlite
def test_a_commitment_that_is_a_coming_seed_is_held_back_before_any_audit_has_read_it(books, game, client):
    game.add(dealt_from(HOUSE, "now", 10, "playing"))
    assert books.audit() == 0
    game.add(so_far(dealt_from(HOUSE[11:], "next", 5), 0))
    assert client.get("/fair/record?match=next").status_code == 502


@on_sqlite
def test_a_player_cannot_fail_a_match_by_offering_a_known_chain(books, game):
    game.add(dealt_from(chain("other", 30), "one", 30), dealt_from(chain("one", 30), "two", 30))
    assert (books.audit(), books.counts) == (0, {"verified": 2})


def test_stretches_that_touch_share_a_landmark():
    marks = {start: landmarks(parse_record(dealt_from(HOUSE[start:], "m", 30))) for start in range(0, 670, 30)}
    assert all(marks[start] & marks[start + 30] for start in list(marks)[:-1])
    assert not landmarks(parse_record(chain_record())) & set().union(*marks.values())


def test_a_released_ledger_takes_void_rolls(books, game, client):
    restore("ledger-2-full", books.url)
    assert client.get("/fair/transparency.json?list=void-matches").json["voidRolls"] == 0
    game.add(chain_record("c1", voids={12: 1}))
    books.audit()
    assert books.figures["voidRolls"] == 1


@on_sqlite
def test_a_mirror_finds_the_same(books, game, outsider):
    game.add(chain_record("c1", voids={3: 2}), so_far(chain_record("c2"), 9), dealt_from(HOUSE, "a", 30))
    game.add(dealt_from(HOUSE[20:], "b", 30))
    books.audit()
    run = outsider.audit()
    assert "a: failed (seed-reused)" in run.output and "figures agree" in run.output
    assert outsider.get("/fair/transparency.json").json["voidRolls"] == 1
