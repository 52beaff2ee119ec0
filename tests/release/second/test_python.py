"""The arguments and methods that the second release added."""

import pytest

from fairpage import Dealer, parse_record, verify
from tests.release.released import assert_holds
from tests.release.second.released import DATA, OTHER_VKEY, RECEIPT, RECORDS, REPORTS, VKEY


@pytest.mark.parametrize("name", REPORTS)
def test_a_stored_record_opens_whole_and_keeps_its_verdict(name):
    released = {key: REPORTS[name][key] for key in ("verdict", "findings", "computed", "record")}
    assert_holds(parse_record(RECORDS[name]).to_json(), released["record"])
    assert_holds(verify(RECORDS[name]).to_json(), released)


@pytest.mark.parametrize("keys", [[OTHER_VKEY, VKEY], f"{OTHER_VKEY}\n{VKEY}\n"], ids=["list", "text"])
def test_a_stored_receipt(keys):
    assert verify(RECORDS["honest"], {"receipt": RECEIPT}, keys).verdict == "verified"
    finding = {"code": "receipt-contradicted", "level": "fail", "params": {"reason": "commitment"}}
    result = verify(RECORDS["forged"], own={"receipt": RECEIPT}, keys=keys)
    assert_holds(result.to_json(), {"verdict": "failed", "findings": [finding]})


def test_a_receipt_of_another_key_is_a_value_error():
    with pytest.raises(ValueError):
        verify(RECORDS["forged"], {"receipt": RECEIPT}, [OTHER_VKEY])


@pytest.mark.parametrize(("seat", "verdict"), [(1, "verified"), (2, "differs")])
def test_a_copy_with_a_seat(seat, verdict):
    own = {"clientSeed": RECORDS["honest"]["players"][0]["clientSeed"], "seat": seat}
    assert verify(RECORDS["honest"], own).verdict == verdict


def test_the_dealer_notes_bots_and_moves():
    stored = RECORDS["moves"]
    dealer = Dealer("abc123", names=["White", "Black"], bots=[2], server_seed=stored["serverSeed"])
    for seat, player in enumerate(stored["players"], 1):
        dealer.set_client_seed(seat, player["clientSeed"])
    dealer.opening(1)
    for roll in (roll for roll in stored["rolls"] if "move" in roll):
        if roll["n"] == dealer.next_n:
            dealer.roll(roll["n"], roll["seat"])
        dealer.move(roll["n"], "")
        dealer.move(n=roll["n"], move=roll["move"])
    with pytest.raises(ValueError):
        dealer.move(dealer.next_n, "24/18 13/11")
    dealer.reveal()
    assert_holds(dealer.record(), stored)


def test_a_stored_dealer_keeps_its_bots_and_moves():
    dealer = Dealer.restore(Dealer.restore((DATA / "dealer.json").read_text()).dump_secret())
    dealer.reveal()
    assert_holds(dealer.record(), RECORDS["moves"])
