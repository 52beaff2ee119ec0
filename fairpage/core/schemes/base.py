"""What every scheme answers. All other code asks the scheme, and never looks at its name."""

import hashlib
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

from fairpage.core import seeds
from fairpage.core.fields import Fields
from fairpage.core.findings import Finding, found
from fairpage.core.messages import Json
from fairpage.core.record import Dice, NotedChain, OwnCopy, Record, Roller


@dataclass(frozen=True)
class Scheme:
    """A way to commit to seeds and to compute outcomes from them.

    The methods here are those of one server seed and one client seed, revealed at the end. A scheme with other seeds
    clears `reveals` and overrides the methods from `read_seeds` to `check_seeds`.
    """

    name: ClassVar[str]
    hash_name: ClassVar[str] = "sha256"  # of the commitment, as hashlib spells it
    reveals: ClassVar[bool] = True
    has_chains: ClassVar[bool] = False  # each roll has its own seeds, which the players' devices give as it falls
    deals_mines: ClassVar[bool] = False  # or else dice
    has_openings: ClassVar[bool] = False  # a game begins with any ties, and then the roll that says who starts
    uses_match_id: ClassVar[bool] = False  # in the formula
    has_first_roll: ClassVar[bool] = False  # a site may number its rolls from 0
    number_alias: ClassVar[str] = ""  # the publisher's name for a roll's `n`
    seed_check: ClassVar[str | None] = "client-seed"  # the checklist's line that the finding "…-mismatch" fails

    def commit(self, key: bytes) -> str:
        """The commitment to a seed. A `key` is the UTF-8 text of the seed, never its decoded hex."""
        return hashlib.new(self.hash_name, key).hexdigest()

    def terms(self, record: Record) -> Json:
        """What goes into the formula besides the seeds and the match id."""
        return {"firstRoll": record.first_roll}

    def read_seeds(self, record: Record, given: Fields) -> Record:
        """The record, whose other fields have been read, with its seeds. It must hold none of a roll to come."""
        return seeds.read_seeds(record, given)

    def write_seeds(self, record: Record, written: Json) -> Json:
        """Adds the seeds that `written` has no field for. It must not use the rolls, which a page writes apart."""
        return written

    def has_seeds(self, record: Record) -> bool:
        """Whether anything can be computed yet."""
        return record.server_seed is not None

    def computed_commitment(self, record: Record) -> str | None:
        """The commitment that the house's seed leads to, if the record has that seed."""
        return None if record.key is None else self.commit(record.key)

    def check_seeds(self, record: Record) -> Iterator[Finding]:
        """The findings about the seeds, other than that the house's does not fit its commitment."""
        yield from seeds.check_client_seed(record)
        if record.server_seed is None and not record.seed_is_secret:
            yield found("seed-withheld")

    def roller(self, record: Record, key: bytes | None = None) -> Roller:
        """Gives the dice of a roll number, or None without its seeds. `key` stands in for the house's seed."""
        return lambda n: None

    def seeds_for(self, record: Record, n: int) -> list[str] | None:
        """The house's and each seat's own seed for roll `n`, with "" in a bot's place, if the record has them all."""
        return None

    def dice_of(self, match_id: str | None, seeds: Sequence[str], n: int, key: bytes | None = None) -> Dice:
        """The dice of roll `n` from those three seeds. `key` stands in for the house's."""
        raise NotImplementedError

    def void_numbers(self, record: Record) -> Container[int]:
        """The roll numbers that the record may leave out, whatever their dice."""
        return ()

    def compare_copy(self, record: Record, own: OwnCopy) -> tuple[list[Finding], set[int]]:
        """How the chains that a device noted differ from the record's, and the roll numbers that it let fall."""
        return [], set()

    def signed_chains(self, record: Record) -> list[NotedChain]:
        """The chains that a receipt lists."""
        return []

    def compare_signed(self, record: Record, signed: Sequence[NotedChain]) -> Iterator[Finding]:
        """How the record contradicts the chains of a receipt."""
        return iter(())

    def mines(self, record: Record, key: bytes | None = None) -> list[int]:
        """The mines in the order drawn, or none without the seed. `key` stands in for the house's seed."""
        return []

    def publisher_fields(self, record: Record) -> Json:
        """What the publisher's own verifier reads beside the canonical record."""
        return {}
