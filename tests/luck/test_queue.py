import logging
import multiprocessing
import sys
import threading
import time

import pytest

from fairpage import parse_record
from fairpage.backend.errors import MatchNotFound
from fairpage.luck import queue
from fairpage.luck.cache import Shelf
from fairpage.luck.matches import match_of_record
from fairpage.luck.measure import measure_games
from fairpage.luck.queue import LuckQueue, Waiting
from fairpage.luck.workers import Worker, measure_many
from fairpage.words.tables import message
from tests.luck.playing import played
from tests.rig.processes import wait_until


def short(match_id):
    return match_of_record(parse_record(played(match_id, most_turns=3)), "verified")


class Backend:
    def __init__(self):
        self.open, self.asked = threading.Event(), []
        self.open.set()

    def fetch(self, match_id):
        self.asked.append(match_id)
        self.open.wait()
        if match_id.startswith("unknown"):
            raise MatchNotFound(message("backend.not-found"))
        return short(match_id), time.monotonic() + (1 / 0 if match_id == "bug" else 100)


@pytest.fixture
def backend():
    return Backend()


@pytest.fixture
def luck(backend):
    made = LuckQueue(backend.fetch, logging.getLogger("luck"))
    yield made
    backend.open.set()
    made.close()


def finished(luck, wanted):
    answers = []
    wait_until(lambda: answers.append(luck.ask(wanted, 1)) or not isinstance(answers[-1], Waiting))
    return answers[-1]


def test_a_match_is_measured_once_however_it_is_asked_for(luck, monkeypatch):
    (first,) = finished(luck, ["a"])
    monkeypatch.setattr(Worker, "measure", None)
    assert luck.ask(["a"]) == luck.ask([short("a")]) == [first]
    assert first.measure == measure_games(short("a").games)


def test_a_rewritten_record_is_measured_afresh(luck):
    record = played("a", most_turns=3)
    record["rolls"][-2]["move"] = "nonsense"
    rewritten = match_of_record(parse_record(record), "verified")
    assert [finished(luck, [match])[0].measure.unmeasured for match in (short("a"), rewritten)] == [0, 1]


def test_trouble_with_some_matches_does_not_keep_a_list_from_ending(luck):
    outcomes = finished(luck, ["unknown", "a", "bug"])
    assert [outcomes[0].trouble.code, len(outcomes[1].measure.rolls), outcomes[2].trouble.status] == [
        "match-not-found",
        3,
        500,
    ]


def test_a_match_that_was_unknown_is_looked_up_again_next_time(luck, backend):
    for times in (1, 2):
        finished(luck, ["unknown"])
        assert backend.asked == ["unknown"] * times


def test_long_lists_beyond_the_bound_are_refused_and_a_single_match_still_goes_first(luck, backend):
    backend.open.clear()
    answers = [luck.ask([f"unknown {visitor}-{number}" for number in range(100)]) for visitor in range(100)]
    assert [answer.queued for answer in answers] == [True] * 4 + [False] * 96
    assert luck.ask(["single"]) == Waiting(0, 1, queued=True)
    backend.open.set()
    finished(luck, ["single"])
    assert backend.asked.index("single") < 4 * queue.THREADS


def test_a_list_that_nobody_asks_for_again_is_dropped(luck, backend, monkeypatch):
    backend.open.clear()
    luck.ask([f"unknown {number}" for number in range(100)])
    wait_until(lambda: len(backend.asked) == queue.THREADS)
    monkeypatch.setattr(queue, "GIVEN_UP", 0)
    backend.open.set()
    wait_until(lambda: all(thread.name != "luck" for thread in threading.enumerate()))
    assert len(backend.asked) == queue.THREADS


def test_an_engine_that_dies_is_said_and_tried_again(luck, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "executable", "/bin/false")
        assert finished(luck, ["a"])[0].match.obstacle == "engine-failed"
    assert "luck-engine" in caplog.text
    assert len(finished(luck, ["a"])[0].measure.rolls) == 3


def test_several_jobs_give_what_one_gives_in_order():
    matches = [short(f"m{number}") for number in range(12)]
    one, two = (list(measure_many(matches, lambda match: match.games, jobs)) for jobs in (1, 2))
    assert one == two and [match for match, _ in two] == matches


@pytest.mark.parametrize(("size", "entries"), [(1000, 100), (100_000, 8)])
def test_the_shelf_forgets_the_oldest_and_never_mixes_values_up(size, entries):
    shelf = Shelf(size, entries)
    for number in range(50):
        shelf.put(number, f"{number:100}")
    kept = {number: shelf.get(number) for number in range(50) if shelf.has(number)}
    assert kept == {number: f"{number:100}" for number in range(42, 50)}
    shelf.put(45, "newer")
    assert shelf.get(45) == "newer"


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_forked_workers_share_the_shelf():
    shelf = Shelf(1000, 10)
    child = multiprocessing.get_context("fork").Process(target=shelf.put, args=("key", "from the child"))
    child.start()
    child.join()
    assert shelf.get("key") == "from the child"
