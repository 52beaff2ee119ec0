"""A site that takes dice-chain matches, for playing them with the client kit."""

from tests.rig.processes import UNCACHED, serving
from tests.rig.signing import SIGNING


def serving_chains(game):
    return serving(game.environ | SIGNING | UNCACHED | {"FAIRPAGE_SCHEMES": "dice-bytes,dice-chain"})
