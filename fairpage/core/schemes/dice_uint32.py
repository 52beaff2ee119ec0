"""dice-uint32: the first two 32-bit words of HMAC-SHA256(serverSeed, "{clientSeed}:{n}"). The match id has no part."""

import struct

from fairpage.core.schemes.hmac_dice import PAIRS, Dice, Draw, Roller, RollWorking, Step, keyed_digest
from fairpage.core.schemes.hmac_dice import commit as commit

first_two_words = struct.Struct(">II").unpack_from


def roller(key: bytes, match_id: str, client_seed: str) -> Roller:
    digest_of = keyed_digest(key)

    def roll(n: int) -> Dice:
        words: tuple[int, int] = first_two_words(digest_of(f"{client_seed}:{n}"))
        return PAIRS[words[0] % 6][words[1] % 6]

    return roll


def working(key: bytes, match_id: str, client_seed: str, n: int) -> RollWorking:
    message = f"{client_seed}:{n}"
    digest = keyed_digest(key)(message)
    dice = roller(key, match_id, client_seed)(n)
    draws = [Draw(f"{word:08x}", word, die) for word, die in zip(first_two_words(digest), dice, strict=True)]
    return RollWorking([Step(message, digest.hex(), draws)], dice)
