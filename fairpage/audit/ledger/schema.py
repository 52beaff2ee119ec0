"""The ledger's tables and their migrations. No table holds a player's name or any seed."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Double,
    Float,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    TypeDecorator,
    bindparam,
    inspect,
    select,
)

from fairpage.audit.ledger.fingerprint import Fingerprint, upgrade
from fairpage.audit.ledger.migrations import to_version_2, to_version_3
from fairpage.words.tables import message


class StoredFingerprint(TypeDecorator[Fingerprint]):
    impl, cache_ok = JSON, True

    def process_bind_param(self, value: Fingerprint | None, dialect: object) -> object:
        return value and value.to_json()

    def process_result_value(self, value: Any, dialect: object) -> Fingerprint | None:
        return upgrade(value) if value else None


metadata = MetaData()

state = Table(
    "fairpage_state",
    metadata,
    Column("name", String(40), primary_key=True),
    Column("value", JSON),
)

matches = Table(
    "fairpage_matches",
    metadata,
    Column("seq", Integer, primary_key=True),
    Column("match_id", Text, nullable=False, unique=True),
    Column("first_seen", Float, nullable=False),
    Column("verdict", String(12), nullable=False),
    Column("status", String(12)),
    Column("failures", JSON, nullable=False),
    Column("gaps", JSON, nullable=False),
    Column("commitment", String(64)),
    Column("fingerprint", StoredFingerprint),
    Column("pairs", JSON),
    Column("explanation", Text),
    # Derived from the columns above, so that the page and the next run find their rows by index.
    Column("is_problem", Boolean, nullable=False),
    Column("look_again", Boolean, nullable=False),
    # Since version 2. Entry says what they mean.
    Column("listed", Boolean, nullable=False),
    Column("seen_live", Boolean, nullable=False),
    Column("bot_seat", Integer),
    Column("alerts", Integer, nullable=False),
    Column("explained", Integer),  # the value of `alerts` that the explanation was written for
    # Since version 3.
    Column("seed_in_use", Boolean, nullable=False),
    Column("series", String(32)),
    Column("nonce", BigInteger),
    Column("board", JSON),
    Column("voids", Integer, nullable=False),
    Index("fairpage_matches_voids", "voids", "seq"),
    Index("fairpage_matches_series", "series", "nonce"),
    Index("fairpage_matches_status", "status", "seq"),
    Index("fairpage_matches_problems", "is_problem", "seq"),
    Index("fairpage_matches_look_again", "look_again", "seq"),
)

seed_uses = Table(
    "fairpage_seed_uses",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("live", Boolean, nullable=False),
    Column("standing", String(8), key="kind", nullable=False),  # one of reuse.ALONE, COUNTED and ROUND
    Index("fairpage_seed_uses_match", "seq"),
    Index("fairpage_seed_uses_live", "live", "digest"),
)

# A row for each ended match of a bot, with the sums up to it, so that a chart reads only the points it draws.
bot_luck = Table(
    "fairpage_bot_luck",
    metadata,
    Column("matches", Integer, primary_key=True, autoincrement=False),
    Column("seq", Integer, nullable=False, unique=True),
    Column("measured", Double, nullable=False),
    Column("lead", Double, nullable=False),
    Column("variance", Double, nullable=False),
    Column("rolls", BigInteger, nullable=False),
    Column("unmeasured", BigInteger, nullable=False),
    Column("unusual", Boolean, nullable=False),
    # Since version 3. Sums says what they mean.
    Column("with_rolls", Integer, nullable=False),
    Column("moves", String(32)),
    Column("next_look", Double),
)

# Sums over `matches`, changed in the same transactions, so that the page's cost does not grow with the ledger.
totals = Table(
    "fairpage_totals",
    metadata,
    Column("name", String(40), primary_key=True),
    Column("count", BigInteger, nullable=False),
)

corrections = Table(
    "fairpage_corrections",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("made", Float, nullable=False),
    Column("reason", Text, nullable=False),
    Column("counts", JSON, nullable=False),
)

# MIGRATIONS[v - 1] takes a ledger from version v to v + 1. Append to it; never change an entry.
MIGRATIONS: list[Callable[[Connection], None]] = [to_version_2, to_version_3]


class LedgerError(Exception):
    pass


def current_version() -> int:
    return len(MIGRATIONS) + 1


def stored_version(connection: Connection) -> int | None:
    """The ledger's version, or None if the database holds none."""
    return int(read_state(connection, "version")) if inspect(connection).has_table(state.name) else None


_STATE = select(state.c.value).where(state.c.name == bindparam("name"))  # built once, since every match page asks


def read_state(connection: Connection, name: str) -> Any:
    return connection.scalar(_STATE, {"name": name})


def migrate(connection: Connection) -> None:
    """Creates or upgrades the tables in the caller's transaction, so an interruption leaves the old version whole."""
    version = stored_version(connection)
    if version is None:
        metadata.create_all(connection)
        connection.execute(state.insert().values(name="version", value=current_version()))
    elif version > current_version():
        raise LedgerError(message("audit.ledger.later-version"))
    elif version < current_version():
        for step in MIGRATIONS[version - 1 :]:
            step(connection)
        connection.execute(state.update().where(state.c.name == "version").values(value=current_version()))
