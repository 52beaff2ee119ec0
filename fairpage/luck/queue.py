"""Fetches and measures matches for a site's visitors in the background. Any worker may do any visitor's job."""

import hashlib
import logging
import math
import os
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from sqlite3 import Connection
from typing import Any, NamedTuple

from fairpage.core.errors import FairpageError
from fairpage.luck.matches import Match, games_in
from fairpage.luck.measure import Measure, joined
from fairpage.luck.pooling import totals_of
from fairpage.luck.process import EngineFailed, EngineProcess
from fairpage.luck.storage import RESULTS, UPLOADS, Database, DiskFull
from fairpage.luck.totals import Measured, Missing, Totals
from fairpage.words.tables import message

SHORT_REQUEST = 3  # matches
MOST_SHORT_REQUESTS, MOST_LONG_REQUESTS = 32, 8
THREADS = ("measure", "fetch", "fetch", "fetch")  # of each worker, by the kind of job
NICENESS = 10
ABANDONED_AFTER = 20.0  # seconds without a poll
PRUNE_EVERY = 60.0

Item = str | Match | Missing  # a match's id, or what a file gave
Fetch = Callable[[str], tuple[Match | Measured, float]]  # measured already, where the audit has done that
Jobs = dict[str, tuple[str, str]]  # each one's kind and input, by the key of its result


class InternalError(FairpageError):
    code = "internal-server-error"


class Progress(NamedTuple):
    done: int
    total: int
    queued: bool  # false where there was no room
    retry_after: int = 2  # seconds


class LuckQueue:
    """One worker's end of the queue. `fetch` gives a match by its id, and when that expires on the monotonic clock."""

    def __init__(self, database: Database, fetch: Fetch, log: logging.Logger) -> None:
        self._database, self._fetch, self._log = database, fetch, log
        self._engine = EngineProcess(NICENESS)
        self._threads: list[threading.Thread] = []
        self._wake = [threading.Event() for _ in THREADS]
        self._job_done = threading.Condition()
        self._waiters = threading.Semaphore(3)  # so that luck cannot take up the server's threads
        self._closed = False

    def start(self) -> None:
        """Starts or wakes this process's threads. Call it only after the fork."""
        with self._job_done:
            for number in range(len(self._threads), len(THREADS)):
                self._threads.append(threading.Thread(target=self._run, args=[number], name="luck", daemon=True))
                self._threads[-1].start()
        for wake in self._wake:
            wake.set()

    def stop(self, wait: float | None = None) -> None:
        """Takes no more jobs, and gives those in hand `wait` seconds in all to end."""
        self._closed = True
        for wake in self._wake:
            wake.set()
        deadline = wait and time.monotonic() + wait
        for thread in self._threads:
            thread.join(deadline and deadline - time.monotonic())

    def close(self) -> None:
        self.stop()
        self._engine.close()

    def poll(self, items: Sequence[Item], wait: float = 0) -> list[Measured | Missing] | Progress:
        """Gives the outcomes if all are there within `wait` seconds, and otherwise queues what is left."""
        deadline = time.monotonic() + wait
        while isinstance(answer := self._poll(items), Progress) and answer.queued:
            self.start()
            if time.monotonic() >= deadline or not self._waiters.acquire(blocking=False):
                break
            with self._job_done:
                self._job_done.wait(0.2)  # another worker's threads do not notify
            self._waiters.release()
        return answer

    def totals_if_ready(self, matches: Sequence[Match]) -> Totals | None:
        """Gives the totals if some luck has been measured and nothing is left. It never waits."""
        with suppress(DiskFull):
            if not isinstance(outcomes := self.poll(matches), Progress) and (totals := totals_of(outcomes)).measured:
                return totals
        return None

    def _poll(self, items: Sequence[Item]) -> list[Measured | Missing] | Progress:
        key = _digest(ascii([item.batches if isinstance(item, Match) else str(item) for item in items]))
        now, is_long = time.monotonic(), len(items) > SHORT_REQUEST
        jobs: Jobs = {}
        with self._database.transaction() as db:
            db.execute("DELETE FROM requests WHERE expires < ?", [now])
            # What was fetched since the request began stays good for it, or a slow one would never be complete.
            (started,) = db.execute("SELECT started FROM requests WHERE key = ?", [key]).fetchone() or [now]
            db.execute("DELETE FROM requests WHERE key = ?", [key])
            outcomes = [outcome for item in items if (outcome := _outcome(db, item, started, jobs))]
            if not jobs:
                return outcomes
            (others,) = db.execute("SELECT count(*) FROM requests WHERE is_long = ?", [is_long]).fetchone()
            if queued := others < (MOST_LONG_REQUESTS if is_long else MOST_SHORT_REQUESTS):
                expires = now + ABANDONED_AFTER
                db.execute("INSERT INTO requests VALUES (?, ?, ?, ?)", (key, is_long, started, expires))
                db.executemany(
                    "INSERT INTO jobs (key, kind, input, place, out_of, expires) VALUES (?, ?, ?, ?, ?, ?) "
                    "ON CONFLICT (key) DO UPDATE "
                    "SET place = excluded.place, out_of = excluded.out_of, expires = excluded.expires",
                    [(name, *job, place, len(jobs), expires) for place, (name, job) in enumerate(jobs.items())],
                )
        return Progress(len(outcomes), len(items), queued)

    def _run(self, number: int) -> None:
        prune_at = 0.0 if THREADS[number] == "measure" else math.inf
        while not self._closed:
            self._wake[number].clear()
            try:
                if (now := time.monotonic()) >= prune_at:
                    prune_at = now + PRUNE_EVERY
                    with self._database.transaction() as db:
                        UPLOADS.prune(db, now)
                        RESULTS.prune(db, now - 3600)  # a request that began earlier may still use them
                if self._do_next_job(number):
                    continue
            except Exception as error:
                self._log.error("luck-queue: %r", error.__cause__ or error)
            if not self._closed:
                self._wake[number].wait(PRUNE_EVERY)

    def _do_next_job(self, number: int) -> bool:
        with self._database.transaction() as db:
            if not (job := _claim(db, number)):
                return False
        key, given = job
        result, expires = self._fetched(given) if THREADS[number] == "fetch" else self._measured(given)
        try:
            self._finish(key, result, expires)
        except DiskFull as error:  # which is small enough to fit, or else the visitor's own poll fails
            self._finish(key, error, 0)
        return True

    def _finish(self, key: str, result: object, expires: float) -> None:
        with self._database.transaction() as db:
            RESULTS.put(db, key, result, max(expires, time.monotonic()))
            db.execute("DELETE FROM jobs WHERE key = ?", [key])
            more_to_do = db.execute("SELECT 1 FROM jobs LIMIT 1").fetchone()
        if not more_to_do:  # a poll reads its whole list, which after each job would cost more than the jobs
            with self._job_done:
                self._job_done.notify_all()

    def _fetched(self, match_id: str) -> tuple[Match | Measured | Missing, float]:
        try:
            return self._fetch(match_id)
        except FairpageError as error:
            return Missing(match_id, None, error), 0
        except Exception:
            self._log.exception("luck match=%a", match_id)
            return Missing(match_id, None, InternalError(message("http.status", status=500))), 0

    def _measured(self, batch: str) -> tuple[Measure | EngineFailed, float]:
        try:
            return self._engine.measure(games_in(batch)), math.inf
        except EngineFailed as error:
            self._log.error("luck-engine: %s", error)
            return error, 0


