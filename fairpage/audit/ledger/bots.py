"""The luck of the house's bots against people, as running sums in the order of measuring."""

import math
from collections.abc import Iterable, Iterator, Mapping
from datetime import UTC, datetime
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select

from fairpage.audit.ledger.schema import bot_luck
from fairpage.core.messages import Json
from fairpage.luck import odds

MOST_POINTS = 100
LEAST_VARIANCE = 30.0  # about 30 games, by which a bot that always looks ahead is nearly always caught

Finding = Literal["lucky", "unlucky", "too-little", "usual"]


class Part(NamedTuple):
    """What one match adds to the sums."""

    seq: int
    measured: float  # when it was first booked
    lead: float = 0.0
    variance: float = 0.0
    rolls: int = 0
    unmeasured: int = 0
    moves: str | None = None  # a digest of those measured. Version 2 kept none, and may have booked the wrong seat
    next_look: float | None = None  # when to read it again, if it is not settled


class Sums(NamedTuple):
    """The totals over all booked matches up to one."""

    matches: int = 0
    seq: int = 0
    measured: float = 0.0  # when
    lead: float = 0.0  # the bots' luck less their opponents'
    variance: float = 0.0
    rolls: int = 0
    unmeasured: int = 0
    unusual: bool = False  # the lead has been above the band. Honest play afterwards does not undo that.
    with_rolls: int = 0  # the matches in which a roll was measured
    moves: str | None = None  # this and the next are the last match's own, as in Part
    next_look: float | None = None

    @property
    def band(self) -> float:
        return odds.band(self.variance)

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.measured, UTC)

    def plus(self, part: Part) -> "Sums":
        lead, variance = self.lead + part.lead, self.variance + part.variance
        return Sums(
            self.matches + 1,
            part.seq,
            part.measured,
            lead,
            variance,
            self.rolls + part.rolls,
            self.unmeasured + part.unmeasured,
            self.unusual or lead > odds.band(variance),
            self.with_rolls + (part.rolls > 0),
            part.moves,
            part.next_look,
        )

    def since(self, before: "Sums") -> Part:
        """The last match's part, given the sums before it."""
        return Part(
            self.seq,
            self.measured,
            self.lead - before.lead,
            self.variance - before.variance,
            self.rolls - before.rolls,
            self.unmeasured - before.unmeasured,
            self.moves,
            self.next_look,
        )


class BotLuck(NamedTuple):
    points: tuple[Sums, ...] = ()  # evenly picked, and ending in the latest
    waiting: int = 0  # ended, and not yet measured
    unended: int = 0

    @property
    def latest(self) -> Sums:
        return self.points[-1] if self.points else Sums()

    @property
    def unusual(self) -> bool:
        return self.latest.unusual

    @property
    def without_moves(self) -> int:
        return self.latest.matches - self.latest.with_rolls

    @property
    def finding(self) -> Finding:
        """Only `lucky` is an alarm: the ways in which people leave matches make an honest bot look unlucky."""
        latest = self.latest
        if latest.unusual:
            return "lucky"
        if latest.lead < -latest.band:
            return "unlucky"
        return "too-little" if latest.variance < LEAST_VARIANCE or latest.rolls < latest.unmeasured else "usual"

    @property
    def false_alarm_odds(self) -> int:
        return round(1 / odds.FALSE_ALARMS)

    def to_json(self) -> Json:
        latest = self.latest
        return {
            "matches": latest.with_rolls,
            "z": odds.z_score(latest.lead, latest.variance),
            "unusual": latest.unusual,
            "finding": self.finding,
            "lead": latest.lead,
            "band": latest.band,
            "falseAlarms": odds.FALSE_ALARMS,
            "rolls": latest.rolls,
            "unmeasured": latest.unmeasured,
            "withoutMoves": self.without_moves,
            "waiting": self.waiting,
            "unended": self.unended,
        }


def read_bot_luck(db: Connection, version: int, ended: int, unended: int) -> BotLuck:
    if version == 1:
        return BotLuck()
    count = _count(db)
    picked = {math.ceil(count * point / MOST_POINTS) for point in range(1, MOST_POINTS + 1)}
    if version == 2:  # its alarm went both ways, and it counted matches without moves
        stored = db.execute(select(*list(bot_luck.c)[:8]).order_by(bot_luck.c.matches))
        recounted = _summed(Sums(), _parts([Sums(), *(Sums(*row) for row in stored)]))
        points = [sums for sums in recounted if sums.matches in picked]
    else:
        points = _read(db, bot_luck.c.matches.in_(picked))
    return BotLuck(tuple(points), max(0, ended - count), unended)


def _count(db: Connection) -> int:
    return db.scalar(select(func.max(bot_luck.c.matches))) or 0


def booked_part(db: Connection, seq: int) -> Part | None:
    found = _read(db, bot_luck.c.seq == seq)
    return found[0].since(_sums_at(db, found[0].matches - 1)) if found else None


def book(db: Connection, part: Part) -> None:
    db.execute(bot_luck.insert().values(_sums_at(db, _count(db)).plus(part)._asdict()))


def save_unchanged(db: Connection, part: Part) -> None:
    """Saves a reading that left the match's figures as they were."""
    db.execute(bot_luck.update().where(bot_luck.c.seq == part.seq).values(moves=part.moves, next_look=part.next_look))


def rebook(db: Connection, changed: Mapping[int, Part | None]) -> None:
    """Replaces or removes the parts of booked matches, and works out again all sums from the first of them on."""
    later = bot_luck.c.matches >= db.scalar(select(func.min(bot_luck.c.matches)).where(bot_luck.c.seq.in_(changed)))
    old = _read(db, later)
    before = _sums_at(db, old[0].matches - 1)
    parts = (changed.get(part.seq, part) for part in _parts([before, *old]))
    db.execute(bot_luck.delete().where(later))
    if rows := [sums._asdict() for sums in _summed(before, filter(None, parts))]:
        db.execute(bot_luck.insert(), rows)


def _read(db: Connection, wanted: ColumnElement[bool]) -> list[Sums]:
    return [Sums(*row) for row in db.execute(select(bot_luck).where(wanted).order_by(bot_luck.c.matches))]


def _sums_at(db: Connection, matches: int) -> Sums:
    return _read(db, bot_luck.c.matches == matches)[0] if matches else Sums()


def _parts(running: Iterable[Sums]) -> Iterator[Part]:
    return (sums.since(before) for before, sums in pairwise(running))


def _summed(before: Sums, parts: Iterable[Part]) -> list[Sums]:
    return list(accumulate(parts, Sums.plus, initial=before))[1:]
