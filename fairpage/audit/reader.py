"""The site's read-only view of the ledger. No state of the ledger may hold up a page."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import ArgumentError

from fairpage.audit.database import describe, open_engine, parse_url, sqlite_file
from fairpage.audit.schema import LedgerError, current_version, stored_version
from fairpage.audit.standing import Problem, Standing, read_problem, read_problem_ids, read_standing
from fairpage.core.messages import Json

T = TypeVar("T")
log = logging.getLogger("fairpage")

PATIENCE = 1.0
REST_AFTER_FAULT = 5.0
TRUST_VERSION_FOR = 60.0
TRUST_LIST_FOR = 0.2
MOST_LISTED = 2000


class LedgerNote(NamedTuple):
    """What the audit holds against one match."""

    problem: Problem | None = None  # it failed, or its seed is withheld
    unavailable: bool = False
    loss: Problem | None = None  # no problem, but its record or a part of that has gone

    @property
    def verdict(self) -> str | None:
        held = self.problem or self.loss
        return held.verdict if held else None

    @property
    def vanished(self) -> bool:
        held = self.problem or self.loss
        return held is not None and "record-vanished" in held.gaps

    def to_json(self) -> Json:
        held = self.problem or self.loss
        nothing: Json = {"verdict": None, "codes": [], "explanation": None}
        return {"available": not self.unavailable, **(held.to_json() if held else nothing)}


class LedgerUnavailable(Exception):
    pass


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
        self._threads = None if self._file else ThreadPoolExecutor(4, "ledger")
        self._resting_until = 0.0
        self._version_good_until = 0.0
        self._listing = threading.Lock()
        self._listed: set[str] = set()
        self._list_good_until = 0.0

    def close(self) -> None:
        if self._threads:
            self._threads.shutdown(wait=False, cancel_futures=True)
        if self._engine:
            self._engine.dispose()

    def standing(self, page: int = 1) -> Standing:
        return self._read(lambda connection: read_standing(connection, page)) or Standing()

    def note(self, match_id: str) -> LedgerNote:
        try:
            return LedgerNote(self._problem(match_id))
        except LedgerUnavailable:
            return LedgerNote(unavailable=True)

    def _problem(self, match_id: str) -> Problem | None:
        """Under load one short list of the problem matches stands in for a query about each other match."""
        with self._listing:
            if time.monotonic() > self._list_good_until:
                self._listed = self._read(lambda connection: read_problem_ids(connection, MOST_LISTED)) or set()
                self._list_good_until = time.monotonic() + TRUST_LIST_FOR
            listed = self._listed
        if len(listed) < MOST_LISTED and match_id not in listed:
            return None
        return self._read(lambda connection: read_problem(connection, match_id))

    def _read(self, query: Callable[[Connection], T]) -> T | None:
        """None where there is no ledger yet."""
        if time.monotonic() < self._resting_until:
            raise LedgerUnavailable("It failed a moment ago.")
        try:
            if self._threads is None:
                return self._ask(query) if self._file and self._file.exists() else None
            asked = self._threads.submit(self._ask, query)
            try:
                return asked.result(PATIENCE)
            finally:
                asked.cancel()
        except Exception as error:
            self._resting_until, self._version_good_until = time.monotonic() + REST_AFTER_FAULT, 0.0
            log.warning("ledger-unavailable: %s", describe(error))
            raise LedgerUnavailable(describe(error)) from None

    def _ask(self, query: Callable[[Connection], T]) -> T | None:
        if self._engine is None:
            raise LedgerError(self._cannot_open)
        with self._engine.connect() as connection:
            if time.monotonic() > self._version_good_until:
                version = stored_version(connection)
                if version is None:
                    return None
                if version != current_version():
                    raise LedgerError(f"The ledger has version {version}, and this site reads {current_version()}.")
                self._version_good_until = time.monotonic() + TRUST_VERSION_FOR
            return query(connection)
