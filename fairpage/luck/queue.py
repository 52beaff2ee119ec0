"""Measures for a site's visitors, in the background and within bounds. Asking again gives progress or the result."""

import hashlib
import logging
import threading
import time
from collections import OrderedDict, deque
from collections.abc import Callable, Sequence
from typing import NamedTuple

from fairpage.core.errors import Trouble
from fairpage.luck.cache import Shelf
from fairpage.luck.matches import Match
from fairpage.luck.measure import Measure
from fairpage.luck.pooling import totals_of
from fairpage.luck.totals import Measured, Missing, Totals
from fairpage.luck.workers import EngineFailed, Worker
from fairpage.words.tables import message

SHELF_BYTES, SHELF_ENTRIES = 32 * 1024 * 1024, 12_000
FEW = 3  # so many matches or fewer go first
MOST_SHORT_LISTS, MOST_LONG_LISTS = 16, 4
THREADS = 3  # they fetch side by side, and share one engine
MOST_WAITING = 3  # requests that may wait for their result
NICENESS = 10
GIVEN_UP = 20.0  # seconds without being asked for, after which a list is dropped
CLAIM = 60.0  # for so long, a match is left to the process that began on it

Wanted = str | Match | Missing  # a match's id, or what a file gave


class Unexpected(Trouble):
    code, status = "internal-server-error", 500


class Waiting(NamedTuple):
    done: int
    total: int
    queued: bool  # false where there was no room


class Fetched(NamedTuple):
    found: Match | Missing  # without its games
    digest: str | None  # of the games
    until: float


class Backlog(NamedTuple):
    left: deque[tuple[str, str | Match]]
    asked_at: float
    short: bool


