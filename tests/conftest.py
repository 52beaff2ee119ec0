import pytest
from hypothesis import settings

from fairpage import create_app
from tests.rig.backend import GameBackend

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


@pytest.fixture
def game(tmp_path):
    with GameBackend() as backend:
        backend.environ["FAIRPAGE_DATABASE_URL"] = f"sqlite:///{tmp_path}/ledger.sqlite"
        yield backend


@pytest.fixture
def client_with(game):
    """Makes a client of a site that is connected to `game`, with further settings."""
    apps = []

    def make(**settings):
        apps.append(create_app(game.environ | {f"FAIRPAGE_{name}": str(value) for name, value in settings.items()}))
        return apps[-1].test_client()

    yield make
    for app in apps:
        app.extensions["fairpage"].close()


@pytest.fixture
def client(client_with):
    return client_with()


@pytest.fixture(scope="session")
def demo():
    app = create_app({})
    yield app.test_client()
    app.extensions["fairpage"].close()
