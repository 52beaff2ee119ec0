"""The public figures, as read from the ledger."""

import math
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from sqlalchemy import Connection, select

from fairpage.audit.ledger.bots import BotLuck, read_bot_luck
from fairpage.audit.ledger.entry import NO_RECORD, PAIR_NAMES, QUEUED, UNORDERED_PAIRS, VERDICTS
from fairpage.audit.ledger.problems import LISTS, LONG_LIVE, WEEK, Problem, count_unnamed, live_since, read_list
from fairpage.audit.ledger.schema import corrections, state, totals
from fairpage.audit.publish.statistics import UNUSUAL_BELOW, Fit, fit
from fairpage.audit.publish.tiles import TileFit, tile_fit
from fairpage.core.messages import Json

PER_PAGE = 50
PREVIEWED, NEWEST = ("incomplete", "unreadable"), 10
DAYS_SHOWN = 30
STALE_AFTER = timedelta(hours=36)  # a daily run may be late without alarming anyone


class Listed(NamedTuple):
    """A page of the matches behind one count."""

    name: str = "problems"
    matches: tuple[Problem, ...] = ()
    total: int = 0
    unnamed: int = 0  # those that are held back
    page: int = 1

    @property
    def pages(self) -> int:
        return max(1, math.ceil((self.total - self.unnamed) / PER_PAGE))

    def to_json(self) -> Json:
        return {**self._asdict(), "matches": [match.to_json() for match in self.matches], "pages": self.pages}


class Disagreement(NamedTuple):
    figure: str
    site: int
    mirror: int


class Correction(NamedTuple):
    made: datetime
    reason: str
    counts: dict[str, int]


class Day(NamedTuple):
    day: date
    matches: int
    failed: int


