"""Stands between the visitors and the game's backend: a short cache, one call for many visitors, and a cap."""

import copy
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import NamedTuple

from cachetools import TLRUCache

from fairpage.backend import clock
from fairpage.backend.errors import Busy, MatchNotFound
from fairpage.core.errors import FairpageError
from fairpage.core.record import Record
from fairpage.core.schemes.chains import chains_of
from fairpage.report import Report, build_report
from fairpage.words.tables import message

THREADS = 96  # of a worker; most only wait for the backend
CACHE_BYTES = 24 * 1024 * 1024
KEEP_SETTLED = 120.0  # minutes rather than for ever, so that a rewritten record shows
KEEP_UNSETTLED = 1.0
# A crowd on one link may wait past the cap for a call this young, which a healthy backend is about to answer.
YOUNG_CALL = 0.25
TOO_MANY = message("backend.too-many-waiting")


class Cached(NamedTuple):
    outcome: Report | FairpageError
    until: float  # on the monotonic clock


class Call(NamedTuple):
    started: float
    answer: Future[Cached]


class ReportCache:
    def __init__(self, fetch: Callable[[str], Record], log: logging.Logger) -> None:
        self._fetch = fetch
        self._log = log
        self._lock = threading.Lock()
        self._cache: TLRUCache[str, Cached] = TLRUCache(
            CACHE_BYTES, lambda _id, cached, _now: cached.until, clock.now, getsizeof=_weight
        )
        self._calls: dict[str, Call] = {}
        self._waiting = 0
        self.fit_to_threads(THREADS)

    def fit_to_threads(self, threads: int) -> None:
        """Caps the waiting visitors, so that a quarter of the threads stay free for pages that need no backend."""
        self._most_waiting = max(1, threads - max(1, threads // 4))

    def report(self, match_id: str) -> tuple[Report, float]:
        """The report, which is shared and must not be changed, and until when it holds."""
        outcome, until = self._look_up(match_id)
        if isinstance(outcome, FairpageError):
            raise copy.copy(outcome)  # raising the shared one would chain every visitor's frames to it
        return outcome, until

    def _look_up(self, match_id: str) -> Cached:
        with self._lock:
            if cached := self._cache.get(match_id):
                return cached
            call, timeout = self._calls.get(match_id), None
            if self._waiting >= self._most_waiting:
                timeout = call.started + YOUNG_CALL - clock.now() if call else 0
                if timeout <= 0:
                    raise Busy(TOO_MANY)
            is_first = call is None
            call = self._calls[match_id] = call or Call(clock.now(), Future())
            self._waiting += 1
        try:
            if is_first:
                self._fetch_for_all(match_id, call.answer)
            return call.answer.result(timeout)
        except TimeoutError:
            raise Busy(TOO_MANY) from None
        finally:
            with self._lock:
                self._waiting -= 1

    def _fetch_for_all(self, match_id: str, answer: Future[Cached]) -> None:
        try:
            cached = self._load(match_id)
            with self._lock:
                self._cache[match_id] = cached
            answer.set_result(cached)
        except Exception as error:
            answer.set_exception(error)
        finally:
            with self._lock:
                del self._calls[match_id]

    def _load(self, match_id: str) -> Cached:
        try:
            report = build_report(self._fetch(match_id))
        except MatchNotFound as missing:
            return Cached(copy.copy(missing), clock.now() + KEEP_UNSETTLED)
        except FairpageError as fault:
            self._log.warning("%s match=%a: %s", fault.code, match_id, fault)
            return Cached(copy.copy(fault), 0)
        if report.verdict == "failed":
            codes = sorted({finding.code for finding in report.findings("fail")})
            self._log.warning("failed-verdict match=%a: %s", match_id, " ".join(codes))
        return Cached(report, clock.now() + (KEEP_SETTLED if report.settled else KEEP_UNSETTLED))


def _weight(cached: Cached) -> int:
    """Bytes, rounded up. tests/backend/test_cache.py compares this with what is really allocated."""
    if isinstance(cached.outcome, FairpageError):
        return 2000
    record, result = cached.outcome.record, cached.outcome.result
    texts = [record.match_id, record.server_seed, record.client_seed, *(t for player in record.players for t in player)]
    moves = sum(100 + 4 * len(move) for move in record.moves if move) + 8 * len(record.moves)
    rolls = 220 * (len(record.rolls) + len(result.computed.unrecorded))
    mines = 50 * (len(record.mine_positions) + (record.mine_count or 0))
    chains = chains_of(record)
    seeds = 150 * len(chains.house.numbers) + sum(600 + 200 * len(one.numbers) for seat in chains.seats for one in seat)
    fixed = 5000 + 4 * sum(len(text or "") for text in texts)
    return fixed + moves + seeds + rolls + mines + 620 * len(result.findings)
