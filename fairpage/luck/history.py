"""A player's history as one unbroken run of matches."""

from collections.abc import Mapping
from typing import NamedTuple

MOST_MATCHES = 100


class History(NamedTuple):
    seats: Mapping[str, int]  # the player's, by the match's id, newest first
    has_older: bool

    @classmethod
    def newest(cls, seats: Mapping[str, int], last: int = MOST_MATCHES) -> "History":
        return cls(dict([*seats.items()][:last]), len(seats) > last)
