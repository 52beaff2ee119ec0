"""Each trick is refused, caught or named: in the kit, and for a stranger who opens the player's link."""

from urllib.parse import urlsplit

import pytest

from fairpage import verify
from fairpage.core.fragment import read_fragment
from tests.kit.devices import Device, Refused
from tests.kit.house import House, sha256

ALL_COVERED = "nobody could know or choose these dice"


@pytest.fixture
def phone(phone, house):
    """After five honest rolls."""
    house.play(phone, 5)
    return phone


@pytest.fixture
def expect(shared_game, chain_site, page):
    """Ends the match. The kit, Python and a stranger's browser must agree on it. Gives the stranger's first screen."""

    def ending(device, verdict, *codes):
        device.house.status = "finished"
        record, link = device.house.record(), urlsplit(device.link)  # as it stands before any check()
        [copy] = read_fragment(link.fragment)
        for result in (device.check(), verify(record, copy).to_json()):
            assert result["verdict"] == verdict
            assert set(codes) <= {finding["code"] for finding in result["findings"]}
        shared_game.add(record)
        page.goto(f"{chain_site}/fair?{link.query}#{link.fragment}")
        page.wait_for_selector(f"#browser-verdict[data-verdict={verdict}]", state="attached")
        screen = page.inner_text("#verdict")
        assert verdict == "verified" or ALL_COVERED not in screen
        return screen

    return ending


def refuses(device, request, code="refused"):
    with pytest.raises(Refused, match=code):
        device.share(request)


def test_asking_early_or_far_ahead(house, phone, expect):
    house.ask(phone)
    sixth = house.request()
    refuses(phone, sixth | {"n": 7, "last": 6}, "unchecked")
    refuses(phone, sixth | {"n": 50, "last": 49}, "unchecked")
    refuses(phone, sixth | {"n": 5000, "last": 4999}, "unchecked")
    refuses(phone, sixth | {"n": 50})
    refuses(phone, sixth | {"n": 500, "chains": [sixth["chains"][0], {"seat": 2, "from": 500, "commitment": "a" * 64}]})
    house.play(phone, 3)
    assert ALL_COVERED in expect(phone, "verified")


def test_asking_far_ahead_after_a_made_up_roll(house, phone):
    house.n = 49
    assert phone.rolled(house.peek()) == "not-mine"
    refuses(phone, house.request() | {"n": 50, "last": 49}, "unchecked")
    house.status = "finished"
    assert phone.check()["verdict"] == "differs" and "seenRoll=49-played" in phone.link


def test_swapping_the_opponent_s_chain_after_the_seed_has_left(house, phone, expect):
    house.ask(phone)
    house.make_up_chain(2)
    refuses(phone, house.request())
    assert phone.rolled(house.deal()) == "wrong"
    refuses(phone, house.request(), "unchecked")
    expect(phone, "differs", "own-chain")


@pytest.mark.parametrize("seat", [1, 2])
def test_faking_a_timeout_and_giving_the_seat_to_a_bot(house, phone, expect, seat):
    house.ask(phone)
    house.players[seat - 1]["bot"] = True
    assert phone.rolled(house.deal()) == "wrong"
    expect(phone, "differs", "own-chain")


@pytest.mark.parametrize("bot", [False, True])
def test_faking_a_timeout_without_asking(house, phone, expect, bot):
    house.players[0]["bot"] = True
    assert phone.rolled(house.deal()) == "wrong"
    house.players[0]["bot"] = bot
    expect(phone, "differs", "own-chain")


def test_faking_a_timeout_and_ending_the_match(house, phone, expect):
    house.ask(phone)
    assert "gave its seed for roll 6, but the record ends before it" in expect(phone, "verified", "own-void")


def test_dealing_a_void_number_after_all(house, phone, expect):
    house.ask(phone)
    sixth = house.answer
    house.n += 1
    house.make_up_chain(2)
    house.ask(phone)
    seventh, new_chain = house.answer, house.players[1]["chains"].pop()
    house.n, house.answer = 6, sixth
    assert phone.rolled(house.deal()) == "wrong"
    house.players[1]["chains"].append(new_chain)
    house.answer = seventh
    house.deal()
    expect(phone, "differs", "own-chain")


