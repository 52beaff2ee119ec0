"""The audit's rate and its memory."""

import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from tempfile import TemporaryDirectory

import httpx

from fairpage.audit.ledger.writer import ledger_for_run
from fairpage.audit.run.job import Audit
from fairpage.backend.batch import AT_ONCE
from fairpage.backend.client import Backend
from fairpage.settings import read_settings
from tests.benchmarks.backend import fast_backend
from tests.benchmarks.figures import Figure, peak_megabytes, side_by_side
from tests.rig.postgres import fresh_database
from tests.rig.processes import environment

# The process reports on itself, since the ru_maxrss that its parent can read starts at the parent's own size.
AUDIT_THEN_STATUS = """
from fairpage.cli import main
try:
    main(["audit"])
finally:
    print(open("/proc/self/status").read())
"""


@contextmanager
def sqlite_ledger():
    with TemporaryDirectory() as folder:
        yield f"sqlite:///{folder}/ledger.sqlite"


def audit_rate(settings, matches, new_ledger):
    with new_ledger() as url, closing(Backend(read_settings(settings))) as backend:
        start = time.perf_counter()
        with ledger_for_run(url) as ledger:
            Audit(backend, ledger).run()
            assert ledger.counts()["verified"] == matches
        return matches / (time.perf_counter() - start)


def speed(matches=1000):
    with fast_backend(matches, prepared=matches, delay=0.02) as (url, settings):
        audit = partial(audit_rate, settings, matches, sqlite_ledger)

        def fetch():
            start = time.perf_counter()
            with httpx.Client() as client, ThreadPoolExecutor(AT_ONCE) as pool:
                assert set(pool.map(lambda n: client.get(f"{url}/m/m{n}").status_code, range(matches))) == {200}
            return matches / (time.perf_counter() - start)

        yield side_by_side("audit / fetching with httpx", audit, fetch, "matches/s", rounds=3, at_least=0.7)


def on_postgresql(matches=3000):
    """The backend answers at once here, so that waiting for it hides nothing of the database."""
    what = "audit on PostgreSQL / on SQLite"
    if not os.environ.get("TEST_POSTGRES_URL"):
        yield f"{what}: not measured, as TEST_POSTGRES_URL is not set"
        return
    with fast_backend(matches, prepared=matches) as (_, settings):
        rate = partial(audit_rate, settings, matches)
        yield side_by_side(what, partial(rate, fresh_database), partial(rate, sqlite_ledger), "matches/s", rounds=3)


def megabytes_to_audit(matches):
    with fast_backend(matches) as (_, settings), TemporaryDirectory() as folder:
        settings |= {"FAIRPAGE_DATABASE_URL": f"sqlite:///{folder}/ledger.sqlite"}
        said = subprocess.check_output([sys.executable, "-c", AUDIT_THEN_STATUS], env=environment(settings), text=True)
    assert f"{matches:,} verified" in said
    return peak_megabytes(said)


def memory():
    many, few = megabytes_to_audit(100_000), megabytes_to_audit(10_000)
    detail = f"{many:.1f} against {few:.1f} MB, peak resident"
    yield Figure("audit's memory, 100,000 / 10,000 matches", many / few, "x", detail, at_most=1.1)
