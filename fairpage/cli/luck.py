"""`fairpage luck`."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from fairpage.backend.batch import few_at_a_time
from fairpage.backend.transport import Caller
from fairpage.cli.sources import Source, Sources
from fairpage.cli.terminal import CannotRun, Progress, say
from fairpage.core.errors import BadInput, Trouble
from fairpage.core.record import MAX_BYTES
from fairpage.core.verdict import verify
from fairpage.demo.backend import open_backend
from fairpage.luck import engine
from fairpage.luck.matches import Match, match_of_file, match_of_record
from fairpage.luck.pooling import totals_of
from fairpage.luck.process import measure_many
from fairpage.luck.totals import FEWEST_FOR_ODDS, Attempts, Measured, Missing, Row, Totals, with_audit
from fairpage.matchfiles.games import FileMatch
from fairpage.matchfiles.reader import is_binary, read_match_file
from fairpage.settings import Settings, read_settings
from fairpage.text import decode_text
from fairpage.words.tables import message

MOST_NOTES = 30


class Input(NamedTuple):
    match_id: str | None
    source: str | None
    load: Callable[[], Match]
    in_own_backend: bool = False


@click.command()
@click.argument("inputs", nargs=-1, metavar="[FILE | FOLDER | LINK]...")
@click.option("--match", "match_ids", multiple=True, metavar="ID", help="A match from the backend. May be repeated.")
@click.option("--player", metavar="NAME", help="Whose luck. By default the one who is in all the matches.")
@click.option("--run", is_flag=True, help="These are all the player's matches of a period, won and lost: give odds.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes that measure. By default one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print the totals and every roll's luck as one JSON object.")
def luck(
    inputs: tuple[str, ...], match_ids: tuple[str, ...], player: str | None, run: bool, jobs: int | None, as_json: bool
) -> None:
    """Measure one player's luck against the opponents', from match files and records.

    It exits with 2 if anything could not be read or fetched, and otherwise with 0, whatever the luck.
    """
    if not (inputs or match_ids):
        raise click.UsageError(str(message("luck.no-input")))
    if obstacle := engine.obstacle():
        raise CannotRun(message("luck.install" if obstacle == "no-engine" else "luck.no-avx2"))
    settings = read_settings()
    with closing(open_backend(settings)) as backend, closing(Caller(settings.backend_timeout)) as other_sites:
        sources = Sources(backend, other_sites, has_backend=not settings.demo)
        wanted = [one for name in _without_folders(inputs) for one in _from_argument(name, sources)]
        by_id = map(sources.from_reference, dict.fromkeys(match_ids))
        wanted += [
            Input(source.label, None, partial(_load_record, source, None), source.in_own_backend) for source in by_id
        ]
        outcomes = list(_outcomes(wanted, min(jobs or os.cpu_count() or 1, len(wanted))))
    totals = totals_of(_audited(wanted, outcomes, settings), player, run)
    if totals.rows and not any(row.seat for row in totals.rows):
        raise CannotRun(str(message("luck.no-such-player", player=player, names=totals.names[:10])))
    if as_json:
        click.echo(json.dumps(totals.to_json()))
    else:
        for line in _lines(totals):
            say(line)
    sys.exit(2 if len(totals.rows) < len(totals.listed) else 0)


def _without_folders(inputs: tuple[str, ...]) -> Iterator[str]:
    for name in inputs:
        if not os.path.isdir(name):
            yield name
        elif inside := sorted(str(path) for path in Path(name).rglob("[!.]*") if path.is_file()):
            yield from inside
        else:
            raise CannotRun(f"{name}: {message('luck.empty-folder')}")


def _from_argument(name: str, sources: Sources) -> list[Input]:
    if _is_match_file(name):
        with open(name, "rb") as file:
            return _from_match_file(name, file.read(MAX_BYTES + 1))
    return [Input(None, one.label, partial(_load_record, one, one.label)) for one in sources.from_argument(name)]


def _is_match_file(name: str) -> bool:
    """Any file that does not begin like JSON. For all else, `Sources` knows what to do or to say."""
    if not os.path.isfile(name):  # a pipe can be read only once
        return False
    try:
        with open(name, "rb") as file:
            start = file.read(4096)
            return is_binary(start) or not decode_text(start).lstrip().startswith(("{", "["))
    except OSError:
        return False


def _from_match_file(name: str, data: bytes) -> list[Input]:
    try:
        found = read_match_file(data)
    except BadInput as trouble:
        found = [FileMatch(trouble=trouble)]
    return [Input(None, one.label(name), partial(_load_match, one, name)) for one in found]


def _load_match(found: FileMatch, name: str) -> Match:
    if found.trouble:
        raise found.trouble
    return match_of_file(found, name)


def _load_record(source: Source, label: str | None) -> Match:
    record, _ = source.load()
    return match_of_record(record, verify(record).verdict, label)


def _outcomes(wanted: list[Input], jobs: int) -> Iterator[Measured | Missing]:
    loaded = few_at_a_time(lambda one: one.load(), wanted)
    measured = measure_many(loaded, lambda pair: () if isinstance(pair[1], Trouble) else pair[1].games, jobs)
    for done, ((one, found), measure) in enumerate(measured, 1):
        Progress.show(done, len(wanted))
        yield Missing(one.match_id, one.source, found) if isinstance(found, Trouble) else Measured.of(found, measure)
    Progress.clear()


def _audited(wanted: list[Input], outcomes: list[Measured | Missing], settings: Settings) -> list[Measured | Missing]:
    """Adds what the audit says of each match that came from the site's own backend."""
    if not any(one.in_own_backend for one in wanted):
        return outcomes
    from fairpage.audit.publish.reader import LedgerReader  # SQLAlchemy is slow to import
    from fairpage.demo.ledger import ledger_url

    with closing(LedgerReader(ledger_url(settings))) as ledger:
        return [
            with_audit(outcome, ledger.note(one.match_id).to_json()) if one.match_id and one.in_own_backend else outcome
            for one, outcome in zip(wanted, outcomes, strict=True)
        ]