def test_having_the_player_s_chain_start_over(house, phone, expect):
    old = house.in_force()[1]
    house.known[old["commitment"]] = known = [old["seed"]]
    for _ in range(5):
        known.insert(0, sha256(known[0]))
    house.put_chain(1, old["commitment"])
    refuses(phone, house.request())
    assert phone.rolled(house.deal()) == "not-mine"
    expect(phone, "failed", "chain-mismatch")


def test_discarding_a_roll(house, phone, expect):
    house.ask(phone)
    house.n += 1
    refuses(phone, house.request())
    refuses(phone, house.request() | {"last": 6}, "unchecked")
    assert phone.rolled(house.deal()) != "ok"  # it has only the seed for roll 6 to deal from
    expect(phone, "failed", "roll-sequence")


def test_discarding_a_roll_under_cover_of_the_opponent_s_device(house, phone, expect):
    house.ask(phone)
    house.n += 1
    house.make_up_chain(2)
    house.play(phone, 2)
    assert "Roll 6 is void: Bob changed device." in expect(phone, "verified", "roll-voided")


def test_discarding_a_roll_under_cover_of_the_player_s_device(house, phone, expect):
    house.ask(phone)
    request = house.request()
    taken = request | {"n": 7, "chains": [{"seat": 1, "from": 7, "commitment": "a" * 64}, request["chains"][1]]}
    house.n += 1
    house.put_chain(1, phone.share(taken)["commitment"])
    house.play(phone, 2)
    assert "Roll 6 is void: Ann changed device." in expect(phone, "verified", "roll-voided", "own-void")


def test_discarding_a_roll_under_cover_of_a_bot_s_device(node, expect):
    house = House("a bot with a device", bot=True)
    phone = Device(node, house, 1, "phone")
    house.play(phone, 5)
    house.ask(phone)
    house.n += 1
    house.players[1]["bot"] = False
    house.make_up_chain(2)
    house.play(phone, 2)
    house.players[1]["bot"] = True
    expect(phone, "failed", "roll-sequence")


def test_taking_back_a_roll_that_was_shown(house, phone):
    house.last, house.n = 4, 6
    house.make_up_chain(2)
    refuses(phone, house.request())


def test_keeping_two_chains_for_the_opponent_to_choose_from(house, phone):
    first = house.in_force()[2]
    house.make_up_chain(2)
    house.play(phone)
    house.players[1]["chains"].append(first)
    refuses(phone, house.request())


def test_bending_a_roll_and_recording_the_true_one(house, phone, expect):
    house.ask(phone)
    roll = house.deal()
    assert phone.rolled(roll | {"dice": [roll["dice"][0] % 6 + 1, roll["dice"][1]]}) == "wrong"
    expect(phone, "differs", "own-rolls")


def test_dealing_from_another_seed_of_the_house(house, phone, expect):
    house.ask(phone)
    house.own[6] = "b" * 64
    assert phone.rolled(house.deal()) == "wrong"
    expect(phone, "failed", "commitment-mismatch")


def test_taking_over_the_player_s_seat(house, phone, expect):
    house.make_up_chain(1)
    assert "commitment" in phone.share(house.request())
    assert [phone.rolled(house.deal()) for _ in range(3)] == ["not-mine"] * 3
    screen = expect(phone, "verified")
    assert ALL_COVERED not in screen and "1–5. It does not cover the others." in screen
    assert not phone.check()["ownSeed"]


def test_taking_over_the_player_s_seat_after_the_seed_has_left(house, phone, expect):
    house.ask(phone)
    house.make_up_chain(1)
    refuses(phone, house.request())
    assert phone.rolled(house.deal()) == "wrong"
    expect(phone, "differs", "own-chain")


def test_giving_a_roll_to_the_other_player(house, phone):
    house.ask(phone)
    roll = house.deal()
    assert phone.rolled(roll | {"seat": 3 - roll["seat"]}) == "ok"
    assert phone.check()["verdict"] == "differs" and f"seenRoll=6-seat-{3 - roll['seat']}" in phone.link
