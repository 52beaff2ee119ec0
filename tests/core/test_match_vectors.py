"""The published whole matches: the dealer gives them, the verifier accepts them, and they follow from the protocol."""

import hmac
import struct
from hashlib import sha3_256, shake_256

import pytest

from fairpage import verify
from tests.core.match_vectors import dealer_for, perform
from tests.rig.chains import sha256
from tests.rig.records import MATCH_VECTORS, assert_judged_as_published, last_record

each = pytest.mark.parametrize("vector", MATCH_VECTORS, ids=lambda vector: vector["name"])


def hashed(value, times):
    for _ in range(times):
        value = sha256(value)
    return value


@each
def test_the_dealer_gives_each_step(vector):
    dealer = dealer_for(vector)
    assert dealer.commitment == vector["commitment"]
    for step in vector["steps"]:
        assert perform(dealer, step) == step.get("gives"), step


@each
def test_the_verifier_accepts_it(vector):
    assert_judged_as_published(vector, verify(last_record(vector)).to_json())
    playing = next(step["gives"] for step in vector["steps"] if step["do"] == "record")
    assert verify(playing).verdict == "pending" and vector["secret"] not in str(playing)


@pytest.mark.parametrize("vector", [v for v in MATCH_VECTORS if "nonce" not in v["terms"]], ids=lambda v: v["name"])
def test_the_dice_follow_from_the_protocol_and_show_what_they_say(vector):
    rolls = [step for step in vector["steps"] if step["do"] == "roll"]
    shown = {"bot"} if any(player.get("bot") for player in vector["players"]) else set()
    assert hashed(vector["secret"], vector.get("chainLength", 1)) == vector["commitment"]
    for step in rolls:
        roll = step["gives"]
        key = roll.get("seeds", [vector["secret"]])[0]
        assert hashed(key, roll["n"] if "seeds" in roll else 1) == vector["commitment"]
        digest = hmac.digest(key.encode(), step["message"].encode(), "sha256")
        if vector["terms"]["scheme"] == "dice-uint32":
            numbers = struct.unpack(">8I", digest)
            shown |= {"opening-double"} if roll["n"] == 1 and len(set(roll["dice"])) == 1 else set()
        else:
            numbers = [byte for byte in digest if byte < 252]
            shown |= {"passed-over"} if max(digest[:2]) >= 252 else set()
        assert (digest.hex(), [number % 6 + 1 for number in numbers[:2]]) == (step["digest"], roll["dice"])
        shown |= set() if "seat" in roll else {"tie"}
    shown |= {"void"} if rolls[-1]["n"] - rolls[0]["n"] >= len(rolls) else set()
    assert sorted(shown) == vector["shows"]


@pytest.mark.parametrize("vector", [v for v in MATCH_VECTORS if "nonce" in v["terms"]], ids=lambda v: v["name"])
def test_so_do_the_mines(vector):
    terms, record = vector["terms"], last_record(vector)
    signature = sha3_256(f"{vector['secret']}:{record['clientSeed']}:{terms['nonce']}".encode()).hexdigest()
    stream = b"".join(shake_256((signature + "next" * k).encode()).digest(32) for k in range(3))
    free, drawn, shown = list(range(terms["tiles"])), [], []
    for (word,) in struct.iter_unpack(">I", stream):
        if word >= 2**32 // len(free) * len(free):
            shown.append("passed-over")
        elif len(drawn) < terms["mineCount"]:
            drawn.append(free.pop(word % len(free)))
    assert (drawn, shown) == (record["minePositions"], vector["shows"])


def test_the_site_serves_them_for_every_scheme(demo):
    shown = {}
    for vector in demo.get("/fair/match-vectors.json").json:
        shown.setdefault(vector["terms"]["scheme"], set()).update(vector["shows"])
    assert shown == {
        "dice-bytes": {"bot", "tie", "passed-over"},
        "dice-uint32": {"bot", "opening-double"},
        "mines-shake256": {"passed-over"},
        "dice-chain": {"bot", "tie", "passed-over", "void"},
    }
