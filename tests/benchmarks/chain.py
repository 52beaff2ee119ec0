"""What dice-chain costs beside dice-bytes. All but the page's wait is CPU time, which other work disturbs little."""

import time
import tracemalloc
from statistics import median

from fairpage import Dealer, verify
from fairpage.core.errors import InvalidRecord
from fairpage.core.record import MAX_ROLLS
from tests.benchmarks.backend import chain_record_of, fast_backend, record_of
from tests.benchmarks.figures import Figure, side_by_side
from tests.benchmarks.phone import visit
from tests.benchmarks.verdict import bytes_per_roll, microseconds_per_roll, verdict
from tests.rig.chains import chain
from tests.rig.chromium import chromium
from tests.rig.processes import serving


def page(visits=9):
    with (
        fast_backend() as (_, settings),
        serving(settings | {"FAIRPAGE_SCHEMES": "dice-bytes,dice-chain"}) as site,
        chromium() as browser,
    ):
        urls = ([f"{site.url}/fair?match={kind}{n}" for kind in ("chain", "m")] for n in range(visits + 1))
        _, *pairs = ([visit(browser, url, 1) for url in pair] for pair in urls)  # the first compiles the templates
    for what, place, scale, unit, most in (("bytes", 1, 1000, "kB", 3), ("wait", 0, 1, "s", 0.15)):
        ours, theirs = (median(seen[place] for seen in side) / scale for side in zip(*pairs, strict=True))
        detail = f"{ours:.2f} against {theirs:.2f}"
        yield Figure(f"chain page's {what} beyond dice-bytes", ours - theirs, unit, detail, at_most=most)


def verdicts(rounds=5):
    def per_roll(length, make=chain_record_of):
        return lambda: microseconds_per_roll(verdict, length, make)

    yield side_by_side("chain verdict / dice-bytes", per_roll(200), per_roll(200, record_of), "µs", rounds, at_most=4)
    yield side_by_side(
        "its time per roll, 20,000 / 200 rolls", per_roll(MAX_ROLLS), per_roll(200), "µs", rounds, at_most=1.5
    )
    yield side_by_side(
        "its memory per roll, 20,000 / 200 rolls",
        lambda: bytes_per_roll(MAX_ROLLS, chain_record_of),
        lambda: bytes_per_roll(200, chain_record_of),
        "bytes",
        rounds=1,
        at_most=1.5,
    )
    yield Figure("refusing more than three full chains", milliseconds_to_refuse(), "ms", "of CPU", at_most=10)


def milliseconds_to_refuse():
    record = chain_record_of("m0") | {"status": "playing"}
    record["house"]["to"] = 3 * MAX_ROLLS
    started = time.process_time()
    try:
        verify(record)
    except InvalidRecord as error:
        assert error.message.key == "refusals.too-much-hashing"
        return (time.process_time() - started) * 1000
    raise AssertionError("it was not refused")


class Table:
    """A match of two people whose Dealer lives in a store, as under a web server."""

    def __init__(self, scheme, length):
        dealer = Dealer("m0", scheme=scheme)
        self.chains = {seat: chain(f"seat {seat}", length) for seat in (1, 2) if scheme == "dice-chain"}
        for seat in (1, 2):
            if self.chains:
                dealer.request()
                dealer.share(seat, {"commitment": self.chains[seat][0]})
            else:
                dealer.set_client_seed(seat, f"seat {seat}")
        self.stored, self.n, self.mover = dealer.dump_secret(), 0, None

    def steps(self):
        """The calls of the next roll."""
        self.n += 1
        if self.chains:
            yield Dealer.request
        for seat, values in self.chains.items():
            yield lambda dealer, seat=seat, seed=values[self.n]: dealer.share(seat, {"n": self.n, "seed": seed})
        yield self.deal

    def deal(self, dealer):
        self.mover = dealer.deal(self.n, game=1, seat=self.mover and 3 - self.mover).get("seat")

    def call(self, *steps):
        dealer = Dealer.restore(self.stored)
        for step in steps:
            step(dealer)
        self.stored = dealer.dump_secret()

    def microseconds_per_roll(self, rolls, each_call=False):
        started = time.process_time()
        for _ in range(rolls):
            steps = list(self.steps())
            for together in zip(steps) if each_call else [steps]:
                self.call(*together)
        return (time.process_time() - started) / rolls * 1e6

    def skip(self, rolls):
        self.call(lambda dealer: [step(dealer) for _ in range(rolls) for step in self.steps()])
        return self

    def peak_bytes(self):
        tracemalloc.start()
        self.microseconds_per_roll(1)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak


def dealer(rounds=5, longest=MAX_ROLLS):
    def match(scheme, **options):
        return lambda: Table(scheme, 200).microseconds_per_roll(200, **options)

    baseline = match("dice-bytes")
    yield side_by_side("Dealer's chain roll / dice-bytes", match("dice-chain"), baseline, "µs", rounds, at_most=2)
    each_call = match("dice-chain", each_call=True)
    yield side_by_side("the same, stored after each of its 4 calls", each_call, baseline, "µs", rounds)
    late, early = (Table("dice-chain", n + 3 * rounds + 1).skip(n) for n in (longest - 3 * rounds - 1, 200))
    older = Table("dice-bytes", longest).skip(late.n)
    yield side_by_side(
        f"the same as the first, at roll {longest:,}",
        lambda: late.microseconds_per_roll(3),
        lambda: older.microseconds_per_roll(3),
        "µs",
        rounds,
        at_most=2,
    )
    yield side_by_side(
        f"Dealer's memory per roll, {longest:,} / 200 rolls",
        lambda: late.peak_bytes() / late.n,
        lambda: early.peak_bytes() / early.n,
        "bytes",
        rounds=1,
        at_most=1.5,
    )