def _lines(totals: Totals) -> Iterator[str]:
    for match in (row.match for row in totals.rows):
        if match.audit and match.audit["verdict"] == "failed":
            yield f"{match.match_id}: {message('luck.audit-failed', codes=match.audit['codes'])}"
        elif match.audit and not match.audit["available"]:
            yield f"{match.match_id}: {message('verify.ledger-unavailable')}"
    notes = [note for row in totals.listed if (note := _note(row, totals.player))]
    yield from notes[:MOST_NOTES]
    if len(notes) > MOST_NOTES:
        yield str(message("verify.more-findings", count=len(notes) - MOST_NOTES))
    if verdicts := [f"{count:,} {verdict}" for verdict, count in totals.verdicts.items() if verdict]:
        yield str(message("luck.verdicts", parts=verdicts))
    for side in totals.sides if totals.counted else ():
        tried = {"entries": side.entries, "hits": side.hits, "doubles": side.doubled}
        said = {name: _attempts(attempts) for name, attempts in tried.items()}
        key = "luck.side" if totals.measured else "luck.side-unmeasured"
        yield str(message(key, who=side.to_json()["name"], points=f"{side.luck:+.1f}", **said))
    if totals.z is None:
        return
    won, lost, count = totals.results["won"], totals.results["lost"], len(totals.measured)
    yield str(message("luck.tally", count=count, total=len(totals.listed), won=won, lost=lost, z=f"{totals.z:.2f}"))
    yield str(message(totals.lead_key, who=totals.player, other=totals.sides[1].name, points=f"{abs(totals.lead):.1f}"))
    if totals.odds_said:
        yield f"{totals.odds_said} {message('luck.if-unbroken')}"
    else:
        yield str(message("luck.too-few" if totals.run else "luck.picking", count=FEWEST_FOR_ODDS))


def _attempts(attempts: Attempts) -> str:
    return str(message("luck.attempts", count=attempts.made, total=attempts.tries, expected=f"{attempts.expected:.1f}"))


def _note(row: Row | Missing, player: str | None) -> str | None:
    if isinstance(row, Missing):
        return f"{row.source or row.match_id}: {row.trouble}"
    if row.match.obstacle:
        said = [message(f"luck.obstacles.{row.match.obstacle}")]
    elif row.same_as:
        said = [message("luck.same-match", other=row.same_as.source or row.same_as.match_id)]
    elif not row.seat:
        said = [message("luck.not-in-match", who=player)]
    elif row.measure.gaps:
        gap = max(row.measure.gaps, key=lambda gap: bool(gap.rolls))
        said = [message("luck.unmeasured", count=row.unmeasured)] if row.unmeasured else []
        said.append(message(f"luck.gaps.{gap.reason}", game=gap.game, text=gap.text))
    elif row.match.in_progress:
        said = [message("match-file.in-progress")]
    else:
        return None
    return f"{row.match.source or row.match.match_id}: {' '.join(map(str, said))}"
