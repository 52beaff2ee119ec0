"""The matches behind the ledger's counts, as the public may see them: none that is held back is ever named."""

from functools import cache
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Select, bindparam, false, func, select, true

from fairpage.audit.ledger.entry import PRUNED, QUEUED, VANISHED
from fairpage.audit.ledger.nonces import missing_around
from fairpage.audit.ledger.reuse import HELD_BACK, reused_by
from fairpage.audit.ledger.schema import matches
from fairpage.core.messages import Json

WEEK = 7 * 24 * 3600
IDS_PER_PAGE = 1000

_is_problem = matches.c.is_problem == true()
_look_again = matches.c.look_again == true()
_public = matches.c.seq.not_in(HELD_BACK)
# Each by the name of its count in the totals, and written so that an index finds it.
LISTS = {
    "problems": _is_problem,
    "failed": _is_problem & (matches.c.verdict == "failed"),
    **{name: _look_again & (matches.c.verdict == name) for name in ("incomplete", "unreadable", "pending", QUEUED)},
    "abandoned": matches.c.status == "abandoned",
    "void-matches": matches.c.voids > 0,
}
LONG_LIVE = "live-over-a-week"

Seen = Literal["live", "ended", "no"]


class Problem(NamedTuple):
    match_id: str
    verdict: str
    failures: list[str]
    gaps: list[str]
    explanation: str | None
    shares_with: tuple[str, ...] = ()  # some of the other matches that used its seed
    earlier_explanation: str | None = None  # written before the latest finding

    @property
    def codes(self) -> list[str]:
        return self.failures + self.gaps

    @property
    def is_grave(self) -> bool:
        return self.verdict == "failed" or "seed-withheld" in self.gaps

    def to_json(self) -> Json:
        return {
            "matchId": self.match_id,
            "verdict": self.verdict,
            "codes": self.codes,
            "explanation": self.explanation,
            "earlierExplanation": self.earlier_explanation,
            "sharesSeedWith": list(self.shares_with),
        }


class LedgerNote(NamedTuple):
    """Whether the audit has seen one match, and what it holds against it."""

    problem: Problem | None = None  # it failed, or its seed is withheld
    unavailable: bool = False
    loss: Problem | None = None  # no problem, but its record or a part of that has gone
    seen: Seen | None = None  # None without a ledger, or while it is unavailable
    missing_nonces: int = 0  # between a mines round and its neighbours

    @property
    def verdict(self) -> str | None:
        return entry.verdict if (entry := self.problem or self.loss) else None

    def to_json(self) -> Json:
        entry = self.problem or self.loss
        found: Json = entry.to_json() if entry else {"verdict": None, "codes": [], "explanation": None}
        return {"available": not self.unavailable, "seen": self.seen, **found}


def live_since(moment: float) -> ColumnElement[bool]:
    return LISTS["pending"] & (matches.c.first_seen < moment)


def read_list(db: Connection, version: int, wanted: ColumnElement[bool], skip: int, most: int) -> list[Problem]:
    """A page of the public matches that are `wanted`, the newest first."""
    query = select(*_columns(version)).where(wanted, _public).order_by(matches.c.seq.desc()).limit(most).offset(skip)
    return [_problem(db, *row) for row in db.execute(query).all()]


def count_unnamed(db: Connection, wanted: ColumnElement[bool]) -> int:
    """How many of a list are held back."""
    return db.scalar(select(func.count()).select_from(matches).where(matches.c.seq.in_(HELD_BACK), wanted)) or 0


def read_note(db: Connection, version: int, match_id: str) -> LedgerNote:
    if (row := db.execute(_select_one(version), {"id": match_id}).first()) is None:
        return LedgerNote(seen="no")
    live, status, is_round, *columns = row
    seen: Seen = "live" if live else "no" if status in (None, "playing") else "ended"
    note = LedgerNote(seen=seen, missing_nonces=missing_around(db, match_id) if is_round else 0)
    entry = _problem(db, *columns)
    if not (entry.is_grave or {VANISHED, PRUNED} & set(entry.gaps)):
        return note
    if count_unnamed(db, matches.c.match_id == match_id):
        return LedgerNote(unavailable=True)
    return note._replace(problem=entry) if entry.is_grave else note._replace(loss=entry)


@cache  # every match page asks
def _select_one(version: int) -> Select[*tuple[Any, ...]]:
    # Version 1 knows only of the matches that are live now.
    live = matches.c.seen_live if version > 1 else (matches.c.status == "playing") & matches.c.commitment.is_not(None)
    is_round = matches.c.series.is_not(None) if version > 2 else false()
    return select(live, matches.c.status, is_round, *_columns(version)).where(matches.c.match_id == bindparam("id"))


def read_public_ids(db: Connection, after: int) -> Json:
    """A page in the form of a backend's list."""
    query = select(matches.c.seq, matches.c.match_id).where(matches.c.seq > after, _public)
    rows = db.execute(query.order_by(matches.c.seq).limit(IDS_PER_PAGE + 1)).all()
    page, more = rows[:IDS_PER_PAGE], len(rows) > IDS_PER_PAGE
    ids = [row.match_id for row in page if not row.match_id.startswith("/")]
    return {"matches": ids, "next": str(page[-1].seq) if more else None}


def count_unexplained(db: Connection, version: int) -> int:
    return db.scalar(select(func.count()).select_from(matches).where(LISTS["failed"], ~_is_explained(version))) or 0


def _is_explained(version: int) -> ColumnElement[bool]:
    if version == 1:
        return matches.c.explanation.is_not(None)
    return matches.c.explained.is_not_distinct_from(matches.c.alerts)


def _columns(version: int) -> list[ColumnElement[Any]]:
    return [_is_explained(version), *matches.c["seq", "match_id", "verdict", "failures", "gaps", "explanation"]]


def _problem(db: Connection, explained: bool, seq: int, *columns: Any) -> Problem:
    problem = Problem(*columns)
    if not explained:
        problem = problem._replace(explanation=None, earlier_explanation=problem.explanation)
    return problem._replace(shares_with=tuple(reused_by(db, seq))) if "seed-reused" in problem.failures else problem
