"""The match page under gunicorn: requests per second, and a worker's memory."""

import re
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from tests.benchmarks.backend import fast_backend
from tests.benchmarks.figures import Figure, peak_megabytes, side_by_side
from tests.rig.processes import FAIRPAGE, ONE_WORKER, environment, under_gunicorn

CONNECTIONS = 32
SPREAD = "--reuse-port"  # else one worker may accept every connection, and a round runs on one core
IDS = 10_000  # twenty times what a worker's cache holds


def wrk(url, *cycle, seconds=3):
    """How many requests were answered, and how many a second."""
    command = ["wrk", "-t1", f"-c{CONNECTIONS}", f"-d{seconds}s", "--timeout=30s", "-HAccept-Encoding: gzip"]
    script = ["-s", Path(__file__).with_name("cycle.lua")] if cycle else []
    said = subprocess.check_output([*command, *script, url, *map(str, cycle)], text=True)
    assert "Non-2xx" not in said and "Socket errors" not in said, said
    return int(re.search(r"(\d+) requests in", said)[1]), float(re.search(r"Requests/sec: +(\S+)", said)[1])


@contextmanager
def site_with_ledger(settings):
    """With a ledger, as a real site has: each match page looks its match up there."""
    with TemporaryDirectory() as folder:
        settings = settings | {"FAIRPAGE_DATABASE_URL": f"sqlite:///{folder}/ledger.sqlite"}
        subprocess.run([*FAIRPAGE, "audit"], env=environment(settings), check=True, capture_output=True)
        with under_gunicorn("wsgi:app", SPREAD, settings=settings) as site:
            assert 'data-verdict="verified"' in httpx.get(site.url + "/fair?match=m0", timeout=30).text
            yield site


@contextmanager
def baselines(settings, page):
    with TemporaryDirectory() as folder:
        Path(folder, "page.html").write_bytes(page)
        settings = settings | {"READY_PAGE": f"{folder}/page.html"}
        with under_gunicorn("tests.benchmarks.baselines:app", SPREAD, settings=settings) as baseline:
            yield baseline


def speed():
    if not shutil.which("wrk"):
        sys.exit("The pages benchmark needs wrk, which Debian and Homebrew package under that name.")
    with (
        fast_backend(matches=1000, prepared=IDS) as (backend, settings),
        site_with_ledger(settings) as site,
        baselines(settings, httpx.get(site.url + "/fair?match=m0").content) as baseline,
    ):
        asked_so_far = 0

        def unseen(url, seconds=3):
            nonlocal asked_so_far
            calls_before = httpx.get(backend + "/calls/").json()
            answered, rate = wrk(url + "?match=m", asked_so_far, IDS, seconds=seconds)
            assert httpx.get(backend + "/calls/").json() - calls_before >= answered, "some came from a cache"
            asked_so_far += answered + 2 * CONNECTIONS if url.endswith("/fair") else 0
            return rate

        for url in (site.url + "/fair", baseline.url + "/relay", baseline.url + "/least"):
            unseen(url, seconds=2)  # starts the threads and compiles the templates
        yield side_by_side(
            "match page, cached / Flask hello-world",
            lambda: wrk(site.url + "/fair?match=m0")[1],
            lambda: wrk(baseline.url + "/hello")[1],
            "requests/s",
            rounds=11,
            at_least=0.7,
        )
        yield side_by_side(
            "match page, never seen / httpx relay",
            lambda: unseen(site.url + "/fair"),
            lambda: unseen(baseline.url + "/relay"),
            "requests/s",
            rounds=11,
            at_least=0.5,
        )
        yield side_by_side(
            "the least that such a page does / httpx relay",
            lambda: unseen(baseline.url + "/least"),
            lambda: unseen(baseline.url + "/relay"),
            "requests/s",
            rounds=11,
        )


def memory(matches=20_000):
    with (
        fast_backend(matches=1000) as (_, settings),
        site_with_ledger(settings | ONE_WORKER) as site,
        httpx.Client(timeout=30, headers={"Connection": "close"}) as visitor,
        ThreadPoolExecutor(64) as crowd,
    ):
        statuses = crowd.map(lambda n: visitor.get(f"{site.url}/fair?match=m{n}").status_code, range(matches))
        assert set(statuses) == {200}
        (worker,) = re.findall(r"Booting worker with pid: (\d+)", site.log.read_text())
        peak = peak_megabytes(Path(f"/proc/{worker}/status").read_text())
    yield Figure(f"a worker after {matches:,} matches", peak, "MB", "peak resident, 64 at once", at_most=200)
