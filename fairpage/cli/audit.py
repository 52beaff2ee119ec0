"""`fairpage audit` and `fairpage explain`. SQLAlchemy is slow to import, so only they load it."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, BinaryIO

import click

from fairpage.audit.entry import Entry
from fairpage.cli.terminal import CannotRun, Progress, load_settings, printable, say
from fairpage.core.errors import Trouble
from fairpage.demo.backend import open_backend
from fairpage.inputs.idlist import MAX_LIST_BYTES, read_id_list
from fairpage.links import BadMatchId, read_reference

if TYPE_CHECKING:
    from fairpage.audit.ledger import Ledger

LONGEST_PUBLIC_TEXT = 2000


@click.command()
@click.option("--ids", type=click.File("rb"), help="Take the ids from this file instead of the backend's list.")
@click.option("--recheck", is_flag=True, help="Look at every match again, to catch rewritten records.")
@click.option("--dry-run", is_flag=True, help="Show what would be recorded, and record nothing.")
@click.option("--rejudge", metavar="REASON", help="Judge everything afresh. The reason is published as a correction.")
def audit(ids: BinaryIO | None, recheck: bool, dry_run: bool, rejudge: str | None) -> None:
    """Check the backend's matches, and record the results for the transparency page.

    It exits with 1 as long as any failure on the books is unexplained. Otherwise 2 means that the run was cut
    short, and 0 that it finished, even if some matches could not be read.
    """
    from fairpage.audit.database import AuditRunning
    from fairpage.audit.job import Audit, Unfinished
    from fairpage.audit.ledger import ledger_beside_run, ledger_for_run
    from fairpage.demo.ledger import temporary_ledger_url

    settings = load_settings()
    if rejudge is not None and not rejudge.strip():
        raise click.UsageError("--rejudge needs a reason, which the transparency page will show.")
    reason = rejudge and _public_text(rejudge)
    match_ids = _read_ids(ids) if ids else None
    if match_ids is None and not (settings.demo or settings.backend_list_url):
        raise CannotRun("Set FAIRPAGE_BACKEND_LIST_URL, or give the ids with --ids FILE.")
    if settings.demo:
        say("No backend is set, so this audits the demo matches into a temporary ledger.", err=True)
    url = temporary_ledger_url() if settings.demo else settings.database_url

    with _ledger_errors():
        try:
            with closing(open_backend(settings)) as backend, ledger_for_run(url, dry_run) as ledger:
                run = Audit(backend, ledger, _tell_change, _tell_trouble, Progress.show)
                if reason:
                    ledger.start_afresh(reason, run.clock())
                    ledger.commit()
                finished = True
                try:
                    run.run(match_ids, recheck)
                except Unfinished as why:
                    say(f"The audit did not finish. {why}", err=True)
                    finished = False
                counts = ", ".join(f"{count:,} {name}" for name, count in ledger.counts().items())
                say(f"Looked at {run.looked_at:,}. The ledger {'would hold' if dry_run else 'holds'}: {counts}.")
                if dry_run:
                    say("This was a dry run: nothing was recorded.")
                sys.exit(1 if _tell_failures(ledger) else 0 if finished else 2)
        except AuditRunning as running:
            say(str(running), err=True)
            with ledger_beside_run(url) as ledger:
                sys.exit(1 if _tell_failures(ledger) else 2)


@click.command()
@click.argument("match_id")
@click.argument("explanation")
def explain(match_id: str, explanation: str) -> None:
    """Publish an explanation beside a failed or withheld match. An empty one removes it."""
    from fairpage.audit.ledger import ledger_beside_run

    settings = load_settings()
    if settings.demo:
        raise CannotRun("No backend is set, and the demo's ledger is temporary.")
    with _ledger_errors(), ledger_beside_run(settings.database_url) as ledger:
        ledger.explain(_id_in(match_id), _public_text(explanation))
    say("Saved. The match stays on the books.")


@contextmanager
def _ledger_errors() -> Iterator[None]:
    from sqlalchemy.exc import SQLAlchemyError

    from fairpage.audit.database import describe
    from fairpage.audit.schema import LedgerError

    try:
        yield
    except LedgerError as error:
        raise CannotRun(str(error)) from None
    except (SQLAlchemyError, OSError) as error:
        raise CannotRun(f"The ledger cannot be used: {describe(error)}") from None


def _public_text(text: str) -> str:
    if len(text) > LONGEST_PUBLIC_TEXT:
        raise CannotRun(f"The text is longer than {LONGEST_PUBLIC_TEXT:,} characters.")
    return printable(" ".join(text.split()))


def _read_ids(file: BinaryIO) -> list[str]:
    try:
        return [_id_in(entry) for entry in read_id_list(file.read(MAX_LIST_BYTES + 1))]
    except Trouble as trouble:
        raise CannotRun(str(trouble)) from None


def _id_in(reference: str) -> str:
    try:
        return read_reference(reference).match_id
    except BadMatchId:
        return printable(reference)


def _tell_change(old: Entry, new: Entry) -> None:
    if new.codes and new.codes != old.codes:
        say(f"{new.match_id}: {new.verdict} ({', '.join(new.codes)})")


def _tell_trouble(match_id: str, trouble: Trouble) -> None:
    say(f"{match_id}: could not be read ({trouble.code}). {trouble}", err=True)


def _tell_failures(ledger: "Ledger") -> bool:
    held_back, unexplained = ledger.held_back(), ledger.unexplained_failures()
    for match_id, live in held_back:
        what = "is live, and shares its seed with another match" if live else "shares its seed with a live match"
        say(f"{match_id}: seed-reused. It {what}. This is not published until that is over.")
    if unexplained:
        say(f'Failed matches without an explanation: {unexplained:,}. Add one with: fairpage explain ID "TEXT"')
    return bool(held_back or unexplained)
