"""What the ledger holds about one match, and how a fresh look at the match changes that. No I/O."""

import hashlib
import json
from collections import Counter
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import combinations_with_replacement

from fairpage.core.messages import Json
from fairpage.core.record import Record
from fairpage.core.verdict import Result

PAIRS = list(combinations_with_replacement(range(1, 7), 2))
VERDICTS = ("verified", "failed", "pending", "incomplete", "unreadable")
QUEUED = "queued"  # listed by the backend, not yet looked at


@dataclass(frozen=True)
class Entry:
    seq: int
    match_id: str
    first_seen: float
    verdict: str = QUEUED
    status: str | None = None  # as last read
    failures: list[str] = field(default_factory=list)  # these only ever grow
    gaps: list[str] = field(default_factory=list)  # why it is incomplete, as last read
    commitment: str | None = None  # as first seen
    fingerprint: Json | None = None
    pairs: list[int] | None = None  # how often its turns had each of PAIRS

    @property
    def codes(self) -> list[str]:
        return self.failures + self.gaps

    @property
    def is_problem(self) -> bool:
        return self.verdict == "failed" or "seed-withheld" in self.gaps

    @property
    def look_again(self) -> bool:
        return self.status in (None, "playing") or bool(self.gaps)

    def totals(self) -> Counter[str]:
        """This match's part in the ledger's sums."""
        counts = Counter({self.verdict: 1, "problems": int(self.is_problem)})
        counts["abandoned"] = int(self.status == "abandoned")
        if self.verdict != QUEUED:
            day = datetime.fromtimestamp(self.first_seen, UTC).date()
            counts[f"day {day} all"] = 1
            counts[f"day {day} failed"] = int(self.verdict == "failed")
        counts.update({f"pair {a}-{b}": count for (a, b), count in zip(PAIRS, self.pairs or (), strict=False)})
        return counts

    def with_failures(self, *codes: str) -> "Entry":
        failures = list(dict.fromkeys([*self.failures, *codes]))
        return replace(self, failures=failures, verdict="failed" if failures else self.verdict)


def after_fault(entry: Entry) -> Entry:
    """A fault takes nothing away from what is known."""
    return replace(entry, verdict="unreadable") if entry.status is None else entry


def after_not_found(entry: Entry) -> Entry:
    """Only a record that was once read can have gone. A withheld seed stays withheld."""
    if entry.status is None:
        return after_fault(entry)
    gaps = list(dict.fromkeys([*entry.gaps, "record-vanished"]))
    return replace(entry, verdict="incomplete", gaps=gaps).with_failures()


def after_reading(entry: Entry, result: Result) -> Entry:
    record = result.record
    if entry.commitment and not (record.commitment or record.server_seed or record.rolls or record.mine_positions):
        return after_not_found(entry)  # pruned to a stub
    failures = [finding.code for finding in result.findings if finding.level == "fail"]
    gaps = [finding.code for finding in result.findings if finding.level == "incomplete"] if record.ended else []
    had_ended = entry.status not in (None, "playing")

    commitment_changed = entry.commitment not in (None, record.commitment)
    if commitment_changed:
        failures.append("commitment-changed")
    changed = entry.fingerprint is not None and _contradicts(record, entry.fingerprint)
    if changed and (had_ended or not commitment_changed):
        failures.append("record-changed")
    if had_ended and not record.ended:
        return entry.with_failures(*failures)  # a stale replica, or an attempt to unsay the end

    seen = replace(
        entry,
        verdict=result.verdict,
        status=record.status,
        gaps=list(dict.fromkeys(gaps)),
        commitment=entry.commitment or record.commitment,
    )
    # What was seen first stays, so a rewritten record cannot replace its own dice in the figures.
    if entry.fingerprint is None or (not changed and len(_outcomes(record)) >= entry.fingerprint["count"]):
        seen = replace(seen, fingerprint=_fingerprint(record, entry.fingerprint or {}), pairs=_pairs(record))
    elif entry.pairs is None:
        seen = replace(seen, pairs=_pairs(record))
    return seen.with_failures(*failures)


def seed_digest(result: Result) -> str | None:
    """Equal for two matches that must not share a seed. Mines rounds may, if their boards differ."""
    record = result.record
    commitment = record.commitment or result.computed.commitment
    if commitment is None or not record.is_mines:
        return commitment
    if record.client_seed is None or record.nonce is None:
        return None
    return _digest([commitment, record.client_seed, record.nonce])


def _pairs(record: Record) -> list[int] | None:
    if record.is_mines or not record.ended or not record.commitment:
        return None
    counts = Counter(roll.dice for roll in record.rolls if roll.kind == "turn")
    return [counts[a, b] + (counts[b, a] if a != b else 0) for a, b in PAIRS]


def _outcomes(record: Record) -> list[int]:
    """Blind to logging habits: the order within a pair or a board, and whether ties are listed."""
    if record.is_mines:
        return sorted(record.mine_positions)
    return [10 * a + b if a < b else 10 * b + a for _, _, _, (a, b), kind in record.rolls if kind != "tie"]


def _seats(record: Record, count: int | None = None) -> str | None:
    played = [roll for roll in record.rolls if roll.kind != "tie"][:count]
    seats = [roll.seat for roll in played if roll.kind == "turn"]
    return _digest(seats) if seats and all(seats) else None


def _seeds(record: Record) -> str | None:
    return _digest([record.server_seed, record.client_seed, record.nonce]) if record.server_seed else None


def _fingerprint(record: Record, earlier: Json) -> Json:
    outcomes = _outcomes(record)
    return {
        "count": len(outcomes),
        "outcomes": _digest(outcomes),
        "seats": _seats(record) or (earlier.get("seats") if earlier.get("count") == len(outcomes) else None),
        "seeds": _seeds(record) or earlier.get("seeds"),
        "whole": earlier.get("whole")
        or bool(record.server_seed and outcomes and len(record.rolls) >= (record.turn_count or 0)),
    }


def _contradicts(record: Record, earlier: Json) -> bool:
    """Filling in what was missing is no change, and neither is deleting a part whole."""
    seeds, outcomes, count = _seeds(record), _outcomes(record), earlier["count"]
    if seeds and earlier["seeds"] not in (None, seeds):
        return True
    if not outcomes or (not record.ended and len(outcomes) < count):
        return False
    if _digest(outcomes[:count]) != earlier["outcomes"] or (earlier["whole"] and len(outcomes) != count):
        return True
    seats = _seats(record, count)
    return seats is not None and earlier["seats"] not in (None, seats)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:32]
