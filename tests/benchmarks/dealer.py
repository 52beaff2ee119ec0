"""The dealer's service: its calls a second, and whether a call gets dearer in a long match or a large database."""

import os
import re
import subprocess
import time
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.benchmarks.figures import Figure, side_by_side
from tests.benchmarks.pages import SPREAD
from tests.dealer.conftest import Service
from tests.rig.dealing import GAME_TOKEN, Game, dealing
from tests.rig.postgres import fresh_database
from tests.rig.processes import under_gunicorn

CLIENTS = 8
COPIES = [
    """WITH RECURSIVE numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < ?)
    INSERT INTO dealer_matches (match_id, state, touched)
    SELECT 'copy-' || n, state, touched FROM numbers, (SELECT * FROM dealer_matches WHERE place = 1) AS first""",
    """INSERT INTO dealer_rolls SELECT copies.place, n, roll FROM dealer_matches AS copies, dealer_rolls AS first
    WHERE copies.place > ? AND first.place = 1""",
    "INSERT INTO dealer_seats SELECT place, 1, CAST(place AS TEXT), FALSE FROM dealer_matches WHERE place > ?",
]
numbers = count()


@contextmanager
def sqlite_database():
    with TemporaryDirectory() as folder:
        yield f"sqlite:///{folder}/dealer.sqlite"


@contextmanager
def opened(database):
    with database() as url, closing(Service(url)) as service:
        service.now = time.time()
        yield service


def databases():
    if not os.environ.get("TEST_POSTGRES_URL"):
        print("Without TEST_POSTGRES_URL, the dealer is measured on SQLite alone.")
        return {"SQLite": sqlite_database}
    return {"SQLite": sqlite_database, "PostgreSQL": fresh_database}


def speed(rounds=5, seconds=1):
    for name, database in databases().items():
        with opened(database) as service:
            yield from rate(name, service, rounds, seconds)
            for scheme in ("dice-bytes", "dice-chain"):
                yield late_roll(name, service, scheme, rounds)


def rate(name, service, rounds, seconds):
    service.sql("CREATE TABLE one_row (match_id TEXT, n INTEGER, body TEXT)")
    settings = {"FAIRPAGE_DEALER_DATABASE_URL": service.url}
    slowest = {"ours": [], "bare": []}

    def load(side, url):
        prefix = f"m{next(numbers)}-"
        for client in range(CLIENTS):
            Game(service, f"{prefix}{client}", "dice-uint32").begin()
        command = ["wrk", f"-t{CLIENTS}", f"-c{CLIENTS}", f"-d{seconds}s", "--timeout=30s"]
        script = ["-s", Path(__file__).with_name("deal.lua"), f"{url}/matches/{prefix}", GAME_TOKEN, "1"]
        said = subprocess.check_output([*command, *script], text=True)
        assert "Non-2xx" not in said and "Socket errors" not in said, said
        slowest[side].append(float(re.search(r"p99 (\S+)", said)[1]))
        return float(re.search(r"Requests/sec: +(\S+)", said)[1])

    with (
        dealing(service.url, GUNICORN_CMD_ARGS=SPREAD) as ours,
        under_gunicorn("tests.benchmarks.one_row:app", SPREAD, settings=settings) as bare,
    ):
        sides = lambda: load("ours", ours.url), lambda: load("bare", bare.url)
        for warm_up in sides:
            warm_up()
        yield side_by_side(f"dealer on {name}, against one row", *sides, "calls/s", rounds, at_least=0.5)
    ours, bare = (median(times[1:]) for times in slowest.values())
    yield Figure("its 99th percentile", ours, "ms", f"against {bare:.1f} ms")


def microseconds_a_call(service, play):
    times = []

    def call(*arguments):
        start = time.perf_counter()
        answer = service(*arguments)
        times.append(time.perf_counter() - start)
        return answer

    play(call)
    return sum(times) / len(times) * 1e6


def late_roll(name, service, scheme, rounds):
    def new_game(rolls):
        return Game(service, f"m{next(numbers)}", scheme, longest=1000).begin().play(rolls)

    def next_rolls(game):
        def play(call):
            game.send = call
            game.play(10)

        return microseconds_a_call(service, play)

    long = new_game(500)
    sides = lambda: next_rolls(long), lambda: next_rolls(new_game(15))
    return side_by_side(f"{scheme} on {name}, roll 500 against 20", *sides, "µs", rounds, at_most=2)


def size(matches=1_000_000, rounds=5):
    for name, database in databases().items():
        with opened(database) as large, opened(database) as small:
            fill(large, matches)
            fill(small, 1000)
            sides = (lambda service=service: microseconds_a_call(service, every_call) for service in (large, small))
            yield side_by_side(f"{name}, {matches:,} matches against 1,000", *sides, "µs", rounds, at_most=2)


def fill(service, matches):
    """With copies of an ended match, each with one roll and one player's history."""
    Game(service, "first", "dice-uint32").begin().play(1).end()
    with service.database.transaction(write=True) as transaction:
        if not service.url.startswith("sqlite"):
            transaction.run("SET LOCAL statement_timeout = 0")
        for statement, value in zip(COPIES, (matches, 1, 1), strict=True):
            transaction.run(statement, value)
        if not service.url.startswith("sqlite"):
            transaction.run("ANALYZE")  # as autovacuum does long before a table has grown this much
    assert service.sql("SELECT max(place) FROM dealer_rolls") == [(matches,)]


def every_call(call):
    for _ in range(5):
        match_id, key = f"m{next(numbers)}", os.urandom(16).hex()
        Game(call, match_id, history=key).begin().play(3).end()
        for path in (f"/matches/{match_id}", f"/matches?cursor={match_id}", f"/history/{key}"):
            call("GET", path)
