"""What a second reading of a match makes of the first: a lag, a removal or an alteration."""

import json
from functools import reduce

import pytest

from fairpage import verify
from fairpage.audit.ledger.entry import Entry, after_fault, after_reading
from fairpage.audit.ledger.fingerprint import upgrade
from tests.audit.world import ARCHIVES, deal, each_roll, erased_account
from tests.rig.records import altered, mines, without

WHOLE = next(
    record
    for record in (deal("m1", [6, 6, 6], f"server seed {n}", ["A", "B"]) for n in range(99))
    if any("seat" not in roll and roll["game"] > 1 for roll in record["rolls"])  # a tie in a later game
)
NO_TIES = ARCHIVES["no ties"](WHOLE)
OTHER_SEED = deal("m1", [6, 6, 6], WHOLE["serverSeed"], ["A", "chosen"])


def cut(record, end):
    return record | {"rolls": record["rolls"][:end]}


def playing(record, end):
    return without(cut(record, end), "serverSeed") | {"status": "playing"}


def with_seats_swapped(record):
    last = record["rolls"][-1]
    return record | {"rolls": [*record["rolls"][:-1], last | {"seat": 3 - last["seat"]}]}


def read(*records, entry=None):
    return reduce(after_reading, map(verify, records), entry or Entry(1, "m1", 0))


def as_version_1(entry):
    kept = {name: entry.fingerprint.to_json()[name] for name in ("count", "outcomes", "seats", "seeds", "whole")}
    return Entry(**vars(entry) | {"fingerprint": upgrade(kept)})


HONEST = {
    "second seed late": [erased_account(playing(WHOLE, 0)), playing(WHOLE, 4), WHOLE],
    "second seed written late": [erased_account(playing(WHOLE, 4)), erased_account(WHOLE), WHOLE],
    "seed chosen again before play": [playing(OTHER_SEED, 0), WHOLE],
    "last roll late": [cut(WHOLE, -1), WHOLE],
    "stale replica": [playing(WHOLE, 9), playing(WHOLE, 3), WHOLE, playing(WHOLE, 9), cut(WHOLE, -1), WHOLE],
    "account erased, client seed kept": [WHOLE, erased_account(WHOLE) | {"clientSeed": "A:B"}],
    "archive undone": [WHOLE, ARCHIVES["bare dice"](WHOLE), erased_account(WHOLE), WHOLE],
}
REMOVED = {name: [WHOLE, change(WHOLE)] for name, change in list(ARCHIVES.items())[3:]} | {
    "last roll": [WHOLE, cut(WHOLE, -1)],
    "rolls, but not their count": [WHOLE, cut(WHOLE, 5) | {"turnCount": len(WHOLE["rolls"])}],
    "the end": [WHOLE, playing(WHOLE, 9)],
    "numbers, where ties were not listed": [NO_TIES, each_roll(NO_TIES, lambda roll: without(roll, "n"))],
    "games, where ties were not listed": [NO_TIES, each_roll(NO_TIES, lambda roll: without(roll, "game"))],
    "all but the dice, ties too": [WHOLE, ARCHIVES["bare dice"](NO_TIES)],
    "mines": [mines("m1"), without(mines("m1"), "minePositions")],
}
ALTERED = {
    "a player's seed, during play": [playing(WHOLE, 1), playing(WHOLE, 1) | without(OTHER_SEED, "rolls", "status")],
    "a player's seed and all the dice": [playing(WHOLE, 3), OTHER_SEED],
    "the client seed alone": [without(record, "players") for record in (playing(WHOLE, 1), OTHER_SEED)],
    "a seat": [WHOLE, with_seats_swapped(WHOLE)],
    "a seat, under cover of an archive": [WHOLE, ARCHIVES["no games"](with_seats_swapped(WHOLE))],
    "a roll, under cover of an archive": [WHOLE, ARCHIVES["no seed"](altered(WHOLE))],
    "a roll, after an archive": [WHOLE, ARCHIVES["no rolls"](WHOLE), ARCHIVES["no seed"](altered(WHOLE))],
    "a game taken away": [WHOLE, cut(WHOLE, -7)],
    "a game added": [cut(WHOLE, -7), WHOLE],
    "a round's nonce": [mines("m1"), mines("m1", nonce=4)],
}


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_lag_leaves_no_trace(name):
    entry = read(*HONEST[name])
    assert (entry.verdict, entry.codes, entry.pairs) == ("verified", [], read(WHOLE).pairs)


