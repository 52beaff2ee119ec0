"""`fairpage luck` beside GNU Backgammon's luck analysis of the same files."""

import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from tests.benchmarks.figures import side_by_side
from tests.luck import gnubg
from tests.rig.processes import FAIRPAGE, ROOT, environment

FILES, LENGTH = 30, 5


def children_s_cpu():
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime


def taken(clock, run, *arguments):
    start = clock()
    run(*arguments)
    return clock() - start


def speed():
    with tempfile.TemporaryDirectory() as name:
        folder, cores = Path(name), os.cpu_count()
        paths = gnubg.self_play(folder, FILES, LENGTH)

        def ours(jobs):
            command = [*FAIRPAGE, "luck", "--json", "--jobs", str(jobs), *paths]
            subprocess.run(command, cwd=ROOT, env=environment(), stdout=subprocess.DEVNULL, check=True)

        yield side_by_side(
            f"Luck of {FILES} files: CPU against gnubg's",
            lambda: taken(children_s_cpu, ours, 1),
            lambda: taken(children_s_cpu, gnubg.analyse, folder, paths),
            "s",
            rounds=3,
            at_most=3,
        )
        yield side_by_side(
            f"Luck: time with 1 job against {cores}",
            lambda: taken(time.monotonic, ours, 1),
            lambda: taken(time.monotonic, ours, cores),
            "s",
            rounds=1,
        )
