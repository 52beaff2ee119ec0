"""Two made-up schemes, which test_new_scheme.py adds to a copy of the project."""

from dataclasses import replace

from fairpage.core import fields
from fairpage.core.findings import found
from fairpage.core.schemes.hmac_dice import HmacDice


class DiceToy(HmacDice):
    name = "dice-toy"
    has_openings = True
    number_size = 2
    usable_below = 2**16

    def message(self, record, n):
        return f"{n}/{record.client_seed}"


class DiceFresh(DiceToy):
    """A seed for each roll, given as it is dealt. Nothing is revealed, and a number may be void."""

    name = "dice-fresh"
    reveals = False
    seed_check = None

    def read_seeds(self, record, given):
        seeds = given.get("rollSeeds", fields.listing(99, fields.commitment)) or []
        return replace(record, seeds=(seeds, given.get("voided", fields.whole)))

    def write_seeds(self, record, written):
        seeds, voided = record.seeds
        return written | {"rollSeeds": seeds, "voided": voided}

    def has_seeds(self, record):
        return self.key(record, 1) is not None

    def computed_commitment(self, record):
        return self.commit(self.key(record, 1)) if self.has_seeds(record) else None

    def check_seeds(self, record):
        if record.rolls and self.key(record, record.rolls[-1].n) is None:
            yield found("seed-withheld")

    def void_numbers(self, record):
        return {record.seeds[1]}

    def key(self, record, n):
        seeds = record.seeds[0] if record.seeds else []
        return seeds[n - 1].encode() if 0 < n <= len(seeds) else None

    def message(self, record, n):
        return f"{n}/"
