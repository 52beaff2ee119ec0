"""`fairpage doctor`: tells an operator what is right and what to change. It prints no seed and no token."""

import os
import secrets
import sys
import time
from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from urllib.parse import urlsplit

import click

from fairpage.backend.client import Backend
from fairpage.backend.errors import BackendDown, BackendRefused, BackendTimeout, Busy, MatchNotFound
from fairpage.cli.output import summary_of
from fairpage.cli.terminal import load_settings, say
from fairpage.core.errors import Trouble
from fairpage.core.fields import Fields
from fairpage.core.record import Record
from fairpage.demo.backend import open_backend
from fairpage.links import BadMatchId, read_reference
from fairpage.report import Report, build_report
from fairpage.settings import Settings, unknown_settings

OK, NOTE, FIX, ERROR = "ok", "note", "FIX", "ERROR"
Line = tuple[str, str]
SLOW_SECONDS = 0.5

ADVICE_BY_TROUBLE: dict[type[Trouble], str] = {
    BadMatchId: "Give the id as the game shows it.",
    MatchNotFound: "Check the id, and the path in FAIRPAGE_BACKEND_URL.",
    BackendRefused: "Check FAIRPAGE_BACKEND_TOKEN.",
    BackendDown: "Check the host and port in FAIRPAGE_BACKEND_URL, and the backend's own log.",
    BackendTimeout: "Speed the backend up, or raise FAIRPAGE_BACKEND_TIMEOUT.",
    Busy: "Exempt this machine from the backend's rate limit.",
}
ADVICE_BY_CAUSE = {
    "refusals.other-scheme": "List the site's schemes in FAIRPAGE_SCHEMES.",
    "refusals.other-first-roll": "Set FAIRPAGE_FIRST_ROLL to the number that the game starts from.",
    "backend.redirect": "Put the final address into FAIRPAGE_BACKEND_URL.",
    "backend.not-json": "Check that FAIRPAGE_BACKEND_URL is the record's address and not a web page.",
}
ADVICE_BY_FINDING = {
    "no-commitment": "Send commitment from the start of the match.",
    "seed-withheld": "Send serverSeed as soon as the match has ended, also when it is abandoned.",
    "not-recorded": "Send every roll, or the minePositions.",
    "seat-missing": "Send seat with every turn.",
    "client-seed-mismatch": "Join the seeds in seat order with a colon, or send clientSeed without players' seeds.",
    "roll-sequence": "Number the rolls without gaps through all games, from FAIRPAGE_FIRST_ROLL.",
    "opening-rule": "Die 1 of an opening is seat 1's, and seats count from 1.",
}


@click.command()
@click.argument("match_ids", nargs=-1, metavar="MATCH_ID...")
def doctor(match_ids: tuple[str, ...]) -> None:
    """Check the settings and the backend's answers. Give a finished match and a live one.

    Exit status: 1 if something must be fixed, else 2 if something could not be read, else 0.
    """
    settings = load_settings()
    levels = set()
    with closing(open_backend(settings)) as backend:
        about_matches = (line for match_id in match_ids for line in _check_match(backend, match_id))
        for level, text in chain(_check_settings(settings), about_matches, _check_rest(backend, settings)):
            levels.add(level)
            say(f"{level:5} {text}")
    if not match_ids:
        say(f"{NOTE:5} No record was checked. Give the ids of a finished match and a live one.")
    sys.exit(1 if FIX in levels else 2 if ERROR in levels else 0)


def _check_settings(settings: Settings) -> Iterator[Line]:
    rules = settings.rules
    yield OK, f"The settings are valid: {', '.join(rules.schemes)}, with rolls numbered from {rules.first_roll}."
    for name in unknown_settings(os.environ):
        yield NOTE, f"{name} is not a setting. Is it misspelt?"
    if settings.demo:
        yield NOTE, "No backend is set, so these are the demo matches. Set FAIRPAGE_BACKEND_URL."
    url = urlsplit(settings.backend_url or "")
    if settings.backend_token and url.scheme == "http" and url.hostname not in ("localhost", "127.0.0.1", "::1"):
        yield NOTE, "The token travels over plain HTTP. Use https:// unless the network is private."


