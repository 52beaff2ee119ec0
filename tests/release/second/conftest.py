import pytest

from tests.release.second.released import KEYS, RECORDS
from tests.rig.command import fairpage


@pytest.fixture
def game(game):
    game.add(*(RECORDS[name] for name in ("honest", "moves", "bot", "erased")))
    game.environ["FAIRPAGE_SIGNING_KEY"] = KEYS["site"]["signing"]
    return game


@pytest.fixture
def run(game):
    return lambda *arguments, **settings: fairpage(*arguments, settings=game.environ | settings)
