"""The nonces of mines rounds. Rounds that share a commitment and a client seed are one series, counted without gaps."""

from collections.abc import Collection

from sqlalchemy import Connection, func, select

from fairpage.audit.ledger.schema import matches

_other = matches.alias("other")
_same_series = _other.c.series == matches.c.series
_before = select(func.max(_other.c.nonce)).where(_same_series, _other.c.nonce < matches.c.nonce).scalar_subquery()
_after = select(func.min(_other.c.nonce)).where(_same_series, _other.c.nonce > matches.c.nonce).scalar_subquery()


def count_gaps(db: Connection, series: Collection[str]) -> int:
    """How many nonces these series lack between their lowest and their highest."""
    if not series:
        return 0
    nonce = matches.c.nonce
    gaps = select(func.max(nonce) - func.min(nonce) + 1 - func.count(nonce.distinct())).group_by(matches.c.series)
    return sum(db.scalars(gaps.where(matches.c.series.in_(series))))


def missing_around(db: Connection, match_id: str) -> int:
    """How many nonces are missing between a round and its two neighbours in the series."""
    query = select(matches.c.nonce - _before - 1, _after - matches.c.nonce - 1).where(matches.c.match_id == match_id)
    return sum(filter(None, db.execute(query).first() or ()))
