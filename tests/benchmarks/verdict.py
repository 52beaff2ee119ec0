"""The verdict alone, in this process."""

import hmac
import time
import tracemalloc

from fairpage import parse_record, verify
from tests.benchmarks.backend import record_of
from tests.benchmarks.figures import side_by_side


def microseconds_per_roll(work, length, make=record_of):
    """Each call gets a record of its own, since a record keeps some of what it has worked out."""
    given, times = make("m0", length), []
    for _ in range(5):
        records = [parse_record(given) for _ in range(20_000 // length)]
        start = time.process_time()
        for record in records:
            work(record)
        times.append(time.process_time() - start)
    return min(times) / 20_000 * 1e6


def verdict(record):
    assert verify(record).verdict == "verified"


def bare_loop(record):
    key, match_id, client_seed = record.key, record.match_id, record.client_seed
    for n in range(1, len(record.rolls) + 1):
        hmac.digest(key, f"{match_id}:{client_seed}:{n}".encode(), "sha256")


def bytes_per_roll(length, make=record_of):
    record = parse_record(make("m0", length))
    tracemalloc.start()
    verdict(record)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / length


def speed():
    yield side_by_side(
        "verdict / bare hmac.digest loop",
        lambda: 1000 / microseconds_per_roll(verdict, 200),
        lambda: 1000 / microseconds_per_roll(bare_loop, 200),
        "rolls/ms",
        at_least=0.5,
    )
    yield side_by_side(
        "verdict's time per roll, 20,000 / 200 rolls",
        lambda: microseconds_per_roll(verdict, 20_000),
        lambda: microseconds_per_roll(verdict, 200),
        "µs",
        at_most=1.5,
    )
    yield side_by_side(
        "verdict's memory per roll, 20,000 / 200 rolls",
        lambda: bytes_per_roll(20_000),
        lambda: bytes_per_roll(200),
        "bytes",
        at_most=1.5,
    )
