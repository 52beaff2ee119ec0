"""What happens to a player's devices in an honest dice-chain match."""

import pytest

from tests.kit.devices import Device, Refused
from tests.kit.house import House, sha256


def checked(device):
    device.house.status = "finished"
    result = device.check()
    return result["verdict"], result["ownSeed"], result["rollsCovered"]


@pytest.mark.parametrize("bot", [False, True])
def test_a_whole_match(node, bot):
    house = House(bot=bot)
    phone = Device(node, house, 1, "phone")
    house.play(phone, 40)
    assert checked(phone) == ("verified", True, [[1, 40]])
    assert f"1.1.40.{house.in_force()[1]['commitment']}.own" in phone.link
    assert house.answer not in phone.link and "seedUsed" not in phone.link


def test_the_same_request_gives_the_same_answer_after_a_reload_and_in_a_second_tab(house, phone):
    tab = phone.second_tab()
    offer = phone.share(house.request())
    phone.reload()
    assert phone.share(house.request()) == tab.share(house.request()) == offer
    house.ask(phone)
    assert sha256(house.answer) == offer["commitment"]
    phone.reload()
    assert phone.share(house.request()) == tab.share(house.request()) == {"n": 1, "seed": house.answer}
    roll = house.deal()
    assert tab.rolled(roll) == "ok"
    house.play(phone, 3)
    assert tab.rolled(roll) == "ok"


def test_a_missed_roll_is_asked_for_and_an_old_request_is_dropped(house, phone):
    house.play(phone, 2)
    old = house.request()
    house.ask(phone)
    missed = house.deal()
    with pytest.raises(Refused, match="unchecked"):
        phone.share(house.request())
    assert phone.rolled(missed | {"dice": missed["dice"][::-1]}) == "ok"
    house.play(phone)
    with pytest.raises(Refused, match="stale"):
        phone.share(old)


def test_no_seed_leaves_while_the_opponent_has_no_chain(house, phone):
    offer = phone.share(house.request())
    house.put_chain(1, offer["commitment"])
    request = house.request()
    assert phone.share(request | {"chains": request["chains"][:1], "waiting": [2]}) == offer
    house.play(phone)


def test_there_and_back_again_on_a_second_device(node, house, phone):
    third = house.play(phone, 3)
    laptop = Device(node, house, 1, "laptop")
    assert laptop.rolled(third) == "not-mine"
    assert phone.rolled(house.play(laptop, 3)) == "not-mine"
    house.play(phone, 2)
    assert checked(phone) == ("verified", False, [[1, 3], [9, 10]])
    assert checked(laptop) == ("verified", False, [[5, 7]])
    assert "voids=4_8" not in laptop.link and "voids=8" in phone.link


@pytest.mark.parametrize("storage", ["blocked", "full"])
def test_without_storage_a_reload_in_mid_roll_is_a_change_of_device(house, phone, storage):
    house.play(phone, 2)
    phone.storage = storage
    house.play(phone, 2)
    house.ask(phone)
    phone.reload()
    assert phone.rolled(house.deal()) == "not-mine"
    house.play(phone, 2)
    assert checked(phone) == ("verified", False, [[7, 8]])


def test_a_browser_that_lost_its_latest_writes_gives_up_its_chain(house, phone):
    house.play(phone, 2)
    earlier = phone.call("stored")
    fifth = house.play(phone, 3)
    phone.call("stored", earlier)
    phone.reload()
    assert phone.rolled(fifth) == "not-mine"
    house.play(phone, 2)
    assert checked(phone) == ("verified", False, [[1, 2], [7, 8]])


@pytest.mark.slow
def test_a_chain_that_runs_out(node):
    house = House(length=1030)
    phone = Device(node, house, 1, "phone")
    house.play(phone, 1026)
    assert [(chain["from"], chain["to"]) for chain in house.players[0]["chains"]] == [(1, 1024), (1026, 1027)]
    assert checked(phone) == ("verified", True, [[1, 1027]])


def test_a_record_without_its_ties_is_no_difference(node):
    house = next(house for house in map(House, map(str, range(99))) if opens_with_a_tie(node, house))
    phone = Device(node, house, 1, "phone")
    house.play(phone, 5)
    house.rolls = [roll for roll in house.rolls if roll["seat"]]
    assert checked(phone)[:2] == ("verified", True)


def opens_with_a_tie(node, house):
    return house.play(Device(node, house, 1, "phone"))["seat"] is None


@pytest.mark.parametrize("change", [{"n": "1"}, {"n": 10**9}, {"last": 1}, {"chains": None}, {"chains": [None]}])
def test_what_is_no_request_is_an_error(house, phone, change):
    with pytest.raises(Refused, match="unreadable"):
        phone.share(house.request() | change)
    house.play(phone)


@pytest.mark.parametrize("change", [{"n": 10**9}, {"seeds": None}, {"seeds": [1, 2, 3]}, {"dice": [7, 1]}])
def test_what_is_no_roll_is_an_error_and_no_alarm(house, phone, change):
    roll = house.play(phone)
    with pytest.raises(Refused, match="unreadable"):
        phone.rolled(roll | change)
    assert "seenRoll" not in phone.link
