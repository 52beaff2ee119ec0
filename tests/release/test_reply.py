"""The desk shows the reply from an operator's copy of the released `reply.txt`. The wording here is that copy's."""

import html
import io
import re

import pytest

from tests.release.released import DATA, OTHER_COMMITMENT, RECORDS
from tests.rig.matchfiles import match_file

LINK = "https://game.example/fair?match="
FAIR = RECORDS["fair"]


@pytest.fixture
def reply_to(client_with):
    client = client_with(TEMPLATES=DATA / "templates", SITE_NAME="Tavla Club", PUBLIC_URL="https://game.example")

    def reply_to(match, **fields):
        page = client.post("/fair/support", data={"message": LINK + match, **fields})
        assert page.status_code == 200 and 'id="operator-base"' in page.text
        return re.search(r"Hello, OPERATOR-REPLY.*?Tavla Club support", html.unescape(page.text), re.DOTALL)[0]

    return reply_to


@pytest.mark.parametrize(
    ("match", "said"),
    [
        ("fair", rf"all {len(FAIR['rolls'])} rolls are exactly what the seeds give"),
        ("fair", r"On luck: White had \d+ doubles? in \d turns.* Black had \d+ doubles? in \d turns"),
        ("fair", r"turns \(\w[^)]+ this many or more\)"),
        ("fair", r"/fair\?match=fair\n.*https://game.example/fair/evidence\?match=fair\n"),
        (f"fair#commitment={FAIR['commitment']}", "agrees with our record, commitment included"),
        (f"fair#commitment={OTHER_COMMITMENT}", rf"the two differ\. \w.+ We cannot yet say.*{OTHER_COMMITMENT}"),
        ("altered", r"match altered, and its record does not add up\. \w.+passing this on"),
        ("live", "Play in match live is still going on"),
        ("uncommitted", r"could not fully check match uncommitted\. \w.+ That shows neither"),
        ("withheld", "its server seed has not been revealed"),
        ("mines", r"We checked round mines\..* all 5 mines are where"),
    ],
)
def test_the_operators_reply(reply_to, match, said):
    assert re.search(said, reply_to(match), re.DOTALL)


def test_a_cited_roll(reply_to):
    assert re.search(r"\d-\d in game 1, for (White|Black): \S+match=fair&roll=4", reply_to("fair", roll="roll 4"))


def test_a_match_file(reply_to):
    file = (io.BytesIO(match_file(FAIR).encode()), "fair.mat")
    assert "Your match file agrees with our record in all 11 rolls" in reply_to("fair", file=file)
