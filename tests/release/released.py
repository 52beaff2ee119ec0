"""What release 0.1.0 wrote and answered. It made the files in `data/`, so never make them again with a later one."""

import json
import re
import subprocess

import pytest

from tests.rig.processes import FAIRPAGE, ROOT, environment

DATA = ROOT / "tests/release/data"
STORED = ROOT / "tests/data/stored"
ANY_TEXT = "…"  # stands where the wording or the time is free


def load(name):
    return json.loads((DATA / name).read_text())


RECORDS = load("records.json")
REPORTS = {name: report | {"record": RECORDS[name]} for name, report in load("reports.json").items()}
SERVED = [name for name in RECORDS if name != "words"]  # a site has only one dice scheme
OTHER_COMMITMENT = "ab" * 32


def assert_holds(now, released, at="the answer"):
    """All that was released is still there. An object may have gained keys."""
    if isinstance(released, dict):
        assert isinstance(now, dict), at
        for key, value in released.items():
            assert key in now, f"{at} lost {key}"
            assert_holds(now[key], value, f"{at}.{key}")
    elif isinstance(released, list):
        assert isinstance(now, list) and len(now) == len(released), f"{at} is {now!r}"
        for index, value in enumerate(released):
            assert_holds(now[index], value, f"{at}[{index}]")
    elif released == ANY_TEXT:
        assert isinstance(now, str) and now, f"{at} is {now!r}"
    else:
        assert now == (pytest.approx(released) if isinstance(released, float) else released), f"{at} is {now!r}"


def command(*arguments, settings=(), stdin=""):
    line = [*FAIRPAGE, *map(str, arguments)]
    return subprocess.run(line, cwd=ROOT, env=environment(settings), input=stdin, capture_output=True, text=True)


def record_in(evidence):
    return json.loads(re.search(r'<script[^>]* id="record"[^>]*>(.*?)</script>', evidence, re.DOTALL)[1])
