"""dice-uint32: the first two 32-bit words of HMAC-SHA256(serverSeed, "{clientSeed}:{n}"). The match id has no part."""

from fairpage.core.messages import Json
from fairpage.core.record import Record
from fairpage.core.schemes.hmac_dice import HmacDice


class DiceUint32(HmacDice):
    name = "dice-uint32"
    number_alias = "turn"
    number_size = 4
    usable_below = 2**32

    def message(self, record: Record, n: int) -> str:
        return f"{record.client_seed or ''}:{n}"

    def publisher_fields(self, record: Record) -> Json:
        return {"commitHash": record.commitment, "turnCount": record.turn_count or len(record.rolls)}
