"""A backend whose ids are counted up, so that every number to 90,000 is somebody's match against the same bot."""

import json

from tests.rig.matchfiles import DATA
from tests.rig.records import altered, honest

TICKETS = json.loads((DATA / "complaints-numbers.json").read_text())
HISTORY = [str(number) for number in range(7007, 7000, -1)]


def numbered(number):
    record = honest(str(number), (6, 6))
    record["players"][0]["name"] = "Jo Doe" if 48211 <= number <= 48213 else f"Player {number}"
    record["players"][1] |= {"name": "Bot", "bot": True}
    return altered(record) if number in (1650, 48212) else record


def count_up(game):
    """Has `game` serve them, and gives a site's settings."""

    def answer(handler):
        name = handler.path.removeprefix("/m/")
        return numbered(int(name)) if name.isdigit() and 0 < int(name) <= 90_000 else 404

    game.otherwise = answer
    game.matches["history-of-secret"] = {"matches": [{"matchId": match_id, "seat": 1} for match_id in HISTORY]}
    game.environ["FAIRPAGE_BACKEND_HISTORY_URL"] = game.url + "/m/history-of-{player}"
    return game.environ
