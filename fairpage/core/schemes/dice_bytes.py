"""dice-bytes: the first two bytes below 252 of HMAC-SHA256(serverSeed, "{matchId}:{clientSeed}:{n}")."""

from fairpage.core.record import Record
from fairpage.core.schemes.hmac_dice import HmacDice


class DiceBytes(HmacDice):
    name = "dice-bytes"
    has_openings = True
    uses_match_id = True
    has_first_roll = True
    number_size = 1
    usable_below = 252  # 6 * 42, so that every face has exactly 42 bytes

    def message(self, record: Record, n: int) -> str:
        return f"{record.match_id or ''}:{record.client_seed or ''}:{n}"
