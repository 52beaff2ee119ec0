"""What the ledger holds about one match, and how a fresh look at the match changes that. No I/O."""

from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import chain, combinations_with_replacement
from typing import TypedDict

from fairpage.audit.ledger.fingerprint import Difference, Fingerprint, compare, digest, fingerprint, is_behind
from fairpage.core.record import Record
from fairpage.core.verdict import Result

UNORDERED_PAIRS = list(combinations_with_replacement(range(1, 7), 2))
PAIR_INDEX = {dice: place for place, pair in enumerate(UNORDERED_PAIRS) for dice in (pair, pair[::-1])}
PAIR_NAMES = [f"pair {a}-{b}" for a, b in UNORDERED_PAIRS]
VERDICTS = ("verified", "failed", "pending", "incomplete", "unreadable")
QUEUED = "queued"  # listed by the backend, not yet looked at
NO_RECORD, UNREADABLE, VANISHED, PRUNED = "no-record", "record-unreadable", "record-vanished", "record-pruned"
NOT_SERVED = (NO_RECORD, UNREADABLE, VANISHED)


class Board(TypedDict):
    tiles: int
    mines: list[int]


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
    fingerprint: Fingerprint | None = None
    pairs: list[int] | None = None  # how often its turns had each of UNORDERED_PAIRS
    listed: bool = False  # the backend's own list gave this id
    seen_live: bool = False  # its commitment was seen during play
    bot_seat: int | None = None  # where a bot plays a person, 0 where none does, None while that is unknown
    alerts: int = 0  # how often something new was found against it
    seed_in_use: bool = False  # the round has ended, but its seed still serves other rounds
    series: str | None = None  # a digest of a round's commitment and client seed
    nonce: int | None = None
    board: Board | None = None  # once the round has ended
    voids: int = 0  # the most void rolls that a reading showed

    @property
    def codes(self) -> list[str]:
        return self.failures + self.gaps

    @property
    def is_problem(self) -> bool:
        return self.verdict == "failed" or "seed-withheld" in self.gaps

    @property
    def look_again(self) -> bool:
        return self.status in (None, "playing") or self.seed_in_use or bool(self.gaps)

    @property
    def seed_is_secret(self) -> bool:
        return self.status == "playing" or self.seed_in_use

    @property
    def ended(self) -> bool:
        return self.status not in (None, "playing")

    @property
    def is_broken(self) -> bool:
        """Whether its last reading gave no record."""
        return self.verdict == "unreadable" or any(gap in NOT_SERVED for gap in self.gaps)

    def totals(self) -> dict[str, int]:
        """This match's part in the ledger's sums."""
        if self.verdict == QUEUED:
            return {QUEUED: 1}
        day = datetime.fromtimestamp(self.first_seen, UTC).date()
        counts = {
            self.verdict: 1,
            "problems": self.is_problem,
            "abandoned": self.status == "abandoned",
            NO_RECORD: NO_RECORD in self.gaps,
            "seen-live": self.ended and self.seen_live and "commitment-changed" not in self.failures,
            "bot-matches": self.ended and bool(self.bot_seat),
            "bot-unended": self.status == "playing" and bool(self.bot_seat),
            "void-rolls": self.voids,
            "void-matches": self.voids > 0,
            f"day {day} all": 1,
            f"day {day} failed": self.verdict == "failed",
        }
        if self.board:
            tiles, mines = self.board["tiles"], self.board["mines"]
            counts |= {f"board {tiles} rounds": 1, f"board {tiles} spread": len(mines) * (tiles - len(mines))}
            counts |= {f"board {tiles} tile {tile}": 1 for tile in mines}
        named = chain(counts.items(), zip(PAIR_NAMES, self.pairs or (), strict=False))
        return {name: int(count) for name, count in named if count}

    def with_failures(self, *codes: str) -> "Entry":
        if not self.failures and not codes:
            return self
        failures = list(dict.fromkeys([*self.failures, *codes]))
        return replace(self, failures=failures, verdict="failed", alerts=self.alerts + (failures != self.failures))


def after_fault(entry: Entry) -> Entry:
    return _unserved(entry, UNREADABLE)


def after_not_found(entry: Entry) -> Entry:
    """The entry after a 404. Only a record that was once read can have vanished."""
    return _unserved(entry, NO_RECORD if entry.status is None else VANISHED)


def _unserved(entry: Entry, gap: str) -> Entry:
    """Adds the gap and takes nothing away, so a withheld seed stays withheld."""
    gaps = [*(code for code in entry.gaps if code not in NOT_SERVED), gap]
    return replace(entry, verdict="unreadable" if entry.status is None else "incomplete", gaps=gaps).with_failures()


