import pytest

from tests.browser.conftest import browser, open_page, page  # noqa: F401
from tests.release.released import RECORDS, SERVED


@pytest.fixture
def game(game):
    game.add(*(RECORDS[name] for name in SERVED))
    return game
