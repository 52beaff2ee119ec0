"""What `doctor` says of slips in a dealer's dice, moves and terms, also in a sample of the list."""

import hmac
import re
import struct

import pytest

from fairpage.demo.matches import MATCHES
from tests.cli.test_doctor import doctor
from tests.rig.chains import chain, chain_record, sha256
from tests.rig.records import altered, honest, live, mines, without


def usable(digest):
    return [byte for byte in digest if byte < 252]


def dealt(match_id="m1", read=usable, used="a-seed", turns=300, **fields):
    """A person against a bot, from a dealer that reads its digests with `read` and takes `used` for the client seed."""
    start = "" if "scheme" in fields else f"{match_id}:"
    digests = (hmac.digest(b"secret", f"{start}{used}:{n}".encode(), "sha256") for n in range(1, turns + 1))
    rolls = [{"game": 1, "dice": [number % 6 + 1 for number in read(digest)[:2]]} for digest in digests]
    players = [{"clientSeed": "a-seed"}, {"bot": True}]
    seeds = {"commitment": sha256("secret"), "serverSeed": "secret", "players": players}
    return {"matchId": match_id, "status": "finished", **seeds, "rolls": rolls, **fields}


def slips(done):
    return re.findall(r"FIX +slip ([\w-]+)", done.output)


def in_pairs(digest):
    return [byte for at in range(0, 32, 2) if max(digest[at : at + 2]) < 252 for byte in digest[at : at + 2]]


TWO_PEOPLE = [{"clientSeed": "a-seed"}, {"clientSeed": "b-seed"}]


@pytest.mark.parametrize(
    ("record", "named", "said"),
    [
        (dealt(read=list), ["high-bytes-used"], "252"),
        (dealt(read=lambda digest: [byte for byte in digest if byte <= 252]), ["high-bytes-used"], "252"),
        (dealt(read=lambda digest: [byte for byte in digest if byte < 250]), ["low-bytes-passed"], "251"),
        (dealt(read=in_pairs), ["pair-passed"], "alone"),
        (dealt(read=lambda digest: digest.hex().encode()), ["hex-digest"], "hex"),
        (dealt(read=lambda digest: struct.unpack("<8I", digest), scheme="dice-uint32"), ["little-endian"], "big"),
        (dealt(read=lambda digest: struct.unpack(">8i", digest), scheme="dice-uint32"), ["signed-words"], "sign"),
        (dealt(used="a-seed:"), ["empty-seat"], '"A:"'),
        (dealt(used="a-seed:", clientSeed="a-seed"), ["empty-seat"], '"A:"'),
        (dealt(used="a-seed:undefined"), ["empty-seat"], '"A:undefined"'),
        (dealt(used=":b-seed", players=[{"bot": True}, TWO_PEOPLE[1]]), ["empty-seat"], '":B"'),
        (dealt(used="a-seedb-seed", players=TWO_PEOPLE), ["separator"], '"AB"'),
        (dealt(used="a-seed:", read=list), ["empty-seat", "high-bytes-used"], '"A:"'),
    ],
)
def test_it_names_a_slip_in_the_dice(game, record, named, said):
    game.add(record)
    done = doctor(game, "m1", SCHEMES=record.get("scheme", "dice-bytes"))
    assert (done.exit_code, slips(done)) == (1, named) and said in done.output
    assert "a-seed" not in done.output and "b-seed" not in done.output


def test_a_bot_s_place_in_a_chain_keeps_its_colon(game):
    record = chain_record("m1", (12,), bots=[2])
    game.add(record)
    assert doctor(game, "m1", SCHEMES="dice-chain").exit_code == 0
    house, own = chain("m1 house", 28), chain("m1 1 1", 28)
    for n, roll in enumerate(record["rolls"], 1):
        digest = hmac.digest(house[n].encode(), f"m1:{own[n]}:{n}".encode(), "sha256")
        roll["dice"] = [byte % 6 + 1 for byte in usable(digest)[:2]]
    assert slips(doctor(game, "m1", SCHEMES="dice-chain")) == ["empty-chain-place"]


def test_a_colon_that_the_record_states_is_a_note(game):
    game.add(dealt(used="a-seed:", clientSeed="a-seed:"))
    done = doctor(game, "m1")
    assert done.exit_code == 0 and 'clientSeed is "A:"' in done.output


