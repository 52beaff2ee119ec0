"""One run of the audit: queue the backend's new ids, then look at every match that is due."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from itertools import islice
from typing import Any

from fairpage.audit.ledger import reuse
from fairpage.audit.ledger.entry import (
    UNREADABLE,
    VANISHED,
    VERDICTS,
    Entry,
    after_fault,
    after_not_found,
    after_reading,
    after_rejudging,
)
from fairpage.audit.ledger.fingerprint import digest
from fairpage.audit.ledger.problems import WEEK
from fairpage.audit.ledger.writer import Change, Ledger
from fairpage.audit.run.aliases import second_spellings
from fairpage.audit.run.listing import ledger_id, queue_listed
from fairpage.audit.run.mirror import Mirror
from fairpage.audit.run.retry import TRANSIENT, Retrier
from fairpage.backend.batch import AT_ONCE, few_at_a_time
from fairpage.backend.client import Backend
from fairpage.backend.coming_seeds import house_values
from fairpage.backend.errors import MatchNotFound, UnconfirmedId
from fairpage.core.errors import FairpageError
from fairpage.core.record import Record
from fairpage.core.verdict import Result, verify
from fairpage.links import BadMatchId
from fairpage.words.tables import message

Reading = tuple[Entry, Result | FairpageError]

BACK_OFF = (0.25, 0.5, 1.0, 2.0)
NOT_FOUND = (MatchNotFound, BadMatchId)
FAULTS_BEFORE_PROBE = 4  # in a row, after which other matches are tried, to tell whether the backend is down
NEARLY_ALL, FEWEST_READINGS = 0.9, 5
OTHER_SITE_CACHES_FOR = 300  # seconds: two minutes in a worker, one in its proxy, and a margin
SAVE_EVERY_ROLLS = 10_000
SAVE_EVERY_MATCHES = 500
SAVE_EVERY_SECONDS = 1.0


class Unfinished(Exception):
    """The run did not get through. What it saved stands, and the next run goes on from there."""


@dataclass
class Audit:
    backend: Backend | Mirror
    ledger: Ledger
    on_change: Callable[[Entry, Entry], None] = lambda old, new: None
    on_error: Callable[[str, FairpageError], None] = lambda match_id, error: None
    on_progress: Callable[[int, int], None] = lambda done, total: None
    clock: Callable[[], float] = time.time
    at_once: int = AT_ONCE
    trusted: bool = True  # false for another site
    looked_at: int = field(default=0, init=False)
    retrier: Retrier = field(default_factory=lambda: Retrier(BACK_OFF), init=False)
    _good_readings: int = field(default=0, init=False)  # those that gave a record
    _bad_readings: int = field(default=0, init=False)
    _last_readable: str | None = field(default=None, init=False)
    _rejudging: bool = field(default=False, init=False)
    _newly_unreadable: int = field(default=0, init=False)  # matches that were readable until this new judgement

    def run(self, match_ids: list[str] | None = None, recheck: bool = False) -> None:
        try:
            self._run(match_ids, recheck)
        except Unfinished:
            self.ledger.set_state("cutShort", True)
            self.ledger.commit()
            raise

    def rejudge(self, reason: str, match_ids: list[str] | None = None) -> None:
        """Judges every match anew, in one transaction. One whose record has gone or was unreadable is kept."""
        self._rejudging = True
        with self.ledger.atomic():
            self.ledger.begin_correction(reason, self.clock())
            self._run(match_ids, everything=True)

    def _run(self, match_ids: list[str] | None, everything: bool) -> None:
        list_error = self._queue(match_ids, everything)
        self._read_all(*self.ledger.due(everything))
        if self._rejudging:  # only now is no seed left of the old judgement
            self._commit(self.ledger.count_reuse(None))
        if self.ledger.get_state("olderRoundsUnread"):
            self._read_older_rounds()
        # A round that was read as live may have ended, and had its seed revealed, within this run.
        sharers = self.ledger.load(sharer.seq for sharer in reuse.sharers(self.ledger.db) if sharer.live).values()
        self.ledger.commit()
        self._save([look for look in few_at_a_time(self._fetch, sharers, self.at_once) if isinstance(look[1], Result)])
        if list_error:
            raise Unfinished(message("audit.list.unread", cause=list_error.message))
        if self._newly_unreadable:
            raise Unfinished(message("audit.not-whole", count=self._newly_unreadable))
        self._stop_if_nearly_all_is_unreadable(everything)
        self.ledger.finish(self.clock())
        self.ledger.set_state("cutShort", False)
        self.ledger.commit()

    def _queue(self, match_ids: list[str] | None, whole: bool) -> FairpageError | None:
        def ask(cursor: str) -> Any:
            return self.retrier.call(partial(self.backend.list_json, cursor))

        try:
            if match_ids is None:
                # The address may hold a secret, so only its hash is kept.
                queue_listed(ask, self.ledger, digest(self.backend.list_url), self.clock(), whole, self.trusted)
            else:
                self.ledger.enqueue([ledger_id(match_id) for match_id in match_ids], self.clock())
        except FairpageError as error:
            return error
        finally:
            self.ledger.commit()
        return None

    def _read_all(self, total: int, due: Iterable[Entry]) -> None:
        unsaved: list[Reading] = []
        faults: list[tuple[Entry, FairpageError]] = []  # faults in a row, which may be an outage and not the matches'
        unsaved_rolls, saved_at = 0, time.monotonic()
        try:
            with closing(few_at_a_time(self._fetch, due, self.at_once)) as readings:
                for entry, outcome in readings:
                    self.looked_at += 1
                    self.on_progress(self.looked_at, total)
                    if isinstance(outcome, Result):
                        self._last_readable = entry.match_id
                        unsaved_rolls += max(len(outcome.record.rolls), len(house_values(outcome.record)))
                        unsaved += [*faults, (entry, outcome)]
                        faults = []
                    elif isinstance(outcome, NOT_FOUND) or (entry.is_broken and not self._rejudging):
                        unsaved.append((entry, outcome))
                    else:
                        faults.append((entry, outcome))
                    if len(faults) >= FAULTS_BEFORE_PROBE:
                        self.stop_if_down(faults)
                        unsaved, faults = [*unsaved, *faults], []
                    full = len(unsaved) >= SAVE_EVERY_MATCHES or unsaved_rolls >= SAVE_EVERY_ROLLS
                    if full or time.monotonic() - saved_at > SAVE_EVERY_SECONDS:
                        self._save(unsaved)
                        unsaved, unsaved_rolls, saved_at = [], 0, time.monotonic()
            if any(fault.message.key != "backend.invalid-record" for _, fault in faults):
                self.stop_if_down(faults)
        except BaseException as stop:
            self.retrier.stop()
            if isinstance(stop, Unfinished):  # an outage takes nothing away from a match that was read before
                self._save([*unsaved, *(look for look in faults if look[0].status is None)])
            raise
        self._save([*unsaved, *faults])

    def _read_older_rounds(self) -> None:
        """Reads again the rounds from before a migration. One that has gone meanwhile stays as it was judged."""
        rounds = self.ledger.older_rounds()
        while chunk := list(islice(rounds, SAVE_EVERY_MATCHES)):
            readings = list(few_at_a_time(self._fetch, chunk, self.at_once))
            self._save([reading for reading in readings if isinstance(reading[1], Result)])
            if any(isinstance(outcome, TRANSIENT) for _, outcome in readings):
                return
        self.ledger.set_state("olderRoundsUnread", False)

    def stop_if_down(self, faults: list[tuple[Entry, FairpageError]]) -> None:
        """Raises Unfinished unless other matches can be read, so that a few broken ones do not block the rest."""
        broken = {entry.match_id for entry, _ in faults}
        others = [self._last_readable, *self.ledger.likely_readable(FAULTS_BEFORE_PROBE + 2)]
        self.ledger.commit()
        for tried, match_id in enumerate(dict.fromkeys(one for one in others if one and one not in broken)):
            try:
                self.retrier.call(partial(self.backend.fetch, match_id, listed=True), retry_faults=not tried)
            except MatchNotFound:
                return
            except FairpageError:
                continue
            self._last_readable = match_id
            return
        raise Unfinished(message("audit.backend-down", cause=faults[-1][1].message))

    def _stop_if_nearly_all_is_unreadable(self, everything: bool) -> None:
        counts = self.ledger.counts(VERDICTS)
        shares = [(counts["unreadable"], sum(counts.values()))]
        readings = self._good_readings + self._bad_readings
        if readings >= FEWEST_READINGS or self._rejudging:
            shares.append((self._bad_readings, readings))
        if everything and not self._good_readings:  # a wrong address answers 404, as if all had been deleted
            shares.append((self.looked_at, self.looked_at))
        for unread, total in shares:
            if unread and unread >= NEARLY_ALL * total:
                raise Unfinished(message("audit.nearly-all-unreadable", count=unread, total=total))

    def read(self, entry: Entry) -> Record:
        ask = partial(self.backend.fetch, entry.match_id, listed=entry.listed or entry.ended)
        return self.retrier.call(ask, retry_faults=not entry.is_broken)

    def _fetch(self, entry: Entry) -> Result:
        return verify(self.read(entry))

    def _save(self, readings: list[Reading]) -> None:
        # Loaded again: a later match may have marked one of these as seed-reused since it was queued.
        entries = self.ledger.load(entry.seq for entry, _ in readings)
        judged = [(entries[entry.seq], self._judge(entries[entry.seq], outcome)) for entry, outcome in readings]
        changes = [(old, new) for old, new in judged if new != old]
        self.ledger.save(changes)
        uses = {entry.seq: reuse.uses_of(outcome) for entry, outcome in readings if isinstance(outcome, Result)}
        # The seed that was noted under a misspelt id is another entry's.
        misspelt = [entry.seq for entry, outcome in readings if isinstance(outcome, UnconfirmedId)]
        self.ledger.forget_seeds([*misspelt, *uses] if self._rejudging else misspelt)
        # A live match that has gone may come back, but it cannot hold others back for ever.
        given_up = {new.seq for _, new in judged if VANISHED in new.gaps and new.first_seen < self.clock() - WEEK}
        live = {new.seq for _, new in judged if new.seed_is_secret} - given_up
        digests = self.ledger.save_seed_uses({seq: {} for seq in given_up} | uses, live)
        for seq, other in dict(second_spellings(self.ledger.db, digests, self.trusted)).items():
            self.on_error(self.ledger.reset(seq), MatchNotFound(message("audit.second-spelling", other=other)))
        self._commit(changes if self._rejudging else changes + self.ledger.count_reuse(digests))

    def _judge(self, old: Entry, outcome: Result | FairpageError) -> Entry:
        if isinstance(outcome, Result):
            self._good_readings += 1
            if self._rejudging:
                return after_rejudging(old, outcome)
            return after_reading(old, outcome, self.clock(), 0 if self.trusted else OTHER_SITE_CACHES_FOR)
        new = after_not_found(old) if isinstance(outcome, NOT_FOUND) else after_fault(old)
        vanished = VANISHED in new.gaps
        self._bad_readings += not old.is_broken and (self._rejudging or not vanished)
        if self._rejudging and old.status and not old.is_broken:
            self._newly_unreadable += UNREADABLE in new.gaps
        if not vanished:
            self.on_error(old.match_id, outcome)
        return new

    def _commit(self, changes: list[Change]) -> None:
        self.ledger.commit()
        for old, new in changes:
            self.on_change(old, new)
