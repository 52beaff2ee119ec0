"""A backend that does all sorts of things is audited at random moments."""

from collections import Counter
from contextlib import closing, suppress

import pytest

from fairpage.audit.ledger.schema import current_version
from fairpage.audit.ledger.writer import ledger_for_run
from fairpage.audit.publish.summary import read_summary
from fairpage.audit.run.job import Audit, Unfinished
from fairpage.backend.client import Backend
from fairpage.settings import Settings
from tests.audit.world import PAGINGS, World
from tests.rig.matrix import sample
from tests.rig.postgres import fresh_database

SETTINGS = Settings("http://game.invalid/m/{match}", backend_list_url="http://game.invalid/list?cursor={cursor}")


def entries(ledger):
    return {entry.match_id: entry for entry in ledger.due(everything=True)[1]}


def play_out(world, url):
    with closing(Backend(SETTINGS, world.transport)) as backend, ledger_for_run(url) as ledger:
        for _ in range(300):
            world.step()
            if world.chance.random() < 0.02:
                world.down = True
                with pytest.raises(Unfinished):
                    Audit(backend, ledger).run(recheck=True)
                world.down = False
            elif world.chance.random() < 0.1:
                with suppress(Unfinished):  # all that was listed so far may have been deleted
                    Audit(backend, ledger).run(recheck=world.chance.random() < 0.3)
                assert entries(ledger).keys() >= {name for name, match in world.matches.items() if not match.deleted}
        Audit(backend, ledger).run(recheck=True)
        books, summary = entries(ledger), read_summary(ledger.db, current_version())

    assert books.keys() == {name for name, match in world.matches.items() if match.listed}
    for name, entry in books.items():
        match = world.matches[name]
        assert (entry.verdict == "failed") == match.caught or (match.tampering and entry.failures), (match, entry)
        if match.deleted:
            assert {"record-vanished", "no-record"} & set(entry.gaps), (match, entry)
        elif not match.tampering and match.archive in (None, "sorted", "no ties", "renamed") and not match.lags:
            assert entry.verdict == ("verified" if match.ended else "pending"), (match, entry)
        elif match.archive in ("erased account", "no seats", "no rolls", "no players", "no commitment", "no seed"):
            assert entry.verdict == "incomplete", (match, entry)
    caught = {name for name, match in world.matches.items() if match.caught}
    assert caught and caught <= {problem.match_id for problem in summary.problems.matches}
    sums = sum((Counter(entry.totals()) for entry in books.values()), Counter())
    assert +Counter(summary.totals) == sums


@pytest.mark.parametrize("seed", sample(range(len(PAGINGS))))
def test_every_match_is_on_the_books_and_only_the_tampered_fail(seed, tmp_path):
    play_out(World(seed, PAGINGS[seed % len(PAGINGS)]), f"sqlite:///{tmp_path}/ledger.sqlite")


@pytest.mark.slow
def test_the_same_on_postgresql():
    with fresh_database() as url:
        play_out(World(99, "by-number"), url)
