"""Mines rounds under one seed."""

import random
from collections import Counter
from itertools import count, islice

import pytest

from fairpage.audit.ledger.entry import Entry
from fairpage.audit.publish.tiles import tile_fit
from tests.audit import test_live_seeds
from tests.audit.stored import live_round, restore, stored_matches
from tests.audit.test_live_seeds import is_served, on_sqlite
from tests.rig.records import honest, in_use, mines, without

client = test_live_seeds.client


def rounds(*nonces, **terms):
    return [mines(f"r{nonce}", nonce=nonce, **terms) for nonce in nonces]


def test_rounds_wait_for_their_seed_and_are_then_verified(books, game, client):
    played = rounds(*range(10))
    game.add(*map(in_use, played))
    assert (books.audit(), books.counts, books.problems) == (0, {"pending": 10}, {})
    assert not is_served(client, played[0])
    assert client.get("/fair/record?match=r0").json["minePositions"] == played[0]["minePositions"]
    game.add(*played)
    assert is_served(client, played[4])  # before the audit knows
    assert (books.audit(), books.counts, sum(books.figures["tiles"])) == (0, {"verified": 10}, 50)


def test_a_round_that_reveals_a_seed_in_use_is_held_back(books, game, client):
    early, *others = rounds(*range(10))
    game.add(early, *map(in_use, others))
    run = books.run("audit")
    assert run.exit_code == 1 and "r9: seed-revealed" in run.output
    assert not is_served(client, early) and "r0" not in client.get("/fair/matches").json["matches"]
    assert client.get("/fair/report?match=r9").json["verdict"] == "pending"
    assert "r9: This live match has the seed that r0 reveals" in books.run("doctor", "r0", "r9").output


@on_sqlite
@pytest.mark.parametrize("change", [{"nonce": 4}, {"client_seed": "other"}])
def test_a_round_is_bound_by_what_it_showed_while_its_seed_was_in_use(books, game, change):
    game.add(in_use(mines()))
    books.audit()
    game.add(mines(**change))
    assert (books.audit(), books.problems) == (1, {"r1": ["record-changed"]})


@on_sqlite
def test_a_revealed_seed_does_not_become_secret_again(books, game):
    game.add(mines())
    books.audit()
    game.add(in_use(mines()))
    books.audit("--recheck")
    assert books.figures["newest"]["incomplete"][0]["codes"] == ["record-pruned"]


def test_gaps_are_counted_within_a_series_and_close_again(books, game, client):
    game.add(*rounds(3, 4, 5, 9), live_round("now", nonce=6, seed="other"), *rounds(20, client_seed="theirs"))
    assert (books.audit(), books.figures["nonceGaps"]) == (0, 3)
    pages = {name: client.get(f"/fair?match={name}").text for name in ("r4", "r5", "r20")}
    assert [name for name, page in pages.items() if "3 nonces are missing" in page] == ["r5"]
    assert [name for name, page in pages.items() if "The mines were fair" in page] == ["r4", "r20"]
    game.add(*rounds(7))
    assert (books.audit("--rejudge", "A slip"), books.figures["nonceGaps"]) == (0, 2)
    game.add(*rounds(6, 8))
    assert (books.audit(), books.figures["nonceGaps"]) == (0, 0)


@on_sqlite
def test_fifty_rounds_picked_for_one_tile(books, game, client):
    dealt = (mines(f"r{nonce}", 3, nonce=nonce) for nonce in count())
    picked = list(islice((record for record in dealt if 12 in record["minePositions"]), 50))
    game.add(*picked, mines("small", tiles=9, seed="other"))
    books.audit()
    figures, page = books.figures, client.get("/fair/transparency").text
    assert figures["nonceGaps"] == picked[-1]["nonce"] - picked[0]["nonce"] - 49
    assert (len(figures["tiles"]), figures["tiles"][12]) == (25, 50) and figures["tilesPValue"] < 1e-30
    assert "The mines figures are unusual" in page and 'data-tone="incomplete"' in page and 'id="dice"' not in page


@on_sqlite
def test_a_part_of_the_mines_is_not_counted(books, game):
    game.add(in_use(mines()) | {"minePositions": [12]})
    assert (books.audit(), books.figures["tiles"], books.figures["tilesPValue"]) == (0, [], None)


@pytest.mark.slow
@pytest.mark.parametrize(("played", "fewest", "most"), [(5, 0, 20), (150, 8, 35)])
def test_fair_mines_are_under_the_five_percent_level_no_oftener_than_that(played, fewest, most):
    chance, low = random.Random(1), 0
    for _ in range(400):
        totals = Counter()
        for _ in range(played):
            board = {"tiles": 9, "mines": chance.sample(range(9), chance.choice([1, 3, 8]))}
            totals.update(Entry(1, "", 0, "verified", board=board).totals())
        low += tile_fit(totals).p_value < 0.05
    assert fewest <= low <= most


def test_rounds_from_version_2_are_read_again_once(books, game):
    restore("ledger-2-full", books.url)
    game.add(*stored_matches(), mines("live-round", nonce=2), *rounds(5))
    assert (books.figures["nonceGaps"], books.figures["tiles"]) == (0, [])
    books.audit()
    assert (books.figures["nonceGaps"], sum(books.figures["tiles"])) == (2, 15)


@on_sqlite
def test_a_round_from_version_2_that_has_gone_stays_verified(books, game):
    restore("ledger-2-full", books.url)
    game.add(*stored_matches())
    del game.matches["old-round"]
    before = books.counts
    books.audit()
    assert books.counts == before


@on_sqlite
def test_the_doctor_tells_a_waiting_round_from_a_leak(books, game):
    game.add(without(in_use(mines("kept")), "serverSeed"), in_use(mines("sent", seed="another seed")))
    said = books.run("doctor", "kept", "sent").output
    assert "kept: pending" in said and "sent: The backend sends serverSeed with seedInUse" in said
    assert "minePositions" not in said and "kept: The backend sends" not in said


@on_sqlite
def test_the_match_page_says_what_the_audit_saw(books, game, client):
    game.add(without(honest("early"), "serverSeed") | {"status": "playing"}, honest("late"))
    books.audit()
    game.add(honest("early"))
    books.audit()
    game.add(honest("left-off"))
    for match_id, said in {"early": "during play", "late": "after play had ended", "left-off": "not have"}.items():
        assert said in client.get(f"/fair?match={match_id}").text.partition('id="audit-seen"')[2].partition("</p>")[0]
