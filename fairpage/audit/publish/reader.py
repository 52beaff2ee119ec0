"""The site's read-only view of the ledger. No state of the ledger may hold up a page."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import ArgumentError

from fairpage.audit.ledger import reuse
from fairpage.audit.ledger.database import open_engine, parse_url, refuse_other_schema, sqlite_file
from fairpage.audit.ledger.measures import read_measure
from fairpage.audit.ledger.problems import LedgerNote, read_note, read_public_ids
from fairpage.audit.ledger.schema import LedgerError, current_version, read_state, stored_version
from fairpage.audit.publish.alarms import Alarms, read_alarms
from fairpage.audit.publish.summary import Listed, Summary, read_summary
from fairpage.core.messages import Json
from fairpage.core.record import Record
from fairpage.database import describe
from fairpage.luck.matches import Match
from fairpage.luck.measure import Measure
from fairpage.words.tables import message

T = TypeVar("T")
Query = Callable[[Connection, int], T]  # it is given the ledger's version, since the site never migrates
log = logging.getLogger("fairpage")

QUERY_TIMEOUT = 1.0
PAUSE_AFTER_FAULT = 5.0
KEEP_FILE_OPEN = 1.0  # opening it is a fifth of a match page's work, but a kept connection would miss a replaced file
LIVE_SEEDS_SECONDS = 0.2  # after which the ledger is asked whether they have changed


class LedgerUnavailable(Exception):
    """The ledger cannot be read. The text is for the operator."""


class LedgerReader:
    def __init__(self, database_url: str) -> None:
        self._file, self._engine, self._cannot_open = None, None, ""
        try:
            url = parse_url(database_url)
            self._file = sqlite_file(url)
            self._engine = open_engine(url, write=False)
        except (LedgerError, ArgumentError) as error:
            self._cannot_open = describe(error)
        # A server that accepts a connection and then hangs cannot be timed out from the thread that asked.
        self._threads = ThreadPoolExecutor(4, "ledger")
        self._paused_until = 0.0
        self._has_tables = False
        self._turn = threading.Lock()
        self._open_file: tuple[Connection, int, threading.Timer] | None = None
        self._refreshing = threading.Lock()
        self._live: dict[str, list[str]] = {}
        self._live_revision, self._live_expires = None, 0.0

    def close(self) -> None:
        self._close_file()
        self._threads.shutdown(wait=False, cancel_futures=True)
        if self._engine:
            self._engine.dispose()

    def summary(self, page: int = 1, chosen: str | None = None) -> Summary:
        read = self._read(lambda db, version: read_summary(db, version, page, chosen))
        return read or Summary(chosen=Listed(chosen) if chosen else None)

    def alarms(self) -> Alarms:
        """What the operator must act on. It is never served."""
        return self._read(read_alarms) or Alarms(0, [])

    def public_ids(self, after: int) -> Json:
        return self._read(lambda db, _: read_public_ids(db, after)) or {"matches": [], "next": None}

    def is_mirror(self) -> bool:
        try:
            return bool(self._read(lambda db, _: read_state(db, "mirrorOf")))
        except LedgerUnavailable:
            return False

    def seed_revealed(self, record: Record) -> bool:
        """Whether an ended match has this one's commitment, or a part of its chain."""
        digests = [record.commitment or "", *reuse.landmarks(record)]
        return bool(self._read(lambda db, _: reuse.is_revealed(db, digests)))

    def measure_of(self, match: Match) -> Measure | None:
        """What the audit measured in these very moves, if the ledger has it and can be read."""
        with suppress(LedgerUnavailable):
            return self._read(lambda db, _: read_measure(db, match)) if match.batches else None
        return None

    def note(self, match_id: str) -> LedgerNote:
        try:
            return self._read_quickly(lambda db, version: read_note(db, version, match_id)) or LedgerNote()
        except LedgerUnavailable:
            return LedgerNote(unavailable=True)

    def live_with(self, digests: set[str]) -> set[str]:
        """The live matches that use one of these seeds. While the ledger cannot be read, its last word holds."""
        with suppress(LedgerUnavailable), self._refreshing:
            if time.monotonic() > self._live_expires:
                self._live_revision, self._live = self._read(self._read_live) or (None, {})
                self._live_expires = time.monotonic() + LIVE_SEEDS_SECONDS
        return {match_id for digest in digests for match_id in self._live.get(digest, ())}

    def _read_live(self, db: Connection, version: int) -> tuple[Any, dict[str, list[str]]]:
        revision = read_state(db, "revision")
        return revision, self._live if revision and revision == self._live_revision else reuse.live_seeds(db, version)

    def _read(self, query: Query[T]) -> T | None:
        """The query's result, or None where there is no ledger yet."""
        with self._pausing_after_faults():
            if self._file:
                return self._ask(query) if self._file.exists() else None
            asked = self._threads.submit(self._ask, query)
            try:
                return asked.result(QUERY_TIMEOUT)
            finally:
                asked.cancel()

    def _read_quickly(self, query: Query[T]) -> T | None:
        """Like `_read`, but queries take turns on one connection to a file, with no transaction.

        So each of their statements must use an index, and leave out held-back matches by itself.
        """
        if not self._file:
            return self._read(query)
        with self._turn, self._pausing_after_faults():
            if self._open_file is None and self._file.exists():
                self._keep_file_open()
            return query(*self._open_file[:2]) if self._open_file else None

    @contextmanager
    def _pausing_after_faults(self) -> Iterator[None]:
        """Raises LedgerUnavailable for any fault in the block, and for a while after one."""
        if time.monotonic() < self._paused_until:
            raise LedgerUnavailable(message("audit.ledger.resting"))
        try:
            yield
        except Exception as error:
            self._paused_until, self._has_tables = time.monotonic() + PAUSE_AFTER_FAULT, False
            log.warning("ledger-unavailable: %s", describe(error))
            raise LedgerUnavailable(describe(error)) from None

    def _ask(self, query: Query[T]) -> T | None:
        with self._connect() as db:
            return query(db, version) if (version := self._version(db)) else None

    def _keep_file_open(self) -> None:
        with ExitStack() as opening:
            db = opening.enter_context(self._connect())
            if version := self._version(db):
                db.exec_driver_sql("COMMIT")  # unknown to SQLAlchemy, which so begins no further transaction
                timer = threading.Timer(KEEP_FILE_OPEN, self._close_file)
                timer.start()
                self._open_file = db, version, timer
                opening.pop_all()

    def _close_file(self) -> None:
        with self._turn:
            if self._open_file:
                (db, _, timer), self._open_file = self._open_file, None
                timer.cancel()
                db.close()

    def _connect(self) -> Connection:
        if self._engine is None:
            raise LedgerError(self._cannot_open)
        return self._engine.connect()

    def _version(self, db: Connection) -> int | None:
        version = read_state(db, "version") if self._has_tables else stored_version(db)
        self._has_tables = version is not None
        if version is None:
            refuse_other_schema(db)
        elif version > current_version():
            raise LedgerError(message("audit.ledger.later-version"))
        return version
