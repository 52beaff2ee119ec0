"""Reads a sample of the backend's list, since one match may be too short to show a slip."""

from collections.abc import Collection, Iterator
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


class Sample:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self.read: list[tuple[Record, Answer]] = []

    def take(self, known: Collection[str | None]) -> Iterator[Line]:
        """Reads matches other than the `known`. One that is wrong is only a note: judging them is the audit's job."""
        listed = [match_id for match_id in self._listed() if match_id not in known]
        earlier = listed[:-LAST]
        for match_id in [*earlier[:: len(earlier) // SPREAD + 1], *listed[-LAST:]]:
            try:
                answer = self._backend.adapt(self._backend.fetch_body(match_id))
                record = self._backend.read(answer, match_id, listed=True)
            except FairpageError as error:
                yield line(NOTE, "sample.unread", match=match_id[:200], cause=error.message)
                if isinstance(error, NO_ANSWER):
                    break
                continue
            self.read.append((record, answer))
            result = verify(record)
            if codes := sorted({finding.code for finding in result.findings if finding.level != "note"}):
                yield line(NOTE, "sample.problem", match=match_id, verdict=result.verdict, codes=", ".join(codes))
                yield from (line(NOTE, "hint", code=hint.code, cause=hint.message) for hint in hints_for(result))
        if self.read:
            yield line(OK, "sample.read", count=len(self.read))

    def _listed(self) -> list[str]:
        from fairpage.audit.run.listing import read_page

        ids: dict[str, None] = {}
        cursor = ""
        with suppress(FairpageError):  # the check of the list says so
            for _ in range(MOST_PAGES if self._backend.list_url else 0):
                page = read_page(self._backend.list_json, cursor)
                ids |= dict.fromkeys(page.match_ids)
                if page.next_cursor is None or page.next_cursor == cursor:
                    break
                cursor = page.next_cursor
        return list(ids)