class LuckQueue:
    """Make it before the server forks. It starts its threads and its engine in the process that is asked."""

    def __init__(self, fetch: Callable[[str], tuple[Match, float]], log: logging.Logger) -> None:
        """`fetch` gives a match by its id, and until when that holds on the monotonic clock."""
        self._fetch, self._log = fetch, log
        self._shelf = Shelf(SHELF_BYTES, SHELF_ENTRIES)
        self._worker = Worker(NICENESS)
        self._changed = threading.Condition()
        self._lists: OrderedDict[str, Backlog] = OrderedDict()
        self._in_hand: set[str] = set()
        self._threads: set[threading.Thread] = set()
        self._waiting = threading.Semaphore(MOST_WAITING)

    def ask(self, wanted: Sequence[Wanted], patience: float = 0) -> list[Measured | Missing] | Waiting:
        """The outcomes if all are there, or within `patience` seconds. The rest is queued."""
        named = [(_name(item), item) for item in wanted]
        key, now = _digest(ascii([name for name, _ in named])), time.monotonic()
        # While a list is being asked for, what was fetched for it stays good. Or a slow one would never be complete.
        since, noted = self._shelf.get(("asking", key)) or (now, None)
        if noted and now - noted > 2 * GIVEN_UP:
            since, noted = now, None
        if left := self._left(named, since):
            if not self._enqueue(key, Backlog(deque(left), now, len(wanted) <= FEW)):
                return Waiting(len(wanted) - len(left), len(wanted), queued=False)
            if not noted or now - noted > GIVEN_UP / 2:
                self._shelf.put(("asking", key), (since, noted := now))
            if patience and self._wait(key, {name for name, _ in left}, patience):
                left = self._left(named, since)
        outcomes = [] if left else [outcome for pair in named if (outcome := self._outcome(*pair, since))]
        if len(outcomes) < len(wanted):
            return Waiting(len(wanted) - len(left), len(wanted), queued=True)
        if noted:
            self._shelf.put(("asking", key), None)
        return outcomes

    def ready(self, matches: Sequence[Match], player: str | None = None) -> Totals | None:
        """For pages that must not wait: the totals if some luck has been measured and nothing is left."""
        outcomes = self.ask(matches)
        totals = None if isinstance(outcomes, Waiting) else totals_of(outcomes, player)
        return totals if totals and totals.measured else None

    def close(self) -> None:
        with self._changed:
            self._lists.clear()
            threads = list(self._threads)
        for thread in threads:
            thread.join()
        self._worker.close()

    def _known(self, name: str, item: Wanted, since: float) -> Fetched | None:
        if not isinstance(item, str):
            return Fetched(item, name if isinstance(item, Match) and item.packed else None, since)
        fetched: Fetched | None = self._shelf.get(name)
        return fetched if fetched and fetched.until >= since else None

    def _failed(self, digest: str, since: float) -> bool:
        return bool((self._shelf.get(("failed", digest)) or 0) >= since)

    def _left(self, named: list[tuple[str, Wanted]], since: float) -> list[tuple[str, str | Match]]:
        def done(known: Fetched | None) -> bool:
            digest = known and known.digest
            return self._shelf.has(digest) or self._failed(digest, since) if digest else known is not None

        open_ones = [(name, item) for name, item in named if not isinstance(item, Missing)]
        return [(name, item) for name, item in open_ones if not done(self._known(name, item, since))]

    def _outcome(self, name: str, item: Wanted, since: float) -> Measured | Missing | None:
        if (known := self._known(name, item, since)) is None:
            return None
        if isinstance(known.found, Missing):
            return known.found
        if known.digest is None:
            return Measured.of(known.found, Measure())
        if (measure := self._shelf.get(known.digest)) is not None:
            return Measured.of(known.found, measure)
        if self._failed(known.digest, since):
            return Measured.of(known.found._replace(obstacle="engine-failed"), Measure())
        return None

    def _enqueue(self, key: str, backlog: Backlog) -> bool:
        with self._changed:
            self._drop_given_up()
            alike = sum(other.short == backlog.short for other in self._lists.values())
            if key not in self._lists and alike >= (MOST_SHORT_LISTS if backlog.short else MOST_LONG_LISTS):
                return False
            self._lists[key] = backlog
            while len(self._threads) < THREADS:
                self._threads.add(thread := threading.Thread(target=self._work, name="luck", daemon=True))
                thread.start()
            return True

    def _drop_given_up(self) -> None:
        for key in [key for key, backlog in self._lists.items() if time.monotonic() - backlog.asked_at > GIVEN_UP]:
            del self._lists[key]

    def _wait(self, key: str, names: set[str], patience: float) -> bool:
        if not self._waiting.acquire(blocking=False):
            return False
        try:
            with self._changed:
                self._changed.wait_for(lambda: key not in self._lists and names.isdisjoint(self._in_hand), patience)
            return True
        finally:
            self._waiting.release()

    def _take(self) -> tuple[str, str | Match] | None:
        """From a short list, or else from each long one in turn."""
        with self._changed:
            self._drop_given_up()
            while self._lists:
                key = min(self._lists, key=lambda key: not self._lists[key].short)
                name, item = self._lists[key].left.popleft()
                self._lists.move_to_end(key)
                if not self._lists[key].left:
                    del self._lists[key]
                if name not in self._in_hand:
                    self._in_hand.add(name)
                    return name, item
            self._threads.remove(threading.current_thread())
            return None

    def _work(self) -> None:
        while taken := self._take():
            name, item = taken
            try:
                if match := self._fetched(name, item) if isinstance(item, str) else item:
                    self._measure(match)
            finally:
                with self._changed:
                    self._in_hand.remove(name)
                    self._changed.notify_all()

    def _fetched(self, name: str, match_id: str) -> Match | None:
        try:
            match, until = self._fetch(match_id)
        except Trouble as error:
            trouble = error
        except Exception:
            self._log.exception("luck match=%a", match_id)
            trouble = Unexpected(message("http.status", status=Unexpected.status))
        else:
            digest = _name(match) if match.packed else None
            self._shelf.put(name, Fetched(match._replace(packed=""), digest, max(until, time.monotonic())))
            return match if digest else None
        self._shelf.put(name, Fetched(Missing(match_id, None, trouble), None, time.monotonic()))
        return None

    def _measure(self, match: Match) -> None:
        digest = _name(match)
        if self._shelf.has(digest) or (self._shelf.get(("claimed", digest)) or 0) > time.monotonic():
            return
        self._shelf.put(("claimed", digest), time.monotonic() + CLAIM)
        try:
            self._shelf.put(digest, self._worker.measure(match.games))
        except EngineFailed as error:
            self._log.error("luck-engine: %s", error)
            self._shelf.put(("failed", digest), time.monotonic())
        finally:
            self._shelf.put(("claimed", digest), None)


def _name(item: Wanted) -> str:
    """A measure goes by the moves that it is of, so a rewritten record is measured afresh."""
    if isinstance(item, str):
        return f"id {item}"
    return _digest(item.packed if isinstance(item, Match) else "")


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
