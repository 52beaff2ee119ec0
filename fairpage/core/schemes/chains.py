"""Hash chains, as a record lists them: each value is the SHA-256 (FIPS 180-4) of the text of the next, in hex."""

from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256

from fairpage.core import fields
from fairpage.core.errors import InvalidRecord, refusal
from fairpage.core.fields import Fields, between, listing, refuse
from fairpage.core.messages import Json
from fairpage.core.record import MAX_NUMBER, MAX_ROLLS, Record, without_absent

MOST_HASHES = 3 * MAX_ROLLS  # a full chain for the house and for each seat
MOST_AHEAD = 16  # how far past its stated number a person's seed is looked for. A device gives only the next.


def hashed(value: str, times: int = 1) -> str:
    for _ in range(times):
        value = sha256(value.encode()).hexdigest()
    return value


def hashes(value: str, times: int) -> list[str]:
    """The value's hash after `times` steps, and then each value before that, back to the value itself."""
    values = [value]
    for _ in range(times):
        values.append(value := sha256(value.encode()).hexdigest())
    return values[::-1]


@dataclass(frozen=True)
class Chain:
    """A commitment, and the newest seed given under it, which is that of roll `to`."""

    start: int
    commitment: str | None
    to: int | None = None
    seed: str | None = None

    @property
    def numbers(self) -> range:
        """Those that it has seeds for."""
        return range(self.start, self.start if self.to is None else self.to + 1)

    @cached_property
    def values(self) -> list[str]:
        """The commitment that the seed leads to, and then the seeds in the order given. Empty without a seed."""
        return hashes(self.seed, len(self.numbers)) if self.seed else []

    @property
    def fits(self) -> bool:
        return not self.values or self.values[0] == self.commitment

    def seed_for(self, n: int) -> str | None:
        return self.values[n - self.start + 1] if self.to and self.start <= n <= self.to else None

    def cut_back(self, last: int) -> "Chain":
        """The chain without the seeds of any roll after `last`."""
        if self.to is None or self.to <= last:
            return self
        seed = self.seed_for(last)
        return replace(self, to=last if seed else None, seed=seed)

    def to_json(self) -> Json:
        return without_absent({"from": self.start, "commitment": self.commitment, "to": self.to, "seed": self.seed})


@dataclass(frozen=True)
class Chains:
    """All the chains of a match. `seats` has two entries."""

    house: Chain
    seats: tuple[tuple[Chain, ...], ...]

    @cached_property
    def by_number(self) -> list[dict[int, Chain]]:
        return [{n: chain for chain in chains for n in chain.numbers} for chains in self.seats]

    def chain_at(self, seat: int, n: int) -> Chain | None:
        """The seat's chain that has a seed for roll `n`."""
        return self.by_number[seat - 1].get(n)


def chains_of(record: Record) -> Chains:
    return record.seeds if isinstance(record.seeds, Chains) else Chains(Chain(1, record.commitment), ((), ()))


def is_erased(record: Record, seat: int) -> bool:
    """Whether a person's seat lists no chain at all, as after an account is deleted."""
    return seat not in record.bots and not chains_of(record).seats[seat - 1]


def read_chains(record: Record, given: Fields) -> Chains:
    """The chains in `given`. Those of a live record end at its last roll."""
    start = Chain(1, record.commitment)
    house = given.get("house", lambda value: _with_seed(start, Fields(value))) or start
    seats = [*(given.get("players", listing(2, _seat_chains)) or ()), (), ()][:2]
    if sum(len(chain.numbers) for chains in ((house,), *seats) for chain in chains) > MOST_HASHES:
        raise InvalidRecord(refusal("too-much-hashing", limit=MOST_HASHES))
    if record.ended:
        return Chains(house, tuple(seats))
    if not house.fits or any(map(_runs_ahead, seats)):
        raise InvalidRecord(refusal("coming-seed"))
    last = record.rolls[-1].n if record.rolls else 0
    return Chains(house.cut_back(last), tuple(tuple(chain.cut_back(last) for chain in chains) for chains in seats))


def _runs_ahead(chains: tuple[Chain, ...]) -> bool:
    """Whether the seat's newest seed is really that of a later roll than it says."""
    newest = next((chain for chain in reversed(chains) if chain.seed), None)
    return newest is not None and not newest.fits and newest.commitment in hashes(newest.values[0], MOST_AHEAD)


def _seat_chains(player: object) -> tuple[Chain, ...]:
    return tuple(Fields({} if player is None else player).get("chains", listing(MAX_ROLLS, _chain)) or ())


def _chain(value: object) -> Chain:
    given = Fields(value)
    chain = Chain(given.need("from", between(1, MAX_NUMBER)), given.need("commitment", fields.commitment))
    return _with_seed(chain, given)


def _with_seed(chain: Chain, given: Fields) -> Chain:
    # Read in lower case, like a commitment: a seed has one spelling in the formula, so its case chooses nothing.
    to, seed = given.get("to", between(chain.start, MAX_NUMBER)), given.get("seed", fields.commitment)
    if (to is None) != (seed is None):
        raise refuse("missing", "to" if seed else "seed")
    return Chain(chain.start, chain.commitment, to, seed)
