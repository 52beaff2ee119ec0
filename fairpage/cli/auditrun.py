"""Carries out `fairpage audit`, and tells the operator what came of it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from sqlalchemy.exc import SQLAlchemyError

from fairpage.audit.ledger.database import AuditRunning
from fairpage.audit.ledger.entry import Entry
from fairpage.audit.ledger.schema import LedgerError, current_version
from fairpage.audit.ledger.writer import Ledger, ledger_for_run
from fairpage.audit.publish.alarms import Alarms, read_alarms
from fairpage.audit.publish.metrics import metrics_text, write_atomically
from fairpage.audit.publish.reader import LedgerReader, LedgerUnavailable
from fairpage.audit.publish.summary import Summary, read_summary
from fairpage.audit.run.botluck import measure_bots
from fairpage.audit.run.job import Audit, Unfinished
from fairpage.audit.run.listing import ledger_id
from fairpage.audit.run.mirror import Mirror, bind_ledger, site_address
from fairpage.backend.client import Backend
from fairpage.cli.terminal import CannotRun, Progress, say
from fairpage.core.errors import FairpageError
from fairpage.database import describe
from fairpage.demo.backend import open_backend
from fairpage.demo.ledger import temporary_ledger_url
from fairpage.luck import engine
from fairpage.settings import Settings
from fairpage.words.tables import message


class AuditOptions(NamedTuple):
    rejudge: str | None
    site: str | None
    recheck: bool
    dry_run: bool
    luck: bool
    jobs: int
    metrics: Path | None
    match_ids: list[str] | None = None  # instead of the backend's list


def run_audit(settings: Settings, options: AuditOptions) -> int:
    """Runs the audit, prints what came of it, and gives the exit status."""
    source, url = _source_and_ledger(settings, options)
    with ledger_errors(), closing(source):
        try:
            with ledger_for_run(url, options.dry_run) as ledger:
                bind_ledger(ledger, source.site if isinstance(source, Mirror) else None)
                finished = _run(source, ledger, options)
                summary = read_summary(ledger.db, current_version())
                alarms = read_alarms(ledger.db, current_version())
        except AuditRunning as running:
            say(str(running), err=True)
            with closing(LedgerReader(url)) as reader:
                return 1 if _print_alarms(reader.alarms()) else 2
    if options.dry_run:
        say(message("audit.dry-run"))
    elif options.metrics:
        finished &= _write_metrics(options.metrics, metrics_text(summary, alarms))
    _print_warnings(summary)
    return 1 if _print_alarms(alarms) else 0 if finished else 2


def forget_ids(settings: Settings, match_ids: list[str], dry_run: bool) -> None:
    with ledger_errors(), ledger_for_run(settings.database_url, dry_run) as ledger:
        for match_id in dict.fromkeys(match_ids):
            ledger.forget(match_id if match_id.startswith("/'") else ledger_id(match_id))
        ledger.commit()
    say(message("audit.dry-run") if dry_run else message("audit.forgotten", count=len(set(match_ids))))


@contextmanager
def ledger_errors() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise  # the terminal's, not the ledger's
    except LedgerError as error:
        raise CannotRun(str(error)) from None
    except (SQLAlchemyError, OSError, LedgerUnavailable) as error:
        raise CannotRun(message("audit.ledger.unusable", error=describe(error))) from None


def _source_and_ledger(settings: Settings, options: AuditOptions) -> tuple[Backend | Mirror, str]:
    if options.site is not None:
        return Mirror(site_address(options.site), settings.backend_timeout), settings.database_url
    if settings.demo:
        say(message("audit.demo"), err=True)
    elif options.match_ids is None and not settings.backend_list_url:
        raise CannotRun(message("audit.no-list"))
    return open_backend(settings), temporary_ledger_url() if settings.demo else settings.database_url


def _run(source: Backend | Mirror, ledger: Ledger, options: AuditOptions) -> bool:
    """Reads the matches, and tells whether the run got through."""
    audit = Audit(source, ledger, _print_change, _print_error, Progress.show)
    if isinstance(source, Mirror):
        audit.at_once, audit.trusted = 1, False
    finished = True
    try:
        if options.rejudge:
            audit.rejudge(options.rejudge, options.match_ids)
        else:
            audit.run(options.match_ids, options.recheck)
    except Unfinished as why:
        say(message("audit.not-rejudged" if options.rejudge else "audit.unfinished", error=str(why)), err=True)
        finished = False
    counts = [f"{count:,} {name}" for name, count in ledger.counts().items()]
    say(message("audit.would-hold" if options.dry_run else "audit.holds", count=audit.looked_at, counts=counts))
    if finished and isinstance(source, Mirror):
        _note_figures(audit, source)
    return finished and (not options.luck or _measure(audit, options))


def _note_figures(audit: Audit, mirror: Mirror) -> None:
    try:
        audit.ledger.set_state("siteFigures", audit.retrier.call(mirror.figures))
        audit.ledger.commit()
    except FairpageError as error:
        say(message("audit.mirror.not-compared", cause=error.message), err=True)


def _measure(audit: Audit, options: AuditOptions) -> bool:
    try:
        if obstacle := engine.obstacle():
            raise Unfinished(message("audit.luck.no-engine" if obstacle == "no-engine" else "luck.no-avx2"))
        say(message("audit.luck.measured", count=measure_bots(audit, options.jobs, options.recheck)))
    except Unfinished as why:
        say(message("audit.unfinished", error=str(why)), err=True)
        return False
    return True


def _write_metrics(path: Path, text: str) -> bool:
    try:
        write_atomically(path, text)
    except OSError as error:
        say(message("audit.metrics-unwritten", file=str(path), error=error.strerror), err=True)
        return False
    return True


def _print_change(old: Entry, new: Entry) -> None:
    if new.status and new.codes and (new.codes != old.codes or new.alerts != old.alerts):
        say(f"{new.match_id}: {new.verdict} ({', '.join(new.codes)})")


def _print_error(match_id: str, error: FairpageError) -> None:
    say(message("audit.unread", id=match_id, code=error.code, cause=error.message), err=True)


def _print_warnings(summary: Summary) -> None:
    for disagreement in summary.disagreements:
        say(message("audit.mirror.disagrees", **disagreement._asdict()))
    if summary.site_figures and not summary.disagreements:
        say(message("audit.mirror.agrees"))
    if summary.bots.unusual:
        say(message("audit.luck.unusual"))
    if summary.bots.finding == "unlucky":
        say(message("audit.luck.unlucky"))


def _print_alarms(alarms: Alarms) -> bool:
    for sharer in alarms.sharers:
        kind, role = "reused" if sharer.reused else "revealed", "live" if sharer.live else "ended"
        say(message(f"audit.shared.{kind}-{role}", id=sharer.match_id))
    if alarms.unexplained:
        say(message("audit.unexplained", count=alarms.unexplained))
    return alarms.raised
