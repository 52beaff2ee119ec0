"""One run of the audit: queue the backend's new ids, then look at every match that is due."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from typing import TypeVar

from fairpage.audit.entry import Entry, after_fault, after_not_found, after_reading, seed_digest
from fairpage.audit.ledger import Change, Ledger
from fairpage.backend.batch import few_at_a_time
from fairpage.backend.client import Backend, ListPage
from fairpage.backend.errors import BackendDown, BackendRefused, BackendTimeout, Busy, MatchNotFound
from fairpage.core.errors import Trouble
from fairpage.core.verdict import Result, verify
from fairpage.links import BadMatchId, check_match_id
from fairpage.words.tables import message

T = TypeVar("T")
Look = tuple[Entry, Result | Trouble]

BACK_OFF = (0.25, 0.5, 1.0, 2.0)
PASSING = (BackendDown, BackendTimeout, Busy)
SIGNS_OF_OUTAGE = (*PASSING, BackendRefused)
FAULTS_BEFORE_DOUBT = 4
MAX_IDLE_PAGES = 1000
SAVE_EVERY_ROLLS = 10_000
SAVE_EVERY_MATCHES = 100
SAVE_EVERY_SECONDS = 1.0


class Unfinished(Exception):
    """The run stopped early. What it saved stands, and the next run goes on from there."""


@dataclass
class Audit:
    backend: Backend
    ledger: Ledger
    on_change: Callable[[Entry, Entry], None] = lambda old, new: None
    on_trouble: Callable[[str, Trouble], None] = lambda match_id, trouble: None
    on_progress: Callable[[int, int], None] = lambda done, total: None
    clock: Callable[[], float] = time.time
    looked_at: int = field(default=0, init=False)
    _pause_until: float = field(default=0.0, init=False)
    _readable: str | None = field(default=None, init=False)
    _stopping: bool = field(default=False, init=False)

    def run(self, match_ids: list[str] | None = None, recheck: bool = False) -> None:
        list_trouble = None
        if match_ids is not None:
            self._enqueue(match_ids)
        else:
            try:
                self._walk_list(from_start=recheck)
            except (Trouble, Unfinished) as trouble:
                list_trouble = f"The list of matches could not be read. {trouble}"
        self.ledger.commit()
        self._look_at_due(recheck)
        if list_trouble:
            raise Unfinished(list_trouble)
        self.ledger.finish(self.clock())
        self.ledger.commit()

    def _enqueue(self, match_ids: list[str]) -> None:
        self.ledger.enqueue([_storable(match_id) for match_id in match_ids], self.clock())

    def _walk_list(self, from_start: bool) -> None:
        # A cursor means nothing to another list. The address may hold a secret, so only its hash is kept.
        list_name = hashlib.sha256((self.backend.list_url or "").encode()).hexdigest()[:16]
        saved = self.ledger.get_state("cursor") or {}
        start = saved["cursor"] if saved.get("list") == list_name and not from_start else ""
        self.ledger.commit()
        for cursor, page in self._pages(start):
            self._enqueue(page.match_ids)
            # The cursor of this page, not the next: the last page grows.
            self.ledger.set_state("cursor", {"list": list_name, "cursor": cursor})
            self.ledger.commit()

    def _pages(self, cursor: str) -> Iterator[tuple[str, ListPage]]:
        """The pages that say something new, until the list ends or loops."""
        visited: set[str] = set()
        previous: list[str] = []
        idle = 0
        while cursor not in visited:
            try:
                page = self._patiently(self.backend.list_page, cursor)
            except Trouble as trouble:
                if visited or not cursor or isinstance(trouble, SIGNS_OF_OUTAGE):
                    raise
                cursor = ""  # the saved cursor has expired
                continue
            visited.add(cursor)
            idle += 1
            if page.match_ids and page.match_ids != previous:
                previous, idle = page.match_ids, 0
                yield cursor, page
            if page.next_cursor is None:
                return
            if idle >= MAX_IDLE_PAGES:
                raise Unfinished(f'{MAX_IDLE_PAGES} pages in a row held nothing new. End the list with "next": null.')
            cursor = page.next_cursor

    def _look_at_due(self, everything: bool) -> None:
        total, due = self.ledger.due(everything)
        unsaved: list[Look] = []
        unsaved_rolls, saved_at = 0, time.monotonic()
        faults: list[Trouble] = []
        try:
            with closing(few_at_a_time(self._fetch, due)) as looks:
                for entry, outcome in looks:
                    unsaved.append((entry, outcome))
                    self.looked_at += 1
                    self.on_progress(self.looked_at, total)
                    if isinstance(outcome, Result):
                        self._readable = entry.match_id
                        unsaved_rolls += len(outcome.record.rolls)
                    faults = [*faults, outcome] if isinstance(outcome, SIGNS_OF_OUTAGE) else []
                    if len(faults) >= FAULTS_BEFORE_DOUBT:
                        self._stop_if_down(faults.pop())
                        faults.clear()
                    full = len(unsaved) >= SAVE_EVERY_MATCHES or unsaved_rolls >= SAVE_EVERY_ROLLS
                    if full or time.monotonic() - saved_at > SAVE_EVERY_SECONDS:
                        self._save(unsaved)
                        unsaved, unsaved_rolls, saved_at = [], 0, time.monotonic()
            if faults:
                self._stop_if_down(faults[-1])
        except Unfinished:
            self._save(unsaved)
            raise
        finally:
            self._stopping = True
        self._save(unsaved)

    def _stop_if_down(self, fault: Trouble) -> None:
        """Tells an outage from a few broken matches, which must not block the rest, by asking for a good one."""
        known_good = self._readable or self.ledger.a_readable_match()
        self.ledger.commit()
        if known_good:
            try:
                self._patiently(self.backend.fetch, known_good)
                return
            except Trouble as trouble:
                if not isinstance(trouble, SIGNS_OF_OUTAGE):
                    return
        raise Unfinished(f"The backend is not serving records. {fault}")

    def _fetch(self, entry: Entry) -> Result:
        return verify(self._patiently(self.backend.fetch, entry.match_id))

    def _patiently(self, call: Callable[[str], T], argument: str) -> T:
        """Retries with growing pauses. One call's pause holds up all the others, to give the backend real rest."""
        pauses = iter(BACK_OFF)
        while True:
            while (wait := self._pause_until - time.monotonic()) > 0 and not self._stopping:
                time.sleep(min(wait, 0.2))
            if self._stopping:
                raise Busy(message("audit.stopping"))
            try:
                return call(argument)
            except PASSING as trouble:
                if isinstance(trouble, BackendTimeout):
                    next(pauses, None)  # it has waited long already, so it gets fewer tries
                if (pause := next(pauses, None)) is None:
                    raise
                pause = max(pause, trouble.retry_after) if isinstance(trouble, Busy) else pause
                self._pause_until = max(self._pause_until, time.monotonic() + pause)

    def _save(self, looks: list[Look]) -> None:
        # Loaded again: a later match may have marked one of these as seed-reused since it was queued.
        entries = self.ledger.load(entry.seq for entry, _ in looks)
        changes: list[Change] = []
        seeds: list[tuple[Entry, str | None]] = []
        for queued, outcome in looks:
            old = entries[queued.seq]
            if isinstance(outcome, Result):
                new = after_reading(old, outcome)
                seeds.append((new, seed_digest(outcome)))
            else:
                new = after_not_found(old) if isinstance(outcome, MatchNotFound) else after_fault(old)
                if "record-vanished" not in new.gaps:
                    self.on_trouble(old.match_id, outcome)
            if new != old:
                changes.append((old, new))
        self.ledger.save(changes)
        changes += self.ledger.note_seeds(seeds)
        self.ledger.commit()
        for old, new in changes:
            self.on_change(old, new)


def _storable(match_id: str) -> str:
    """An id that cannot be asked for still counts, as unreadable. The slash keeps it apart from real ones."""
    try:
        return check_match_id(match_id)
    except BadMatchId:
        return f"/{match_id!a}"[:200]
