"""`fairpage luck`."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import click

from fairpage.backend.batch import few_at_a_time
from fairpage.cli.sources import Source, Sources, file_label, read_file
from fairpage.cli.terminal import CannotRun, Progress, say
from fairpage.core.errors import BadInput, FairpageError
from fairpage.core.verdict import verify
from fairpage.luck import engine
from fairpage.luck.chances import Attempts
from fairpage.luck.history import MOST_MATCHES, History
from fairpage.luck.matches import Match, match_of_file, match_of_record
from fairpage.luck.pooling import totals_of, totals_of_history
from fairpage.luck.process import measure_many
from fairpage.luck.request import MOST_UPLOAD_BYTES, history_key_in
from fairpage.luck.totals import FEWEST_FOR_ODDS, Measured, Missing, Row, Totals, with_audit
from fairpage.matchfiles.games import FileMatch
from fairpage.matchfiles.reader import is_binary, read_match_file
from fairpage.settings import read_settings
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
@click.option("--history", "key", metavar="KEY", help="A player's history from the backend, by its key or its link.")
@click.option("--last", type=click.IntRange(1), help="So many of the history's newest matches. By default 100.")
@click.option(
    "--player", "players", multiple=True, metavar="NAME", help="Whose luck. Repeat it to join one person's names."
)
@click.option("--run", is_flag=True, help="These are all the player's matches of a period, won and lost: give odds.")
@click.option("--jobs", type=click.IntRange(1, 256), help="Processes that measure. By default one for each core.")
@click.option("--json", "as_json", is_flag=True, help="Print the totals and every roll's luck as one JSON object.")
def luck(
    inputs: tuple[str, ...],
    match_ids: tuple[str, ...],
    key: str | None,
    last: int | None,
    players: tuple[str, ...],
    run: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Measure one player's luck against the opponents', from match files, records or a history. - is standard input.

    It exits with 2 if anything could not be read or fetched, and otherwise with 0, whatever the luck.
    """
    if not (inputs or match_ids or key):
        raise click.UsageError(str(message("luck.no-input")))
    if key and (inputs or match_ids or players):
        raise click.UsageError(str(message("luck.history-alone")))
    if last and not key:
        raise click.UsageError(str(message("luck.last-alone")))
    if obstacle := engine.obstacle():
        raise CannotRun(message("luck.install" if obstacle == "no-engine" else "luck.no-avx2"))
    with Sources(read_settings()) as sources:
        wanted = [one for name in _without_folders(inputs) for one in _from_argument(name, sources)]
        wanted += [_from_source(sources.from_reference(reference), None) for reference in dict.fromkeys(match_ids)]
        history = None
        if key:
            history = History.newest(sources.backend.history(history_key_in(key) or key), last or MOST_MATCHES)
            wanted += [_from_source(sources.from_history(match_id), None) for match_id in history.seats]
        outcomes = list(_outcomes(wanted, min(jobs or os.cpu_count() or 1, len(wanted)), sources))
    totals = totals_of_history(outcomes, history) if history else totals_of(outcomes, players, run)
    if totals.rows and not any(row.seat for row in totals.rows):
        if any(row.needs_seat for row in totals.rows):
            raise CannotRun(message("luck.which-seat"))
        if players:
            raise CannotRun(message("luck.no-such-player", player=players[0], names=totals.names[:10]))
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
    try:
        data = read_file(name)  # once, since it may be a pipe
    except FairpageError:
        data = None  # it may be a link. If not, `Sources` says what is wrong
    if data and (is_binary(data) or not decode_text(data[:4096]).lstrip().startswith(("{", "["))):
        return _from_match_file(file_label(name), data)
    return [_from_source(source, source.label) for source in sources.from_argument(name, data)]


def _from_match_file(name: str, data: bytes) -> list[Input]:
    try:
        found = read_match_file(data, largest_zip=MOST_UPLOAD_BYTES)
    except BadInput as error:
        found = [FileMatch(error=error)]
    return [Input(None, one.label(name), partial(_load_match, one, name)) for one in found]


