"""dice-bytes: the first two bytes below 252 of HMAC-SHA256(serverSeed, "{matchId}:{clientSeed}:{n}")."""

from collections.abc import Callable

from fairpage.core.schemes.hmac_dice import PAIRS, Dice, Draw, Roller, RollWorking, Step, keyed_digest
from fairpage.core.schemes.hmac_dice import commit as commit

USABLE_BELOW = 252  # 6 * 42, so that every face has exactly 42 bytes


def roller(key: bytes, match_id: str, client_seed: str) -> Roller:
    digest_of = keyed_digest(key)

    def roll(n: int) -> Dice:
        message = f"{match_id}:{client_seed}:{n}"
        digest = digest_of(message)
        first, second = digest[0], digest[1]
        if first < USABLE_BELOW and second < USABLE_BELOW:  # 97 rolls in 100
            return PAIRS[first % 6][second % 6]
        return work_through(digest_of, message).dice

    return roll


def working(key: bytes, match_id: str, client_seed: str, n: int) -> RollWorking:
    return work_through(keyed_digest(key), f"{match_id}:{client_seed}:{n}")


def work_through(digest_of: Callable[[str], bytes], message: str) -> RollWorking:
    steps: list[Step] = []
    dice: list[int] = []
    while True:
        extended = f"{message}:{len(steps)}" if steps else message
        digest = digest_of(extended)
        draws: list[Draw] = []
        steps.append(Step(extended, digest.hex(), draws))
        for byte in digest:
            die = byte % 6 + 1 if byte < USABLE_BELOW else None
            draws.append(Draw(f"{byte:02x}", byte, die))
            if die:
                dice.append(die)
            if len(dice) == 2:
                return RollWorking(steps, (dice[0], dice[1]))
