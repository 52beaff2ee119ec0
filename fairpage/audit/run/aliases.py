"""Finds one match under two ids, which would otherwise read as two that share a seed.

Many databases find `abc123` for `ABC123`, or `04711` for `4711`, and a spreadsheet of ids makes just such changes.
"""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from sqlalchemy import Connection, Row, func, select

from fairpage.audit.ledger.reuse import ROUND
from fairpage.audit.ledger.schema import matches, seed_uses

MOST_SPELLINGS = 5


def second_spellings(db: Connection, digests: Iterable[str], trust_list: bool) -> Iterator[tuple[int, str]]:
    """Each entry that only repeats another with one of these seeds, and that other's id.

    What a trusted list names is a match of its own. Another site's list may hold its operator's misspellings.
    """
    uses = seed_uses.c
    shared = select(uses.digest).where(uses.digest.in_(digests), uses.kind != ROUND).group_by(uses.digest)
    sharers = select(matches).join(seed_uses, matches.c.seq == uses.seq)
    sharers = sharers.order_by(matches.c.listed.desc(), uses.live, matches.c.seq)  # the surest spelling first
    for seed in db.scalars(shared.having(func.count().between(2, MOST_SPELLINGS))).all():
        surest: dict[str, Row[Any]] = {}
        for row in db.execute(sharers.where(uses.digest == seed)).all():
            first = surest.setdefault(_normalised(row.match_id), row)
            other_players = len({row.fingerprint.client, first.fingerprint.client} - {None}) > 1
            if first is not row and not (row.failures or (row.listed and (trust_list or other_players))):
                yield row.seq, first.match_id


def _normalised(match_id: str) -> str:
    return re.sub(r"\W", "", match_id).casefold().lstrip("0")