@dataclass
class Summary:
    """All that the transparency page shows. The defaults are those of an audit that has never run."""

    totals: dict[str, int] = field(default_factory=dict)
    finished: datetime | None = None
    cut_short: bool = False  # the latest run did not get through
    problems: Listed = field(default_factory=Listed)
    newest: list[Listed] = field(default_factory=list)
    chosen: Listed | None = None
    corrections: list[Correction] = field(default_factory=list)
    bots: BotLuck = field(default_factory=BotLuck)
    mirror_of: str | None = None  # the address of the site that an outsider audits
    site_figures: dict[str, int] | None = None  # as that site published them after the latest run
    nonce_gaps: int = 0

    def count(self, name: str) -> int:
        return self.totals.get(name, 0)

    @property
    def audited(self) -> int:
        return sum(map(self.count, VERDICTS))

    @property
    def dice_unusual(self) -> bool:
        return self.faces.unusual or self.pairs.unusual or self.doubles.unusual

    @property
    def tone(self) -> str:
        """The page's overall verdict. Ids that never had a record do not count while most ids have one."""
        if self.count("failed"):
            return "failed"
        open_ends = self.count("incomplete") or self.count("unreadable") > self.count(NO_RECORD)
        doubts = self.stale or self.cut_short or self.dice_unusual or self.tiles.unusual or self.bots.unusual
        site_has_more = any(figure == "failed" for figure, _, _ in self.disagreements)
        vouches = self.count("verified") >= max(1, self.count(NO_RECORD))
        return "verified" if vouches and not (open_ends or doubts or site_has_more) else "incomplete"

    @property
    def disagreements(self) -> list[Disagreement]:
        own = self.totals | {"rolls": self.rolls, "doubles": self.doubles.bars[0].count}
        compared = (Disagreement(name, count, own.get(name, 0)) for name, count in (self.site_figures or {}).items())
        return [figure for figure in compared if figure.site != figure.mirror]

    @property
    def stale(self) -> bool:
        return self.finished is None or datetime.now(UTC) - self.finished > STALE_AFTER

    @cached_property
    def pair_counts(self) -> dict[tuple[int, int], int]:
        return dict(zip(UNORDERED_PAIRS, map(self.count, PAIR_NAMES), strict=True))

    @property
    def rolls(self) -> int:
        return sum(self.pair_counts.values())

    @cached_property
    def faces(self) -> Fit:
        counts = [sum(count * pair.count(face) for pair, count in self.pair_counts.items()) for face in range(1, 7)]
        return fit(list("123456"), counts, [1 / 6] * 6)

    @cached_property
    def pairs(self) -> Fit:
        chances = [(1 if a == b else 2) / 36 for a, b in UNORDERED_PAIRS]
        return fit([f"{b}-{a}" for a, b in UNORDERED_PAIRS], list(self.pair_counts.values()), chances)

    @cached_property
    def doubles(self) -> Fit:
        doubles = sum(count for (a, b), count in self.pair_counts.items() if a == b)
        return fit(["doubles", "others"], [doubles, self.rolls - doubles], [1 / 6, 5 / 6])

    @cached_property
    def tiles(self) -> TileFit:
        return tile_fit(self.totals)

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
            "voidRolls": self.count("void-rolls"),
            "voidMatches": self.count("void-matches"),
            "queued": self.count(QUEUED),
            "liveOverAWeek": self.count(LONG_LIVE),
            "seenLive": self.count("seen-live"),
            "neverHadRecord": self.count(NO_RECORD),
            "removed": self.count("removed"),
            "cutShort": self.cut_short,
            "lastFinished": self.finished.isoformat(timespec="seconds") if self.finished else None,
            "stale": self.stale,
            "rolls": self.rolls,
            "faces": [bar.count for bar in self.faces.bars],
            "facesPValue": self.faces.p_value,
            "pairs": {bar.label: bar.count for bar in self.pairs.bars},
            "pairsPValue": self.pairs.p_value,
            "doubles": self.doubles.bars[0].count,
            "doublesPValue": self.doubles.p_value,
            "tiles": [bar.count for bar in self.tiles.bars],
            "tilesPValue": self.tiles.p_value,
            "nonceGaps": self.nonce_gaps,
            "unusualBelow": UNUSUAL_BELOW,
            "days": [{"day": str(day), "matches": count, "failed": failed} for day, count, failed in self.days],
            "problems": [problem.to_json() for problem in self.problems.matches],
            "problemCount": self.count("problems"),
            "page": self.problems.page,
            "pages": self.problems.pages,
            "newest": {listed.name: [match.to_json() for match in listed.matches] for listed in self.newest},
            "list": self.chosen.to_json() if self.chosen else None,
            "bots": self.bots.to_json(),
            "mirror": self._mirror_json() if self.mirror_of else None,
            "corrections": [
                {"date": made.isoformat(timespec="seconds"), "reason": reason, "before": counts}
                for made, reason, counts in self.corrections
            ],
        }

    def _mirror_json(self) -> Json:
        disagreements = [figure._asdict() for figure in self.disagreements]
        return {"site": self.mirror_of, "compared": self.site_figures is not None, "disagreements": disagreements}


def read_summary(db: Connection, version: int, page: int = 1, chosen: str | None = None) -> Summary:
    """Reads the figures, with this `page` of the chosen list, or else of the problems."""
    noted = {row.name: row.value for row in db.execute(select(state))}
    sums = {name: count for name, count in db.execute(select(totals)) if count}
    sums[LONG_LIVE] = noted.get("liveOverAWeek", 0)

    def listed(name: str, page: int = 1, most: int = PER_PAGE) -> Listed:
        wanted = live_since(noted.get("finished", 0) - WEEK) if name == LONG_LIVE else LISTS[name]
        total, skip = sums.get(name, 0), (page - 1) * most
        found = read_list(db, version, wanted, skip, most) if skip < total else []
        return Listed(name, tuple(found), total, count_unnamed(db, wanted) if total else 0, page)

    return Summary(
        totals=sums,
        finished=datetime.fromtimestamp(noted["finished"], UTC) if "finished" in noted else None,
        cut_short=noted.get("cutShort", False),
        problems=listed("problems", 1 if chosen else page),
        newest=[listed(name, most=NEWEST) for name in PREVIEWED],
        chosen=listed(chosen, page) if chosen else None,
        corrections=[
            Correction(datetime.fromtimestamp(row.made, UTC), row.reason, row.counts)
            for row in db.execute(select(corrections).order_by(corrections.c.id.desc()))
        ],
        bots=read_bot_luck(db, version, sums.get("bot-matches", 0), sums.get("bot-unended", 0)),
        mirror_of=noted.get("mirrorOf"),
        site_figures=noted.get("siteFigures"),
        nonce_gaps=int(noted.get("nonceGaps", 0)),
    )
