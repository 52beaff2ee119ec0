"""Dealing dice-chain, and the calls that a service over Dealer rests on."""

import json
import pickle
import random
from collections import UserDict

import pytest

from fairpage import Dealer, verify
from fairpage.core.schemes import chains as core_chains
from fairpage.dealer import chains, checkpoints
from tests.rig.chains import chain, dice_of
from tests.rig.processes import ROOT

FRESH = Dealer("m", scheme="dice-chain", names=["Ann", "Bob"], server_seed="house").dump_secret()


class Device:
    def __init__(self, name, length=600):
        self.name, self.length, self.values = name, length, chain(name, length)

    def answer(self, request, seat):
        mine = [c for c in request["chains"] if (c["seat"], c["commitment"]) == (seat, self.values[0])]
        if mine and (index := request["n"] - mine[0]["from"] + 1) <= self.length:
            return {"n": request["n"], "seed": self.values[index]}
        if mine:
            self.values = chain(self.values[-1] + "again", self.length)
        return {"commitment": self.values[0]}


def gather(dealer, devices):
    request = dealer.request()
    while request["waiting"]:
        seat = request["waiting"][0]
        request = dealer.share(seat, devices[seat].answer(request, seat))
    return request["n"]


def play(dealer, devices, rolls, last=None):
    for _ in range(rolls):
        n = gather(dealer, devices) if devices else dealer.next_n
        last = dealer.deal(n, game=1, seat=3 - last["seat"] if last and "seat" in last else None)
    return last


def table(rolls=0, length=600):
    dealer, devices = Dealer.restore(FRESH), {1: Device("a", length), 2: Device("b")}
    return dealer, devices, play(dealer, devices, rolls)


def findings(dealer):
    return [(finding.code, finding.n) for finding in verify(dealer.record()).findings]


def test_a_roll_has_the_seeds_that_give_its_dice_and_is_the_same_ever_after():
    dealer, devices, roll = table(5)
    assert roll["seeds"][1:] == [devices[1].values[5], devices[2].values[5]]
    assert (
        roll["dice"] == dice_of("m", roll["seeds"], 5) and core_chains.hashed(roll["seeds"][0], 5) == dealer.commitment
    )
    devices[2] = Device("c")
    play(dealer, devices, 4, roll)
    assert dealer.reveal(winner=2) == dealer.record()["house"]["seed"]
    assert dealer.deal(5, game=1, seat=roll["seat"]) == dealer.deal(5) == roll
    assert (verify(dealer.record()).verdict, findings(dealer)) == ("verified", [("roll-voided", 6)])
    assert dealer.record()["winner"] == 2


def test_a_bot_is_never_asked():
    dealer = Dealer("m", scheme="dice-chain", bots=[1])
    assert dealer.request() == {"n": 1, "last": 0, "chains": [], "waiting": [2]}
    assert play(dealer, {2: Device("b")}, 3)["seeds"][1] == "" and findings(dealer) == []
    with pytest.raises(ValueError) as refused:
        dealer.share(1, {"commitment": "ab" * 32})
    assert refused.value.code == pickle.loads(pickle.dumps(refused.value)).code == "bot-seat"


def test_a_seed_in_hand_is_in_nothing_public():
    dealer, devices, _ = table(3)
    gather(dealer, devices)
    public = json.dumps([dealer.record(), dealer.request(), repr(dealer), dealer.deal(3)])
    ended = Dealer.restore(dealer.dump_secret())
    public += ended.reveal(abandoned=True) + json.dumps(ended.record())
    assert not [seed for seed in dealer.deal(4, seat=1)["seeds"] if seed in public]


def test_a_number_is_void_only_once_a_whole_request_for_it_has_gone_out():
    dealer, devices, _ = table()
    dealer.share(1, {"commitment": "01" * 32})
    dealer.share(1, {"commitment": devices[1].values[0]})
    last = play(dealer, devices, 3)
    devices[2] = Device("c")
    assert dealer.share(2, {"commitment": devices[2].values[0]})["n"] == 4
    play(dealer, devices, 2, last)
    assert findings(dealer) == [] and len(dealer.record()["players"][0]["chains"]) == 1
    before = dealer.request()
    for had in ("01" * 32, Device("b").values[0].upper(), devices[2].values[0], dealer.commitment):
        assert dealer.share(1, {"commitment": had}) == before
    assert dealer.share(1, {"commitment": "02" * 32})["n"] == 7
    assert findings(dealer) == [("roll-voided", 6)]


