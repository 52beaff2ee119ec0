"""A temporary ledger for the demo, filled by the real audit."""

import atexit
import os
import shutil
import tempfile
import time
from contextlib import closing
from functools import cache, partial

from fairpage.audit.ledger.bots import Part, book
from fairpage.audit.ledger.schema import matches
from fairpage.audit.ledger.writer import Ledger, ledger_for_run
from fairpage.audit.publish.reader import LedgerReader
from fairpage.audit.run.job import Audit
from fairpage.demo.backend import open_backend
from fairpage.demo.matches import MATCHES, stored_bot_luck
from fairpage.settings import Settings

# How many matches were listed by each of the past days, so that the chart by day has something to show.
LISTED_BY_DAY = (34, 71, 120, 158, 209, 266)


def temporary_ledger_url() -> str:
    folder, owner = tempfile.mkdtemp(prefix="fairpage-demo-"), os.getpid()

    def remove() -> None:
        if os.getpid() == owner:  # a forked worker leaves it to the others
            shutil.rmtree(folder, ignore_errors=True)

    atexit.register(remove)
    return f"sqlite:///{folder}/ledger.sqlite"


def ledger_url(settings: Settings) -> str:
    """The ledger that the site shows. With no backend that is the demo's, unless the given one is a mirror."""
    if settings.demo:
        with closing(LedgerReader(settings.database_url)) as given:
            if not given.is_mirror():
                return demo_ledger_url()
    return settings.database_url


@cache
def demo_ledger_url() -> str:
    url = temporary_ledger_url()
    with closing(open_backend(Settings())) as backend, ledger_for_run(url) as ledger:
        for days_ago, listed in enumerate(LISTED_BY_DAY, -len(LISTED_BY_DAY)):
            Audit(backend, ledger, clock=partial(float, time.time() + days_ago * 86400)).run(list(MATCHES)[:listed])
        Audit(backend, ledger).run()
        _book_bot_luck(ledger)
    return url


def _book_bot_luck(ledger: Ledger) -> None:
    """Books what the engine measured beforehand, since it would hold up every start."""
    stored = stored_bot_luck()
    for entry in list(ledger.entries(matches.c.match_id.in_(stored))[1]):
        lead, variance, rolls, _ = stored[entry.match_id]
        book(ledger.db, Part(entry.seq, entry.first_seen, float(lead), float(variance), int(rolls)))
    ledger.commit()
