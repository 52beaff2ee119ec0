"""Names the slips in a dealer's formula that would give a record's wrong dice."""

import hmac
import struct
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice, product

from fairpage.checkform.hints import ENOUGH_OUTCOMES
from fairpage.cli.doctor.lines import Slip, slip
from fairpage.core.record import Record, Roll
from fairpage.core.schemes.hmac_dice import HmacDice

Reader = Callable[[bytes], Iterable[int]]  # from a digest to the numbers that give the dice
Spelling = Callable[[list[str]], str]  # from each seat's seed, or "", to their part of the message

NOTHINGS = ("null", "undefined", "None", "<nil>")  # as languages write a missing value into a text


def _below(limit: int, digest: bytes) -> Iterable[int]:
    return (byte for byte in digest if byte < limit)


def _whole_pairs(digest: bytes) -> Iterable[int]:
    return (byte for pair in struct.iter_unpack("BB", digest) if max(pair) < 252 for byte in pair)


READERS_BY_SIZE: dict[int, list[tuple[str, Reader]]] = {
    1: [
        *(("high-bytes-used", partial(_below, limit)) for limit in (256, 255, 253)),
        *(("low-bytes-passed", partial(_below, limit)) for limit in (251, 250, 240)),
        ("pair-passed", _whole_pairs),
        ("hex-digest", lambda digest: digest.hex().encode()),
    ],
    4: [
        ("signed-words", partial(struct.unpack, ">8i")),
        ("signed-words", lambda digest: map(abs, struct.unpack(">8i", digest))),
        ("little-endian", partial(struct.unpack, "<8I")),
    ],
}


def dice_slips(record: Record) -> list[Slip]:
    """The slip in the message, the one in reading the digest, or both, with which every roll would fit."""
    rules = record.rules
    if not isinstance(rules, HmacDice):
        return []
    rolls = [roll for roll in record.rolls if rules.key(record, roll.n)]
    if len(rolls) < ENOUGH_OUTCOMES:
        return []

    def fits(roll: Roll, spell: Spelling | None, read: Reader) -> bool:
        numbers = islice(read(_digest(rules, record, roll.n, spell)), 2)
        return sorted(number % 6 + 1 for number in numbers) == sorted(roll.dice)

    spellings: list[tuple[Slip | None, Spelling | None]] = [(None, None), *_spellings(record, rolls[-1].n)]
    readers: list[tuple[Slip | None, Reader]] = [
        (None, lambda digest: (number for number in rules.numbers(digest) if number < rules.usable_below)),
        *((slip(name), read) for name, read in READERS_BY_SIZE.get(rules.number_size, ())),
    ]
    for (in_message, spell), (in_digest, read) in product(spellings, readers):
        if all(fits(roll, spell, read) for roll in rolls):
            return [found for found in (in_message, in_digest) if found]
    return []


def passes_over_a_byte(record: Record) -> bool:
    """Whether a roll of the record has a byte to pass over, so that it puts that rule to the test."""
    rules = record.rules
    return isinstance(rules, HmacDice) and any(
        max(islice(rules.numbers(_digest(rules, record, roll.n)), 2)) >= rules.usable_below
        for roll in record.rolls
        if rules.key(record, roll.n)
    )


def _digest(rules: HmacDice, record: Record, n: int, spell: Spelling | None = None) -> bytes:
    message = rules.message(record, n)
    if spell:
        seeds = _seats_seeds(record, n)
        ending = f"{_as_recorded(record, seeds)}:{n}"
        message = f"{message.removesuffix(ending)}{spell(seeds)}:{n}"
    return hmac.digest(rules.key(record, n) or b"", message.encode(), "sha256")


def _seats_seeds(record: Record, n: int) -> list[str]:
    if record.rules.has_chains:
        return (record.rules.seeds_for(record, n) or [""] * 3)[1:]
    listed = [player.client_seed or "" for player in record.players]
    return [*(listed if any(listed) else [record.client_seed or ""]), ""][:2]


def _as_recorded(record: Record, seeds: list[str]) -> str:
    return ":".join(seeds) if record.rules.has_chains else record.client_seed or ""


def _joined(between: str, nothing: str, seeds: list[str]) -> str:
    return between.join(seed or nothing for seed in seeds)


def _spellings(record: Record, n: int) -> Iterator[tuple[Slip, Spelling]]:
    """Other ways to join the seeds. A slip shows them as A and B, so that it prints no seed."""
    letters = [letter if seed else "" for letter, seed in zip("AB", _seats_seeds(record, n), strict=True)]
    if all(letters):
        name, spellings = "separator", [partial(_joined, between, "") for between in ("", ",", "|", "-")]
    else:
        name = "empty-chain-place" if record.rules.has_chains else "empty-seat"
        spellings = [partial(_joined, "", ""), *(partial(_joined, ":", nothing) for nothing in ("", *NOTHINGS))]
    for spell in spellings:
        yield slip(name, used=spell(letters)), spell
