import json
import re

import pytest

from fairpage import Dealer, verify
from fairpage.demo.matches import play
from tests.rig.processes import ROOT


def test_a_match_from_commitment_to_reveal():
    dealer = Dealer("m", names=["Ann", "Bo"])
    commitment = dealer.commitment
    dealer.set_client_seed(2, "b")
    dealer.set_client_seed(1, "a")
    *ties, opening = dealer.opening(1)
    dealer.roll(dealer.next_n, 3 - opening.seat)
    assert all(tie.dice[0] == tie.dice[1] and tie.seat is None for tie in ties)
    public = json.dumps(dealer.record()) + repr(dealer)
    seed = dealer.reveal()
    assert re.fullmatch("[0-9a-f]{64}", seed) and seed not in public
    assert (
        verify(dealer.record(), {"commitment": commitment, "clientSeed": "a:b", **dealer.terms}).verdict == "verified"
    )
    assert Dealer("m").commitment != commitment


def test_a_reconnect_gets_the_same_dice_and_shifts_nothing():
    dealer = play("m", (5,))
    before = dealer.record()
    assert [list(dealer.roll(roll["n"])) for roll in before["rolls"]] == [roll["dice"] for roll in before["rolls"]]
    assert dealer.opening(1)[-1].kind == "opening"
    assert dealer.record() == before


@pytest.mark.parametrize(
    "misuse",
    [
        lambda dealer: dealer.roll(dealer.next_n + 1, 1),
        lambda dealer: dealer.roll(0, 1),
        lambda dealer: dealer.roll(dealer.next_n, 0),
        lambda dealer: dealer.roll(dealer.next_n),
        lambda dealer: dealer.roll(dealer.next_n, 1, game=2),
        lambda dealer: dealer.opening(3),
        lambda dealer: dealer.set_client_seed(1, "too late"),
        lambda dealer: dealer.mines(),
    ],
)
def test_a_refusal_changes_nothing(misuse):
    dealer = play("m", (5,))
    before = dealer.dump_secret()
    with pytest.raises(ValueError):
        misuse(dealer)
    assert dealer.dump_secret() == before


def test_nothing_is_dealt_after_the_reveal():
    dealer = play("m", (5,))
    dealer.reveal(abandoned=True)
    for restored in (dealer, Dealer.restore(dealer.dump_secret())):
        with pytest.raises(ValueError, match="revealed"):
            restored.roll(restored.next_n, 1)
        assert restored.record()["status"] == "abandoned"


def test_mines_stay_out_of_the_record_until_the_reveal():
    dealer = Dealer("r", scheme="mines-shake256", mine_count=3, nonce=4)
    dealer.set_client_seed(1, "a")
    positions = dealer.mines()
    assert "minePositions" not in dealer.record()
    dealer = Dealer.restore(dealer.dump_secret())
    dealer.reveal()
    assert dealer.record()["minePositions"] == positions
    assert verify(dealer.record()).verdict == "verified"


def test_a_dealer_stored_in_version_1_goes_on_dealing():
    restored, unbroken = Dealer.restore((ROOT / "tests/data/stored/dealer-1.json").read_text()), play("kept", (3, 2))
    for dealer in (restored, unbroken):
        dealer.roll(dealer.next_n, 1)
        dealer.opening(3)
        dealer.reveal()
    assert restored.record() == unbroken.record()


def test_a_damaged_or_later_stored_form_is_refused():
    stored = json.loads(play("m", (2,)).dump_secret())
    for change in ({"secret": "other"}, {"version": 2}):
        with pytest.raises(ValueError, match="stored Dealer"):
            Dealer.restore(json.dumps(stored | change))


def test_moves_and_bots_reach_the_record_and_outlast_storing():
    dealer = Dealer("m", names=["Ann"], bots=[2])
    dealer.set_client_seed(1, "a")
    opening = dealer.opening(1)[-1]
    dealer.move(opening.n, "24/18")
    dealer.move(opening.n, "13/7")  # taken back
    dealer.roll(opening.n + 1, 3 - opening.seat)
    dealer = Dealer.restore(dealer.dump_secret())
    dealer.move(opening.n, "13/7")  # a reconnect
    dealer.move(opening.n + 1, "")
    dealer.roll(opening.n + 2, opening.seat)
    dealer.reveal()
    record = dealer.record()
    assert [roll.get("move") for roll in record["rolls"][-3:]] == ["13/7", "", None]
    assert record["players"] == [{"name": "Ann", "clientSeed": "a"}, {"bot": True}]
    assert (verify(record).verdict, verify(record).findings) == ("verified", [])


@pytest.mark.parametrize(("ahead", "move"), [(0, "8/5"), (-1, None), (-1, "8/5" * 40), (-1, "8/5\n"), (-2, "other")])
def test_a_move_that_cannot_be_noted_is_refused(ahead, move):
    dealer = play("m", (5,))
    dealer.move(dealer.next_n - 2, "8/5")
    before = dealer.dump_secret()
    with pytest.raises(ValueError):
        dealer.move(dealer.next_n + ahead, move)
    assert dealer.dump_secret() == before
