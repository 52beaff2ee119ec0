"""Opens the ledger's database. All that differs between SQLite and PostgreSQL is here."""

import fcntl
import os
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event, func, select, text

from fairpage import database
from fairpage.audit.ledger.schema import LedgerError, state
from fairpage.words.tables import message

ADVISORY_LOCK = int.from_bytes(b"fairpage") >> 1
# PostgreSQL takes a moment to notice that a killed run has gone.
WAIT_FOR_LOCK = 3.0


class AuditRunning(LedgerError):
    pass


def _refuse(reason: str) -> LedgerError:
    return LedgerError(message(f"audit.ledger.{reason}"))


parse_url = partial(database.parse_url, refuse=_refuse)
sqlite_file = partial(database.sqlite_file, refuse=_refuse)


def open_engine(url: URL, *, write: bool) -> Engine:
    if path := sqlite_file(url):
        return _sqlite_engine(path, write)
    if write:
        return database.postgres_engine(url, _refuse, {"connect_timeout": 10}, poolclass=NullPool)
    options = {"isolation_level": "REPEATABLE READ", "pool_pre_ping": True}
    engine = database.postgres_engine(url, _refuse, {"connect_timeout": 2}, **options)

    @event.listens_for(engine, "begin")
    def read_only(connection: Connection) -> None:
        connection.exec_driver_sql("SET TRANSACTION READ ONLY; SET LOCAL statement_timeout = 2000")

    return engine


def _sqlite_engine(path: Path, write: bool) -> Engine:
    pragmas = "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL"  # so that the site reads while the audit writes
    options = ("rwc", 30, pragmas) if write else ("ro", 0.2, "")
    engine = create_engine("sqlite://", creator=partial(database.connect_sqlite, path, *options), poolclass=NullPool)

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if write else "BEGIN")

    return engine


@contextmanager
def sole_writer(url: URL) -> Iterator[Connection]:
    """A connection for the one audit that may run. The system drops either kind of lock when its holder dies."""
    engine = open_engine(url, write=True)
    if path := sqlite_file(url):
        _create(path)
        _create(lock_path := Path(f"{path}.lock"))
        with lock_path.open() as lock_file:  # reading is enough to lock it, whoever made it
            _wait_for(lambda: _try_flock(lock_file.fileno()))
            with engine.connect() as connection:
                yield connection
        return
    # The lock lasts as long as a transaction of its own. A session's lock would stay behind in a pooler.
    with engine.connect() as holder:
        _wait_for(lambda: bool(holder.scalar(select(func.pg_try_advisory_xact_lock(ADVISORY_LOCK)))))
        holder.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
        with engine.connect() as connection:
            # Whoever has lost the lock must save nothing more.
            event.listen(connection, "commit", lambda _: holder.exec_driver_sql("SELECT 1"))
            yield connection


def _create(file: Path) -> None:
    """Creates a missing file. Root gives it to the folder's owner, or a first run by hand would lock the timer out."""
    with suppress(FileExistsError):
        file.touch(0o666, exist_ok=False)
        if os.geteuid() == 0:
            folder = file.parent.stat()
            os.chown(file, folder.st_uid, folder.st_gid)


def refuse_other_schema(connection: Connection) -> None:
    """Raises if a ledger lies outside the search path, where it would read as a clean record."""
    if connection.dialect.name == "postgresql":
        where = text("SELECT schemaname FROM pg_catalog.pg_tables WHERE tablename = :name")
        if schema := connection.scalar(where, {"name": state.name}):
            raise LedgerError(message("audit.ledger.out-of-sight", schema=schema))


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
            raise AuditRunning(message("audit.ledger.running"))
        time.sleep(0.1)
