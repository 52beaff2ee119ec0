"""The audit's rate and its memory."""

import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from tempfile import TemporaryDirectory

import httpx

from fairpage.audit.job import Audit
from fairpage.audit.ledger import ledger_for_run
from fairpage.backend.batch import AT_ONCE
from fairpage.backend.client import Backend
from fairpage.settings import read_settings
from tests.benchmarks.backend import fast_backend
from tests.benchmarks.figures import Figure, side_by_side
from tests.rig.processes import FAIRPAGE, environment


def speed(matches=1000):
    with fast_backend(matches, prepared=matches, delay=0.02) as (url, settings):

        def audit():
            start = time.perf_counter()
            with (
                TemporaryDirectory() as folder,
                closing(Backend(read_settings(settings))) as backend,
                ledger_for_run(f"sqlite:///{folder}/ledger.sqlite") as ledger,
            ):
                Audit(backend, ledger).run()
                assert ledger.counts()["verified"] == matches
            return matches / (time.perf_counter() - start)

        def fetch():
            start = time.perf_counter()
            with httpx.Client() as client, ThreadPoolExecutor(AT_ONCE) as pool:
                assert set(pool.map(lambda n: client.get(f"{url}/m/m{n}").status_code, range(matches))) == {200}
            return matches / (time.perf_counter() - start)

        yield side_by_side("audit / fetching with httpx", audit, fetch, "matches/s", rounds=3, at_least=0.7)


def peak_megabytes(matches):
    with fast_backend(matches) as (_, settings), TemporaryDirectory() as folder:
        settings |= {"FAIRPAGE_DATABASE_URL": f"sqlite:///{folder}/ledger.sqlite"}
        with subprocess.Popen([*FAIRPAGE, "audit"], env=environment(settings), stdout=subprocess.PIPE) as run:
            assert f"{matches:,} verified".encode() in run.stdout.read()
            return os.wait4(run.pid, 0)[2].ru_maxrss * 1024 / 1e6


def memory():
    many, few = peak_megabytes(100_000), peak_megabytes(10_000)
    detail = f"{many:.1f} against {few:.1f} MB, peak resident"
    yield Figure("audit's memory, 100,000 / 10,000 matches", many / few, "x", detail, at_most=1.1)