@pytest.mark.parametrize("name", REMOVED)
def test_what_was_removed_is_incomplete(name):
    entry = read(*REMOVED[name])
    assert (entry.verdict, entry.look_again, entry.pairs) == ("incomplete", True, read(REMOVED[name][0]).pairs)


@pytest.mark.parametrize("name", ALTERED)
def test_what_was_altered_fails(name):
    assert "record-changed" in read(*ALTERED[name]).failures


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_is_no_failure_however_much_was_seen_of_the_play(name):
    for seen in range(len(WHOLE["rolls"]) + 1):
        assert read(playing(WHOLE, seen), ARCHIVES[name](WHOLE)).failures == [], seen


def test_dropping_the_commitment_does_not_hide_another_seed():
    forged = deal("m1", [6], "another seed", ["A", "B"])
    assert read(playing(WHOLE, 0), without(forged, "commitment")).failures == ["commitment-changed"]


@pytest.mark.parametrize(
    ("now", "verdict"),
    [
        (NO_TIES, "verified"),
        (erased_account(WHOLE), "incomplete"),
        (ARCHIVES["no seats"](WHOLE), "incomplete"),
        (ARCHIVES["no games"](WHOLE), "incomplete"),
        (ARCHIVES["no games"](altered(WHOLE)), "failed"),
        (with_seats_swapped(WHOLE), "failed"),
        (OTHER_SEED, "failed"),
        (cut(WHOLE, -3), "failed"),
    ],
)
def test_a_fingerprint_of_version_1_keeps_its_meaning(now, verdict):
    assert read(now, entry=as_version_1(read(WHOLE))).verdict == verdict


def test_each_further_rewrite_alerts_once():
    once, twice = altered(WHOLE), altered(altered(WHOLE), 9)
    assert [read(*versions).alerts for versions in ([WHOLE], [WHOLE, once, once], [WHOLE, once, twice, twice])] == [
        0,
        1,
        2,
    ]


def test_a_fault_neither_clears_a_withheld_seed_nor_outlasts_the_next_reading():
    assert after_fault(read(without(WHOLE, "serverSeed"))).is_problem
    assert read(WHOLE, entry=after_fault(read(WHOLE))).verdict == "verified"


@pytest.mark.parametrize("name", ALTERED)
def test_a_fingerprint_is_stored_whole(name):
    seen = read(*ALTERED[name]).fingerprint
    stored = json.dumps(seen.to_json())
    assert json.dumps(upgrade(json.loads(stored)).to_json()) == stored and seen.latest


@pytest.mark.parametrize(
    ("readings", "codes"),
    [
        ({1000: cut(WHOLE, -4), 1299: cut(WHOLE, -4)}, ["record-pruned"]),
        ({1000: cut(WHOLE, -4), 1299: cut(WHOLE, -4), 1300: cut(WHOLE, -3)}, ["record-changed"]),
        ({1000: cut(WHOLE, -4), 1100: WHOLE, 9000: cut(WHOLE, -4)}, ["record-pruned"]),
        ({1000: cut(OTHER_SEED, 5)}, ["record-changed"]),
    ],
)
def test_a_shorter_copy_fails_once_no_cache_can_hold_it(readings, codes):
    entry = read(WHOLE)
    for now, record in readings.items():
        entry = after_reading(entry, verify(record), now, cached_for=300)
    assert entry.codes == codes
