import pytest

from tests.release.released import RECORDS, SERVED


@pytest.fixture
def game(game):
    game.add(*(RECORDS[name] for name in SERVED))
    return game
