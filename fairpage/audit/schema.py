"""The ledger's tables and their migrations. No table holds a player's name or any seed."""

from collections.abc import Callable

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    Float,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    inspect,
    select,
)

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
    Column("match_id", String(200), nullable=False, unique=True),
    Column("first_seen", Float, nullable=False),
    Column("verdict", String(12), nullable=False),
    Column("status", String(12)),
    Column("failures", JSON, nullable=False),
    Column("gaps", JSON, nullable=False),
    Column("commitment", String(64)),
    Column("fingerprint", JSON),
    Column("pairs", JSON),
    Column("explanation", Text),
    # Derived from the columns above, so that the page and the next run find their rows by index.
    Column("is_problem", Boolean, nullable=False),
    Column("look_again", Boolean, nullable=False),
    Index("fairpage_matches_problems", "is_problem", "seq"),
    Index("fairpage_matches_look_again", "look_again", "seq"),
)

seed_uses = Table(
    "fairpage_seed_uses",
    metadata,
    Column("digest", String(64), primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("live", Boolean, nullable=False),
    Column("standing", String(8), nullable=False),  # alone, held (back from the public) or counted
    Index("fairpage_seed_uses_match", "seq"),
    Index("fairpage_seed_uses_standing", "standing"),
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
MIGRATIONS: list[Callable[[Connection], None]] = []


class LedgerError(Exception):
    pass


def current_version() -> int:
    return len(MIGRATIONS) + 1


def stored_version(connection: Connection) -> int | None:
    """None for a database that holds no ledger."""
    if not inspect(connection).has_table(state.name):
        return None
    return int(connection.execute(select(state.c.value).where(state.c.name == "version")).scalar_one())


def migrate(connection: Connection) -> None:
    """Runs in the caller's transaction, so an interrupted migration leaves the old version whole."""
    version = stored_version(connection)
    if version is None:
        metadata.create_all(connection)
        connection.execute(state.insert().values(name="version", value=current_version()))
    elif version > current_version():
        raise LedgerError("The ledger was written by a later version of fairpage. Upgrade this installation.")
    elif version < current_version():
        for step in MIGRATIONS[version - 1 :]:
            step(connection)
        connection.execute(state.update().where(state.c.name == "version").values(value=current_version()))
