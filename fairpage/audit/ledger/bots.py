"""The luck of the house's bots against people, as running sums in the order of measuring."""

import math
from datetime import UTC, datetime
from typing import NamedTuple

from sqlalchemy import Connection, func, select

from fairpage.audit.ledger.schema import bot_luck
from fairpage.core.messages import Json
from fairpage.luck import odds

MOST_POINTS = 100


class Sums(NamedTuple):
    """The totals over all measured matches up to one."""

    matches: int = 0
    seq: int = 0
    measured: float = 0.0  # when
    lead: float = 0.0  # the bots' luck less their opponents'
    variance: float = 0.0
    rolls: int = 0
    unmeasured: int = 0
    unusual: bool = False  # the lead has left the band, now or earlier. Honest play afterwards does not undo that.

    @property
    def band(self) -> float:
        return odds.band(self.variance)

    @property
    def when(self) -> datetime:
        return datetime.fromtimestamp(self.measured, UTC)

    def plus(self, seq: int, now: float, lead: float, variance: float, rolls: int, unmeasured: int) -> "Sums":
        lead, variance = self.lead + lead, self.variance + variance
        unusual = self.unusual or odds.unusual(lead, variance)
        return Sums(
            self.matches + 1, seq, now, lead, variance, self.rolls + rolls, self.unmeasured + unmeasured, unusual
        )


class BotLuck(NamedTuple):
    points: tuple[Sums, ...] = ()  # evenly picked, and ending in the latest
    waiting: int = 0  # ended, and not yet measured

    @property
    def latest(self) -> Sums:
        return self.points[-1] if self.points else Sums()

    @property
    def unusual(self) -> bool:
        return self.latest.unusual

    @property
    def false_alarm_odds(self) -> int:
        return round(1 / odds.FALSE_ALARMS)

    def to_json(self) -> Json:
        latest = self.latest
        return {
            "matches": latest.matches,
            "z": odds.z_score(latest.lead, latest.variance),
            "unusual": latest.unusual,
            "lead": latest.lead,
            "band": latest.band,
            "falseAlarms": odds.FALSE_ALARMS,
            "rolls": latest.rolls,
            "unmeasured": latest.unmeasured,
            "waiting": self.waiting,
        }


def read_bot_luck(db: Connection, ended: int) -> BotLuck:
    count = db.scalar(select(func.max(bot_luck.c.matches))) or 0
    picked = {math.ceil(count * point / MOST_POINTS) for point in range(1, MOST_POINTS + 1)}
    rows = db.execute(select(bot_luck).where(bot_luck.c.matches.in_(picked)).order_by(bot_luck.c.matches))
    return BotLuck(tuple(Sums(*row) for row in rows), max(0, ended - count))
