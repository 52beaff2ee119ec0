from contextlib import closing, nullcontext

import pytest

from fairpage.dealer import database
from fairpage.dealer.service import create_service
from fairpage.dealer.store import Store
from tests.rig.dealing import GAME_TOKEN, SITE_TOKEN, bearer
from tests.rig.matrix import sample
from tests.rig.postgres import fresh_database

DAY = 86400


class Service:
    """The service in this process, with a clock that the test sets."""

    def __init__(self, url):
        self.url, self.now, self.database = url, 0.0, database.Database(url)
        self.store = Store(self.database, DAY, lambda: self.now)
        self.app = create_service(self.store, GAME_TOKEN, SITE_TOKEN)

    def send(self, method, path, body=None, token=GAME_TOKEN, **options):
        options |= {} if body is None else {"json": body}
        return self.app.test_client().open(path, method=method, headers=bearer(token), **options)

    def __call__(self, *arguments, **options):
        answer = self.send(*arguments, **options)
        assert answer.status_code in (200, 201), answer.text
        return answer.json

    def refuses(self, *arguments, **options):
        answer = self.send(*arguments, **options)
        return answer.status_code, answer.json["error"]["code"]

    def sql(self, statement, *values):
        with self.database.transaction(write=True) as transaction:
            return transaction.run(statement, *values)

    def everything(self):
        return [sorted(self.sql(f"SELECT * FROM {name}"), key=repr) for name in database.metadata.tables]

    def close(self):
        self.database.close()


@pytest.fixture(params=sample(["sqlite", "postgresql"]))
def database_url(request, tmp_path):
    with nullcontext(f"sqlite:///{tmp_path}/dealer.sqlite") if request.param == "sqlite" else fresh_database() as url:
        yield url


@pytest.fixture
def service(database_url):
    with closing(Service(database_url)) as opened:
        yield opened