def _check_match(backend: Backend, reference: str) -> Iterator[Line]:
    try:
        match_id = read_reference(reference).match_id
        started = time.monotonic()
        answer = backend.fetch_json(match_id)
        seconds = time.monotonic() - started
        record = backend.read(answer, match_id)
    except Trouble as trouble:
        yield ERROR, f"{reference}: {trouble} {_advice(trouble)}"
        return
    lines = [
        (NOTE if seconds > SLOW_SECONDS else OK, f"The backend sent a valid record in {seconds * 1000:.0f} ms."),
        *_check_report(build_report(record)),
        *_check_habits(record, Fields(answer)),
    ]
    yield from ((level, f"{match_id}: {text}") for level, text in lines)


def _advice(trouble: Trouble) -> str:
    general = "Send the record as docs/record.md describes it, or reshape it with FAIRPAGE_BACKEND_ADAPTER."
    return ADVICE_BY_TROUBLE.get(type(trouble)) or ADVICE_BY_CAUSE.get(trouble.cause.key, general)


def _check_report(report: Report) -> Iterator[Line]:
    yield FIX if report.problems else OK, f"{report.verdict}. {summary_of(report)}"
    first_of_each = {finding.code: finding for finding in reversed(report.result.findings)}
    for code, finding in reversed(first_of_each.items()):
        text = f"{code}: {finding.message} {ADVICE_BY_FINDING.get(code, '')}".strip()
        yield NOTE if finding.level == "note" else FIX, text
    yield from ((FIX, f"hint {hint.code}: {hint.message}") for hint in report.hints)


def _check_habits(record: Record, given: Fields) -> Iterator[Line]:
    if not record.ended:
        leaked = [name for name in ("serverSeed", "minePositions") if given.has(name)]
        for name in leaked:
            yield (
                FIX,
                f"The backend sends {name} while playing. fairpage drops it, but it must stay secret until the end.",
            )
        if not leaked:
            yield OK, "The backend keeps the live seed to itself."
    if any(roll.kind == "turn" for roll in record.rolls) and not record.has_seats:
        yield NOTE, "No roll has a seat, so who rolled cannot be checked. Send seat with each roll."
    if record.client_seed and not record.player_seeds:
        yield NOTE, "No seeds are listed by player, so players cannot find their own. Send players[].clientSeed."


def _check_rest(backend: Backend, settings: Settings) -> Iterator[Line]:
    from fairpage.audit.reader import LedgerReader, LedgerUnavailable

    try:
        backend.fetch(f"fairpage-doctor-{secrets.token_hex(4)}")
        yield NOTE, "The backend sent a record for a made-up id. It should answer 404."
    except MatchNotFound:
        yield OK, "An unknown id gets a 404."
    except Trouble as trouble:
        yield NOTE, f"An unknown id should get a 404. {trouble}"
    if not backend.list_url:
        yield NOTE, "FAIRPAGE_BACKEND_LIST_URL is not set, so the audit needs --ids."
    else:
        try:
            yield OK, f"The first page of the list holds {len(backend.list_page('').match_ids)} ids."
        except Trouble as trouble:
            yield ERROR, f"The list: {trouble} Check FAIRPAGE_BACKEND_LIST_URL and FAIRPAGE_BACKEND_LIST_ADAPTER."
    if settings.demo:
        return
    try:
        with closing(LedgerReader(settings.database_url)) as ledger:
            stale = ledger.standing().stale
        yield (NOTE, "No audit has finished lately. Run fairpage audit.") if stale else (OK, "The audit is up to date.")
    except LedgerUnavailable as error:
        yield ERROR, f"The ledger cannot be read. {error}"
