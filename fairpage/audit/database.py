"""Opens the ledger's database. All that differs between SQLite and PostgreSQL is here."""

import fcntl
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, func, make_url, select
from sqlalchemy.exc import ArgumentError, DBAPIError

from fairpage.audit.schema import LedgerError

ADVISORY_LOCK = int.from_bytes(b"fairpage") >> 1
# PostgreSQL takes a moment to notice that a killed run has gone.
WAIT_FOR_LOCK = 3.0


class AuditRunning(LedgerError):
    pass


def parse_url(database_url: str) -> URL:
    try:
        url = make_url(database_url)
    except (ArgumentError, ValueError):
        raise LedgerError("FAIRPAGE_DATABASE_URL is not a valid SQLAlchemy URL.") from None
    return url.set(drivername="postgresql+psycopg") if url.drivername in ("postgres", "postgresql") else url


def sqlite_file(url: URL) -> Path | None:
    if url.get_backend_name() != "sqlite":
        return None
    if url.database in (None, "", ":memory:"):
        raise LedgerError("FAIRPAGE_DATABASE_URL must name a file: a ledger in memory would be lost.")
    return Path(url.database or "").resolve()


def open_engine(url: URL, *, write: bool) -> Engine:
    if path := sqlite_file(url):
        return _sqlite_engine(path, write)
    try:
        if write:
            return create_engine(url, poolclass=NullPool, connect_args={"connect_timeout": 10})
        engine = create_engine(
            url, isolation_level="REPEATABLE READ", pool_pre_ping=True, connect_args={"connect_timeout": 2}
        )
    except ImportError:
        raise LedgerError("A PostgreSQL ledger needs a driver: install fairpage with its [postgres] extra.") from None

    @event.listens_for(engine, "begin")
    def read_only(connection: Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION READ ONLY; SET LOCAL statement_timeout = 2000")

    return engine


def _sqlite_engine(path: Path, write: bool) -> Engine:
    def connect() -> sqlite3.Connection:
        address = f"{path.as_uri()}?mode={'rwc' if write else 'ro'}"
        connection = sqlite3.connect(address, uri=True, timeout=30 if write else 0.2, isolation_level=None)
        if write:  # with a write-ahead log, the site reads while the audit writes
            try:
                connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
            except sqlite3.Error:
                connection.close()
                raise
        return connection

    # No pool: a kept connection would go on reading a file that has been replaced.
    engine = create_engine("sqlite://", creator=connect, poolclass=NullPool)

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")

    return engine


@contextmanager
def sole_writer(url: URL) -> Iterator[Connection]:
    """A connection for the one audit that may run. The system drops either kind of lock when its holder dies."""
    engine = open_engine(url, write=True)
    if path := sqlite_file(url):
        with open(f"{path}.lock", "a") as lock_file:
            _wait_for(lambda: _try_flock(lock_file.fileno()))
            with engine.connect() as connection:
                yield connection
    else:
        with engine.connect() as connection:
            _wait_for(lambda: bool(connection.scalar(select(func.pg_try_advisory_lock(ADVISORY_LOCK)))))
            connection.commit()
            yield connection


def describe(error: Exception) -> str:
    """The cause in one line, without SQL or its parameters."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return (str(cause).splitlines() or [type(cause).__name__])[0]


def _try_flock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _wait_for(take_lock: Callable[[], bool]) -> None:
    give_up = time.monotonic() + WAIT_FOR_LOCK
    while not take_lock():
        if time.monotonic() > give_up:
            raise AuditRunning("Another audit is running on this ledger.")
        time.sleep(0.1)
