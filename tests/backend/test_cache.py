import gc
import json
import logging
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import pytest

from fairpage import parse_record
from fairpage.backend import cache as cache_module
from fairpage.backend.cache import ReportCache
from fairpage.backend.errors import Busy, MatchNotFound
from fairpage.web.presenters.rolls import RollTable
from tests.rig.chains import chain_record
from tests.rig.clock import clock
from tests.rig.matrix import sample
from tests.rig.processes import wait_until
from tests.rig.records import altered, honest, live, mines

LOG = logging.getLogger("fairpage")


def test_a_finished_match_is_fetched_once_for_all_its_routes(game, client, caplog):
    game.add(altered(honest()))
    for path in ("", "/record", "/report", "/evidence", "/support"):
        assert client.get(f"/fair{path}?match=m1").status_code == 200
    assert game.calls["m1"] == 1
    assert caplog.messages == ["failed-verdict match='m1': roll-mismatch"]


def test_a_rewritten_record_shows_when_its_time_is_up(game, client):
    game.add(honest())
    assert 'data-verdict="verified"' in client.get("/fair?match=m1").text
    game.add(altered(honest()))
    clock.advance(cache_module.KEEP_SETTLED)
    assert 'data-verdict="failed"' in client.get("/fair?match=m1").text


def test_what_is_unsettled_is_asked_for_again_within_two_seconds(game, client):
    game.add(live("live"), live("withheld") | {"status": "finished"})
    ids = ["live", "withheld", "missing"]
    assert [client.get(f"/fair?match={name}").status_code for name in ids] == [200, 200, 404]
    game.add(*map(honest, ids))
    clock.advance(2)
    assert [client.get(f"/fair/report?match={name}").json["verdict"] for name in ids] == ["verified"] * 3


class Stalled:
    """A cache whose backend answers only when it is let go."""

    def __init__(self, threads):
        self.calls, self.let_go = [], threading.Event()
        self.cache = ReportCache(self.fetch, LOG)
        self.cache.fit_to_threads(threads)

    def fetch(self, match_id):
        self.calls.append(match_id)
        if match_id != "quick":
            self.let_go.wait()
        if match_id == "gone":
            raise MatchNotFound("Gone.")
        return parse_record(honest(match_id))


@pytest.mark.parametrize("match_id", ["m", "gone"])
def test_a_crowd_causes_one_call(match_id):
    stalled = Stalled(threads=96)
    with ThreadPoolExecutor(40) as crowd:
        visits = [crowd.submit(stalled.cache.report, match_id) for _ in range(40)]
        wait_until(lambda: stalled.cache._waiting == 40)
        stalled.let_go.set()
    assert stalled.calls == [match_id]
    assert {type(visit.exception()) for visit in visits} == {MatchNotFound if match_id == "gone" else type(None)}


def test_past_the_cap_only_cached_matches_are_served():
    stalled = Stalled(threads=8)
    stalled.cache.report("quick")
    with ThreadPoolExecutor(6) as crowd:
        visits = [crowd.submit(stalled.cache.report, name) for name in "aaabbc"]
        wait_until(lambda: stalled.cache._waiting == 6)
        for name in "ad":
            with pytest.raises(Busy):
                stalled.cache.report(name)
        assert stalled.cache.report("quick")[0].verdict == "verified"
        stalled.let_go.set()
    assert all(visit.result()[0].verdict == "verified" for visit in visits)
    assert stalled.cache.report("d")[0].verdict == "verified"


def test_a_bug_in_a_call_frees_its_place():
    cache = ReportCache(lambda match_id: 1 / 0, LOG)
    cache.fit_to_threads(2)
    for _ in range(3):
        with pytest.raises(ZeroDivisionError):
            cache.report("m")


@pytest.mark.parametrize(
    "record",
    sample(
        [
            honest(games=(1,)),
            honest(games=(1000,)),
            honest(games=(1000,)) | {"serverSeed": "🎲" * 1024},
            honest(games=(1,)) | {"turnCount": 2000},
            mines(mine_count=399, tiles=400),
            chain_record(games=(500,)),
        ],
        quick=2,
    ),
    ids=["short", "long", "all wrong", "only computed", "mines", "chains"],
)
def test_the_cache_stays_within_its_bytes(record, monkeypatch):
    monkeypatch.setattr(cache_module, "CACHE_BYTES", 1_500_000)
    text = json.dumps(record)
    cache = ReportCache(lambda _: parse_record(text), logging.Logger("silent", logging.ERROR))
    tracemalloc.start()
    for number in range(400 if len(text) < 1000 and "turnCount" not in text else 40):
        cache.report(str(number))[0].to_json()
    held, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert 300_000 < held < 1_500_000


def test_a_page_leaves_nothing_large_to_the_garbage_collector(game, client):
    game.add(honest("m1"))
    client.get("/fair?match=m1")
    gc.collect()
    gc.disable()
    try:
        assert "openssl" in client.get("/fair?match=m1&roll=3").text
        assert not any(type(thing) is RollTable for thing in gc.get_objects())
    finally:
        gc.enable()
