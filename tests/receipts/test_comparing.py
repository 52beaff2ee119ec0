"""What contradicts a receipt, and what an honest site may do without contradicting one. Each in both verifiers."""

import pytest

from fairpage import Dealer
from tests.rig.chains import chain_record
from tests.rig.records import dealt, honest, live, mines, without
from tests.rig.signing import VKEY, forged, receipt_for

ENDED = dealt("m1", "server", ["A", "B"])
BOT = {"name": "Bot", "bot": True}


def so_far(record, rolls=3, **changes):
    return without(record, "serverSeed") | {"status": "playing", "rolls": record.get("rolls", [])[:rolls]} | changes


def erased(record, seat):
    return record | {"players": [{} if at == seat else player for at, player in enumerate(record["players"], 1)]}


def unjoined(record):
    return without(record, "clientSeed")


def before_seeds(**terms):
    return Dealer("m1", server_seed="server", **terms).record()


ALONE = dealt("m1", "server", ["A"], ["White", "Black"])
BY_BOT = dealt("m1", "server", ["A", "77"]) | {"players": [{"clientSeed": "A"}, BOT]}
LONGEST = dealt("m1", "server", ["🎲" * 1024, "🎲" * 1024])
ROUND = mines("m1", seed="server")

HONEST = {
    "the match goes on": (so_far(ENDED), so_far(ENDED, 5)),
    "the match ends": (so_far(ENDED), ENDED),
    "the match is abandoned and its seed withheld": (so_far(ENDED), so_far(ENDED, status="abandoned")),
    "both seeds arrive after the receipt": (before_seeds(), ENDED),
    "one seed arrives late": (so_far(ALONE, 0), ENDED),
    "a seed is sent again before the first roll": (so_far(dealt("m1", "server", ["X", "B"]), 0), ENDED),
    "the seeds are listed only at the end": (so_far(without(ENDED, "players", "clientSeed")), ENDED),
    "the seeds are joined only at the end": (so_far(unjoined(ENDED)), ENDED),
    "a bot's text is given only at the end": (so_far(unjoined(BY_BOT)), BY_BOT),
    "an empty seed is joined only at the end": (so_far(unjoined(ALONE)), ALONE | {"clientSeed": "A:"}),
    "a player is renamed": (so_far(ALONE), ALONE | {"players": [{"name": "W…", "clientSeed": "A"}, {}]}),
    "seat 1 is erased": (so_far(ENDED), erased(ENDED, 1)),
    "seat 2 is erased, with no client seed": (so_far(ENDED), unjoined(erased(ENDED, 2))),
    "a seat is erased during play": (so_far(ENDED), so_far(unjoined(erased(ENDED, 1)), 5)),
    "a seed is missing during play, and then restored": (so_far(unjoined(erased(ENDED, 2))), unjoined(ENDED)),
    "and the first seat's, joined at the end": (so_far(unjoined(erased(ENDED, 1))), ENDED),
    "a bot takes over a seat whose seed is erased": (so_far(ENDED), unjoined(BY_BOT) | {"rolls": ENDED["rolls"]}),
    "both are erased": (ENDED, without(ENDED, "players")),
    "a cache is older than the commitment": (so_far(ENDED), without(before_seeds(), "commitment")),
    "a cache is older than the seeds": (so_far(ENDED), so_far(dealt("m1", "server", ["X"]), 0)),
    "a cache is older than the end": (ENDED, so_far(ENDED)),
    "a cache is older than an erasure": (unjoined(erased(ENDED, 2)), unjoined(ENDED)),
    "a live cache is older than an erasure": (so_far(unjoined(erased(ENDED, 2))), so_far(unjoined(ENDED))),
    "the commitment is dropped, and the seed still fits it": (so_far(ENDED), without(ENDED, "commitment")),
    "a nonce is given only at the end": (so_far(without(ROUND, "nonce")), ROUND),
    "the longest seeds": (so_far(LONGEST), LONGEST),
}
DISHONEST = {
    "a record made up afterwards": (live(), forged(), "commitment"),
    "and made up during play": (live(), live(seed_label="other"), "commitment"),
    "and without a commitment": (live(), without(forged(), "commitment"), "commitment"),
    "and after the end": (honest(), forged(), "commitment"),
    "another first roll": (before_seeds(), dealt("m1", "server", ["A", "B"], first_roll=0), "terms"),
    "another scheme": (live(), honest(scheme="dice-uint32"), "terms"),
    "another nonce": (so_far(ROUND), mines("m1", seed="server", nonce=4), "terms"),
    "a seed replaced": (so_far(ENDED), dealt("m1", "server", ["A", "X"]), "seeds"),
    "the seats swapped": (so_far(ENDED), dealt("m1", "server", ["B", "A"]), "seeds"),
    "a seed added": (so_far(ALONE), ENDED, "seeds"),
    "a seed dropped and the dice dealt again": (so_far(ENDED), ALONE, "seeds"),
    "and with no client seed": (so_far(ENDED), unjoined(ALONE), "seeds"),
    "a seed replaced as if erased": (so_far(ENDED), erased(dealt("m1", "server", ["A", "X"]), 2), "seeds"),
    "another client seed, with no players": (so_far(without(ENDED, "players")), without(ALONE, "players"), "seeds"),
}


@pytest.mark.parametrize(("signed", "later"), HONEST.values(), ids=HONEST)
def test_an_honest_site_does_not_contradict_itself(judge, signed, later):
    assert judge(later, receipt_for(signed), VKEY) == []


@pytest.mark.parametrize(("signed", "later", "reason"), DISHONEST.values(), ids=DISHONEST)
def test_a_dishonest_one_does(judge, signed, later, reason):
    assert [params["reason"] for params in judge(later, receipt_for(signed), VKEY)] == [reason]


def test_a_receipt_binds_the_chains_that_it_lists(judge):
    signed = chain_record(voids={12: 2})
    receipt, ann = receipt_for(signed | {"status": "playing"}), signed["players"][0]
    assert judge(signed, receipt, VKEY) == judge(signed | {"players": [ann, {}]}, receipt, VKEY) == []
    for later in (chain_record(voids={14: 2}), signed | {"players": [ann, BOT]}):
        assert [params["reason"] for params in judge(later, receipt, VKEY)] == ["seeds"]


def test_the_finding_has_both_statements(judge):
    (params,) = judge(dealt("m1", "server", ["A", "X"]), receipt_for(so_far(ENDED)), VKEY)
    assert params == {"reason": "seeds", "kept": ["A", "B"], "recorded": ["A", "X"]}