def test_a_chain_that_runs_out_costs_one_number():
    dealer, _, _ = table(10, length=4)
    assert findings(dealer) == [("roll-voided", 5), ("roll-voided", 10)]


def test_the_case_of_a_seed_chooses_nothing():
    dealer, devices, last = table(3)
    other = Dealer.restore(dealer.dump_secret())
    other.share(1, {"n": 4, "seed": devices[1].values[4].upper()})
    assert play(other, devices, 1, last) == play(dealer, devices, 1, last)


@pytest.mark.parametrize(
    ("code", "misuse"),
    [
        ("shares-missing", lambda dealer: dealer.deal(6, seat=1)),
        ("shares-missing", lambda dealer: dealer.roll(6, 1)),
        ("out-of-order", lambda dealer: dealer.deal(7, seat=1)),
        ("out-of-order", lambda dealer: dealer.deal(0)),
        ("out-of-order", lambda dealer: dealer.deal(6)),
        ("out-of-order", lambda dealer: dealer.deal(6, game=3)),
        ("out-of-order", lambda dealer: dealer.deal(6, game=2, seat=1)),
        ("out-of-order", lambda dealer: dealer.share(1, {"n": 7, "seed": Device("a").values[7]})),
        ("already-set", lambda dealer: dealer.deal(5, game=2)),
        ("wrong-seed", lambda dealer: dealer.share(1, {"n": 6, "seed": Device("a").values[7]})),
        ("bad-argument", lambda dealer: dealer.share(1, {"n": 6, "seed": "x"})),
        ("bad-argument", lambda dealer: dealer.share(1, None)),
        ("bad-argument", lambda dealer: dealer.share(3, {})),
        ("bad-argument", lambda dealer: dealer.deal("6")),
        ("bad-argument", lambda dealer: dealer.reveal(winner=0)),
        ("wrong-scheme", lambda dealer: dealer.set_client_seed(1, "a")),
        ("wrong-scheme", lambda dealer: dealer.opening(2)),
        ("wrong-scheme", lambda dealer: dealer.mines()),
    ],
)
def test_a_refusal_has_a_code_and_changes_nothing(code, misuse):
    dealer, _, _ = table(5)
    before = dealer.dump_secret()
    with pytest.raises(ValueError) as refused:
        misuse(dealer)
    assert (refused.value.code, dealer.dump_secret()) == (code, before)


def test_limits_and_the_end_are_refusals(monkeypatch):
    def code_of(call, *arguments):
        with pytest.raises(ValueError) as refused:
            call(*arguments)
        return refused.value.code

    dealer, _, _ = table(5)
    monkeypatch.setattr(chains, "MOST_CHAINS", 1)
    assert code_of(dealer.share, 1, {"commitment": "01" * 32}) == "too-many-chains"
    monkeypatch.setattr(chains, "MAX_ROLLS", 5)
    assert code_of(dealer.request) == "too-many-rolls"
    dealer.reveal()
    assert code_of(dealer.request) == code_of(dealer.deal, 6) == code_of(dealer.share, 1, {}) == "ended"
    assert code_of(Dealer("m").request) == "wrong-scheme"


@pytest.mark.parametrize("seed", range(10))
def test_old_answers_and_storing_between_any_two_calls_do_no_harm(seed):
    chance, (dealer, devices, last), sent = random.Random(seed), table(length=9), []
    for step in range(300):
        request, seat = dealer.request(), chance.choice([1, 2])
        dealer = Dealer.restore(dealer.dump_secret())
        if chance.random() < 0.03:
            devices[seat] = Device(f"{step}", 9)
        if sent and chance.random() < 0.3:
            dealer.share(*chance.choice(sent))
        elif seat in request["waiting"]:
            sent.append((seat, devices[seat].answer(request, seat)))
            dealer.share(*sent[-1])
        elif not request["waiting"]:
            last = play(dealer, None, 1, last)
        dealer = Dealer.restore(dealer.dump_secret())
    dealer.reveal()
    assert {code for code, _ in findings(dealer)} == {"roll-voided"} and len(dealer.record()["rolls"]) > 15


