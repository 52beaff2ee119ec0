"""Which matches share a seed. Naming them while one is live would point to its seed, so they are held back."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, case, exists, false, func, select, true

from fairpage.audit.ledger.fingerprint import digest
from fairpage.audit.ledger.schema import matches, seed_uses
from fairpage.backend.coming_seeds import house_values
from fairpage.core.record import Record
from fairpage.core.schemes import SCHEMES
from fairpage.core.schemes.chains import hashed
from fairpage.core.verdict import Result

ALONE, COUNTED, ROUND = "alone", "counted", "round"
MOST_NAMED = 3
# One value in 256 of a chain begins so. The digest of such a landmark stands for the stretch of chain before it.
LANDMARK, OF_A_CHAIN = "00", "chain "

_other = seed_uses.alias("other")
_same_seed = (_other.c.digest == seed_uses.c.digest) & (_other.c.seq != seed_uses.c.seq)
_live_digests = select(_other.c.digest).where(_other.c.live == true())
_shares_a_chain = seed_uses.c.digest.startswith(OF_A_CHAIN) & exists().where(_same_seed, _other.c.live == true())
# The matches that may give a live one's seeds away: ended ones, and live ones that show a part of its chain.
HELD_BACK = select(seed_uses.c.seq).where(
    seed_uses.c.digest.in_(_live_digests), (seed_uses.c.live == false()) | _shares_a_chain
)


class Sharer(NamedTuple):
    seq: int
    match_id: str
    live: bool
    reused: bool  # otherwise a mines round, which may share a seed until that is revealed


def uses_of(result: Result) -> dict[str, str]:
    """The kind of use of each seed or board, by digest. Mines rounds may share a seed if their boards differ."""
    record = result.record
    commitment = record.commitment or result.computed.commitment
    if commitment is None:
        return {}
    if not record.is_mines:
        return dict.fromkeys([commitment, *landmarks(record)], ALONE)
    uses = {commitment: ROUND} if record.server_seed or record.seed_is_secret else {}
    return uses | ({board: ALONE} if (board := _board(record, commitment)) else {})


def landmarks(record: Record) -> set[str]:
    """Digests that two records share if they show the same value of a house's chain, whatever their commitments.

    They are of the landmarks among its values, and of the first that its commitment leads to. A plain hash would not
    do as the digest, since the hash of a seed is a seed.
    """
    values = house_values(record)
    if not values:
        return set()
    found = {value for value in values if value.startswith(LANDMARK)}
    for value in {values[0], record.commitment or values[0]}:  # two, where the seeds do not fit the commitment
        while not value.startswith(LANDMARK):
            value = hashed(value)
        found.add(value)
    return {OF_A_CHAIN + digest(value) for value in found}


def given_away_by(record: Record) -> set[str]:
    """The digests of the seeds, or the board, that anyone who reads this record learns."""
    if record.rules.has_chains:
        return landmarks(record) | set(filter(None, [record.commitment]))
    if not record.ended:
        return set()
    commitments = {scheme.commit(record.key) for scheme in SCHEMES.values()} if record.key else set()
    if record.commitment:
        commitments.add(record.commitment)
    boards = {_board(record, commitment) for commitment in commitments} if record.is_mines else set()
    return (commitments if record.key or not record.is_mines else set()) | set(filter(None, boards))


def _board(record: Record, commitment: str) -> str | None:
    known = record.client_seed is not None and record.nonce is not None
    return digest([commitment, record.client_seed, record.nonce]) if known else None


def save_uses(db: Connection, uses: dict[int, dict[str, str]], live: set[int]) -> set[str]:
    """Saves the seeds of the matches just read. Gives the digests that may now count as reused."""
    before = {tuple(row) for row in db.execute(select(seed_uses).where(seed_uses.c.seq.in_(uses)))}
    kinds = {(seed, seq): kind for seq, seeds in uses.items() for seed, kind in seeds.items()}
    for seed, seq, was_live, kind in before:
        if seed in uses[seq] or not (kind == ROUND and was_live):  # else the round has ended without revealing it
            kinds[seed, seq] = kind
    after = {(seed, seq, seq in live, kind) for (seed, seq), kind in kinds.items()}
    changed = {seq for _, seq, _, _ in before ^ after}
    db.execute(seed_uses.delete().where(seed_uses.c.seq.in_(changed)))
    if rows := [dict(zip(seed_uses.c.keys(), use, strict=True)) for use in after if use[1] in changed]:
        db.execute(seed_uses.insert(), rows)
    return {seed for (seed, _), kind in kinds.items() if kind != ROUND}


def count_as_reused(db: Connection, digests: Iterable[str] | None) -> list[int]:
    """The matches that are newly found to share one of these seeds (or any), with none of them live."""
    counts = seed_uses.c.kind != ROUND
    shared = select(seed_uses.c.digest).where(counts).group_by(seed_uses.c.digest)
    shared = shared.having(func.count() > 1, func.max(case((seed_uses.c.live, 1), else_=0)) == 0)
    found: list[int] = []
    for seed in db.scalars(shared if digests is None else shared.where(seed_uses.c.digest.in_(digests))).all():
        uncounted = (seed_uses.c.digest == seed) & (seed_uses.c.kind == ALONE)
        found += db.scalars(select(seed_uses.c.seq).where(uncounted))
        db.execute(seed_uses.update().where(uncounted).values(kind=COUNTED))
    return found


def sharers(db: Connection) -> list[Sharer]:
    """The live matches whose seed is reused or revealed, and those that share it. For the operator alone."""
    reused = seed_uses.c.kind != ROUND
    exposed = (
        select(seed_uses.c.digest)
        .where(seed_uses.c.digest.in_(_live_digests))
        .group_by(seed_uses.c.digest)
        .having(func.count() > 1, func.max(case((reused | ~seed_uses.c.live, 1), else_=0)) == 1)
        .correlate(None)
    )
    query = _select_uses(matches.c.seq, matches.c.match_id, seed_uses.c.live, reused)
    found = sorted(Sharer(*row) for row in db.execute(query.where(seed_uses.c.digest.in_(exposed))))
    return list({sharer.seq: sharer for sharer in found}.values())


def live_seeds(db: Connection, version: int) -> dict[str, list[str]]:
    """The ids of the live matches, by the digest of their seed.

    A seed that is in use may have thousands of ended rounds, which are all released together. Its oldest and its two
    newest stand for them.
    """
    uses = _select_uses(seed_uses.c.digest, matches.c.match_id).where(seed_uses.c.live == true())
    rows = db.execute(uses.where(matches.c.status == "playing")).all()
    place = func.row_number().over(partition_by=seed_uses.c.digest, order_by=seed_uses.c.seq.desc()).label("place")
    total = func.count().over(partition_by=seed_uses.c.digest).label("total")
    ended = uses.add_columns(place, total).where(matches.c.status != "playing", seed_uses.c.kind == ROUND).subquery()
    sample = select(ended.c.digest, ended.c.match_id).where((ended.c.place <= 2) | (ended.c.place == ended.c.total))
    rows = [*rows, *db.execute(sample)]
    if version == 1:  # it kept a mines round's commitment only with the round
        playing = (matches.c.look_again == true()) & (matches.c.status == "playing")
        rows = [*rows, *db.execute(select(matches.c.commitment, matches.c.match_id).where(playing))]
    ids: dict[str, list[str]] = {}
    for seed, match_id in rows:
        ids.setdefault(seed, []).append(match_id)
    return ids


def reused_by(db: Connection, seq: int) -> list[str]:
    """A few of the other matches that count as having used this one's seed."""
    query = select(matches.c.match_id).select_from(seed_uses).join(_other, _same_seed)
    query = query.join(matches, matches.c.seq == _other.c.seq).where(matches.c.seq.not_in(HELD_BACK.correlate(None)))
    query = query.where(seed_uses.c.seq == seq, seed_uses.c.kind == COUNTED, _other.c.kind == COUNTED)
    return list(dict.fromkeys(db.scalars(query.limit(MOST_NAMED))))


def is_revealed(db: Connection, digests: Iterable[str]) -> bool:
    ended = seed_uses.c.digest.in_(digests) & (seed_uses.c.live == false())
    return db.scalar(select(seed_uses.c.seq).where(ended).limit(1)) is not None


def _select_uses(*columns: ColumnElement[Any]) -> Select[*tuple[Any, ...]]:
    return select(*columns).select_from(seed_uses).join(matches, matches.c.seq == seed_uses.c.seq)
