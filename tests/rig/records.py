"""Records for tests: known answers, dealt matches, and ways to spoil them."""

import copy
import json
import random

from fairpage import Dealer
from fairpage.core.record import Record
from fairpage.core.schemes import SCHEMES
from fairpage.demo.matches import play, revealed
from tests.rig.processes import ROOT

CASES = json.loads((ROOT / "tests/data/cases.json").read_text())
VECTORS = json.loads((ROOT / "fairpage/core/schemes/vectors.json").read_text())
MATCH_VECTORS = json.loads((ROOT / "fairpage/dealer/match-vectors.json").read_text())
HOSTILE = '</script><img src=x onerror="window.hacked=1">\'"&amp;<!--{{7*7}}'


def honest(match_id="m1", games=(20, 15), **options):
    return revealed(play(match_id, games, **options))


def live(match_id="m1", games=(10,), **options):
    return play(match_id, games, **options).record()


def mines(match_id="r1", mine_count=5, seed="mines seed", nonce=3, client_seed="mine", **terms):
    dealer = Dealer(match_id, scheme="mines-shake256", mine_count=mine_count, nonce=nonce, server_seed=seed, **terms)
    dealer.set_client_seed(1, client_seed)
    dealer.mines()
    return revealed(dealer)


def in_use(record):
    return record | {"seedInUse": True}


def dealt(match_id, server_seed, seeds, names=(), turns=8, **options):
    dealer = Dealer(match_id, server_seed=server_seed, names=names, **options)
    for seat, seed in enumerate(seeds, 1):
        dealer.set_client_seed(seat, seed)
    seat = dealer.opening(1)[-1].seat
    for _ in range(turns):
        seat = 3 - seat
        dealer.roll(dealer.next_n, seat)
    return revealed(dealer)


def hostile():
    return dealt("<b a=\"'>&#x", "s" + HOSTILE, [HOSTILE, "x" + HOSTILE], [HOSTILE, "=1+1" + HOSTILE])


def altered(record, index=5):
    record = copy.deepcopy(record)
    dice = record["rolls"][index]["dice"]
    dice[0] = dice[0] % 6 + 1
    return record


def without(record, *names):
    return {name: value for name, value in record.items() if name not in names}


def generated(seed):
    """An honest record, or one with a few random changes. Some of those are invalid."""
    chance = random.Random(seed)
    scheme = chance.choice(["dice-bytes", "dice-bytes", "dice-uint32", "mines-shake256"])
    if scheme == "mines-shake256":
        tiles = chance.choice([25, 25, 49, 400])
        record = mines(f"g{seed}", chance.randrange(1, tiles), f"é{seed}", chance.randrange(99), tiles=tiles)
    else:
        record = honest(f"g{seed}", [chance.randrange(1, 12) for _ in range(chance.randint(1, 4))], scheme=scheme)
    for _ in range(chance.choice([0, 1, 1, 2, 3])):
        _change(record, chance)
    return record


def _change(record, chance):
    rolls, positions = record.get("rolls"), record.get("minePositions")
    if rolls and chance.random() < 0.7:
        at = chance.randrange(len(rolls))
        name, value = chance.choice(
            [
                ("dice", [chance.randint(1, 6), chance.randint(1, 6)]),
                ("dice", rolls[at]["dice"][::-1]),
                ("n", chance.choice([None, at, at + 2, 10**9])),
                ("seat", chance.choice([None, 1, 2])),
                ("game", chance.choice([None, 1, 7])),
                ("drop", None),
            ]
        )
        rolls[at][name] = value
        if name == "drop":
            del rolls[at]
    elif positions and chance.random() < 0.5:
        positions[chance.randrange(len(positions))] = chance.randrange(30)
    else:
        name = chance.choice(["serverSeed", "clientSeed", "commitment", "status", "turnCount", "players", "matchId"])
        others = {"commitment": "ab" * 32, "status": "playing", "turnCount": 60, "players": [{"clientSeed": "x"}]}
        record[name] = chance.choice([None, others.get(name, "other")])


def seeded(seed, match_id, client_seed, scheme="dice-bytes"):
    """A record that holds only what the formula takes."""
    return Record(SCHEMES[scheme], "finished", match_id, server_seed=seed, client_seed=client_seed)


def roller(key, match_id, client_seed, scheme="dice-bytes"):
    return SCHEMES[scheme].roller(seeded(None, match_id, client_seed, scheme), key)


def last_record(vector):
    return vector["steps"][-1]["gives"]


def assert_judged_as_published(vector, result):
    """Holds either verifier's result to one of the whole matches."""
    record = last_record(vector)
    findings = [{key: found[key] for key in ("code", "n") if key in found} for found in result["findings"]]
    assert (result["verdict"], findings) == (vector["verdict"], vector["findings"]), vector["name"]
    rolls = [{"n": roll["n"], "dice": roll["dice"]} for roll in record.get("rolls", ())]
    outcome = {"rolls": rolls} if rolls else {"minePositions": record["minePositions"]}
    assert result["computed"] == {"commitment": vector["commitment"], **outcome}, vector["name"]
