import re

import pytest

from tests.rig.processes import wait_until


@pytest.fixture
def match_id(request):
    return re.sub(r"\W", "-", request.node.name)[:150]


@pytest.fixture
def visit(page, site, shared_game):
    """Has the backend serve a record, waits until the site does too, and opens its page."""

    def go(record, fragment=""):
        page.goto("about:blank")
        shared_game.add(record)
        asked = f"?match={record['matchId']}"
        wait_until(lambda: page.request.get(f"{site}/fair/record{asked}").json() == record)
        page.goto(f"{site}/fair{asked}{fragment}")
        page.wait_for_selector("#browser-verdict[data-verdict]")

    return go
