"""The steps from seeds to outcomes, for a page to show. Each step is taken by the scheme's own code."""

from typing import NamedTuple

from fairpage.core.record import Dice, Record
from fairpage.core.schemes import mines_shake256
from fairpage.core.schemes.chains import Chain, chains_of
from fairpage.core.schemes.hmac_dice import HmacDice, keyed_digest


class Draw(NamedTuple):
    """One number taken from a digest. `die` is None where it was passed over."""

    hex: str
    value: int
    die: int | None


class Step(NamedTuple):
    message: str
    digest: str
    draws: list[Draw]


class ChainLink(NamedTuple):
    """A roll's seed, so many `hashes` from its commitment. The house has no `seat`, and a bot no `seed`."""

    seat: int | None
    seed: str | None = None
    hashes: int = 0
    commitment: str | None = None
    fits: bool = False


class RollWorking(NamedTuple):
    scheme: HmacDice
    key: str
    steps: list[Step]
    dice: Dice
    links: list[ChainLink]


class TileDraw(NamedTuple):
    """One word, read while `free` tiles were left. `tile` is None where it was passed over."""

    word: int
    free: int
    tile: int | None


class MinesWorking(NamedTuple):
    signature: str
    blocks: list[str]
    draws: list[TileDraw]


def working_of_roll(record: Record, n: int) -> RollWorking | None:
    """The steps to roll `n`, or None where the record lacks a seed of it."""
    scheme = record.rules
    if not isinstance(scheme, HmacDice) or (key := scheme.key(record, n)) is None:
        return None
    digests: dict[str, bytes] = {}
    dice = scheme.dice_from(lambda text: digests.setdefault(text, keyed_digest(key)(text)), scheme.message(record, n))
    steps, found = [], 0
    for message, digest in digests.items():
        draws = []
        for number in scheme.numbers(digest):
            if found < len(dice):
                die = dice[found] if number < scheme.usable_below else None
                draws.append(Draw(number.to_bytes(scheme.number_size).hex(), number, die))
                found += die is not None
        steps.append(Step(message, digest.hex(), draws))
    return RollWorking(scheme, key.decode(), steps, dice, _links(record, n) if scheme.has_chains else [])


def _links(record: Record, n: int) -> list[ChainLink]:
    def link(seat: int | None, chain: Chain | None) -> ChainLink:
        if chain is None:
            return ChainLink(seat)
        return ChainLink(seat, chain.seed_for(n), n - chain.start + 1, chain.commitment, chain.fits)

    chains = chains_of(record)
    return [link(None, chains.house), *(link(seat, chains.chain_at(seat, n)) for seat in (1, 2))]


def working_of_mines(record: Record) -> MinesWorking | None:
    """The steps to the mines, or None where the record lacks the seed, the nonce or the number of mines."""
    if record.key is None or record.nonce is None or record.mine_count is None:
        return None
    signature = mines_shake256.sign(record.key, record.client_seed or "", record.nonce)
    tiles = mines_shake256.draw_tiles(mines_shake256.words(signature), record.mine_count, record.tiles)
    draws, free = [], record.tiles
    for tile, word in zip(tiles, mines_shake256.words(signature), strict=False):
        draws.append(TileDraw(word, free, tile))
        free -= tile is not None
    read = range((len(draws) - 1) // mines_shake256.WORDS_PER_BLOCK + 1)
    return MinesWorking(signature, [mines_shake256.block(signature, k).hex() for k in read], draws)