def _outcome(db: Connection, item: Item, since: float, jobs: Jobs) -> Measured | Missing | None:
    """Gives the item's outcome, or adds to `jobs` what that still needs."""

    def result(kind: str, given: str) -> Any:
        key = _digest(f"{kind} {given}")  # a measure goes by its moves, so a rewritten record is measured afresh
        if (found := RESULTS.get(db, key, since)) is None:
            jobs[key] = kind, given
        elif isinstance(found, DiskFull):
            raise found
        return found

    match: Match | Measured | Missing | None = result("fetch", item) if isinstance(item, str) else item
    if not isinstance(match, Match):
        return match
    parts = [result("measure", batch) for batch in match.batches]
    if any(isinstance(part, EngineFailed) for part in parts):
        return Measured.of(match._replace(obstacle="engine-failed"), Measure())
    return None if None in parts else Measured.of(match, joined(parts))


def _claim(db: Connection, thread: int) -> tuple[str, str] | None:
    """Takes a free job, and gives its key and input. Requests take turns, and the one with least left goes first."""
    db.execute("DELETE FROM jobs WHERE expires < ?", [time.monotonic()])
    for pid, holder in db.execute("SELECT pid, thread FROM jobs WHERE pid").fetchall():
        if (pid, holder) == (os.getpid(), thread) or not _is_running(pid):  # it could not store its result, or died
            db.execute("UPDATE jobs SET pid = NULL WHERE pid = ? AND thread = ?", (pid, holder))
    free = "SELECT key, input FROM jobs WHERE kind = ? AND pid IS NULL ORDER BY place, out_of LIMIT 1"
    job: tuple[str, str] | None = db.execute(free, [THREADS[thread]]).fetchone()
    if job:
        db.execute("UPDATE jobs SET pid = ?, thread = ? WHERE key = ?", (os.getpid(), thread, job[0]))
    return job


def _is_running(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except OSError:
        return False
    return True


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
