"""Whole records and own copies with seeded changes anywhere in them, many of which make them invalid."""

import copy
import json
import random

from tests.rig.records import CASES

ODD_TEXTS = ["", " ", "\x85", "\ufeff", "\x1c", "\u180e", "a:b", ":", "3", "03", "\u0663", "1e1", "\ud800", "🎲" * 200]
ODD_VALUES = [
    None,
    True,
    False,
    0,
    1,
    2,
    3,
    7,
    -1,
    1.5,
    399,
    400,
    2**53 - 1,
    2**53,
    [],
    {},
    [1, 2],
    [[1, 2]],
    *ODD_TEXTS,
]
ODD_VALUES += ["PLAYING", "abandoned", "dice-uint32", "mines-shake256", "ab" * 32]
KEYS = ["n", "turn", "game", "seat", "move", "bot", "name", "clientSeed", "status", "turnCount", "tiles", "mineCount"]
KEYS += ["firstRoll", "commitHash", "gamesAssumed", "clientSeedAssumed", "nonce"]
RECORDS = [case["record"] for case in CASES if "verdict" in case]


def mutated(seed):
    chance = random.Random(seed)
    record = copy.deepcopy(chance.choice(RECORDS))
    own = _copy_of(record, chance)
    for value in (record, own):
        for _ in range(chance.choice([0, 0, 1, 1, 2, 3])):
            _change(value, chance)
    return json.loads(json.dumps({"record": record, "own": own}))


def _copy_of(record, chance):
    own = {name: copy.deepcopy(value) for name, value in record.items() if chance.random() < 0.3}
    if chance.random() < 0.5:
        seeds = str(record.get("clientSeed")).split(":")
        own |= {"clientSeed": chance.choice(seeds)[: chance.choice([99, 99, 5])], "seat": chance.choice([None, 1, 2])}
    return own


def _holders(value):
    if isinstance(value, dict | list):
        yield value
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _holders(inner)


def _change(whole, chance):
    holder = whole if chance.random() < 0.3 else chance.choice(list(_holders(whole)))
    odd = copy.deepcopy(chance.choice(ODD_VALUES))
    places = list(holder) if isinstance(holder, dict) else range(len(holder))
    how = chance.choice(["set", "drop", "drop", "pad", "respell", "add"]) if places else "add"
    place = chance.choice(places) if places else None
    if how == "drop":
        del holder[place]
    elif how == "pad" and isinstance(holder[place], str):
        holder[place] += chance.choice(ODD_TEXTS[:6])
    elif how == "respell" and isinstance(holder, dict):
        holder[place.upper() + "_"] = chance.choice([copy.deepcopy(holder[place]), odd])
    elif how == "add" and isinstance(holder, dict):
        holder[chance.choice(KEYS)] = odd
    elif places:
        holder[place] = odd
