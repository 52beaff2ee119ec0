"""Writes the ledger. Whatever belongs together is saved in one transaction, so a kill loses or doubles nothing."""

import secrets
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, bindparam, func, select, text, true

from fairpage.audit.ledger import nonces, reuse
from fairpage.audit.ledger.database import open_engine, parse_url, sole_writer, sqlite_file
from fairpage.audit.ledger.entry import QUEUED, VERDICTS, Entry, after_not_found
from fairpage.audit.ledger.problems import WEEK, live_since
from fairpage.audit.ledger.schema import (
    LedgerError,
    bot_luck,
    corrections,
    matches,
    migrate,
    read_state,
    seed_uses,
    state,
    stored_version,
    totals,
)
from fairpage.core.messages import Json
from fairpage.words.tables import message

ENTRY_COLUMNS = [matches.c[field.name] for field in fields(Entry)]
JUDGEMENT = [*(column.name for column in ENTRY_COLUMNS[3:]), "is_problem", "look_again"]
ADD_TOTAL = text(
    "INSERT INTO fairpage_totals AS t VALUES (:key, :n) ON CONFLICT (name) DO UPDATE SET count = t.count + :n"
)
CHUNK = 500
T = TypeVar("T")
Change = tuple[Entry, Entry]


class Ledger:
    def __init__(self, connection: Connection, dry_run: bool = False) -> None:
        self.db = connection
        self._dry_run = dry_run

    def commit(self) -> None:
        """Commits, except within `atomic` and in a dry run, which closing the connection undoes."""
        if not (self._dry_run or self.db.in_nested_transaction()):
            self.db.commit()

    @contextmanager
    def atomic(self) -> Iterator[None]:
        """Makes the block one transaction, so that others see the ledger as it was until the block has succeeded."""
        with self.db.begin_nested():
            yield
        self.commit()

    def get_state(self, name: str) -> Any:
        return read_state(self.db, name)

    def set_state(self, name: str, value: object) -> None:
        if not self.db.execute(state.update().where(state.c.name == name).values(value=value)).rowcount:
            self.db.execute(state.insert().values(name=name, value=value))

    def counts(self, names: Iterable[str] = (*VERDICTS, QUEUED)) -> dict[str, int]:
        stored: dict[str, int] = dict(self.db.execute(select(totals).where(totals.c.name.in_(names))).all())
        return {name: stored.get(name, 0) for name in names}

    def enqueue(self, match_ids: list[str], now: float, listed: bool = False) -> set[str]:
        """Queues the ids that the ledger lacks, and gives those."""
        added: set[str] = set()
        blank = _judgement(Entry(0, "", now, listed=listed))
        for chunk in _chunks(dict.fromkeys(match_ids)):
            asked = select(matches.c.match_id, matches.c.listed).where(matches.c.match_id.in_(chunk))
            known: dict[str, bool] = dict(self.db.execute(asked).all())
            if new := [match_id for match_id in chunk if match_id not in known]:
                self.db.execute(matches.insert(), [{"match_id": one, "first_seen": now, **blank} for one in new])
                self._add_totals(Counter({QUEUED: len(new)}))
                added.update(new)
            if listed and (confirmed := [match_id for match_id, was in known.items() if not was]):
                self.db.execute(matches.update().where(matches.c.match_id.in_(confirmed)).values(listed=True))
        return added

    def due(self, everything: bool) -> tuple[int, Iterator[Entry]]:
        """How many matches this run should look at, and those matches."""
        return self.entries(true() if everything else matches.c.look_again == true())

    def entries(self, wanted: ColumnElement[bool]) -> tuple[int, Iterator[Entry]]:
        return self._count(wanted), self._entries(wanted)

    def _count(self, wanted: ColumnElement[bool]) -> int:
        return self.db.scalar(select(func.count()).select_from(matches).where(wanted)) or 0

    def _entries(self, wanted: ColumnElement[bool]) -> Iterator[Entry]:
        query, last = select(*ENTRY_COLUMNS).where(wanted).order_by(matches.c.seq).limit(CHUNK), 0
        while rows := self.db.execute(query.where(matches.c.seq > last)).all():
            self.commit()  # hold no lock while the backend is asked
            yield from (Entry(*row) for row in rows)
            last = rows[-1].seq

    def older_rounds(self) -> Iterator[Entry]:
        """The mines rounds that were read before the ledger kept their nonces."""
        of_rounds = select(seed_uses.c.seq).where(seed_uses.c.kind == reuse.ROUND)
        return self._entries(matches.c.series.is_(None) & matches.c.seq.in_(of_rounds))

    def load(self, seqs: Iterable[int]) -> dict[int, Entry]:
        queries = (select(*ENTRY_COLUMNS).where(matches.c.seq.in_(chunk)) for chunk in _chunks(seqs))
        return {row.seq: Entry(*row) for query in queries for row in self.db.execute(query)}

    def likely_readable(self, most: int) -> list[str]:
        """The newest ids that gave a record at their last look, and the newest that have had none."""
        newest = select(matches.c.match_id).order_by(matches.c.seq.desc()).limit(most)
        kinds = (matches.c.verdict.in_(["verified", "pending"]), matches.c.verdict == QUEUED)
        return [match_id for kind in kinds for match_id in self.db.scalars(newest.where(kind))]

    def save(self, changes: list[Change]) -> None:
        if not changes:
            return
        rows = [{"which": new.seq, **_judgement(new)} for _, new in changes]
        moved = (pair for pair in changes if (pair[0].series, pair[0].nonce) != (pair[1].series, pair[1].nonce))
        series = {entry.series for pair in moved for entry in pair if entry.series}
        gaps_before = nonces.count_gaps(self.db, series)
        self.db.execute(matches.update().where(matches.c.seq == bindparam("which")), rows)
        if more := nonces.count_gaps(self.db, series) - gaps_before:  # not a total, since it can pass 64 bits
            self.set_state("nonceGaps", (self.get_state("nonceGaps") or 0) + more)
        difference: Counter[str] = Counter()
        for old, new in changes:
            difference.update(new.totals())
            difference.subtract(old.totals())
        self._add_totals(difference)
        self._mark_changed()

    def save_seed_uses(self, uses: dict[int, dict[str, str]], live: set[int]) -> set[str]:
        if uses:
            self._mark_changed()
        return reuse.save_uses(self.db, uses, live)

    def _mark_changed(self) -> None:
        """Tells the site that what it keeps of the ledger is out of date."""
        self.set_state("revision", secrets.token_hex(8))

    def count_reuse(self, digests: Iterable[str] | None) -> list[Change]:
        """Fails the matches that newly count as `seed-reused`, and gives their changes."""
        entries = self.load(reuse.count_as_reused(self.db, digests)).values()
        changes = [(entry, entry.with_failures("seed-reused")) for entry in entries]
        self.save(changes)
        return changes

    def finish(self, now: float) -> None:
        self.set_state("liveOverAWeek", self._count(live_since(now - WEEK)))
        self.set_state("finished", now)

    def explain(self, match_id: str, explanation: str) -> None:
        problem = (matches.c.match_id == match_id) & (matches.c.is_problem == true())
        values = {"explanation": explanation or None, "explained": matches.c.alerts if explanation else None}
        if not self.db.execute(matches.update().where(problem).values(values)).rowcount:
            raise LedgerError(message("audit.ledger.no-such-problem"))

    def forget(self, match_id: str) -> None:
        """Removes an id that never had a record. Any other is refused, so that no judgement is lost."""
        row = self.db.execute(select(*ENTRY_COLUMNS).where(matches.c.match_id == match_id)).first()
        if row is None or row.status is not None:
            raise LedgerError(message(f"audit.ledger.{'had-a-record' if row else 'no-such-id'}", id=match_id))
        self.db.execute(matches.delete().where(matches.c.seq == row.seq))
        difference = Counter({"removed": 1})
        difference.subtract(Entry(*row).totals())
        self._add_totals(difference)
        self.set_state("place", None)  # if the backend lists it, the next walk must bring it back

    def reset(self, seq: int) -> str:
        """Makes an entry one that never had a record, and gives its id."""
        old = self.load([seq])[seq]
        self.save([(old, after_not_found(Entry(seq, old.match_id, old.first_seen)))])
        self.forget_seeds([seq])
        return old.match_id

    def begin_correction(self, reason: str, now: float) -> None:
        self.db.execute(corrections.insert().values(made=now, reason=reason, counts=self.counts()))
        self.db.execute(bot_luck.delete())

    def forget_seeds(self, seqs: Iterable[int]) -> None:
        self.db.execute(seed_uses.delete().where(seed_uses.c.seq.in_(seqs)))

    def _add_totals(self, difference: Counter[str]) -> None:
        if rows := [{"key": name, "n": amount} for name, amount in difference.items() if amount]:
            self.db.execute(ADD_TOTAL, rows)


