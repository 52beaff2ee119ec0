"""Another site as the source of an audit. It is sent no token, and nothing that it says is taken on trust."""

import re
import threading
import time
from collections.abc import Callable
from typing import Any, TypeVar
from urllib.parse import urlsplit

from fairpage.audit.ledger.entry import VERDICTS
from fairpage.audit.ledger.schema import LedgerError
from fairpage.audit.ledger.writer import Ledger
from fairpage.backend.client import decode_body, fetch_linked
from fairpage.backend.errors import BackendError, Busy, MatchNotFound
from fairpage.backend.transport import Caller
from fairpage.core.errors import BadInput
from fairpage.core.record import MAX_NUMBER, Record
from fairpage.links import MatchRef, check_match_id, in_url
from fairpage.words.tables import message

T = TypeVar("T")
# Seconds between calls. The first is within the limit of docs/deploy.md, and each 429 doubles it.
SHORTEST_GAP, LONGEST_GAP = 0.25, 4.0


def site_address(given: str) -> str:
    """All that stands before /fair, from the address of any of the site's pages."""
    try:
        url = urlsplit(given.strip())
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0 and "@" not in url.netloc
    except ValueError:
        usable = False
    if not usable or not given.isprintable():
        raise BadInput(message("audit.mirror.bad-site"))
    page = re.match("(.*)/fair(-dice)?(/|$)", url.path)
    return f"{url.scheme}://{url.netloc.lower()}{page[1] if page else url.path.rstrip('/')}"


class Mirror:
    def __init__(self, site: str, timeout: float) -> None:
        self.site = site
        self.list_url = f"{site}/fair/matches?cursor="
        self._caller = Caller(timeout)
        self._one_at_a_time = threading.Lock()
        self._gap, self._next_call = SHORTEST_GAP, 0.0

    def close(self) -> None:
        self._caller.close()

    def fetch(self, match_id: str, listed: bool = False) -> Record:
        return self._throttled(lambda: fetch_linked(MatchRef(check_match_id(match_id), self.site), self._caller))

    def list_json(self, cursor: str) -> Any:
        try:
            return self._json(f"{self.list_url}{in_url(cursor)}")
        except MatchNotFound:
            raise BackendError(message("audit.mirror.no-list")) from None

    def figures(self) -> dict[str, int]:
        """Fetches those figures of the site's own audit that a mirror can work out too."""
        stated = self._json(f"{self.site}/fair/transparency.json")
        if isinstance(stated, dict) and isinstance(counts := stated.get("matches"), dict):
            figures = {name: counts.get(name) for name in VERDICTS} | {n: stated.get(n) for n in ("rolls", "doubles")}
            figures["void-rolls"] = stated.get("voidRolls", 0)  # a site without the figure has no such scheme
            sound = {name: n for name, n in figures.items() if type(n) is int and 0 <= n <= MAX_NUMBER}
            if sound == figures:
                return sound
        raise BackendError(message("audit.mirror.bad-figures"))

    def _json(self, url: str) -> Any:
        return decode_body(self._throttled(lambda: self._caller.get(url)))

    def _throttled(self, call: Callable[[], T]) -> T:
        with self._one_at_a_time:
            time.sleep(max(0, self._next_call - time.monotonic()))
            try:
                return call()
            except Busy:
                self._gap = min(2 * self._gap, LONGEST_GAP)
                raise
            finally:
                self._next_call = time.monotonic() + self._gap


def bind_ledger(ledger: Ledger, site: str | None) -> None:
    """Ties the ledger for good to one site, or with None to the operator's backend. Mixed, ids would collide."""
    owner = ledger.get_state("mirrorOf")
    if owner != site:
        if any(ledger.counts().values()):
            raise LedgerError(message("audit.mirror.other-site", site=owner) if owner else message("audit.mirror.own"))
        ledger.set_state("mirrorOf", site)
    ledger.set_state("siteFigures", None)  # they are compared only with a run that has finished
    ledger.commit()
