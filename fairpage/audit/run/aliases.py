"""Finds one match under two ids, which would otherwise read as two that share a seed.

Many databases find `abc123` for `ABC123`, or `04711` for `4711`, and a spreadsheet of ids makes just such changes.
"""

import re
from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, func, select

from fairpage.audit.ledger.reuse import ROUND
from fairpage.audit.ledger.schema import matches, seed_uses

MOST_SPELLINGS = 5


def second_spellings(db: Connection, digests: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Each entry that only repeats another with one of these seeds, and that other's id."""
    uses = seed_uses.c
    shared = select(uses.digest).where(uses.digest.in_(digests), uses.kind != ROUND).group_by(uses.digest)
    sharers = select(matches).join(seed_uses, matches.c.seq == uses.seq)
    sharers = sharers.order_by(matches.c.listed.desc(), uses.live, matches.c.seq)  # the surest spelling first
    for seed in db.scalars(shared.having(func.count().between(2, MOST_SPELLINGS))).all():
        surest: dict[str, str] = {}
        for row in db.execute(sharers.where(uses.digest == seed)).all():
            first = surest.setdefault(_normalised(row.match_id), row.match_id)
            # What the backend lists is a match of its own, and a failure stays on the books.
            if first != row.match_id and not (row.listed or row.failures):
                yield row.seq, first


def _normalised(match_id: str) -> str:
    return re.sub(r"\W", "", match_id).casefold().lstrip("0")
