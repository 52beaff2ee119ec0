import pytest

from tests.rig.matchfiles import SITE


@pytest.fixture
def desk(game, client):
    """A client of a site with the five matches of data/site.json."""
    game.add(*SITE.values())
    return client
