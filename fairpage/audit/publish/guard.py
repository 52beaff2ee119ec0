"""Keeps the site from serving an ended match that gives away the seed of a live one."""

import logging
from collections.abc import Callable

from fairpage.audit.ledger.reuse import given_away_by
from fairpage.audit.publish.reader import LedgerReader
from fairpage.backend.errors import BackendError
from fairpage.backend.shield import Shield
from fairpage.core.errors import Trouble
from fairpage.core.record import Record
from fairpage.report import Report
from fairpage.words.tables import message

MOST_ASKED = 3


class HeldBack(BackendError):
    """It looks like any other fault of the backend, so that the answer does not point at the match."""


class GuardedShield(Shield):
    """The guard stands behind the cache, so it also stops a report that was kept before the ledger knew."""

    def __init__(self, fetch: Callable[[str], Record], log: logging.Logger, ledger: LedgerReader) -> None:
        super().__init__(fetch, log)
        self._ledger = ledger

    def report(self, match_id: str) -> tuple[Report, float]:
        report, until = super().report(match_id)
        if report.record.ended:
            others = self._ledger.live_with(given_away_by(report.record)) - {match_id}
            if len(others) > MOST_ASKED or not all(map(self._has_ended, others)):
                raise HeldBack(message("backend.status", status=503))
        return report, until

    def _has_ended(self, match_id: str) -> bool:
        """The ledger is as old as the last audit, so the backend has the last word."""
        try:
            return super().report(match_id)[0].record.ended
        except Trouble:
            return False