def test_the_house_s_whole_chain_comes_from_a_few_checkpoints():
    kept = checkpoints.draw_chain("secret")
    for n, seed in enumerate(chain("secret", 20_000)):
        kept = checkpoints.advance(kept, n)
        assert kept[-1] == (n, seed) and len(kept) <= 17


def test_a_damaged_chain_deals_nothing():
    dealer, devices, _ = table(4)
    gather(dealer, devices)
    stored = json.loads(dealer.dump_secret())
    stored["secret"]["checkpoints"] = [[20, "ab" * 32]]
    with pytest.raises(ValueError, match="stored Dealer is damaged"):
        Dealer.restore(json.dumps(stored)).deal(5, seat=1)
    with pytest.raises(ValueError, match="stored Dealer is damaged"):
        Dealer.restore(json.dumps(stored | {"secret": "other"}))


def test_a_stored_chain_dealer_goes_on_dealing():
    restored = Dealer.restore((ROOT / "tests/data/stored/dealer-1-chain.json").read_text())
    play(restored, {1: Device("a"), 2: Device("c")}, 3, restored.deal(5))
    assert findings(restored) == [("roll-voided", 6)] and restored.next_n == 10


class Counted(UserDict):
    touched = 0

    def __getitem__(self, n):
        self.touched += 1
        return json.loads(json.dumps(super().__getitem__(n)))


@pytest.mark.parametrize("scheme", ["dice-chain", "dice-bytes"])
def test_with_its_rolls_in_rows_a_call_neither_reads_nor_stores_the_match(scheme):
    rows, devices = Counted(), {1: Device("a"), 2: Device("b")} if scheme == "dice-chain" else None
    whole, last, sizes = Dealer("m", scheme=scheme), None, []
    state = whole.dump_secret(rolls=False)
    for _ in range(300):
        dealer = Dealer.restore(state, rows)
        last = play(dealer, devices, 1, last)
        state = dealer.dump_secret(rolls=False)
        sizes.append(len(state))
    dealer.move(300, "8/5")
    assert rows.touched == 301 and max(sizes) < 2500
    play(whole, devices, 300)
    whole.move(300, "8/5")
    assert Dealer.restore(state, rows).record() == whole.record()
    with pytest.raises(ValueError, match="Give the rolls"):
        Dealer.restore(state)


def test_deal_opens_a_game_one_roll_at_a_time():
    tied = (Dealer("m", server_seed=str(seed)) for seed in range(99))
    dealer = next(dealer for dealer in tied if "seat" not in dealer.deal(1, game=1))
    for misuse in (lambda: dealer.deal(2, game=2), lambda: dealer.roll(2, 1), lambda: dealer.move(1, "")):
        with pytest.raises(ValueError):
            misuse()
    rolls = Dealer.restore(dealer.dump_secret()).opening(1)
    assert [dealer.deal(roll.n, game=1) for roll in rolls] == [roll.to_json() for roll in rolls]


def test_erasing_a_name_changes_no_verdict():
    dealer, _, _ = table(5)
    dealer.reveal()
    dealer.erase_name(1)
    assert "Ann" not in dealer.dump_secret() and "Bob" in dealer.dump_secret()
    assert verify(dealer.record()).verdict == "verified"


def test_an_opponent_cannot_void_more_rolls_in_a_row_than_the_kit_accepts():
    dealer, devices = Dealer.restore(FRESH), {1: Device("Ann"), 2: Device("Bob")}
    last = play(dealer, devices, 3)
    dealer.request()
    for seat in (2, 1):
        for number in range(chains.MOST_VOIDS):
            devices[seat] = Device(f"{seat} {number}", 5)
            request = dealer.share(seat, {"commitment": devices[seat].values[0]})
        with pytest.raises(ValueError, match="in a row"):
            dealer.share(seat, {"commitment": "01" * 32})
    kit = (ROOT / "static/kit/messages.js").read_text()
    assert f"MOST_VOIDS = {request['n'] - request['last'] - 1};" in kit
    assert dealer.request() == request and last["n"] == request["last"]


def test_no_part_of_a_dealer_prints_a_coming_seed():
    dealer, devices = Dealer.restore(FRESH), {1: Device("Ann"), 2: Device("Bob")}
    gather(dealer, devices)
    table = dealer._state.secret
    printed = repr([dealer, vars(dealer), table])
    assert table.checkpoints[0][1] not in printed and devices[1].values[1] not in printed
