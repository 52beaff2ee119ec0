"""The public figures, as read from the ledger."""

import math
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select, true

from fairpage.audit.entry import PAIRS, QUEUED, VERDICTS
from fairpage.audit.schema import corrections, matches, state, totals
from fairpage.audit.statistics import UNUSUAL_BELOW, Fit, fit
from fairpage.core.messages import Json

PROBLEMS_PER_PAGE = 50
DAYS_SHOWN = 30
STALE_AFTER = timedelta(hours=36)  # a daily run may be late without alarming anyone

PROBLEMS = select(matches.c.match_id, matches.c.verdict, matches.c.failures, matches.c.gaps, matches.c.explanation)
PROBLEMS = PROBLEMS.where(matches.c.is_problem == true())
ONE_PROBLEM = PROBLEMS.where(matches.c.match_id == bindparam("match_id"))


class Problem(NamedTuple):
    match_id: str
    verdict: str
    failures: list[str]
    gaps: list[str]
    explanation: str | None

    @property
    def codes(self) -> list[str]:
        return self.failures + self.gaps

    def to_json(self) -> Json:
        return {"matchId": self.match_id, "verdict": self.verdict, "codes": self.codes, "explanation": self.explanation}


class Correction(NamedTuple):
    made: datetime
    reason: str
    counts: dict[str, int]


class Day(NamedTuple):
    day: date
    matches: int
    failed: int


@dataclass
class Standing:
    """As made without arguments, it is that of an audit that has never run."""

    totals: dict[str, int] = field(default_factory=dict)
    finished: datetime | None = None
    live_over_a_week: int = 0
    problems: list[Problem] = field(default_factory=list)
    page: int = 1
    corrections: list[Correction] = field(default_factory=list)

    def count(self, name: str) -> int:
        return self.totals.get(name, 0)

    @property
    def audited(self) -> int:
        return sum(map(self.count, VERDICTS))

    @property
    def pages(self) -> int:
        return max(1, math.ceil(self.count("problems") / PROBLEMS_PER_PAGE))

    @property
    def stale(self) -> bool:
        return self.finished is None or datetime.now(UTC) - self.finished > STALE_AFTER

    @cached_property
    def pair_counts(self) -> dict[tuple[int, int], int]:
        return {(a, b): self.count(f"pair {a}-{b}") for a, b in PAIRS}

    @property
    def rolls(self) -> int:
        return sum(self.pair_counts.values())

    @cached_property
    def faces(self) -> Fit:
        counts = [sum(count * pair.count(face) for pair, count in self.pair_counts.items()) for face in range(1, 7)]
        return fit(list("123456"), counts, [1 / 6] * 6)

    @cached_property
    def pairs(self) -> Fit:
        chances = [(1 if a == b else 2) / 36 for a, b in PAIRS]
        return fit([f"{b}-{a}" for a, b in PAIRS], list(self.pair_counts.values()), chances)

    @cached_property
    def doubles(self) -> Fit:
        doubles = sum(count for (a, b), count in self.pair_counts.items() if a == b)
        return fit(["Doubles", "Other rolls"], [doubles, self.rolls - doubles], [1 / 6, 5 / 6])

    @cached_property
    def days(self) -> list[Day]:
        seen = sorted(date.fromisoformat(name.split()[1]) for name in self.totals if name.startswith("day "))
        span = min(DAYS_SHOWN, (seen[-1] - seen[0]).days + 1) if seen else 0
        days = [seen[-1] - timedelta(days=back) for back in reversed(range(span))]
        return [Day(day, self.count(f"day {day} all"), self.count(f"day {day} failed")) for day in days]

    def to_json(self) -> Json:
        return {
            "matches": {verdict: self.count(verdict) for verdict in VERDICTS},
            "abandoned": self.count("abandoned"),
            "queued": self.count(QUEUED),
            "liveOverAWeek": self.live_over_a_week,
            "lastFinished": self.finished.isoformat(timespec="seconds") if self.finished else None,
            "stale": self.stale,
            "rolls": self.rolls,
            "faces": [bar.count for bar in self.faces.bars],
            "facesPValue": self.faces.p_value,
            "pairs": {bar.label: bar.count for bar in self.pairs.bars},
            "pairsPValue": self.pairs.p_value,
            "doubles": self.doubles.bars[0].count,
            "doublesPValue": self.doubles.p_value,
            "unusualBelow": UNUSUAL_BELOW,
            "days": [{"day": str(day), "matches": count, "failed": failed} for day, count, failed in self.days],
            "problems": [problem.to_json() for problem in self.problems],
            "problemCount": self.count("problems"),
            "page": self.page,
            "pages": self.pages,
            "corrections": [
                {"date": made.isoformat(timespec="seconds"), "reason": reason, "before": counts}
                for made, reason, counts in self.corrections
            ],
        }


def read_standing(connection: Connection, page: int) -> Standing:
    noted = {row.name: row.value for row in connection.execute(select(state))}
    standing = Standing(
        totals={name: count for name, count in connection.execute(select(totals)) if count},
        finished=datetime.fromtimestamp(noted["finished"], UTC) if "finished" in noted else None,
        live_over_a_week=noted.get("liveOverAWeek", 0),
        corrections=[
            Correction(datetime.fromtimestamp(row.made, UTC), row.reason, row.counts)
            for row in connection.execute(select(corrections).order_by(corrections.c.id.desc()))
        ],
        page=page,
    )
    if page <= standing.pages:
        newest = PROBLEMS.order_by(matches.c.seq.desc()).limit(PROBLEMS_PER_PAGE).offset((page - 1) * PROBLEMS_PER_PAGE)
        standing.problems = [Problem(*row) for row in connection.execute(newest)]
    return standing


def read_problem(connection: Connection, match_id: str) -> Problem | None:
    row = connection.execute(ONE_PROBLEM, {"match_id": match_id}).first()
    return Problem(*row) if row else None


def read_problem_ids(connection: Connection, most: int) -> set[str]:
    return set(connection.scalars(PROBLEMS.with_only_columns(matches.c.match_id).limit(most)))
