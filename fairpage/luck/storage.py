"""The temporary SQLite file in which a server's workers share uploads, the queue and its results."""

import os
import pickle
import shutil
import sqlite3
import tempfile
import threading
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

from fairpage.core.errors import FairpageError
from fairpage.words.tables import message

# Times are on the monotonic clock, which all processes of a machine share.
SCHEMA = """
PRAGMA synchronous = OFF;
PRAGMA secure_delete = ON;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS uploads (key PRIMARY KEY, expires, value);
CREATE TABLE IF NOT EXISTS results (key PRIMARY KEY, expires, value);
CREATE TABLE IF NOT EXISTS requests (key PRIMARY KEY, is_long, started, expires);
CREATE TABLE IF NOT EXISTS jobs (key PRIMARY KEY, kind, place, out_of, expires, pid, thread, input);
"""


class DiskFull(FairpageError):
    code = "disk-full"


class Database:
    """The file, in a private folder that goes with the process that made it. Make it before the server forks."""

    def __init__(self) -> None:
        folder, owner = tempfile.mkdtemp(prefix="fairpage-luck-"), os.getpid()
        self.path = os.path.join(folder, "luck.sqlite")
        self.remove = weakref.finalize(self, lambda: shutil.rmtree(folder, True) if os.getpid() == owner else None)
        self._lock = threading.Lock()  # SQLite would have the threads poll for their turn

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Gives a connection and commits at the end, or raises DiskFull. It is a new one: none may cross a fork."""
        try:
            with self._lock, closing(sqlite3.connect(self.path, timeout=30)) as db, db:
                db.executescript(SCHEMA)
                yield db
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_CANTOPEN")):
                raise DiskFull(message("http.disk-full")) from error
            raise


class Table(NamedTuple):
    """Pickled values by key, each with a time at which it expires."""

    name: str
    most_bytes: int

    def get(self, db: sqlite3.Connection, key: str, at: float) -> Any:
        row = db.execute(f"SELECT value FROM {self.name} WHERE key = ? AND expires >= ?", (key, at)).fetchone()
        return row and pickle.loads(row[0])

    def put(self, db: sqlite3.Connection, key: str, value: object, expires: float) -> None:
        db.execute(f"REPLACE INTO {self.name} VALUES (?, ?, ?)", (key, expires, pickle.dumps(value)))

    def prune(self, db: sqlite3.Connection, at: float) -> None:
        """Deletes what has expired, and the oldest of the rest while the table is too large."""
        db.execute(f"DELETE FROM {self.name} WHERE expires < ?", (at,))
        sizes = f"SELECT rowid AS id, sum(length(value) + 4096) OVER (ORDER BY rowid DESC) AS size FROM {self.name}"
        db.execute(
            f"DELETE FROM {self.name} WHERE rowid IN (SELECT id FROM ({sizes}) WHERE size > ?)", [self.most_bytes]
        )


UPLOADS, RESULTS = Table("uploads", 128 << 20), Table("results", 128 << 20)
