"""The transparency page over a small ledger and a large one."""

import time
from contextlib import closing
from dataclasses import replace
from statistics import median
from tempfile import TemporaryDirectory

from fairpage import create_app, verify
from fairpage.audit.ledger.entry import Entry, after_reading
from fairpage.audit.ledger.writer import ledger_for_run
from tests.benchmarks.backend import record_of
from tests.benchmarks.figures import side_by_side

DAYS = 250


def fill(url, matches):
    """Copies of one judged match, spread over the days, with one in a hundred failed."""
    judged = after_reading(Entry(0, "", 0), verify(record_of("m0")))
    per_day = matches // DAYS
    with ledger_for_run(url) as ledger:
        for day in range(DAYS):
            ledger.enqueue([f"m{day}-{n}" for n in range(per_day)], time.time() - (DAYS - day) * 86400)
            changes = []
            for old in ledger.due(everything=False)[1]:
                new = replace(judged, seq=old.seq, match_id=old.match_id, first_seen=old.first_seen)
                changes.append((old, new if old.seq % 100 else new.with_failures("roll-mismatch")))
            ledger.save(changes)
        ledger.finish(time.time())
        ledger.commit()


def visitor_of(folder, matches):
    url = f"sqlite:///{folder}/{matches}.sqlite"
    fill(url, matches)
    visitor = create_app({"FAIRPAGE_BACKEND_URL": "http://unused.invalid/{match}", "FAIRPAGE_DATABASE_URL": url})
    assert sum(visitor.test_client().get("/fair/transparency.json").json["matches"].values()) == matches
    return visitor.test_client()


def milliseconds(visitor):
    times = []
    for _ in range(100):
        start = time.perf_counter()
        with closing(visitor.get("/fair/transparency")) as page:
            assert page.status_code == 200
        times.append(time.perf_counter() - start)
    return median(times) * 1000


def speed():
    with TemporaryDirectory() as folder:
        large, small = visitor_of(folder, 1_000_000), visitor_of(folder, 1000)
        what = "transparency page, 1,000,000 / 1,000 matches"
        yield side_by_side(what, lambda: milliseconds(large), lambda: milliseconds(small), "ms", at_most=2)
