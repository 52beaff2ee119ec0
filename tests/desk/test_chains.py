"""What the desk and `fairpage verify` say of a dice-chain match."""

import csv
import re

import pytest

from tests.desk.asking import PAGE, REASSURANCE, ask
from tests.rig.chains import chain_record, copy_of, so_far
from tests.rig.command import fairpage
from tests.rig.records import altered

RECORD = chain_record("c1")
CHANGED = chain_record("c1", voids={12: 1})
STRONG = "nobody could know or choose these dice"


@pytest.fixture(autouse=True)
def schemes(game):
    game.environ["FAIRPAGE_SCHEMES"] = "dice-chain"


def link(record, page=PAGE, **device):
    own = copy_of(record, **device)
    chains = ("{seat}.{from}.{to}.{commitment}".format(**one) + ".own" * ("own" in one) for one in own["chains"])
    return f"{page}c1#matchId=c1&commitment={own['commitment']}&seat={own['seat']}&chains={'_'.join(chains)}"


@pytest.mark.parametrize(
    ("record", "said", "outcome"),
    [
        (RECORD, REASSURANCE, "answer"),
        (CHANGED, "Roll 12 is void: Ann changed device.", "answer"),
        (so_far(CHANGED, 20), "Roll 12 is void", "answer"),
        (so_far(RECORD, 20), "All 20 rolls", "answer"),
        (so_far(RECORD, 0), "Still being played", "answer"),
        (so_far(RECORD, 20) | {"house": so_far(RECORD, 18)["house"]}, "lacks a seed for roll 19", "answer"),
        (RECORD | {"house": None}, "could not be fully checked", "answer"),
        (altered(so_far(RECORD, 20)), "Roll 6 was recorded", "escalate"),
    ],
)
def test_without_a_copy_nothing_is_claimed_and_no_secret_is_spoken_of(game, client, record, said, outcome):
    game.add(record)
    answer = ask(client, PAGE + "c1")
    assert said in answer["reply"] and answer["outcome"] == outcome
    terminal = fairpage("verify", "--match", "c1", settings=game.environ).output
    assert not re.search("reveal|withh|secret|nobody could", answer["reply"] + terminal)
    assert record["status"] != "playing" or "double" not in answer["reply"]


def test_the_claim_goes_as_far_as_the_copy(game, client):
    game.add(RECORD, chain_record("c2"))
    assert STRONG in ask(client, link(RECORD))["reply"]
    assert STRONG not in ask(client, f"{link(RECORD)} {'0f' * 32}")["reply"]  # a hash that nobody can place
    assert STRONG not in ask(client, f"{PAGE}c1#commitment={RECORD['commitment']}")["reply"]


def test_against_a_bot_the_reply_says_what_rules_out_foresight(game, client):
    record = chain_record("c1", bots=(2,))
    game.add(record)
    bare, with_copy = (ask(client, message)["reply"] for message in (PAGE + "c1", link(record)))
    assert "Not without your device" in bare and "Not proven: that nobody knew" in bare
    assert STRONG in with_copy and not re.search("Not proven|Not ruled out", with_copy)


def test_a_copy_of_one_device_covers_its_own_rolls(game, client):
    game.add(CHANGED)
    reply = ask(client, link(CHANGED))["reply"]
    assert STRONG not in reply and "1\N{EN DASH}11" in reply


def test_a_chain_s_seed_or_commitment_in_the_message_is_known(game, client):
    game.add(RECORD)
    values = so_far(RECORD, 7)["house"]["seed"], RECORD["players"][1]["chains"][0]["commitment"]
    assert ask(client, f"{PAGE}c1 {' and '.join(values)}")["outcome"] == "answer"


def test_the_terminal_and_the_table_name_void_rolls(game):
    game.add(CHANGED)
    done = fairpage("verify", "--match", "c1", settings=game.environ)
    assert done.exit_code == 0 and "1 roll is void: 12." in done.output.splitlines()[0]
    (row,) = csv.DictReader(fairpage("verify", "--match", "c1", "--csv", settings=game.environ).stdout.splitlines())
    assert (row["codes"], row["message"].endswith("void: 12.")) == ("roll-voided", True)