def _load_match(found: FileMatch, name: str) -> Match:
    if found.error:
        raise found.error
    return match_of_file(found, name)


def _from_source(source: Source, file_name: str | None) -> Input:
    def load() -> Match:
        record, _ = source.load()
        return match_of_record(record, verify(record).verdict, file_name)

    return Input(None if file_name else source.label, file_name, load, source.in_own_backend)


def _outcomes(wanted: list[Input], jobs: int, sources: Sources) -> Iterator[Measured | Missing]:
    loaded = few_at_a_time(lambda one: one.load(), wanted)
    measured = measure_many(loaded, lambda pair: pair[1].games if isinstance(pair[1], Match) else (), jobs)
    for done, (((match_id, source, _, is_own), found), measure) in enumerate(measured, 1):
        Progress.show(done, len(wanted))
        outcome = Measured.of(found, measure) if isinstance(found, Match) else Missing(match_id, source, found)
        yield with_audit(outcome, sources.ledger.note(match_id).to_json()) if match_id and is_own else outcome
    Progress.clear()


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
    for side, unnamed in zip(totals.sides, ("Player", "Opponents"), strict=True) if totals.counted else ():
        tried = {"entries": side.entries, "hits": side.hits, "doubles": side.doubled}
        parts = {name: _attempts(attempts, totals.gives_chances) for name, attempts in tried.items()}
        key = "luck.side" if totals.measured else "luck.side-unmeasured"
        yield str(message(key, who=side.name or unnamed, points=f"{side.luck:+.1f}", **parts))
    if totals.z is None:
        return
    won, lost, count = totals.results["won"], totals.results["lost"], len(totals.measured)
    yield str(message("luck.tally", count=count, total=len(totals.listed), won=won, lost=lost, z=f"{totals.z:.2f}"))
    if totals.estimates:
        yield str(message("luck.estimated", count=totals.estimates))
    mine, theirs = totals.sides
    lead = message(totals.lead_key, who=mine.name, other=theirs.name, points=f"{abs(totals.lead):.1f}")
    yield f"{lead} {message('luck.point')}"
    if totals.odds:
        yield f"{totals.odds} {message('luck.bad-streak' if totals.is_whole_history else 'luck.if-unbroken')}"
    else:
        yield str(message(f"luck.no-odds.{totals.why_no_odds}", count=FEWEST_FOR_ODDS))


def _attempts(attempts: Attempts, with_chance: bool) -> str:
    counts = {"count": attempts.made, "total": attempts.tries, "expected": f"{attempts.expected:.1f}"}
    if with_chance and attempts.tries:
        return str(message("luck.attempts-with-chance", chance=f"{attempts.chance:.2g}", **counts))
    return str(message("luck.attempts", **counts))


def _note(row: Row | Missing, player: str | None) -> str | None:
    if isinstance(row, Missing):
        return f"{row.source or row.match_id}: {row.error}"
    if row.match.obstacle:
        parts = [message(f"luck.obstacles.{row.match.obstacle}")]
    elif row.same_as:
        parts = [message("luck.same-match", other=row.same_as.source or row.same_as.match_id)]
    elif row.needs_seat:
        parts = [message("luck.which-seat")]
    elif not row.seat:
        parts = [message("luck.not-in-match", who=player)]
    elif row.measure.gaps:
        gap = max(row.measure.gaps, key=lambda gap: bool(gap.rolls))
        parts = [message("luck.unmeasured", count=row.unmeasured)] if row.unmeasured else []
        parts.append(message(f"luck.gaps.{gap.reason}", game=gap.game, text=gap.text))
    elif row.match.in_progress:
        parts = [message("match-file.in-progress")]
    else:
        return None
    return f"{row.match.source or row.match.match_id}: {' '.join(map(str, parts))}"
