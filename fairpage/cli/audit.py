"""`fairpage audit` and `fairpage explain`. SQLAlchemy is slow to import, so only they load it."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Any, BinaryIO

import click

from fairpage.cli.idlist import load_id_list
from fairpage.cli.terminal import CannotRun, printable, say
from fairpage.links import BadMatchId, read_reference
from fairpage.settings import read_settings
from fairpage.words.tables import message

LONGEST_PUBLIC_TEXT = 2000


@click.command()
@click.option("--ids", type=click.File("rb"), help="Take the ids from this file instead of the backend's list.")
@click.option("--site", metavar="URL", help="Audit another site from outside, into a ledger of your own.")
@click.option("--recheck", is_flag=True, help="Look at every match again, to catch rewritten records.")
@click.option("--dry-run", is_flag=True, help="Show what would be recorded, and record nothing.")
@click.option("--rejudge", metavar="REASON", help="Judge everything afresh. The reason is published as a correction.")
@click.option("--forget", metavar="ID", multiple=True, help="Only remove this id, which never had a record.")
@click.option("--luck", is_flag=True, help="Also measure the luck of the house's bots.")
@click.option("--jobs", type=click.IntRange(1, 256), default=1, help="How many processes measure luck.")
@click.option("--metrics", type=click.Path(dir_okay=False, path_type=Path), help="Write Prometheus text to this file.")
def audit(ids: BinaryIO | None, forget: tuple[str, ...], rejudge: str | None, **others: Any) -> None:
    """Check the backend's matches, and record the results for the transparency page.

    It exits with 1 as long as any failure in the ledger is unexplained. Otherwise 2 means that the run did not get
    through, and 0 that it did, even if a few matches could not be read.
    """
    from fairpage.cli.auditrun import AuditOptions, forget_ids, run_audit

    settings = read_settings()
    options = AuditOptions(rejudge and _public_text(rejudge), **others)
    if forget:
        if ids or options.site or options.recheck or options.luck or options.metrics or rejudge is not None:
            raise click.UsageError(str(message("audit.forget-alone")))
        forget_ids(settings, [_id_in(reference) for reference in forget], options.dry_run)
        return
    if rejudge is not None and not rejudge.strip():
        raise click.UsageError(str(message("audit.no-reason")))
    references, rows_lost = load_id_list(ids)
    status = run_audit(settings, options._replace(match_ids=list(map(_id_in, references)) or None))
    sys.exit(status or (2 if rows_lost else 0))


@click.command()
@click.argument("match_id")
@click.argument("explanation")
def explain(match_id: str, explanation: str) -> None:
    """Publish an explanation beside a failed or withheld match. An empty one removes it."""
    from fairpage.audit.ledger.writer import ledger_beside_run
    from fairpage.audit.publish.reader import LedgerReader
    from fairpage.cli.auditrun import ledger_errors

    settings = read_settings()
    with closing(LedgerReader(settings.database_url)) as reader:
        if settings.demo and not reader.is_mirror():
            raise CannotRun(message("audit.demo-is-temporary"))
    with ledger_errors(), ledger_beside_run(settings.database_url) as ledger:
        ledger.explain(_id_in(match_id), _public_text(explanation))
    say(message("audit.explained"))


def _public_text(text: str) -> str:
    if len(text) > LONGEST_PUBLIC_TEXT:
        raise CannotRun(message("audit.text-too-long", limit=LONGEST_PUBLIC_TEXT))
    return printable(" ".join(text.split()))


def _id_in(reference: str) -> str:
    try:
        return read_reference(reference).match_id
    except BadMatchId:
        return printable(reference)
