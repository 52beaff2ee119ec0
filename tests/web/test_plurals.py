import re

import pytest

from tests.rig.command import fairpage
from tests.rig.records import honest, mines

ONE_WITH_PLURAL = re.compile(r"(?<![\d.,-])\b1 (rolls|mines|turns|doubles|matches|games|times|notes)\b")


@pytest.mark.parametrize("record", [honest("m1", (0,)), honest("m1", (1,)), honest("m1", (2,)), mines("m1", 1)])
def test_one_of_anything_is_singular(game, client, record):
    game.add(record)
    said = fairpage("verify", "--match", "m1", settings=game.environ).output
    said += fairpage("audit", settings=game.environ).output
    for path in ("", "/evidence", "/support", "/transparency"):
        said += re.sub("<[^>]*>", "", client.get(f"/fair{path}?match=m1").text)
    assert "verified" in said and ONE_WITH_PLURAL.findall(said) == []
