"""Status 1 is for a match that failed, and for no mishap."""

import os
import signal
import subprocess

import pytest

from fairpage.backend.client import Backend
from tests.rig.command import fairpage
from tests.rig.matrix import sample
from tests.rig.processes import FAIRPAGE, ROOT, environment, wait_until
from tests.rig.records import honest

ASKING = [["verify", "--match", "m1"], ["doctor", "m1"], ["audit"]]


def start(arguments, settings=(), stdout=subprocess.DEVNULL):
    options = {"cwd": ROOT, "env": environment(settings), "stderr": subprocess.PIPE, "text": True}
    # A shell's background job ignores Ctrl-C, and its children would too.
    options["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    return subprocess.Popen([*FAIRPAGE, *arguments], stdout=stdout, **options)


def outcome(process):
    errors = process.communicate(timeout=60)[1]
    assert "Traceback" not in errors and "Exception" not in errors
    return process.returncode


@pytest.mark.slow
@pytest.mark.parametrize("arguments", sample(ASKING))
def test_ctrl_c(game, arguments):
    game.outage = lambda handler: handler.hang()
    process = start(arguments, game.environ | {"FAIRPAGE_BACKEND_TIMEOUT": "3"})
    wait_until(lambda: game.calls)
    process.send_signal(signal.SIGINT)
    assert outcome(process) == 130


@pytest.mark.parametrize("arguments", sample([*ASKING, ["offline"], ["--help"]]))
def test_a_closed_pipe(game, arguments):
    game.add(honest())
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        assert outcome(start(arguments, game.environ, pipe)) == 141


@pytest.mark.slow
def test_a_full_disk():
    with open("/dev/full", "wb") as full:
        assert outcome(start(["verify", "--match", "abc123"], stdout=full)) == 2
    assert fairpage("offline", "/dev/full").exit_code == 2


def test_a_file_that_cannot_be_written(tmp_path):
    done = fairpage("offline", tmp_path / "absent" / "offline.html")
    assert done.exit_code == 2 and "No such file" in done.output


@pytest.mark.slow
def test_a_port_that_is_taken(game):
    assert outcome(start(["serve", "--port", str(game.server_port)], game.environ)) == 2


@pytest.mark.parametrize("arguments", sample(ASKING))
def test_a_bug_is_told_without_its_text(game, arguments, monkeypatch):
    game.add(honest())
    monkeypatch.setattr(Backend, "read", lambda _, answer, *more: int(answer.adapted["serverSeed"]))
    done = fairpage(*arguments, settings=game.environ)
    assert done.exit_code == 2 and "Unexpected ValueError" in done.output
    assert honest()["serverSeed"] not in done.output
