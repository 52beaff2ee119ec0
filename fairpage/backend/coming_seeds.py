"""Tells a chain's seeds of coming rolls from those that a record has shown."""

import re
from collections.abc import Iterable
from itertools import islice

from fairpage.core.record import MAX_ROLLS, Record
from fairpage.core.schemes.chains import chains_of, hashed

VALUE = re.compile("(?<![0-9a-f])[0-9a-f]{64}(?![0-9a-f])")
LONGEST = 2 * MAX_ROLLS  # a chain needs no more than MAX_ROLLS values, but may have been drawn with some to spare


def house_values(record: Record) -> list[str]:
    """The commitment that the house's seeds lead to, and then those seeds. Empty in a scheme without chains."""
    if not record.rules.has_chains:
        return []
    return chains_of(record).house.values or list(filter(None, [record.commitment]))


def shown_values(record: Record) -> set[str]:
    """The commitments and seeds of all its chains."""
    chains = chains_of(record)
    listed = [chains.house, *(chain for seat in chains.seats for chain in seat)]
    return {value for chain in listed for value in (chain.commitment, *chain.values) if value}


def runs_ahead(record: Record, other: Record) -> bool:
    """Whether the record shows a value of the house's chain that the other has not."""
    return not set(house_values(record)[-1:]) <= {other.commitment, *house_values(other)}


def coming_seeds(record: Record, texts: Iterable[str], most_tried: int) -> set[str]:
    """The values in the texts that lead to a chain in force, and that the record has not shown yet."""
    values = dict.fromkeys(VALUE.findall(" ".join(texts).lower()))
    if not values:
        return set()
    chains, shown = chains_of(record), shown_values(record)
    in_force = {chains.house.commitment, *(seat[-1].commitment for seat in chains.seats if seat)}

    def leads_there(value: str) -> bool:
        return any((value := hashed(value)) in in_force for _ in range(LONGEST))

    return set(filter(leads_there, islice((value for value in values if value not in shown), most_tried)))
