"""What the ledger and the dealer's store share in reaching SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError

# Makes the caller's own error from "bad-url", "in-memory" or "no-driver".
Refuse = Callable[[str], Exception]

# A SQL_ASCII database would give bytes for text, and a prepared statement may not survive a pooler.
PSYCOPG_OPTIONS = {"client_encoding": "utf8", "prepare_threshold": None}


def parse_url(database_url: str, refuse: Refuse) -> URL:
    try:
        url = make_url(database_url)
    except (ArgumentError, ValueError):
        raise refuse("bad-url") from None
    database, _, driver = url.drivername.partition("+")
    return url.set(drivername=f"postgresql+{driver or 'psycopg'}") if database in ("postgres", "postgresql") else url


def sqlite_file(url: URL, refuse: Refuse) -> Path | None:
    if url.get_backend_name() != "sqlite":
        return None
    if url.database in (None, "", ":memory:"):
        raise refuse("in-memory")
    return Path(url.database or "").resolve()


def connect_sqlite(path: Path, mode: str, timeout: float, pragmas: str) -> sqlite3.Connection:
    """A connection that begins no transaction by itself, and that a pool may pass between threads."""
    address = f"{path.as_uri()}?mode={mode}"
    connection = sqlite3.connect(address, uri=True, timeout=timeout, isolation_level=None, check_same_thread=False)
    try:
        connection.executescript(pragmas)
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def postgres_engine(url: URL, refuse: Refuse, connect_args: dict[str, Any], **options: Any) -> Engine:
    try:
        for_driver = PSYCOPG_OPTIONS if url.get_driver_name() == "psycopg" else {}
        return create_engine(url, connect_args=connect_args | for_driver, **options)
    except ImportError:
        raise refuse("no-driver") from None


def describe(error: Exception) -> str:
    """The cause in one line, without SQL or its parameters."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return (str(cause).splitlines() or [type(cause).__name__])[0]
