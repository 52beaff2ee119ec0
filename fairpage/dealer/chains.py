"""Gathers each roll's seeds from the players' devices, in a scheme with hash chains."""

from collections.abc import Collection
from dataclasses import dataclass, field

from fairpage.core import fields
from fairpage.core.errors import InvalidRecord
from fairpage.core.messages import Json
from fairpage.core.record import MAX_ROLLS
from fairpage.core.schemes.chains import Chain, Chains, hashed
from fairpage.dealer.checkpoints import Checkpoints, advance, draw_chain
from fairpage.dealer.refusals import Refusal

MOST_CHAINS = 1000  # that one seat may offer. Each is kept, and a device must not be able to fill the store.
MOST_VOIDS = 50  # in a row, by one seat. The kit refuses over 100, and so the other player would lose on time.


@dataclass
class Seat:
    """A person's seat."""

    chains: list[Chain] = field(default_factory=list)  # up to the last roll dealt. The last is in force.
    replaced: list[str | None] = field(default_factory=list)  # commitments that gave way before they came into force
    given: str | None = field(default=None, repr=False)  # the seed for the next roll


@dataclass
class ChainState:
    """The chains of a match, and the seeds in hand for its next roll."""

    checkpoints: Checkpoints = field(repr=False)
    house: Chain  # up to the last roll dealt
    people: dict[int, Seat]
    n: int = 1
    asked: bool = False  # a request with a chain for every person has gone out for n

    @classmethod
    def draw(cls, secret: str, bots: Collection[int]) -> "ChainState":
        checkpoints = draw_chain(secret)
        return cls(checkpoints, Chain(1, checkpoints[-1][1]), {seat: Seat() for seat in (1, 2) if seat not in bots})

    @property
    def chains(self) -> Chains:
        """What the record shows, which is no seed of a roll that has not been dealt."""
        return Chains(self.house, tuple(tuple(self.people.get(seat, Seat()).chains) for seat in (1, 2)))

    @property
    def _chainless(self) -> list[int]:
        return [seat for seat, person in self.people.items() if not person.chains]

    def request(self) -> Json:
        _check_room(self.n)
        chainless = self._chainless
        self.asked = not chainless
        chains = [
            {"seat": seat, "from": chain.start, "commitment": chain.commitment}
            for seat, person in self.people.items()
            for chain in person.chains[-1:]
        ]
        waiting = chainless or [seat for seat, person in self.people.items() if not person.given]
        return {"n": self.n, "last": self.house.to or 0, "chains": chains, "waiting": waiting}

    def take(self, seat: int, answer: object) -> None:
        """Takes a device's answer. One that is stale or repeated changes nothing."""
        if seat not in self.people:
            raise Refusal("bot-seat", "A bot's seat has no chain.")
        _check_room(self.n)
        n, value = _read_answer(answer)
        if n is None:
            self._take_commitment(self.people[seat], value)
        elif n > self.n:
            raise Refusal("out-of-order", f"The next roll is number {self.n}.")
        elif n == self.n and not self._chainless:
            if not _follows(self.people[seat].chains[-1], n, value):
                raise Refusal("wrong-seed", "The seed does not lead to the commitment of the seat's chain.")
            self.people[seat].given = value

    def _take_commitment(self, person: Seat, commitment: str) -> None:
        # From any seat: the seeds of a chain that starts over, or is copied, are known already.
        had = [self.house.commitment]
        for other in self.people.values():
            had += [*other.replaced, *(chain.commitment for chain in other.chains)]
        if commitment in had:
            return
        if len(person.chains) + len(person.replaced) >= MOST_CHAINS:
            raise Refusal("too-many-chains", f"A seat may have at most {MOST_CHAINS} chains.")
        if self.asked:  # somebody may have seen roll n, so it is void
            _check_room(self.n + 1)
            if sum(chain.start - 1 > (self.house.to or 0) for chain in person.chains) >= MOST_VOIDS:
                raise Refusal("too-many-chains", f"A seat may make at most {MOST_VOIDS} rolls in a row void.")
            self._move_on()
        elif person.chains and person.chains[-1].start == self.n:
            person.replaced.append(person.chains.pop().commitment)
        person.chains.append(Chain(self.n, commitment))

    def deal(self) -> list[str]:
        """The three seeds of the next roll, which the record shows from now on."""
        _check_room(self.n)
        if not all(person.given for person in self.people.values()):
            raise Refusal("shares-missing", "A roll needs the seed of every person at the table.")
        n, checkpoints = self.n, advance(self.checkpoints, self.n)
        if not _follows(self.house, n, seed := checkpoints[-1][1]):
            raise Refusal("damaged", "The stored Dealer is damaged: its seed does not fit its commitment.")
        self.checkpoints, self.house = checkpoints, Chain(1, self.house.commitment, n, seed)
        seeds = [seed, "", ""]
        for seat, person in self.people.items():
            chain, seeds[seat] = person.chains[-1], person.given or ""
            person.chains[-1] = Chain(chain.start, chain.commitment, n, person.given)
        self._move_on()
        return seeds

    def seeds_of(self, n: int) -> list[str]:
        """The three seeds of a roll that has been dealt, with "" in a bot's place."""
        places = [[self.house], *(self.people[seat].chains if seat in self.people else [] for seat in (1, 2))]
        return [
            next((hashed(c.seed, c.to - n) for c in reversed(chains) if c.seed and c.to and c.start <= n), "")
            for chains in places
        ]

    def _move_on(self) -> None:
        self.n, self.asked = self.n + 1, False
        for person in self.people.values():
            person.given = None

    def to_json(self) -> Json:
        people = [[seat, [*map(_row, p.chains)], p.replaced, p.given] for seat, p in self.people.items()]
        house = _row(self.house)
        return {"checkpoints": self.checkpoints, "house": house, "people": people, "n": self.n, "asked": self.asked}

    @classmethod
    def from_json(cls, stored: Json) -> "ChainState":
        people = {
            seat: Seat([Chain(*row) for row in chains], replaced, given)
            for seat, chains, replaced, given in stored["people"]
        }
        return cls(stored["checkpoints"], Chain(*stored["house"]), people, stored["n"], stored["asked"])


def _row(chain: Chain) -> list[object]:
    return [chain.start, chain.commitment, chain.to, chain.seed]


def _follows(chain: Chain, n: int, seed: str) -> bool:
    """Whether this is the chain's seed for `n`, which comes after all that it has given."""
    return hashed(seed, n - (chain.to or chain.start - 1)) == (chain.seed or chain.commitment)


def _check_room(n: int) -> None:
    if n > MAX_ROLLS:
        raise Refusal("too-many-rolls", f"The house's chain has seeds for {MAX_ROLLS} rolls.")


def _read_answer(answer: object) -> tuple[int | None, str]:
    """A roll's number and its seed, or None and a commitment. Either is in lower case, as the formula needs."""
    try:
        given = fields.Fields(answer)
        if not given.has("seed"):
            return None, given.need("commitment", fields.commitment)
        return given.need("n", fields.whole), given.need("seed", fields.commitment)
    except InvalidRecord as error:
        raise Refusal("bad-argument", f"The device's answer cannot be read. {error}") from None
