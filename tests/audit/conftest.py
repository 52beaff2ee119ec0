from contextlib import closing, nullcontext

import pytest

from fairpage.audit.ledger import database
from fairpage.audit.publish.reader import LedgerReader
from fairpage.audit.run import job
from tests.rig.command import fairpage
from tests.rig.matrix import sample
from tests.rig.postgres import fresh_database


class Books:
    """The audit command and the public figures, on one ledger."""

    def __init__(self, game):
        self.settings = game.environ
        self.url = game.environ["FAIRPAGE_DATABASE_URL"]

    def run(self, *arguments, **settings):
        return fairpage(*arguments, settings=self.settings | settings)

    def audit(self, *options, **settings):
        return self.run("audit", *options, **settings).exit_code

    @property
    def figures(self):
        with closing(LedgerReader(self.url)) as reader:
            return reader.summary().to_json()

    @property
    def counts(self):
        return {verdict: count for verdict, count in self.figures["matches"].items() if count}

    @property
    def problems(self):
        return {problem["matchId"]: problem["codes"] for problem in self.figures["problems"]}


@pytest.fixture(params=sample(["sqlite", "postgresql"]))
def books(request, game, monkeypatch):
    monkeypatch.setattr(job, "BACK_OFF", (0.01, 0.02))
    monkeypatch.setattr(database, "WAIT_FOR_LOCK", 1.0)
    sqlite = nullcontext(game.environ["FAIRPAGE_DATABASE_URL"])
    with sqlite if request.param == "sqlite" else fresh_database() as url:
        game.environ["FAIRPAGE_DATABASE_URL"] = url
        yield Books(game)
