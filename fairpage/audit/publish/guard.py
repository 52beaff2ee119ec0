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

MOST_ASKED = 6


class HeldBack(BackendError):
    """The match is not served yet. It looks like any backend fault, so that the answer does not point at it."""


class GuardedShield(Shield):
    """A Shield that holds such matches back, even those that it cached before the ledger knew."""

    def __init__(self, fetch: Callable[[str], Record], log: logging.Logger, ledger: LedgerReader) -> None:
        super().__init__(fetch, log)
        self._ledger = ledger

    def report(self, match_id: str) -> tuple[Report, float]:
        report, until = super().report(match_id)
        if report.record.ended:
            others = self._ledger.live_with(given_away_by(report.record)) - {match_id}
            if len(others) > MOST_ASKED or not all(map(self._is_done_with_seed, others)):
                raise HeldBack(message("backend.status", status=503))
        return report, until

    def _is_done_with_seed(self, match_id: str) -> bool:
        """Asks the backend, since the ledger is only as new as the last audit."""
        try:
            return not super().report(match_id)[0].record.seed_is_secret
        except Trouble:
            return False
