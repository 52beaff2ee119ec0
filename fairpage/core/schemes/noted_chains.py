"""Compares a record's chains with those that a device noted, or that a receipt lists."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from operator import attrgetter

from fairpage.core.findings import Finding, found
from fairpage.core.record import NotedChain, OwnCopy, Record
from fairpage.core.schemes.chains import chains_of, is_erased

SEATS = (1, 2)
LAST_NUMBER = attrgetter("to")


class Notes:
    """Tells which chain was noted for a roll."""

    def __init__(self, chains: Sequence[NotedChain]) -> None:
        self._seats = {seat: sorted((c for c in chains if c.seat == seat), key=LAST_NUMBER) for seat in SEATS}

    def at(self, seat: int, n: int) -> NotedChain | None:
        # The one noted first counts. A later one may claim to have begun earlier.
        chains = self._seats[seat]
        index = bisect_left(chains, n, key=LAST_NUMBER)
        return chains[index] if index < len(chains) and chains[index].start <= n else None

    def answered(self, n: int, seats: Iterable[int] = SEATS) -> bool:
        """Whether the device gave a seed for `n`."""
        return any(chain.own for seat in seats if (chain := self.at(seat, n)))

    def differ(self, record: Record, seat: int, n: int) -> bool:
        """Whether the record fills the seat's place otherwise than noted. A seed that it has lost shows nothing."""
        noted, used = self.at(seat, n), chains_of(record).chain_at(seat, n)
        if used is None:
            return noted is not None and seat in record.bots
        return noted is None or (noted.start, noted.commitment) != (used.start, used.commitment)


def compare_copy(record: Record, own: OwnCopy, voids: Sequence[tuple[int, int]]) -> tuple[list[Finding], set[int]]:
    """The findings, and the numbers that the device let fall under the chains that the record has for them."""
    notes, seen_void = Notes(own.chains), set(own.voids)
    listed = [roll.n for roll in record.rolls]
    named, last = {*listed, *(n for n, _ in voids)}, max(listed, default=0)
    dealt = listed + _left_out(record, named, last)
    answered = [n for n in dealt if notes.answered(n)]
    others = [(n, seat) for n in answered for seat in SEATS if notes.differ(record, seat, n)]
    findings = [found("own-chain.absent", seat=chain.seat) for chain in _absent(record, own)[:1]]
    findings += [found("own-chain", n, seat=seat) for n, seat in others[:1]]
    findings += [found("own-chain.void", n) for n in [n for n in dealt if n in seen_void][:1]]
    findings += [found("own-void", n) for n, seat in voids if notes.answered(n, [seat])]
    # A house that dislikes a roll can end the match, and say that the seed never came.
    given = max((chain.to for chain in own.chains if chain.own), default=0)
    if record.ended and given > last and given not in named:
        findings.append(found("own-void.last", given))
    # Without these two, the house could have picked its chain or the match's id with the player's seeds in hand.
    bound = record.commitment and (own.commitment, own.terms.get("matchId")) == (record.commitment, record.match_id)
    return findings, set(answered).intersection(listed) - {n for n, _ in others} if bound else set()


def _left_out(record: Record, named: set[int], last: int) -> list[int]:
    """The numbers that have all their seeds and no row. They pass for ties, and a made-up chain can make any a tie."""
    unnamed = (n for n in chains_of(record).house.numbers if n < last and n not in named)
    return [n for n in unnamed if record.rules.seeds_for(record, n)]


def _absent(record: Record, own: OwnCopy) -> list[NotedChain]:
    if not record.ended:  # it may be older than the copy
        return []
    listed = {(seat, chain.start, chain.commitment) for seat in SEATS for chain in chains_of(record).seats[seat - 1]}
    return [c for c in own.chains if (c.seat, c.start, c.commitment) not in listed and not is_erased(record, c.seat)]


def compare_signed(record: Record, signed: Sequence[NotedChain]) -> Iterator[Finding]:
    """Fails a record that has dealt a roll from another chain than a receipt says."""
    notes = Notes(signed)
    for roll in record.rolls:
        for seat in SEATS:
            if (noted := notes.at(seat, roll.n)) and notes.differ(record, seat, roll.n):
                used = chains_of(record).chain_at(seat, roll.n)
                yield found("receipt-contradicted.seeds", kept=[noted.commitment], recorded=[used and used.commitment])
                return
