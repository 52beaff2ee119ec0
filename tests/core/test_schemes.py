import hmac
from dataclasses import replace
from itertools import islice, product

import pytest

from fairpage import parse_record
from fairpage.core.schemes import SCHEMES, mines_shake256
from fairpage.core.schemes.hmac_dice import keyed_digest
from fairpage.web.presenters.working import working_of_mines, working_of_roll
from tests.rig.records import VECTORS, seeded


def vectors(mines):
    return [pytest.param(v, id=f"{v['scheme']} {v['name']}") for v in VECTORS if ("tiles" in v) == mines]


@pytest.mark.parametrize("vector", vectors(mines=False))
def test_dice_vector(vector):
    record = parse_record(vector | {"status": "finished"})
    working = working_of_roll(record, vector["n"])
    assert record.rules.computed_commitment(record) == vector["commitment"]
    assert record.rules.seeds_for(record, vector["n"]) == vector.get("seeds")
    assert working.steps[0][:2] == (vector["message"], vector["digest"])
    assert list(working.dice) == list(record.rules.roller(record)(vector["n"])) == vector["dice"]


@pytest.mark.parametrize("vector", vectors(mines=True))
def test_mines_vector(vector):
    record = seeded(vector["serverSeed"], None, vector["clientSeed"], vector["scheme"])
    record = replace(record, nonce=vector["nonce"], mine_count=len(vector["minePositions"]), tiles=vector["tiles"])
    working = working_of_mines(record)
    assert record.rules.commit(record.key) == vector["commitment"]
    assert working.signature == vector["signature"]
    assert list(islice(mines_shake256.words(working.signature), len(vector["words"]))) == vector["words"]
    assert record.rules.mines(record) == vector["minePositions"]
    assert [draw.tile for draw in working.draws if draw.tile is not None] == vector["minePositions"]


def test_a_digest_that_runs_out_keeps_its_die_and_replaces_the_suffix():
    digests = {"m": b"\xff" * 31 + b"\x02", "m:1": b"\xfc" * 32, "m:2": b"\xfd\x05" + b"\0" * 30}
    assert SCHEMES["dice-bytes"].dice_from(digests.pop, "m") == (3, 6)
    assert not digests


def test_a_word_past_the_last_whole_multiple_is_passed_over():
    limit = 2**32 // 25 * 25
    assert list(mines_shake256.draw_tiles(iter([limit, limit - 1]), 1, 25)) == [None, 24]


def test_the_keyed_digest_is_hmac_for_keys_and_messages_around_the_block_size():
    for key_length, message_length in product(range(140), (0, 1, 55, 56, 64, 200)):
        key, message = bytes(range(key_length)), "é" * (message_length // 2) + "x" * (message_length % 2)
        assert keyed_digest(key)(message) == hmac.digest(key, message.encode(), "sha256")
