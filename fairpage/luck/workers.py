"""Measures in child processes, since the engine holds the interpreter's lock while it thinks."""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import TypeVar

from fairpage.luck.measure import Measure, joined, measure_game, measure_games
from fairpage.luck.replay import Game

Item = TypeVar("Item")


class EngineFailed(RuntimeError):
    """The engine's process could not start, or ended without an answer."""


class Worker:
    """One child process, started on first use. It ends with its pipe, so it cannot outlive its parent.

    multiprocessing would not do: forking a threaded server is unsafe, and spawning runs the main script again.
    """

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None

    def measure(self, games: Iterable[Game]) -> Measure:
        """Threads take turns by the game, so that a long match holds up no other."""
        return joined(map(self._ask, games))

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _ask(self, game: Game) -> Measure:
        with self._lock:
            try:
                if self._child is None or self._child.poll() is not None:
                    self._stop()
                    self._child = self._start()
                assert self._child.stdin and self._child.stdout
                pickle.dump(game, self._child.stdin)
                self._child.stdin.flush()
                measure: Measure = pickle.load(self._child.stdout)
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                self._stop()
                raise EngineFailed(f"The luck engine stopped: {error!r}") from error
            return measure

    def _start(self) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({self._niceness})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            process_group=0,  # Ctrl-C is for the parent
        )

    def _stop(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()


def serve(niceness: int) -> None:
    """The child's side."""
    if niceness:
        os.nice(niceness)
    with suppress(EOFError, BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while True:
            pickle.dump(measure_game(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


def measure_many(
    items: Iterable[Item], games_of: Callable[[Item], Sequence[Game]], jobs: int = 1
) -> Generator[tuple[Item, Measure], None, None]:
    """Each item with its measure, in order. Only a few items are taken ahead, so there may be any number."""
    if jobs <= 1:
        yield from ((item, measure_games(games_of(item))) for item in items)
        return
    workers = [Worker() for _ in range(jobs)]
    free: SimpleQueue[Worker] = SimpleQueue()
    for worker in workers:
        free.put(worker)

    def measure(games: Sequence[Game]) -> Measure:
        worker = free.get()
        try:
            return worker.measure(games)
        finally:
            free.put(worker)

    threads = ThreadPoolExecutor(jobs)
    ahead: deque[tuple[Item, Future[Measure]]] = deque()
    try:
        for item in items:
            ahead.append((item, threads.submit(measure, games_of(item))))
            if len(ahead) > 4 * jobs:
                first, answer = ahead.popleft()
                yield first, answer.result()
        yield from ((item, answer.result()) for item, answer in ahead)
    finally:
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.close()