def test_the_sample_shows_a_slip_that_the_given_match_does_not(game):
    game.add(dealt(read=list, turns=4))
    alone = doctor(game, "m1")
    assert alone.exit_code == 0 and "Not checked: that bytes from 252 up" in alone.output
    game.add(dealt("m2", read=list), dealt("m3", read=list))
    done = doctor(game, "m1")
    assert done.exit_code == 1 and "slip high-bytes-used, in 2 matches such as m2" in done.output


def test_other_trouble_in_the_sample_is_a_note(game):
    game.add(dealt(), altered(honest("m2")))
    game.matches["m3"] = {"state": "over"}
    done = doctor(game, "m1")
    assert done.exit_code == 0 and "m2, from the list: failed" in done.output and "m3, from the list" in done.output


def test_the_sample_is_small_and_reaches_the_end_of_the_list(game):
    ids = [f"m{number}" for number in range(300)]
    game.pages = {"": {"matches": ids[:150], "next": "on"}, "on": {"matches": ids[150:], "next": None}}
    doctor(game)
    asked = set(game.calls) & set(ids)
    assert len(asked) == 20 and {"m0", "m299"} <= asked
    game.calls.clear()
    game.otherwise = 429
    doctor(game)
    assert len(set(game.calls) & set(ids)) == 1


def with_moves(turned=(), shift=0):
    record = MATCHES["abc123"]()
    for roll in record["rolls"]:
        if "move" in roll:
            turn = roll["seat"] in turned
            renumber = lambda point, turn=turn: str((25 - int(point[0]) if turn else int(point[0])) + shift)  # noqa: E731
            roll["move"] = re.sub(r"(?<![\d(])\d+", renumber, roll["move"])
    return record


def with_late_moves():
    record = with_moves()
    played = [roll for roll in record["rolls"] if "move" in roll]
    for roll, move in zip(played, [None, *(roll["move"] for roll in played)], strict=False):
        roll["move"] = move
    return record


@pytest.mark.parametrize(
    ("record", "named", "said"),
    [
        (with_moves(), [], "rolls were replayed"),
        (with_moves([2]), ["moves-one-side"], "Seat 2's moves are written from seat 1's side"),
        (with_moves([1]), ["moves-one-side"], "Seat 1's moves are written from seat 2's side"),
        (with_moves([1, 2]), ["moves-reversed"], "goes unmeasured"),
        (with_moves(shift=-1), ["moves-from-zero"], "goes unmeasured"),
        (with_moves([2], -1), ["moves-one-side-from-zero"], "goes unmeasured"),
        (with_late_moves(), ["moves-late"], "goes unmeasured"),
    ],
)
def test_it_replays_the_moves(game, record, named, said):
    game.add(record)
    done = doctor(game, "abc123")
    assert (done.exit_code, slips(done)) == (bool(named), named) and said in done.output


@pytest.mark.parametrize(("move", "said"), [("24/1", "not legal"), ("a1-b2", "cannot be read"), (None, "has no move")])
def test_one_bad_move_is_a_note(game, move, said):
    record = with_moves()
    record["rolls"][5]["move"] = move
    game.add(record)
    done = doctor(game, "abc123")
    assert done.exit_code == 0 and "stops at roll 6" in done.output and said in done.output


@pytest.mark.parametrize("given", [["abc123"], []])
def test_the_moves_of_a_live_match_are_not_replayed(game, given):
    game.add(without(with_moves([2]), "serverSeed") | {"status": "playing"})
    done = doctor(game, *given)
    assert done.exit_code == 0 and "moves" not in done.output


@pytest.mark.parametrize(("term", "tiles", "status"), [("tiles", 36, 1), ("nonce", 25, 1), ("tiles", 25, 0)])
def test_it_names_a_term_that_comes_only_at_the_end(game, term, tiles, status):
    playing = without(mines("r2", seed="another seed", tiles=tiles), "serverSeed", "minePositions")
    game.add(mines(tiles=tiles), playing | {"status": "playing"}, live())
    assert "lacks it" not in doctor(game, "r1", "r2").output
    del game.matches["r2"][term]
    done = doctor(game, "r1", "r2")
    assert done.exit_code == status and f"r1 has {term}, and the live r2 lacks it" in done.output
