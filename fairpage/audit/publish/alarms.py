"""What the operator must act on. It names held-back matches, so it is never served."""

from typing import NamedTuple

from sqlalchemy import Connection

from fairpage.audit.ledger.problems import count_unexplained
from fairpage.audit.ledger.reuse import Sharer, sharers


class Alarms(NamedTuple):
    unexplained: int
    sharers: list[Sharer]

    @property
    def exposed(self) -> int:
        """The live matches whose seed another match has too."""
        return sum(sharer.live for sharer in self.sharers)

    @property
    def raised(self) -> bool:
        return bool(self.unexplained or self.sharers)


def read_alarms(db: Connection, version: int) -> Alarms:
    return Alarms(count_unexplained(db, version), sharers(db))
