"""`fairpage verify`."""

import json
import sys
from collections import Counter
from collections.abc import Iterator
from typing import BinaryIO

import click

from fairpage.backend.batch import few_at_a_time
from fairpage.checkform.fields import read_nonces
from fairpage.cli.idlist import load_id_list
from fairpage.cli.output import EXIT_STATUS, Checked, csv_file, csv_row, text_lines
from fairpage.cli.sources import Source, Sources
from fairpage.cli.terminal import Progress, say
from fairpage.core.errors import BadInput, FairpageError, InvalidCopy
from fairpage.core.reader import parse_own
from fairpage.core.record import MAX_BYTES
from fairpage.matchfiles.comparison import games_for
from fairpage.matchfiles.reader import read_match_file
from fairpage.receipts.keys import read_verifier_keys
from fairpage.report import Report, build_report
from fairpage.settings import read_settings
from fairpage.text import decode_text
from fairpage.words.tables import message

MOST_ROUNDS = 100_000


def _nonces(_context: click.Context, _option: click.Parameter, text: str | None) -> range | None:
    try:
        return None if text is None else read_nonces(text, MOST_ROUNDS)
    except BadInput as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("inputs", nargs=-1, metavar="[FILE | - | LINK]...")
@click.option("--match", "match_ids", multiple=True, metavar="ID", help="A match from the backend. May be repeated.")
@click.option("--ids", type=click.File("rb"), help="Ids or links, one to a line or as CSV with a match column.")
@click.option("--commitment", help="Own copy: the commitment that you were shown.")
@click.option("--client-seed", help="Own copy: your seed.")
@click.option("--mat", type=click.File("rb"), help="Own copy: your match file (.mat or .txt).")
@click.option("--receipt", type=click.File("rb"), help="Own copy: a receipt that the site signed.")
@click.option("--key", "vkeys", multiple=True, metavar="VKEY", help="The site's verifier key. May be repeated.")
@click.option("--nonces", metavar="A-B", callback=_nonces, help="Also give these rounds' mines under the same seeds.")
@click.option("--json", "as_json", is_flag=True, help="Print a report or an error on each line.")
@click.option("--csv", "as_csv", is_flag=True, help="Print a table for a spreadsheet.")
def verify(
    inputs: tuple[str, ...],
    match_ids: tuple[str, ...],
    ids: BinaryIO | None,
    commitment: str | None,
    client_seed: str | None,
    mat: BinaryIO | None,
    receipt: BinaryIO | None,
    vkeys: tuple[str, ...],
    nonces: range | None,
    as_json: bool,
    as_csv: bool,
) -> None:
    """Verify record files (.json, .jsonl), signed evidence files, fair-dice links, or matches from the backend.

    It exits with 1 if anything failed or differs, else 2 after an error, else 3 if anything is pending or
    incomplete. 0 means that all was verified. What the audit holds against a match from the backend counts too.
    """
    if as_json and as_csv:
        raise click.UsageError(str(message("verify.json-or-csv")))
    if nonces and as_csv:
        raise click.UsageError(str(message("verify.nonces-or-csv")))
    if not (inputs or match_ids or ids):
        if sys.stdin.isatty():
            raise click.UsageError(str(message("verify.no-input")))
        inputs = ("-",)
    note = decode_text(receipt.read(MAX_BYTES)) if receipt else None
    options = [("--commitment", commitment), ("--client-seed", client_seed), ("--receipt", note)]
    for option, value in [*options, *(("--key", vkey.strip()) for vkey in vkeys)]:
        if value == "":  # most likely an unset shell variable, which must not pass for a comparison
            raise click.UsageError(str(message("verify.empty-option", option=option)))
    settings = read_settings()
    try:
        own = parse_own({"commitment": commitment, "clientSeed": client_seed, "receipt": note})
        given_keys = read_verifier_keys(" ".join(vkeys))
        in_file = read_match_file(mat.read(MAX_BYTES + 1)) if mat else []
        listed, rows_lost = load_id_list(ids)
    except FairpageError as error:
        if as_json:
            click.echo(json.dumps(error.to_json()))
        raise
    references = [*match_ids, *listed]
    if references and settings.demo:
        say(message("verify.demo"), err=True)

    def check(source: Source) -> Report:
        record, brought = source.load()
        copies = [*brought, own] if own else brought
        match_file = games_for(record, in_file) if in_file else None
        signed = any(copy.receipt for copy in copies)
        if given_keys and not (signed or ids):  # a file with its signature cut out must not pass for a signed one
            raise InvalidCopy(message("verify.nothing-signed"))
        report = build_report(record, copies, match_file, (given_keys or source.keys()) if signed else ())
        if nonces:
            report.result.add_rounds(nonces)
            if not report.result.computed.rounds:
                say(f"{source.label}: {message('verify.no-rounds')}", err=True)
        return report

    with Sources(settings, given_keys) as sources:
        wanted = [source for argument in inputs for source in sources.from_argument(argument)]
        wanted += map(sources.from_reference, references)
        outcomes = (
            Checked(source.label, outcome, sources.ledger.note(source.label) if source.in_own_backend else None)
            for source, outcome in few_at_a_time(check, wanted)
        )
        tally = _print_outcomes(outcomes, len(wanted), as_json, as_csv)
    for unread in (one for one in in_file if one.error):
        say(f"{unread.part}: {unread.error}", err=True)
    if sum(not one.error for one in in_file) > len(wanted):
        say(message("match-file.other-matches"), err=True)
    if ids or len(wanted) > 1:
        parts = ", ".join(f"{tally[name]:,} {name}" for name in EXIT_STATUS if tally[name])
        say(message("verify.tally", count=len(wanted), parts=parts), err=as_json or as_csv)
    tally["error"] += rows_lost
    sys.exit(next(status for name, status in EXIT_STATUS.items() if tally[name]))


def _print_outcomes(outcomes: Iterator[Checked], total: int, as_json: bool, as_csv: bool) -> Counter[str]:
    tally: Counter[str] = Counter()
    rows = []
    for checked in outcomes:
        tally[checked.worst_verdict] += 1
        if as_csv:
            rows.append(csv_row(checked))
        elif as_json:
            say(json.dumps(checked.to_json()))
        else:
            for line in text_lines(checked):
                say(line)
        Progress.show(tally.total(), total)
    Progress.clear()
    if as_csv:
        click.echo(csv_file(rows), nl=False)
    return tally
