import logging
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from fairpage import parse_record
from fairpage.backend.errors import MatchNotFound
from fairpage.luck import process, queue, request
from fairpage.luck.matches import match_of_file, match_of_record
from fairpage.luck.measure import Measure, measure_games
from fairpage.luck.process import EngineProcess, measure_many
from fairpage.luck.queue import LuckQueue, Progress
from fairpage.luck.replay import Game, Turn
from fairpage.luck.storage import Database, Table
from fairpage.matchfiles.reader import read_match_file
from fairpage.web.server import DEFAULTS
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
def database():
    return Database()


@pytest.fixture
def luck(database, backend):
    made = LuckQueue(database, backend.fetch, logging.getLogger("luck"))
    yield made
    backend.open.set()
    made.close()


def finished(luck, wanted):
    answers = []
    wait_until(lambda: answers.append(luck.poll(wanted, 1)) or not isinstance(answers[-1], Progress))
    return answers[-1]


def test_a_match_is_measured_once_however_it_is_asked_for(luck, monkeypatch):
    (first,) = finished(luck, ["a"])
    monkeypatch.setattr(EngineProcess, "measure", None)
    assert luck.poll(["a"]) == luck.poll([short("a")]) == [first]
    assert first.measure == measure_games(short("a").games)


def test_a_rewritten_record_is_measured_afresh(luck):
    record = played("a", most_turns=3)
    record["rolls"][-2]["move"] = "nonsense"
    rewritten = match_of_record(parse_record(record), "verified")
    assert [finished(luck, [match])[0].measure.unmeasured for match in (short("a"), rewritten)] == [0, 1]


def test_trouble_with_some_matches_does_not_keep_a_list_from_ending(luck):
    outcomes = finished(luck, ["unknown", "a", "bug"])
    assert [outcomes[0].error.code, len(outcomes[1].measure.rolls), outcomes[2].error.code] == [
        "match-not-found",
        3,
        "internal-server-error",
    ]


def test_a_match_that_was_unknown_is_looked_up_again_next_time(luck, backend):
    for times in (1, 2):
        finished(luck, ["unknown"])
        assert backend.asked == ["unknown"] * times


def test_long_lists_beyond_the_bound_are_refused_and_a_single_match_still_goes_first(luck, backend):
    backend.open.clear()
    answers = [luck.poll([f"unknown {visitor}-{number}" for number in range(100)]) for visitor in range(100)]
    assert [answer.queued for answer in answers] == [True] * 8 + [False] * 92
    assert luck.poll(["single"]) == Progress(0, 1, queued=True)
    backend.open.set()
    finished(luck, ["single"])
    assert backend.asked.index("single") < 12


def test_a_list_that_nobody_asks_for_again_is_dropped(luck, backend, database):
    backend.open.clear()
    luck.poll([f"unknown {number}" for number in range(100)])
    wait_until(lambda: len(backend.asked) == queue.THREADS.count("fetch"))
    with database.transaction() as db:
        db.execute("UPDATE jobs SET expires = expires - ?", [queue.ABANDONED_AFTER])
    backend.open.set()
    finished(luck, [short("a")])
    assert len(backend.asked) == queue.THREADS.count("fetch")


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


def test_a_stopped_engine_is_killed_and_the_next_one_answers(luck, monkeypatch):
    finished(luck, ["a"])
    with monkeypatch.context() as patch:
        patch.setattr(process, "TIMEOUT", 0.05)
        luck._engine._child.send_signal(signal.SIGSTOP)
        assert finished(luck, ["b"])[0].match.obstacle == "engine-failed"
    assert len(finished(luck, ["b"])[0].measure.rolls) == 3


def test_a_stopped_engine_ends_a_batch_even_if_the_game_overfills_its_pipe(monkeypatch):
    class Stopped(subprocess.Popen):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.send_signal(signal.SIGSTOP)

    monkeypatch.setattr(process, "TIMEOUT", 0.05)
    monkeypatch.setattr(subprocess, "Popen", Stopped)
    game = Game(1, tuple(Turn(n, 1, (2, 1), "") for n in range(20_000)))
    with pytest.raises(process.EngineFailed):
        list(measure_many([1], lambda _: [game], jobs=2))


def test_three_long_files_take_turns_with_another_visitor(luck, monkeypatch):
    def long_file(number):
        games = "".join(
            f" Game {game}\n A : 0   B : 0\n" + f"  1) 21: {number}/1   21: 6/5\n" * 50 for game in range(130)
        )
        return match_of_file(read_match_file(f" 7 point match\n{games}".encode())[0], "long.mat")

    rolls, both_queued = [], threading.Event()

    def measure(_, games):
        both_queued.wait()
        rolls.append(sum(len(game.turns) for game in games))
        return Measure()

    monkeypatch.setattr(EngineProcess, "measure", measure)
    files = [long_file(number) for number in (6, 8, 13)]
    assert [file.roll_count for file in files] == [13_000] * 3
    assert luck.poll(files).queued and luck.poll([short("a")]).queued
    both_queued.set()
    finished(luck, [short("a")])
    assert sum(rolls[: rolls.index(3)]) <= 300


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_the_job_of_a_worker_that_died_is_taken_over_at_once(luck, database):
    def die_while_fetching():
        LuckQueue(database, lambda _: os._exit(7), logging.getLogger("luck")).poll(["a"], 60)

    worker = multiprocessing.get_context("fork").Process(target=die_while_fetching)
    worker.start()
    worker.join()
    with database.transaction() as db:
        assert (worker.exitcode, db.execute("SELECT pid FROM jobs").fetchall()) == (7, [(worker.pid,)])
    assert len(finished(luck, ["a"])[0].measure.rolls) == 3


def test_an_expired_upload_is_wiped_from_the_file_without_a_visitor(luck, database, monkeypatch):
    monkeypatch.setattr(request, "UPLOAD_SECONDS", -1)
    request.store_request(database, request.LuckRequest(("a private name",)))
    assert b"a private name" in Path(database.path).read_bytes()
    luck.start()
    wait_until(lambda: b"a private name" not in Path(database.path).read_bytes())
    luck.close()
    database.remove()
    assert not Path(database.path).parent.exists()


def test_the_oldest_values_make_room(database):
    table = Table("uploads", 50_000)
    with database.transaction() as db:
        for key in "abcde":
            table.put(db, key, key * 10_000, 1)
        table.prune(db, 0)
        assert [key for key in "abcde" if table.get(db, key, 0)] == ["c", "d", "e"]


def test_a_worker_that_is_recycled_stores_the_job_in_hand_and_takes_no_other(luck, monkeypatch):
    begun = threading.Event()

    def measure(*_):
        begun.set()
        wait_until(lambda: luck._closed)
        return Measure()

    monkeypatch.setattr(EngineProcess, "measure", measure)
    luck.poll([short("a"), short("b")])
    begun.wait()
    app = SimpleNamespace(extensions={"fairpage": SimpleNamespace(luck=luck)})
    DEFAULTS["worker_exit"](None, SimpleNamespace(wsgi=app))
    assert luck.poll([short("a"), short("b")]) == Progress(1, 2, queued=True)
