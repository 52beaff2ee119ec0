"""Each roll's luck in the matches that the audit has measured, so that the site need not measure them again.

It is a cache outside the ledger's versions: the table is made on demand, and may be dropped at any time.
"""

import hashlib
import json
import zlib
from functools import cache
from importlib import metadata

from sqlalchemy import Column, Connection, Integer, LargeBinary, MetaData, String, Table, inspect, select

from fairpage.luck.matches import Match
from fairpage.luck.measure import Chance, Measure, RollLuck
from fairpage.luck.replay import Gap

MOST_KEPT = 50_000  # matches, of some 2 kB a game
version_of = cache(metadata.version)

measures = Table(
    "fairpage_measures",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("moves", String(64), nullable=False, index=True),
    Column("measure", LargeBinary, nullable=False),
)


def save_measure(db: Connection, match: Match, measure: Measure) -> None:
    packed = zlib.compress(json.dumps(measure, default=bytes.hex, separators=(",", ":")).encode())
    newest = db.execute(measures.insert().values(moves=_key(match), measure=packed).returning(measures.c.id))
    db.execute(measures.delete().where(measures.c.id <= newest.scalar_one() - MOST_KEPT))


def read_measure(db: Connection, match: Match) -> Measure | None:
    kept = select(measures.c.measure).where(measures.c.moves == _key(match)).limit(1)
    if not (inspect(db).has_table(measures.name) and (packed := db.scalar(kept))):
        return None
    rolls, gaps, *rest = json.loads(zlib.decompress(packed))
    return Measure(tuple(_roll(RollLuck(*roll)) for roll in rolls), tuple(Gap(*gap) for gap in gaps), *rest)


def _key(match: Match) -> str:
    """A hash of the moves and the release, so that a change in either has the match measured afresh."""
    return hashlib.sha256(json.dumps([version_of("fairpage"), *match.batches]).encode()).hexdigest()


def _roll(stored: RollLuck) -> RollLuck:
    """Gives back the types that JSON lost."""
    entry, hit = (chance and Chance(*chance) for chance in (stored.entry, stored.hit))
    dice = stored.dice[0], stored.dice[1]
    return stored._replace(dice=dice, entry=entry, hit=hit, board=bytes.fromhex(str(stored.board)))
