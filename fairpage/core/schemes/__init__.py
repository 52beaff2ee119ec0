"""The formulas, one to a file. docs/protocol.md states them in prose."""

from collections.abc import Callable
from typing import Protocol

from fairpage.core.schemes import dice_bytes, dice_uint32, mines_shake256
from fairpage.core.schemes.hmac_dice import Dice, Roller, RollWorking

DICE_BYTES = "dice-bytes"
DICE_UINT32 = "dice-uint32"
MINES = "mines-shake256"


class DiceScheme(Protocol):
    def roller(self, key: bytes, match_id: str, client_seed: str) -> Roller: ...

    def working(self, key: bytes, match_id: str, client_seed: str, n: int) -> RollWorking: ...


DICE_SCHEMES: dict[str, DiceScheme] = {DICE_BYTES: dice_bytes, DICE_UINT32: dice_uint32}
COMMIT: dict[str, Callable[[bytes], str]] = {
    DICE_BYTES: dice_bytes.commit,
    DICE_UINT32: dice_uint32.commit,
    MINES: mines_shake256.commit,
}
SCHEMES = tuple(COMMIT)

__all__ = ["COMMIT", "DICE_BYTES", "DICE_SCHEMES", "DICE_UINT32", "MINES", "SCHEMES", "Dice", "Roller"]
