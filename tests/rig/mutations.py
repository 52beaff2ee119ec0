"""Whole records and own copies with seeded changes anywhere in them, many of which make them invalid."""

import copy
import json
import random

from tests.rig.chains import CHAIN_CASES, chain_record, copy_of, sha256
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


def mutated_chain(seed):
    """A dice-chain record, half of the time with a copy, and changes that mostly leave both readable."""
    chance = random.Random(seed)
    voids = {chance.randrange(1, 12): 1 for _ in range(chance.randrange(3))}
    record = chain_record(f"c{seed}", (8, 5), bots=chance.choice([(), (), (2,)]), voids=voids)
    devices = [(seat, at) for seat in (1, 2) for at, chain in enumerate(_chains(record, seat)) if "to" in chain]
    own = copy_of(record, *chance.choice(devices))
    if chance.random() < 0.15:
        record = copy.deepcopy(chance.choice(CHAIN_CASES)["record"])
    record["status"] = chance.choice(["finished", "finished", "abandoned", "playing"])
    for _ in range(chance.choice([0, 1, 1, 2, 3])):
        _change_chains(record, own, chance)
    if chance.random() < 0.3:
        _change(chance.choice([record, own, record["players"]]), chance)
    return json.loads(json.dumps({"record": record, "own": chance.choice([None, own])}))


def _chains(record, seat):
    return record["players"][seat - 1].get("chains", [])


def _change_chains(record, own, chance):
    player, rolls = chance.choice(record["players"]), record["rolls"]
    listed = [*_chains(record, 1), *_chains(record, 2)]
    chain = chance.choice([*listed, *own["chains"], record["house"]])
    number = chance.randrange(1, 16)
    match chance.randrange(13):
        case 0:
            chain[chance.choice(["from", "to"])] = number
        case 1 if "to" in chain:
            chain["to"] += chance.choice([-1, 1, 30000, 60000])
        case 2 if "seed" in chain:
            chain.update(to=chain["to"] - 1, seed=sha256(chain["seed"]))
        case 3:
            chain["commitment"] = chance.choice([record, *listed])["commitment"]
        case 4:
            player.pop("chains", None)
        case 5:
            player["bot"] = not player.get("bot")
        case 6 if listed:
            again = dict(chance.choice(listed))
            moved = {name: again[name] + 20 for name in ("from", "to") if name in again}
            player.setdefault("chains", []).append(again | chance.choice([{}, moved]))
        case 7:
            player.setdefault("chains", []).append({"from": number, "commitment": sha256("offered")})
        case 8:
            del rolls[number : chance.choice([number + 1, None])]
        case 9:
            own["voids"] = [number]
        case 10:
            own.pop(chance.choice(["matchId", "commitment"]), None)
        case 11:
            chance.choice(rolls)["n"] = number
        case 12:
            record[chance.choice(["turnCount", "winner"])] = chance.choice([1, 2, 18])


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
