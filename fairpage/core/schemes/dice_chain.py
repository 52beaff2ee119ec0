"""dice-chain: the formula of dice-bytes, with each roll's seeds taken from the house's and the players' hash chains."""

import hmac
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from fairpage.core.fields import Fields
from fairpage.core.findings import Finding, found
from fairpage.core.messages import Json
from fairpage.core.record import MAX_NUMBER, Dice, NotedChain, OwnCopy, Player, Record, Roller
from fairpage.core.schemes.chains import chains_of, is_erased, read_chains
from fairpage.core.schemes.dice_bytes import DiceBytes
from fairpage.core.schemes.noted_chains import SEATS, compare_copy, compare_signed

MOST_SIGNED = 200  # chains of a seat, so that a receipt stays within its limit


class DiceChain(DiceBytes):
    name = "dice-chain"
    reveals = False
    has_chains = True
    has_first_roll = False
    seed_check = "chain"

    def read_seeds(self, record: Record, given: Fields) -> Record:
        players = tuple(Player(player.name) for player in record.players)
        return replace(record, players=players, seeds=read_chains(record, given))

    def write_seeds(self, record: Record, written: Json) -> Json:
        chains = chains_of(record)
        for player, listed in zip(written.get("players", ()), chains.seats, strict=False):
            if listed:
                player["chains"] = [chain.to_json() for chain in listed]
        house = {"house": {"to": chains.house.to, "seed": chains.house.seed}} if chains.house.seed else {}
        rolls = written.pop("rolls")
        return written | house | {"rolls": rolls}

    def has_seeds(self, record: Record) -> bool:
        return chains_of(record).house.seed is not None

    def computed_commitment(self, record: Record) -> str | None:
        return next(iter(chains_of(record).house.values), None)

    def seeds_for(self, record: Record, n: int) -> list[str] | None:
        chains = chains_of(record)
        if (house := chains.house.seed_for(n)) is None:
            return None
        seeds = [house]
        for seat, by_number in enumerate(chains.by_number, 1):
            if chain := by_number.get(n):
                seeds.append(chain.values[n - chain.start + 1])
            elif seat in record.bots:
                seeds.append("")
            else:
                return None
        return seeds

    def key(self, record: Record, n: int) -> bytes | None:
        seeds = self.seeds_for(record, n)
        return seeds[0].encode() if seeds else None

    def message(self, record: Record, n: int) -> str:
        return _message(record.match_id, self.seeds_for(record, n) or ["", "", ""], n)

    def dice_of(self, match_id: str | None, seeds: Sequence[str], n: int, key: bytes | None = None) -> Dice:
        used = seeds[0].encode() if key is None else key
        return self.dice_from(lambda text: hmac.digest(used, text.encode(), "sha256"), _message(match_id, seeds, n))

    def roller(self, record: Record, key: bytes | None = None) -> Roller:
        def roll_at(n: int) -> Dice | None:
            seeds = self.seeds_for(record, n)
            return self.dice_of(record.match_id, seeds, n, key) if seeds else None

        return roll_at

    def check_seeds(self, record: Record) -> Iterator[Finding]:
        yield from _check_chains(record)
        chains = chains_of(record)
        needed = [chains.house.numbers, *(chains.by_number[seat - 1] for seat in SEATS if seat not in record.bots)]
        listed = [roll.n for roll in record.rolls]
        if missing := set().union(*(set(listed).difference(numbers) for numbers in needed)):
            yield found("chain-missing", next(n for n in listed if n in missing))
        for n, seat in voids_of(record):
            yield found("roll-voided", n, seat=seat)

    def void_numbers(self, record: Record) -> Container[int]:
        voids = {n for n, _ in voids_of(record)}
        if any(is_erased(record, seat) for seat in SEATS):  # the chains that would explain a gap went with the account
            voids |= set(chains_of(record).house.numbers) - {roll.n for roll in record.rolls}
        return voids

    def compare_copy(self, record: Record, own: OwnCopy) -> tuple[list[Finding], set[int]]:
        return compare_copy(record, own, voids_of(record))

    def signed_chains(self, record: Record) -> list[NotedChain]:
        return [
            NotedChain(seat, chain.start, chain.to, chain.commitment)
            for seat, chains in enumerate(chains_of(record).seats, 1)
            for chain in chains[:MOST_SIGNED]
            if chain.to and chain.commitment
        ]

    def compare_signed(self, record: Record, signed: Sequence[NotedChain]) -> Iterator[Finding]:
        return compare_signed(record, signed)


def _message(match_id: str | None, seeds: Sequence[str], n: int) -> str:
    return f"{match_id or ''}:{seeds[1]}:{seeds[2]}:{n}"


def _check_chains(record: Record) -> Iterator[Finding]:
    chains, used = chains_of(record), {record.commitment}
    for seat, listed in enumerate(chains.seats, 1):
        given = [chain for chain in listed if chain.seed]
        fresh = {chain.commitment for chain in given} - used
        used |= fresh
        if not all(chain.fits for chain in given):
            yield found("chain-mismatch", seat=seat)
        elif sum(len(chain.numbers) for chain in given) > len(chains.by_number[seat - 1]):
            yield found("chain-mismatch.overlap", seat=seat)
        elif len(fresh) < len(given):
            yield found("chain-mismatch.reused", seat=seat)


def voids_of(record: Record) -> list[tuple[int, int]]:
    """Each void number, with the seat whose device changed."""
    chains = chains_of(record)
    claimed = {(chain.start - 1, seat) for seat in SEATS for chain in chains.seats[seat - 1] if chain.start > 1}
    if not claimed:
        return []
    listed = {roll.n for roll in record.rolls}
    # A bot has no device. Once it has the seat, a new chain there would let the house throw away any roll.
    bot_from = {seat: min(listed.difference(chains.by_number[seat - 1]), default=MAX_NUMBER) for seat in record.bots}
    return sorted(
        (n, seat)
        for n, seat in claimed
        if n not in listed and not chains.chain_at(seat, n) and n < bot_from.get(seat, MAX_NUMBER)
    )
