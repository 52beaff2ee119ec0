"""Asks a server again after a transient fault, with a pause in between."""

import threading
import time
from collections.abc import Callable
from typing import TypeVar

from fairpage.backend.errors import BackendDown, BackendTimeout, Busy
from fairpage.words.tables import message

T = TypeVar("T")
TRANSIENT = (BackendDown, BackendTimeout, Busy)


class Retrier:
    """Retries calls with back-off. A run's threads share one, so one call's pause holds up all the others."""

    def __init__(self, back_off: tuple[float, ...]) -> None:
        self._back_off = back_off
        self._pause_until = 0.0
        self._stopping = threading.Event()

    def stop(self) -> None:
        self._stopping.set()

    def call(self, ask: Callable[[], T], retry_faults: bool = True) -> T:
        """Calls `ask`, and again after a request to slow down or, with `retry_faults`, any transient fault."""
        pauses = iter(self._back_off)
        while True:
            while (wait := self._pause_until - time.monotonic()) > 0 and not self._stopping.wait(wait):
                pass
            if self._stopping.is_set():
                raise Busy(message("audit.stopping"))
            try:
                return ask()
            except TRANSIENT as error:
                if isinstance(error, BackendTimeout):
                    next(pauses, None)  # it has waited long already, so it gets fewer tries
                if (pause := next(pauses, None)) is None or not (retry_faults or isinstance(error, Busy)):
                    raise
                pause = max(pause, error.retry_after) if isinstance(error, Busy) else pause
                self._pause_until = max(self._pause_until, time.monotonic() + pause)
