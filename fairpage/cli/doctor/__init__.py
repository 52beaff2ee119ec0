"""`fairpage doctor`: tells an operator what is right and what to change. It prints no seed and no token."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import closing

import click

from fairpage.backend.client import Backend
from fairpage.cli.doctor.dealing import check_dealing
from fairpage.cli.doctor.lines import ERROR, FIX, NOTE, Line, line
from fairpage.cli.doctor.matches import MatchChecks
from fairpage.cli.doctor.sample import check_sample
from fairpage.cli.doctor.setup import check_ledger, check_list, check_settings, check_unknown_id
from fairpage.cli.terminal import say
from fairpage.demo.backend import open_backend
from fairpage.settings import Settings, read_settings


@click.command()
@click.argument("match_ids", nargs=-1, metavar="MATCH_ID...")
def doctor(match_ids: tuple[str, ...]) -> None:
    """Check the settings, the backend's answers and a sample of its list. Give a finished match and a live one.

    Exit status: 1 if a match's record must be fixed, else 2 if something could not be reached or read, else 0.
    """
    settings = read_settings()
    levels = set()
    with closing(open_backend(settings)) as backend:
        for level, text in _examine(settings, backend, match_ids):
            levels.add(level)
            say(f"{level:5} {text}")
    sys.exit(1 if FIX in levels else 2 if ERROR in levels else 0)


def _examine(settings: Settings, backend: Backend, match_ids: Sequence[str]) -> Iterator[Line]:
    yield from check_settings(settings)
    matches = MatchChecks(backend, settings)
    for match_id in match_ids:
        yield from matches.check(match_id)
    sampled = yield from check_sample(backend, known={*match_ids, *(record.match_id for record, _ in matches.read)})
    yield from check_dealing([*matches.read, *sampled])
    yield from matches.check_live_seeds()
    yield check_unknown_id(backend, answered=bool(matches.read))
    yield check_list(backend)
    if not settings.demo:
        yield from check_ledger(settings)
    if not match_ids:
        yield line(NOTE, "no-ids")
