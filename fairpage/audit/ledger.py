"""Writes the ledger. Whatever belongs together is saved in one transaction, so a kill loses or doubles nothing."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, case, func, select, true

from fairpage.audit.database import open_engine, parse_url, sole_writer, sqlite_file
from fairpage.audit.entry import QUEUED, VERDICTS, Entry
from fairpage.audit.schema import LedgerError, corrections, matches, migrate, seed_uses, state, stored_version, totals
from fairpage.core.messages import Json

ENTRY_COLUMNS = [matches.c[field.name] for field in fields(Entry)]
CHUNK = 500
WEEK = 7 * 24 * 3600
Change = tuple[Entry, Entry]


class Ledger:
    def __init__(self, connection: Connection, dry_run: bool = False) -> None:
        self._db = connection
        self._dry_run = dry_run

    def commit(self) -> None:
        """A dry run never commits, so closing its connection undoes it all."""
        if not self._dry_run:
            self._db.commit()

    def get_state(self, name: str) -> Any:
        return self._db.scalar(select(state.c.value).where(state.c.name == name))

    def set_state(self, name: str, value: object) -> None:
        if not self._db.execute(state.update().where(state.c.name == name).values(value=value)).rowcount:
            self._db.execute(state.insert().values(name=name, value=value))

    def counts(self) -> dict[str, int]:
        stored: dict[str, int] = dict(
            self._db.execute(select(totals).where(totals.c.name.in_([*VERDICTS, QUEUED]))).all()
        )
        return {name: stored.get(name, 0) for name in (*VERDICTS, QUEUED)}

    def enqueue(self, match_ids: list[str], now: float) -> None:
        for start in range(0, len(match_ids), CHUNK):
            chunk = dict.fromkeys(match_ids[start : start + CHUNK])
            known = set(self._db.scalars(select(matches.c.match_id).where(matches.c.match_id.in_(chunk))))
            if new := [match_id for match_id in chunk if match_id not in known]:
                blank = _judgement(Entry(0, "", now))
                self._db.execute(matches.insert(), [{"match_id": one, "first_seen": now, **blank} for one in new])
                self._add_totals(Counter({QUEUED: len(new)}))

    def due(self, everything: bool) -> tuple[int, Iterator[Entry]]:
        """How many matches this run should look at, and those matches."""
        wanted = true() if everything else matches.c.look_again == true()
        count = self._db.scalar(select(func.count()).select_from(matches).where(wanted)) or 0
        return count, self._entries(wanted)

    def _entries(self, wanted: ColumnElement[bool]) -> Iterator[Entry]:
        query, last = select(*ENTRY_COLUMNS).where(wanted).order_by(matches.c.seq).limit(CHUNK), 0
        while rows := self._db.execute(query.where(matches.c.seq > last)).all():
            self.commit()  # hold no lock while the backend is asked
            yield from (Entry(*row) for row in rows)
            last = rows[-1].seq

    def load(self, seqs: Iterable[int]) -> dict[int, Entry]:
        rows = self._db.execute(select(*ENTRY_COLUMNS).where(matches.c.seq.in_(list(seqs))))
        return {row.seq: Entry(*row) for row in rows}

    def a_readable_match(self) -> str | None:
        newest = select(matches.c.match_id).where(matches.c.status.is_not(None)).order_by(matches.c.seq.desc())
        match_id: str | None = self._db.scalar(newest.limit(1))
        return match_id

    def save(self, changes: list[Change]) -> None:
        if not changes:
            return
        rows = [{"which": new.seq, **_judgement(new)} for _, new in changes]
        self._db.execute(matches.update().where(matches.c.seq == bindparam("which")), rows)
        difference: Counter[str] = Counter()
        for old, new in changes:
            difference.update(new.totals())
            difference.subtract(old.totals())
        self._add_totals(difference)

    def note_seeds(self, uses: list[tuple[Entry, str | None]]) -> list[Change]:
        """Saves which seed each match used. Gives the matches that now count as `seed-reused`."""
        live = {entry.seq: entry.status == "playing" for entry, _ in uses}
        known = self._db.execute(select(seed_uses).where(seed_uses.c.seq.in_(live))).all()
        if ended := [row.seq for row in known if row.live and not live[row.seq]]:
            self._db.execute(seed_uses.update().where(seed_uses.c.seq.in_(ended)).values(live=False))
        had = {(row.digest, row.seq) for row in known}
        new = [(digest, entry.seq) for entry, digest in uses if digest and (digest, entry.seq) not in had]
        if new:
            rows = [{"digest": digest, "seq": seq, "live": live[seq], "standing": "alone"} for digest, seq in new]
            self._db.execute(seed_uses.insert(), rows)
        shared = (
            select(seed_uses.c.digest, func.max(case((seed_uses.c.live, 1), else_=0)))
            .where(seed_uses.c.digest.in_({digest for digest, _ in [*had, *new]}))
            .group_by(seed_uses.c.digest)
            .having(func.count() > 1)
        )
        return [change for digest, live in self._db.execute(shared).all() for change in self._settle(digest, live)]

    def _settle(self, digest: str, any_live: bool) -> list[Change]:
        """Naming the matches while one is live would point to its seed, so they are held back until it ends."""
        uncounted = (seed_uses.c.digest == digest) & (seed_uses.c.standing != "counted")
        seqs = [] if any_live else list(self._db.scalars(select(seed_uses.c.seq).where(uncounted)))
        self._db.execute(seed_uses.update().where(uncounted).values(standing="held" if any_live else "counted"))
        entries = [e for start in range(0, len(seqs), CHUNK) for e in self.load(seqs[start : start + CHUNK]).values()]
        changes = [(entry, entry.with_failures("seed-reused")) for entry in entries]
        self.save(changes)
        return changes

    def held_back(self) -> list[tuple[str, bool]]:
        """For the operator alone: the matches that share a seed with a live one, and whether each is live."""
        query = select(matches.c.match_id, seed_uses.c.live).join(seed_uses, seed_uses.c.seq == matches.c.seq)
        return [(row.match_id, row.live) for row in self._db.execute(query.where(seed_uses.c.standing == "held"))]

    def unexplained_failures(self) -> int:
        failed = (matches.c.is_problem == true()) & (matches.c.verdict == "failed") & matches.c.explanation.is_(None)
        return self._db.scalar(select(func.count()).select_from(matches).where(failed)) or 0

    def finish(self, now: float) -> None:
        stuck = (
            (matches.c.look_again == true()) & (matches.c.verdict == "pending") & (matches.c.first_seen < now - WEEK)
        )
        self.set_state("liveOverAWeek", self._db.scalar(select(func.count()).select_from(matches).where(stuck)))
        self.set_state("finished", now)

    def explain(self, match_id: str, explanation: str) -> None:
        problem = (matches.c.match_id == match_id) & (matches.c.is_problem == true())
        if not self._db.execute(matches.update().where(problem).values(explanation=explanation or None)).rowcount:
            raise LedgerError("The ledger holds no failed or withheld match with that id.")

    def start_afresh(self, reason: str, now: float) -> None:
        """Forgets every judgement, since a slip in the settings can spoil any of them, and says so in public."""
        self._db.execute(corrections.insert().values(made=now, reason=reason, counts=self.counts()))
        count = self._db.execute(matches.update().values(_judgement(Entry(0, "", now)))).rowcount
        self._db.execute(seed_uses.delete())
        self._db.execute(totals.delete())
        self._db.execute(state.delete().where(state.c.name.in_(["cursor", "liveOverAWeek"])))
        self._add_totals(Counter({QUEUED: count}))

    def _add_totals(self, difference: Counter[str]) -> None:
        amounts = {name: amount for name, amount in difference.items() if amount}
        known = set(self._db.scalars(select(totals.c.name).where(totals.c.name.in_(amounts))))
        if known:
            add = totals.update().where(totals.c.name == bindparam("which"))
            rows = [{"which": name, "amount": amounts[name]} for name in known]
            self._db.execute(add.values(count=totals.c["count"] + bindparam("amount")), rows)
        if new := amounts.keys() - known:
            self._db.execute(totals.insert(), [{"name": name, "count": amounts[name]} for name in new])


def _judgement(entry: Entry) -> Json:
    names = ("verdict", "status", "failures", "gaps", "commitment", "fingerprint", "pairs", "is_problem", "look_again")
    return {name: getattr(entry, name) for name in names}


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
    """For what need not wait for a running audit: reading its standing, adding an explanation."""
    url = parse_url(database_url)
    if (path := sqlite_file(url)) and not path.exists():
        raise LedgerError("There is no ledger yet. Run fairpage audit first.")
    with open_engine(url, write=True).begin() as connection:
        if stored_version(connection) is None:
            raise LedgerError("There is no ledger yet. Run fairpage audit first.")
        migrate(connection)
        yield Ledger(connection)
