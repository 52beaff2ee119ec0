import hmac
from itertools import islice, product

import pytest

from fairpage.core.schemes import COMMIT, DICE_SCHEMES, MINES, dice_bytes, mines_shake256
from fairpage.core.schemes.hmac_dice import keyed_digest
from tests.rig.records import VECTORS


def vectors(mines):
    return [pytest.param(v, id=f"{v['scheme']} {v['name']}") for v in VECTORS if (v["scheme"] == MINES) == mines]


@pytest.mark.parametrize("vector", vectors(mines=False))
def test_dice_vector(vector):
    scheme, key = DICE_SCHEMES[vector["scheme"]], vector["serverSeed"].encode()
    inputs = key, vector.get("matchId", ""), vector["clientSeed"]
    working = scheme.working(*inputs, vector["n"])
    assert COMMIT[vector["scheme"]](key) == vector["commitment"]
    assert working.steps[0][:2] == (vector["message"], vector["digest"])
    assert list(working.dice) == list(scheme.roller(*inputs)(vector["n"])) == vector["dice"]


@pytest.mark.parametrize("vector", vectors(mines=True))
def test_mines_vector(vector):
    key, count = vector["serverSeed"].encode(), len(vector["minePositions"])
    working = mines_shake256.working(key, vector["clientSeed"], vector["nonce"], count, vector["tiles"])
    assert COMMIT[MINES](key) == vector["commitment"]
    assert working.signature == vector["signature"]
    assert list(islice(mines_shake256.words(working.signature), len(vector["words"]))) == vector["words"]
    assert working.positions == vector["minePositions"]


def test_a_digest_that_runs_out_keeps_its_die_and_replaces_the_suffix():
    digests = {"m": b"\xff" * 31 + b"\x02", "m:1": b"\xfc" * 32, "m:2": b"\xfd\x05" + b"\0" * 30}
    working = dice_bytes.work_through(digests.__getitem__, "m")
    assert working.dice == (3, 6)
    assert [step.message for step in working.steps] == ["m", "m:1", "m:2"]


def test_a_word_past_the_last_whole_multiple_is_passed_over():
    limit = 2**32 // 25 * 25
    working = mines_shake256.place_mines("", iter([limit, limit - 1]), 1, 25)
    assert [draw.tile for draw in working.draws] == [None, 24]


def test_the_keyed_digest_is_hmac_for_keys_and_messages_around_the_block_size():
    for key_length, message_length in product(range(140), (0, 1, 55, 56, 64, 200)):
        key, message = bytes(range(key_length)), "é" * (message_length // 2) + "x" * (message_length % 2)
        assert keyed_digest(key)(message) == hmac.digest(key, message.encode(), "sha256")
