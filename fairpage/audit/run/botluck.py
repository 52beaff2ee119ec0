"""Measures the luck in each ended match of a bot against a person, and again if more of its moves arrive."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import ColumnElement, exists

from fairpage.audit.ledger.bots import Part, book, booked_part, rebook, save_unchanged
from fairpage.audit.ledger.entry import Entry, bot_seat
from fairpage.audit.ledger.fingerprint import digest
from fairpage.audit.ledger.measures import measures, save_measure
from fairpage.audit.ledger.schema import bot_luck, matches
from fairpage.audit.ledger.writer import CHUNK, Ledger
from fairpage.audit.run.job import FAULTS_BEFORE_PROBE, NOT_FOUND, Audit, Unfinished
from fairpage.backend.batch import few_at_a_time
from fairpage.core.errors import FairpageError
from fairpage.core.record import Record
from fairpage.luck.matches import games_of, match_of_record
from fairpage.luck.measure import Measure
from fairpage.luck.process import EngineFailed, measure_many
from fairpage.luck.replay import Game
from fairpage.words.tables import message

HOUR = 3600


class Look(NamedTuple):
    """A reading of an ended match, beside what is booked for it."""

    entry: Entry
    record: Record
    booked: Part | None

    @property
    def seat(self) -> int:
        """The bot's seat. One that was booked from an ended record stays, so a rewrite cannot turn the luck round."""
        settled = self.booked and self.booked.moves
        return (self.entry.bot_seat or 0) if settled or not self.record.players else bot_seat(self.record)

    @property
    def moves(self) -> str:
        return digest(list(self.record.moves))

    def games(self) -> tuple[Game, ...]:
        """The games to measure: none where that could add nothing."""
        may_add = not self.booked or (self.booked.unmeasured and self.booked.moves != self.moves)
        return games_of(self.record) if self.seat and may_add else ()

    def part(self, measure: Measure, now: float) -> Part:
        """What the match should add to the sums. Moves that were taken away again change nothing."""
        rolls = len(measure.rolls)
        if self.booked and rolls <= self.booked.rolls:
            part = self.booked if self.seat == self.entry.bot_seat else self.booked._replace(lead=-self.booked.lead)
        else:
            left_out = sum(roll.kind != "tie" for roll in self.record.rolls) - rolls
            since = self.booked.measured if self.booked else now
            part = Part(self.entry.seq, since, measure.lead(self.seat), measure.variance, rolls, left_out)
        return part._replace(moves=self.moves, next_look=_next_look(part, now) if part.unmeasured else None)


Correction = tuple[Look, Part | None]


def measure_bots(audit: Audit, jobs: int, recheck: bool = False) -> int:
    """Brings the ledger's sums up to date, and gives the number of matches in which new rolls were measured."""
    ledger, measured = audit.ledger, 0
    measures.create(ledger.db, checkfirst=True)
    total, entries = ledger.entries(_due(audit.clock(), recheck))
    looks = (Look(entry, record, booked_part(ledger.db, entry.seq)) for entry, record in _read(audit, entries))
    corrections: list[Correction] = []  # saved together, since each rewrites all later sums
    try:
        with closing(measure_many(looks, Look.games, jobs)) as results:
            for done, (look, measure) in enumerate(results, 1):
                part = look.part(measure, audit.clock()) if look.seat else None
                measured += len(measure.rolls) > (look.booked.rolls if look.booked else 0)
                if measure.rolls:
                    save_measure(ledger.db, match_of_record(look.record, look.entry.verdict), measure)
                if not look.booked:
                    _save_seat(ledger, look)
                    if part:
                        book(ledger.db, part)
                elif part and (look.seat, part.rolls) == (look.entry.bot_seat, look.booked.rolls):
                    save_unchanged(ledger.db, part)
                else:
                    corrections.append((look, part))
                if len(corrections) == CHUNK:
                    _correct(ledger, corrections)
                ledger.commit()
                audit.on_progress(done, total)
    except EngineFailed as error:
        raise Unfinished(message("audit.luck.engine-failed", error=str(error))) from None
    _correct(ledger, corrections)
    return measured


def _next_look(part: Part, now: float) -> float:
    """When to read a match again: ever more seldom, or a backend without moves would be asked for all in every run."""
    age = now - part.measured
    return now + age if age > HOUR else 0


def _due(now: float, recheck: bool) -> ColumnElement[bool]:
    """The ended matches to read. One that version 1 of the ledger judged has to be, to tell whether a bot played."""
    booked = exists().where(bot_luck.c.seq == matches.c.seq)
    unsettled = bot_luck.c.next_look.is_not(None) if recheck else bot_luck.c.next_look <= now
    ended = (matches.c.status != "playing") & matches.c.bot_seat.is_distinct_from(0)
    return ended & (~booked | booked.where(unsettled))


def _correct(ledger: Ledger, corrections: list[Correction]) -> None:
    """Saves the corrections in one transaction, and empties the list."""
    if corrections:
        for look, _ in corrections:
            _save_seat(ledger, look)
        rebook(ledger.db, {look.entry.seq: part for look, part in corrections})
        ledger.commit()
        corrections.clear()


def _save_seat(ledger: Ledger, look: Look) -> None:
    if look.seat != look.entry.bot_seat:
        ledger.save([(look.entry, replace(look.entry, bot_seat=look.seat))])


def _read(audit: Audit, entries: Iterator[Entry]) -> Iterator[tuple[Entry, Record]]:
    """Gives the ended records. A match that cannot be read now stays waiting, and one that has gone stays as booked."""
    faults = 0
    served = (entry for entry in entries if not entry.is_broken)
    with closing(few_at_a_time(audit.read, served, audit.at_once)) as looks:
        for entry, outcome in looks:
            if not isinstance(outcome, FairpageError):
                faults = 0
                if outcome.ended:
                    yield entry, outcome
                continue
            if isinstance(outcome, NOT_FOUND) and (part := booked_part(audit.ledger.db, entry.seq)):
                save_unchanged(audit.ledger.db, part._replace(next_look=_next_look(part, audit.clock())))
                audit.ledger.commit()
                continue
            audit.on_error(entry.match_id, outcome)
            faults += 1
            if faults % FAULTS_BEFORE_PROBE == 0:
                audit.stop_if_down([(entry, outcome)])