def _chunks(items: Iterable[T]) -> list[list[T]]:
    whole = list(items)
    return [whole[start : start + CHUNK] for start in range(0, len(whole), CHUNK)]


def _judgement(entry: Entry) -> Json:
    return {name: getattr(entry, name) for name in JUDGEMENT}


@contextmanager
def ledger_for_run(database_url: str, dry_run: bool = False) -> Iterator[Ledger]:
    url = parse_url(database_url)
    with TemporaryDirectory() as scratch:
        if dry_run and (path := sqlite_file(url)) and not path.exists():
            url = url.set(database=str(Path(scratch, "ledger.sqlite")))
        with sole_writer(url) as connection:
            ledger = Ledger(connection, dry_run)
            migrate(connection)
            ledger.commit()
            yield ledger


@contextmanager
def ledger_beside_run(database_url: str) -> Iterator[Ledger]:
    """Opens the ledger without waiting for a running audit, for a change such as an explanation."""
    url = parse_url(database_url)
    if (path := sqlite_file(url)) and not path.exists():
        raise LedgerError(message("audit.ledger.none-yet"))
    with open_engine(url, write=True).begin() as connection:
        if stored_version(connection) is None:
            raise LedgerError(message("audit.ledger.none-yet"))
        migrate(connection)
        yield Ledger(connection)
