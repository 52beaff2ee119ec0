"""Runs the engine in child processes, since it holds the interpreter's lock while it thinks, and could crash."""

import os
import pickle
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from fairpage.luck.measure import Measure, joined, measure_game, measure_games
from fairpage.luck.replay import Game

Item = TypeVar("Item")
TIMEOUT = 60.0  # seconds for one game. The longest takes a few


class EngineFailed(RuntimeError):
    """The engine's process could not start, ended, or did not answer in time."""


class EngineProcess:
    """One child process for one thread, started on first use. It ends with its pipe, and so with its parent.

    multiprocessing would not do: forking a threaded server is unsafe, and spawning runs the main script again.
    """

    def __init__(self, niceness: int = 0) -> None:
        self._niceness = niceness
        self._child: subprocess.Popen[bytes] | None = None

    def measure(self, games: Iterable[Game]) -> Measure:
        try:
            return joined(map(self._measure_game, games))
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            self.close()
            raise EngineFailed(f"The luck engine ended or did not answer: {error!r}") from error

    def close(self) -> None:
        child, self._child = self._child, None
        if child:
            with suppress(OSError), child:
                child.kill()

    def _measure_game(self, game: Game) -> Measure:
        if self._child is None or self._child.poll() is not None:
            self.close()
            self._child = subprocess.Popen(
                [sys.executable, "-P", "-c", f"from {__name__} import serve; serve({self._niceness})"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
                process_group=0,  # Ctrl-C is for the parent
            )
        assert self._child.stdin and self._child.stdout
        watchdog = threading.Timer(TIMEOUT, self._child.kill)
        watchdog.start()
        try:
            pickle.dump(game, self._child.stdin)
            self._child.stdin.flush()
            measure: Measure = pickle.load(self._child.stdout)
        finally:
            watchdog.cancel()
        return measure


def serve(niceness: int) -> None:
    """The child's side: answers each pickled game with its measure."""
    if niceness:
        os.nice(niceness)
    with suppress(EOFError, BrokenPipeError), open(sys.stdout.fileno(), "wb", closefd=False) as answers:
        while True:
            pickle.dump(measure_game(pickle.load(sys.stdin.buffer)), answers)
            answers.flush()


def measure_many(
    items: Iterable[Item], games_of: Callable[[Item], Sequence[Game]], jobs: int = 1
) -> Generator[tuple[Item, Measure], None, None]:
    """Gives each item with its measure, in order. Only a few items are taken ahead, so there may be any number."""
    if jobs <= 1:
        yield from ((item, measure_games(games_of(item))) for item in items)
        return
    engines: dict[int, EngineProcess] = {}

    def measure(item: Item, games: Sequence[Game]) -> tuple[Item, Measure]:
        return item, engines.setdefault(threading.get_ident(), EngineProcess()).measure(games)

    threads = ThreadPoolExecutor(jobs)
    ahead: deque[Future[tuple[Item, Measure]]] = deque()
    try:
        for item in items:
            ahead.append(threads.submit(measure, item, games_of(item)))
            if len(ahead) > 4 * jobs:
                yield ahead.popleft().result()
        yield from map(Future.result, ahead)
    finally:
        threads.shutdown(cancel_futures=True)
        for engine in engines.values():
            engine.close()