def after_reading(entry: Entry, result: Result, now: float = 0, cached_for: float = 0) -> Entry:
    """The entry once this record is taken in. A shortened one fails only when it has outlasted `cached_for` seconds."""
    record = result.record
    if entry.commitment and not (record.commitment or record.has_seeds or record.rolls or record.mine_positions):
        return after_not_found(entry)  # pruned to a stub
    commitment = record.commitment or result.computed.commitment
    difference = compare(record, entry.fingerprint) if entry.fingerprint else Difference()
    if entry.fingerprint and difference.shortened:
        since = min(entry.fingerprint.short_since or now, now)
        entry = replace(entry, fingerprint=replace(entry.fingerprint, short_since=since))
        difference = difference._replace(altered=difference.altered or now >= since + cached_for)
    failures = [f.code for f in result.findings if f.level == "fail" and f.code not in difference.excused]

    commitment_changed = commitment is not None and entry.commitment not in (None, commitment)
    if commitment_changed:
        failures.append("commitment-changed")
    if difference.altered and (entry.ended or not commitment_changed):
        failures.append("record-changed")

    if commitment_changed or difference.altered:
        entry = _rewritten(entry, record, commitment)
    elif not entry.fingerprint or not (difference.removed or is_behind(record, entry.fingerprint)):
        seen = fingerprint(record, entry.fingerprint or Fingerprint())
        entry = replace(entry, fingerprint=seen, pairs=_pairs(record) or entry.pairs)

    if entry.ended and not record.ended:  # a stale replica, or an attempt to unsay the end
        gaps = [*(code for code in entry.gaps if code not in (*NOT_SERVED, PRUNED)), PRUNED]
        return replace(entry, verdict="incomplete", gaps=gaps).with_failures(*failures)
    gaps = [finding.code for finding in result.findings if finding.level == "incomplete"] if record.ended else []
    was_revealed = entry.fingerprint and entry.fingerprint.seeds  # such a seed cannot become secret again
    in_use = record.seed_in_use and not was_revealed
    if (record.seed_in_use and not in_use) or (record.ended and difference.removed and not difference.altered):
        gaps.append(PRUNED)
    return replace(
        _with_round(entry, record, commitment),
        verdict="pending" if in_use or not record.ended else "incomplete" if gaps else "verified",
        seed_in_use=in_use,
        status=record.status,
        gaps=list(dict.fromkeys(gaps)),
        commitment=entry.commitment or record.commitment,
        # What was seen first stays, so a rewritten record cannot replace its own dice in the figures.
        pairs=entry.pairs or _pairs(record),
        seen_live=entry.seen_live or (not record.ended and record.commitment is not None),
        # Seats can change until the end, as when a lobby lists the bot alone.
        bot_seat=entry.bot_seat if entry.ended and entry.bot_seat else bot_seat(record),
        voids=max(entry.voids, sum(finding.code == "roll-voided" for finding in result.findings)),
        alerts=entry.alerts + ("seed-withheld" in gaps and "seed-withheld" not in entry.gaps),
    ).with_failures(*failures)


def after_rejudging(entry: Entry, result: Result) -> Entry:
    """The entry as if the record were read for the first time: a wrong setting can spoil any part of it."""
    new = after_reading(Entry(entry.seq, entry.match_id, entry.first_seen, listed=entry.listed), result)
    seen_live = new.seen_live or (entry.seen_live and new.commitment == entry.commitment)
    return replace(new, seen_live=seen_live, alerts=entry.alerts + bool(set(new.failures) - set(entry.failures)))


def bot_seat(record: Record) -> int:
    return min(record.bots) if len(record.bots) == 1 and not record.is_mines else 0


def _with_round(entry: Entry, record: Record, commitment: str | None) -> Entry:
    """Adds a round's place in its series, and its mines. Once it has ended, what was seen first stays."""
    if not (record.is_mines and commitment):
        return entry
    if None not in (record.client_seed, record.nonce) and not (entry.ended and entry.series):
        entry = replace(entry, series=digest([commitment, record.client_seed]), nonce=record.nonce)
    mines = sorted({tile for tile in record.mine_positions if tile < record.tiles})
    # A part of the mines, such as the one that was hit, would show the player's picks and not the deal.
    if entry.board is None and len(mines) == record.mine_count:
        entry = replace(entry, board={"tiles": record.tiles, "mines": mines})
    return entry


def _rewritten(entry: Entry, record: Record, commitment: str | None) -> Entry:
    """Keeps the latest version beside the first, so that a further rewrite alerts again."""
    first, again = entry.fingerprint or Fingerprint(), False
    if first.latest:
        difference = compare(record, first.latest)
        again = first.latest.commitment != commitment or difference.altered or difference.shortened
    latest = fingerprint(record, Fingerprint(commitment=commitment))
    return replace(entry, fingerprint=replace(first, latest=latest), alerts=entry.alerts + again)


def _pairs(record: Record) -> list[int] | None:
    if record.is_mines or not record.ended or not record.commitment:
        return None
    counts = [0] * len(UNORDERED_PAIRS)
    for roll in record.rolls:
        counts[PAIR_INDEX[roll.dice]] += roll.kind == "turn"
    return counts
