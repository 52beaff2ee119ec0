"""Starts real servers on loopback ports."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[2]
FAIRPAGE = [sys.executable, "-m", "fairpage"]
ONE_WORKER = {"GUNICORN_CMD_ARGS": "--workers 1"}  # each worker compiles every template anew
# Settings for a site that shows a live match's change at once.
UNCACHED = {"GUNICORN_CMD_ARGS": "--workers 1 --config python:tests.rig.uncached"}


class Running(NamedTuple):
    url: str
    process: subprocess.Popen
    log: Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(settings=()):
    return {name: value for name, value in os.environ.items() if not name.startswith("FAIRPAGE_")} | dict(settings)


def wait_until(condition, seconds=60):
    give_up = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up, "gave up waiting"
        time.sleep(0.02)


def missing(what):
    pytest.skip(f"needs {what}")


@contextmanager
def listening(command, port, settings=(), cwd=ROOT):
    with tempfile.NamedTemporaryFile() as log:
        process = subprocess.Popen(
            command, cwd=cwd, env=environment(settings), stdout=log, stderr=log, start_new_session=True
        )

        def is_up():
            assert process.poll() is None, Path(log.name).read_text()
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        try:
            wait_until(is_up)
            yield Running(f"http://127.0.0.1:{port}", process, Path(log.name))
        finally:
            process.send_signal(signal.SIGINT)
            with suppress(subprocess.TimeoutExpired):
                process.wait(1)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()


def serving(settings=(), command=FAIRPAGE, cwd=ROOT):
    port = free_port()
    return listening([*command, "serve", "--port", str(port)], port, settings, cwd)


def under_gunicorn(app="wsgi:app", *options, settings=()):
    port = free_port()
    return listening([sys.executable, "-m", "gunicorn", "-b", f"127.0.0.1:{port}", *options, app], port, settings)
