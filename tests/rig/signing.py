"""Keys for tests, and a match before and after the house made up another record for it."""

from fairpage import parse_record
from fairpage.receipts.keys import SigningKey
from fairpage.receipts.signing import Signer
from tests.rig.records import honest

KEY = SigningKey.from_seed("game.example/fair", bytes(range(32)))
OTHER_KEY = SigningKey.from_seed("game.example/fair", bytes(range(1, 33)))
VKEY = str(KEY.verifier)
SIGNING = {"FAIRPAGE_SIGNING_KEY": KEY.dump_secret()}


def receipt_for(record, key=KEY):
    return Signer(key).receipt(parse_record(record))


def forged(match_id="m1"):
    """It adds up, and has the honest match's id and players' seeds."""
    return honest(match_id, seed_label="chosen afterwards")
