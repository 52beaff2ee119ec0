"""Reads a sample of the backend's list, since one match may be too short to show a slip."""

from collections.abc import Collection, Generator
from contextlib import suppress

from fairpage.backend.client import Answer, Backend
from fairpage.checkform.hints import hints_for
from fairpage.cli.doctor.lines import NOTE, OK, Line, line
from fairpage.cli.doctor.setup import NO_ANSWER
from fairpage.core.errors import FairpageError
from fairpage.core.record import Record
from fairpage.core.verdict import verify

MOST_PAGES = 20
LAST, SPREAD = 10, 10  # the end of the list has the live matches, and those of today's dealer


def check_sample(backend: Backend, known: Collection[str | None]) -> Generator[Line, None, list[tuple[Record, Answer]]]:
    """Reads and returns matches other than the `known`. A wrong one is only a note: judging is the audit's job."""
    read = []
    listed = [match_id for match_id in _listed_ids(backend) if match_id not in known]
    earlier = listed[:-LAST]
    for match_id in [*earlier[:: len(earlier) // SPREAD + 1], *listed[-LAST:]]:
        try:
            answer = backend.adapt(backend.fetch_body(match_id))
            record = backend.read(answer, match_id, listed=True)
        except FairpageError as error:
            yield line(NOTE, "sample.unread", match=match_id[:200], cause=error.message)
            if isinstance(error, NO_ANSWER):
                break
            continue
        read.append((record, answer))
        result = verify(record)
        if codes := sorted({finding.code for finding in result.findings if finding.level != "note"}):
            yield line(NOTE, "sample.problem", match=match_id, verdict=result.verdict, codes=", ".join(codes))
            yield from (line(NOTE, "hint", code=hint.code, cause=hint.message) for hint in hints_for(result))
    if read:
        yield line(OK, "sample.read", count=len(read))
    return read


def _listed_ids(backend: Backend) -> list[str]:
    from fairpage.audit.run.listing import read_page

    ids: dict[str, None] = {}
    cursor = ""
    with suppress(FairpageError):  # the check of the list says so
        for _ in range(MOST_PAGES if backend.list_url else 0):
            page = read_page(backend.list_json, cursor)
            ids |= dict.fromkeys(page.match_ids)
            if page.next_cursor is None or page.next_cursor == cursor:
                break
            cursor = page.next_cursor
    return list(ids)
