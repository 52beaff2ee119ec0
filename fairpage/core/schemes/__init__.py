"""The schemes, one object each. docs/protocol.md states their formulas, and docs/architecture.md how to add one."""

from fairpage.core.fields import Fields
from fairpage.core.schemes.base import Scheme
from fairpage.core.schemes.dice_bytes import DiceBytes
from fairpage.core.schemes.dice_chain import DiceChain
from fairpage.core.schemes.dice_uint32 import DiceUint32
from fairpage.core.schemes.mines_shake256 import MinesShake256

SCHEMES: dict[str, Scheme] = {
    scheme.name: scheme for scheme in (DiceBytes(), DiceUint32(), MinesShake256(), DiceChain())
}
DEFAULT_SCHEME = DiceBytes.name

__all__ = ["DEFAULT_SCHEME", "SCHEMES", "Scheme", "likely_scheme"]


def likely_scheme(given: Fields) -> str:
    """The scheme of a record that names none, by the fields that each publisher writes."""
    if given.has("minePositions", "mineCount"):
        return MinesShake256.name
    return DiceUint32.name if given.has("commitHash") and not given.has("matchId") else DEFAULT_SCHEME
