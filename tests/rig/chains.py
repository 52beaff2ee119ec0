"""dice-chain records and copies for tests, made from the specification without the code that they test."""

import hashlib
import hmac
import json

from tests.rig.processes import ROOT

CHAIN_CASES = json.loads((ROOT / "tests/data/chain-cases.json").read_text())


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def chain(label, length):
    """The commitment, and then the seeds in the order that they are given."""
    values = [sha256(label)]
    for _ in range(length):
        values.append(sha256(values[-1]))
    return values[::-1]


def dice_of(match_id, seeds, n):
    digest = hmac.digest(seeds[0].encode(), f"{match_id}:{seeds[1]}:{seeds[2]}:{n}".encode(), "sha256")
    return [byte % 6 + 1 for byte in digest if byte < 252][:2]


def chain_record(match_id="c1", games=(20, 15), *, bots=(), voids=None, status="finished", house=None, names=None):
    """An honest match. `games` counts each game's rolls without its ties, and `voids` maps a void number to its seat.

    Matches with the same `games`, number of voids and `house`, which is any text, share the house's chain.
    """
    voids, length = voids or {}, sum(games) + 8 * len(games) + len(voids or ()) + 8
    players = [{"name": name} for name in names or ("Ann", "Bob")]
    house_chain, held, rolls, n = chain(house or f"{match_id} house", length), {}, [], 1

    def draw(seat, start):
        held[seat] = chain(f"{match_id} {seat} {start}", length)
        players[seat - 1].setdefault("chains", []).append({"from": start, "commitment": held[seat][0]})

    def give(seat):
        if seat in bots:
            return ""
        listed = players[seat - 1]["chains"][-1]
        listed.update(to=n, seed=held[seat][n - listed["from"] + 1])
        return listed["seed"]

    for seat in (1, 2):
        if seat in bots:
            players[seat - 1]["bot"] = True
        else:
            draw(seat, 1)
    for game, left in enumerate(games, 1):
        mover = None
        while left:
            if n in voids:
                draw(voids[n], n + 1)
            else:
                dice = dice_of(match_id, [house_chain[n], give(1), give(2)], n)
                mover = 3 - mover if mover else None if dice[0] == dice[1] else 1 if dice[0] > dice[1] else 2
                rolls.append({"n": n, "game": game, **({"seat": mover} if mover else {}), "dice": dice})
                left -= bool(mover)
            n += 1
    record = {"matchId": match_id, "scheme": "dice-chain", "status": status, "commitment": house_chain[0]}
    given = {"house": {"to": n - 1, "seed": house_chain[n - 1]}} if rolls else {}
    return record | {"players": players, **given, "rolls": rolls}


def copy_of(record, seat=1, device=0):
    """The own copy of the device that drew the seat's chain with this index."""
    mine = record["players"][seat - 1]["chains"][device]
    chains = [
        {"seat": at, "from": listed["from"], "to": min(listed["to"], mine["to"]), "commitment": listed["commitment"]}
        | ({"own": True} if listed is mine else {})
        for at, player in enumerate(record["players"], 1)
        for listed in player.get("chains", ())
        if "to" in listed and listed["from"] <= mine["to"] and listed["to"] >= mine["from"]
    ]
    dealt = {roll["n"] for roll in record["rolls"]}
    starts = {listed["from"] for player in record["players"] for listed in player.get("chains", ())}
    voids = [n for n in range(mine["from"], mine["to"]) if n not in dealt and n + 1 in starts]
    kept = {name: record[name] for name in ("matchId", "scheme", "commitment")}
    return kept | {"seat": seat, "chains": chains} | ({"voids": voids} if voids else {})


def with_ties(ties, repeats=1):
    """A house picks a one-seed chain for its bot at each of the first numbers, so that all pass for unlisted ties.

    The roll after them is listed `repeats` times, with roll 1 between. Ann's chain is the same throughout.
    """
    house, ann, picked, last = chain("house", ties + 40), chain("Ann", ties + 40), [], ties + 1
    for n in range(1, last + 1):
        tried = (chain(f"{n} {attempt}", 1) for attempt in range(200))
        bot = next(one for one in tried if len(set(dice_of("c1", [house[n], ann[n], one[1]], n))) == 1 + (n == last))
        picked.append({"from": n, "commitment": bot[0], "to": n, "seed": bot[1]})
    first, opening = (dice_of("c1", [house[n], ann[n], picked[n - 1]["seed"]], n) for n in (1, last))
    rolls = [(last, opening), *[(1, first), (last, opening)] * (repeats - 1)]
    return {
        "matchId": "c1",
        "scheme": "dice-chain",
        "status": "finished",
        "commitment": house[0],
        "house": {"to": last, "seed": house[last]},
        "players": [
            {"name": "Ann", "chains": [{"from": 1, "commitment": ann[0], "to": last, "seed": ann[last]}]},
            {"name": "Robo", "bot": True, "chains": picked},
        ],
        "rolls": [{"n": n, "game": game, "dice": dice} for game, (n, dice) in enumerate(rolls, 1)],
    }


def hidden_discards():
    """A record in which a discarded opening passes for a tie, and the copies of devices that saw it otherwise."""
    record = with_ties(1)
    own = copy_of(record) | {"voids": []}
    mine, _, later = own["chains"]
    told_void = own | {"chains": [mine, later], "voids": [1]}
    other_chain = own | {"chains": [mine, later | {"from": 1, "to": 1, "commitment": sha256("other")}, later]}
    return record | {"status": "playing"}, [told_void, other_chain]


SLIPS = {
    "seed-as-bytes": lambda house, one, two, n: (bytes.fromhex(house), f"c1:{one}:{two}:{n}"),
    "seeds-reversed": lambda house, one, two, n: (house.encode(), f"c1:{two}:{one}:{n}"),
    "id-case": lambda house, one, two, n: (house.encode(), f"C1:{one}:{two}:{n}"),
    "off-by-one": lambda house, one, two, n: (house.encode(), f"c1:{one}:{two}:{n - 1}"),
}


def slipped(code):
    """A match whose house got the formula wrong in this way."""
    record = chain_record(games=[20])
    holders = [record["house"], *(player["chains"][0] for player in record["players"])]
    seeds = [holder["seed"] for holder in holders]
    for roll in reversed(record["rolls"]):
        key, message = SLIPS[code](*seeds, roll["n"])
        roll["dice"] = [byte % 6 + 1 for byte in hmac.digest(key, message.encode(), "sha256") if byte < 252][:2]
        roll.pop("seat", None)
        seeds = [*map(sha256, seeds)]
    return record


def so_far(record, last):
    """The record as it stood during play, after roll `last`."""

    def cut_back(listed):
        if last < listed.get("from", 1) or "to" not in listed:
            return {name: listed[name] for name in ("from", "commitment") if name in listed}
        seed = listed["seed"]
        for _ in range(listed["to"] - last):
            seed = sha256(seed)
        return listed | {"to": min(listed["to"], last), "seed": seed}

    players = [
        player | {"chains": [cut_back(one) for one in player.get("chains", ()) if one["from"] <= last + 1]}
        for player in record["players"]
    ]
    rolls = [roll for roll in record["rolls"] if roll["n"] <= last]
    return record | {
        "status": "playing",
        "house": cut_back(record["house"]) or None,
        "players": players,
        "rolls": rolls,
    }
