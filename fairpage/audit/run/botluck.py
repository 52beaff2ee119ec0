"""Measures the luck in each ended match of a bot against a person, once."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace

from sqlalchemy import exists

from fairpage.audit.ledger.bots import read_bot_luck
from fairpage.audit.ledger.entry import Entry, bot_seat
from fairpage.audit.ledger.schema import bot_luck, matches
from fairpage.audit.run.job import FAULTS_BEFORE_DOUBT, Audit, Unfinished
from fairpage.backend.batch import few_at_a_time
from fairpage.core.errors import Trouble
from fairpage.core.record import Record
from fairpage.luck.matches import games_of
from fairpage.luck.process import EngineFailed, measure_many
from fairpage.luck.replay import Game
from fairpage.words.tables import message

# A match that version 1 of the ledger judged has to be read again to tell whether a bot played.
UNMEASURED = (
    (matches.c.status != "playing")
    & matches.c.bot_seat.is_distinct_from(0)
    & ~exists().where(bot_luck.c.seq == matches.c.seq)
)


def measure_bots(audit: Audit, jobs: int) -> int:
    """Adds each unmeasured match of a bot to the ledger's sums, and gives how many there were."""
    ledger = audit.ledger
    total, entries = ledger.entries(UNMEASURED)
    sums = before = read_bot_luck(ledger.db, 0).latest
    try:
        with closing(measure_many(_read(audit, entries), _games, jobs)) as measures:
            for done, ((entry, record), measure) in enumerate(measures, 1):
                seat = entry.bot_seat or bot_seat(record)
                if seat != entry.bot_seat:
                    ledger.save([(entry, replace(entry, bot_seat=seat))])
                if seat:
                    rolls = len(measure.rolls)
                    left_out = sum(roll.kind != "tie" for roll in record.rolls) - rolls
                    sums = sums.plus(entry.seq, audit.clock(), measure.lead(seat), measure.variance, rolls, left_out)
                    ledger.db.execute(bot_luck.insert().values(sums._asdict()))
                ledger.commit()
                audit.on_progress(done, total)
    except EngineFailed as error:
        raise Unfinished(message("audit.luck.engine-failed", error=str(error))) from None
    return sums.matches - before.matches


def _read(audit: Audit, entries: Iterator[Entry]) -> Iterator[tuple[Entry, Record]]:
    """Gives the ended records. A match that cannot be read now stays waiting."""
    faults = 0
    served = (entry for entry in entries if not entry.is_broken)
    with closing(few_at_a_time(audit.read, served, audit.at_once)) as looks:
        for entry, outcome in looks:
            if not isinstance(outcome, Trouble):
                faults = 0
                if outcome.ended:
                    yield entry, outcome
                continue
            audit.on_trouble(entry.match_id, outcome)
            faults += 1
            if faults % FAULTS_BEFORE_DOUBT == 0:
                audit.stop_if_down([(entry, outcome)])


def _games(item: tuple[Entry, Record]) -> tuple[Game, ...]:
    entry, record = item
    return games_of(record) if entry.bot_seat or bot_seat(record) else ()
