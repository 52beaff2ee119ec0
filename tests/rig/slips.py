"""One record for each hint, made by committing that very slip."""

import hashlib
import struct

from fairpage.core.schemes import mines_shake256
from tests.rig.records import dealt, honest, mines, roller, without


def _rolled(record, key=None, client_seed=None, shift=0):
    roll_at = roller(key or record["serverSeed"].encode(), record["matchId"], client_seed or record["clientSeed"])
    return record | {"rolls": [list(roll_at(n + shift)) for n in range(1, 21)]}


def _long_stream(record):
    signature = mines_shake256.sign(record["serverSeed"].encode(), record["clientSeed"], record["nonce"])
    words = iter(struct.unpack(">64I", hashlib.shake_256(signature.encode()).digest(256)))
    return record | {"minePositions": mines_shake256.place_mines(words, record["mineCount"], 25)}


def _slips():
    fair, board, tied = honest(), mines(), honest(games=[3] * 12)
    seed, decoded = fair["serverSeed"], bytes.fromhex(fair["serverSeed"])
    unnumbered = [without(roll, "n") for roll in tied["rolls"] if "seat" in roll]
    return [
        ("seed-whitespace", fair | {"serverSeed": seed + "\n"}),
        ("seed-whitespace", fair | {"commitment": hashlib.sha256(f"{seed}\n".encode()).hexdigest()}),
        ("seed-whitespace", without(fair, "players") | {"clientSeed": " " + fair["clientSeed"]}),
        ("seed-case", fair | {"serverSeed": seed.upper()}),
        ("seed-as-bytes", _rolled(fair, key=decoded) | {"commitment": hashlib.sha256(decoded).hexdigest()}),
        ("seed-as-bytes", _rolled(fair, key=decoded)),
        ("id-case", fair | {"matchId": "M1"}),
        ("id-case", honest("M1") | {"matchId": "m1"}),
        ("fields-swapped", fair | {"serverSeed": fair["commitment"], "commitment": seed}),
        ("off-by-one", _rolled(fair, shift=-1)),
        ("off-by-one", dealt("z", "seed", ["a"], first_roll=0) | {"firstRoll": 1}),
        ("off-by-one", board | {"nonce": board["nonce"] + 1}),
        ("ties-not-numbered", tied | {"rolls": unnumbered}),
        ("ties-not-numbered", tied | {"rolls": [roll["dice"] for roll in unnumbered]}),
        ("seed-case", fair | {"serverSeed": seed.upper(), "players": [fair["players"][0], {}]}),
        ("seeds-reversed", _rolled(fair, client_seed=":".join(fair["clientSeed"].split(":")[::-1]))),
        ("other-scheme", honest(scheme="dice-uint32") | {"scheme": "dice-bytes"}),
        ("mines-from-one", board | {"minePositions": [tile + 1 for tile in board["minePositions"]]}),
        ("mines-long-stream", _long_stream(mines(mine_count=12))),
    ]


SLIPS = _slips()


# As a link comes out of a chat or a mail.
SENTENCES = ["{}.", '"{}"', "'{}'", "Look at {}, please!", "(see {}).", "Link:{}", "<{}>", "[my match]({})", "«{}»"]
SENTENCES += ["これ「{}」です。", "\u200e{}\u200e", "Hi,\n{0}<{0}>\nAnn"]
