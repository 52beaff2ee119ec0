"""The service's database: its tables, and transactions that are on disk once they end.

SQLAlchemy keeps the connections and makes the tables. Statements go straight to the driver, which is much quicker.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlalchemy.exc import SQLAlchemyError

from fairpage.database import connect_sqlite, describe, parse_url, postgres_engine, sqlite_file
from fairpage.words.tables import message

VERSION = 1
WAIT = 3.0  # seconds for a lock or a connection
CONNECTIONS = 8  # of each worker
CREATION_LOCK = int.from_bytes(b"fpdealer") >> 1
PRAGMAS = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; PRAGMA secure_delete = ON"
# Set in each transaction, so that they hold behind a pooler, and whatever the server's own settings are.
POSTGRES_LIMITS = "SET LOCAL statement_timeout = {wait}; SET LOCAL idle_in_transaction_session_timeout = 10000"
POSTGRES_WRITE = f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL synchronous_commit = on; {POSTGRES_LIMITS}"
POSTGRES_READ = f"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; {POSTGRES_LIMITS}"
# A server that has vanished without closing its connections is given up within seconds.
POSTGRES_NETWORK = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 5, "keepalives_interval": 1}

metadata = sa.MetaData()
sa.Table("dealer_version", metadata, sa.Column("version", sa.Integer, nullable=False))
sa.Table(
    "dealer_matches",
    metadata,
    sa.Column("place", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True),  # in the list
    sa.Column("match_id", sa.Text, nullable=False, unique=True),
    sa.Column("state", sa.Text, nullable=False),  # the stored Dealer, without its rolls
    sa.Column("touched", sa.Double, nullable=False),
)
sa.Table(
    "dealer_rolls",
    metadata,
    sa.Column("place", sa.BigInteger, primary_key=True),
    sa.Column("n", sa.Integer, primary_key=True),
    sa.Column("roll", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)
sa.Table(
    "dealer_seats",
    metadata,
    sa.Column("place", sa.BigInteger, primary_key=True),
    sa.Column("seat", sa.Integer, primary_key=True),
    sa.Column("history", sa.Text),  # the hash of the player's key
    sa.Column("erased", sa.Boolean, nullable=False),
    sa.Index("dealer_histories", "history", "place"),
    sqlite_with_rowid=False,
)


class Unavailable(Exception):
    """The database is locked, full, away or not ours. The text says which, for the operator."""


def _refuse(reason: str) -> Unavailable:
    return Unavailable(message(f"dealer.database.{reason}"))


class Transaction:
    """Runs statements in one transaction, which begins with the first."""

    def __init__(self, cursor: DBAPICursor, postgres: bool, begin: str = "") -> None:
        self._cursor, self._postgres, self._begin = cursor, postgres, begin

    def run(self, statement: str, *values: object) -> list[Any]:
        """Runs a statement with a ? for each value, and gives its rows."""
        if self._begin:
            self._cursor.execute(self._begin)
            self._begin = ""
        self._cursor.execute(statement.replace("?", "%s") if self._postgres else statement, values)
        return list(self._cursor.fetchall()) if self._cursor.description else []

    def run_together(self, *changes: tuple[Any, ...]) -> None:
        """Runs changes to different rows, each a statement with its values. PostgreSQL gets them in one round trip."""
        if self._postgres and len(changes) > 1:
            steps = ", ".join(f"step{at} AS ({change[0]})" for at, change in enumerate(changes[:-1]))
            changes = ((f"WITH {steps} {changes[-1][0]}", *(value for change in changes for value in change[1:])),)
        for change in changes:
            self.run(*change)

    def hold(self, select: str, match_id: str) -> list[Any]:
        """Gives rows that nobody else can change until this transaction ends. SQLite has only one writer anyway."""
        if not self._postgres:
            return self.run(select, match_id)
        # Only a statement without parameters can share a round trip with BEGIN. The id is no secret, and goes as hex.
        # It must have the column's collation, or the index is not used.
        literal = f"""convert_from(decode('{match_id.encode().hex()}', 'hex'), 'UTF8') COLLATE "default\""""
        self._cursor.execute(f"{self._begin}; {select.replace('?', literal)} FOR UPDATE")
        self._begin = ""
        while self._cursor.nextset():
            pass
        return list(self._cursor.fetchall())

    def queue_to_create(self) -> None:
        """Lets one creation run at a time, so that no match is committed behind a place that a reader has passed."""
        if self._postgres:
            self.run("SELECT pg_advisory_xact_lock(?)", CREATION_LOCK)


class Database:
    def __init__(self, database_url: str) -> None:
        """Makes the tables if there are none. It keeps no connection open, so the process may fork afterwards."""
        url = parse_url(database_url, _refuse)
        path = sqlite_file(url, _refuse)
        self._postgres = path is None
        self._turn = threading.Lock()
        pool = {"poolclass": sa.QueuePool, "pool_size": CONNECTIONS, "max_overflow": 0, "pool_timeout": WAIT}
        if path:
            with suppress(FileExistsError):
                path.touch(0o600, exist_ok=False)  # SQLite gives its side files the same mode
            connect = partial(connect_sqlite, path, "rw", WAIT, PRAGMAS)
            self._engine = sa.create_engine("sqlite://", creator=connect, **pool)
            self._begin = {True: "BEGIN IMMEDIATE", False: "BEGIN"}
        else:
            url = url.set(drivername="postgresql+psycopg")  # whichever was named, since `hold` needs this one
            self._engine = postgres_engine(url, _refuse, POSTGRES_NETWORK, isolation_level="AUTOCOMMIT", **pool)
            wait = round(WAIT * 1000)
            self._begin = {True: POSTGRES_WRITE.format(wait=wait), False: POSTGRES_READ.format(wait=wait)}
        with closing(self):
            self._set_up()

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def transaction(self, *, write: bool) -> Iterator[Transaction]:
        """Commits at the end of the block. After any exception, nothing has changed."""
        with self._faults(), ExitStack() as stack:
            if write and not self._postgres:
                # SQLite's own waiting sleeps and tries again, so a worker's threads queue here instead.
                if not self._turn.acquire(timeout=WAIT):
                    raise _refuse("busy")
                stack.callback(self._turn.release)
            connection = stack.enter_context(closing(self._engine.raw_connection()))  # the pool rolls back
            try:
                yield Transaction(connection.cursor(), self._postgres, self._begin[write])
                connection.commit()
            except self._engine.dialect.loaded_dbapi.Error as error:
                if self._engine.dialect.is_disconnect(error, connection.dbapi_connection, None):
                    connection.invalidate()
                    self._engine.pool.dispose()  # the idle ones have been cut too
                raise

    @contextmanager
    def _faults(self) -> Iterator[None]:
        try:
            yield
        except (self._engine.dialect.loaded_dbapi.Error, SQLAlchemyError) as error:
            raise Unavailable(describe(error)) from None

    def _set_up(self) -> None:
        with self._faults(), self._engine.connect() as connection:
            connection.exec_driver_sql(self._begin[True])
            transaction = Transaction(connection.connection.cursor(), self._postgres)
            transaction.queue_to_create()  # several machines may start at once
            if not sa.inspect(connection).has_table("dealer_version"):
                metadata.create_all(connection)
                transaction.run("INSERT INTO dealer_version VALUES (?)", VERSION)
            if transaction.run("SELECT version FROM dealer_version") != [(VERSION,)]:
                raise _refuse("later-version")
            connection.commit()
