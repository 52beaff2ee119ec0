"""Keeps the site from serving a match that gives away the seed of a live one."""

import logging
from collections.abc import Callable

from fairpage.audit.ledger.reuse import given_away_by
from fairpage.audit.publish.reader import LedgerReader
from fairpage.backend.cache import ReportCache
from fairpage.backend.coming_seeds import runs_ahead
from fairpage.backend.errors import BackendError
from fairpage.core.errors import FairpageError
from fairpage.core.record import Record
from fairpage.report import Report
from fairpage.words.tables import message

MOST_ASKED = 6


class HeldBack(BackendError):
    """The match is not served yet. It looks like any backend fault, so that the answer does not point at it."""


class GuardedCache(ReportCache):
    """A ReportCache that holds such matches back, even those that it cached before the ledger knew."""

    def __init__(self, fetch: Callable[[str], Record], log: logging.Logger, ledger: LedgerReader) -> None:
        super().__init__(fetch, log)
        self._ledger = ledger

    def report(self, match_id: str) -> tuple[Report, float]:
        report, until = super().report(match_id)
        if digests := given_away_by(report.record):
            others = self._ledger.live_with(digests) - {match_id}
            if len(others) > MOST_ASKED or not all(self._is_safe_from(report.record, other) for other in others):
                raise HeldBack(message("backend.status", status=503))
        return report, until

    def _is_safe_from(self, record: Record, match_id: str) -> bool:
        """Whether the record tells nothing of that match's coming rolls. The ledger is too old to say."""
        try:
            other = super().report(match_id)[0].record
        except FairpageError:
            return False
        return not other.seed_is_secret or (not record.ended and not runs_ahead(record, other))
