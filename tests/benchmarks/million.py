"""The audit over a million matches, in a process of its own so that its memory can be read.

It times the ledger: the records have two rolls and come from within the process, without HTTP or JSON. To save time,
the ledger starts with copies of one judged match. The audit walks the whole list, and judges the rest.
"""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from fairpage.audit.ledger import schema
from fairpage.audit.ledger.writer import ledger_for_run
from fairpage.audit.run.job import Audit
from fairpage.core.record import Record, lay_out_rolls
from fairpage.core.schemes import SCHEMES
from tests.benchmarks.backend import IDS_PER_PAGE
from tests.benchmarks.figures import Figure, peak_megabytes
from tests.rig.records import roller

NEW = 1000
COPIES = """
WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count})
INSERT INTO fairpage_matches SELECT n + 1, 'm' || n, {rest} FROM numbers, (SELECT * FROM fairpage_matches);
INSERT INTO fairpage_seed_uses SELECT lower(hex(randomblob(32))), seq, 0, 'alone' FROM fairpage_matches WHERE seq > 1;
UPDATE fairpage_totals SET count = count * {count};
DELETE FROM fairpage_state WHERE name = 'place';
"""


class ShortMatches:
    list_url = "in this process"

    def __init__(self, count):
        self.count = count

    def list_json(self, cursor):
        start = int(cursor or 0)
        end = min(start + IDS_PER_PAGE, self.count)
        return {"matches": [f"m{number}" for number in range(start, end)], "next": end if end < self.count else None}

    def fetch(self, match_id, listed=False):
        seed = f"seed of {match_id}"
        scheme = SCHEMES["dice-uint32"]
        roll_at = roller(seed.encode(), match_id, "a:b", scheme.name)
        rolls = lay_out_rolls(scheme, [(n, 1, n, roll_at(n)) for n in (1, 2)])
        return Record(scheme, "finished", match_id, scheme.commit(seed.encode()), seed, "a:b", rolls=rolls)


def seconds_to_audit(matches, url):
    start = time.perf_counter()
    with ledger_for_run(url) as ledger:
        Audit(ShortMatches(matches), ledger).run()
        assert ledger.counts()["verified"] == matches
    return time.perf_counter() - start


def speed(matches=1_000_000, judged=400_000):
    with TemporaryDirectory() as folder:
        ledger = Path(folder, "ledger.sqlite")
        seconds_to_audit(1, f"sqlite:///{ledger}")
        with closing(sqlite3.connect(ledger)) as connection:
            rest = ", ".join(schema.matches.columns.keys()[2:])
            connection.executescript(COPIES.format(count=matches - judged, rest=rest))
        said = subprocess.check_output([sys.executable, "-m", __name__, str(matches), f"sqlite:///{ledger}"])
        (first, later, status), size = json.loads(said), ledger.stat().st_size / 1e6
    detail = f"{judged / first:,.0f} matches/s, to {size:,.0f} MB of SQLite; two rolls each, no HTTP"
    yield Figure(f"audit of the last {judged:,} of {matches:,}", first, "s", detail)
    yield Figure(f"the next one, with {NEW:,} more", later, "s", "it resumes the list")
    yield Figure("their memory", peak_megabytes(status), "MB", "peak resident")


if __name__ == "__main__":
    count, url = int(sys.argv[1]), sys.argv[2]
    times = [seconds_to_audit(count, url), seconds_to_audit(count + NEW, url)]
    print(json.dumps([*times, Path("/proc/self/status").read_text()]))
