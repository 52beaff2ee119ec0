"""A file that holds more than the match in question."""

from io import BytesIO

import pytest

from tests.desk.asking import Sheet
from tests.rig.matchfiles import SITE, match_file
from tests.rig.packed import zipped
from tests.rig.records import altered, honest

OWN, OTHER = match_file(SITE["48211"]), match_file(honest(games=(9, 8)))
CHANGED = match_file(altered(SITE["48211"], 30))


@pytest.mark.parametrize(
    ("data", "outcome", "left_over"),
    [
        ((OWN + OTHER).encode(), "answer", True),
        ((OTHER + OWN).encode(), "answer", True),
        (zipped({"a.mat": OTHER, "b.mat": OWN}), "answer", True),
        ((OTHER + CHANGED).encode(), "escalate", True),
        ((OWN + CHANGED).encode(), "escalate", False),
        ((OTHER + OTHER).encode(), "hold", False),
        (zipped({"a.mat": OWN, "b.mat": "unreadable"}), "hold", False),
    ],
    ids=range(7),
)
def test_each_match_is_compared_by_itself_at_every_look_up(desk, data, outcome, left_over):
    sheet = Sheet(desk)
    for given in ({"message": "match 48211 was rigged", "file": (BytesIO(data), "mine")}, {}):
        assert sheet.look_up(**given).outcome == outcome
        assert ("also holds other matches" in sheet.reply) == left_over


def test_a_second_pasted_match_is_no_difference(desk):
    assert Sheet(desk).look_up(message=f"match 48211\n{OWN}{OTHER}").outcome == "hold"
