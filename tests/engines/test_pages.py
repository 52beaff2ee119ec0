"""A player's link and the evidence file in Firefox and WebKit."""

from urllib.parse import urlencode

import pytest

from tests.release.released import DATA, OTHER_COMMITMENT

DEMO_VERDICTS = {
    "abc123": "verified",
    "uint32": "verified",
    "mines": "verified",
    "altered-roll": "failed",
    "live": "pending",
}


@pytest.mark.parametrize(("match", "verdict"), DEMO_VERDICTS.items())
def test_a_players_link(tab, demo_site, match, verdict):
    tab.open(f"{demo_site}/fair?match={match}")
    tab.expect_verdicts(verdict, verdict)


@pytest.mark.parametrize(
    ("change", "verdict"),
    [({}, "verified"), ({"commitment": OTHER_COMMITMENT}, "differs"), ({"clientSeed": "another"}, "differs")],
)
def test_a_link_with_an_own_copy(tab, demo, demo_site, change, verdict):
    record = demo.get("/fair/record?match=abc123").json
    own = {name: record[name] for name in ("commitment", "matchId", "scheme", "firstRoll")}
    own |= {"clientSeed": record["players"][0]["clientSeed"]} | change
    tab.open(f"{demo_site}/fair?match=abc123#{urlencode(own)}")
    tab.expect_verdicts(verdict, verdict)


@pytest.mark.parametrize(("match", "verdict"), DEMO_VERDICTS.items())
def test_the_evidence_file_from_disk(tab, demo, tmp_path, match, verdict):
    file = tmp_path / "evidence.html"
    file.write_bytes(demo.get(f"/fair/evidence?match={match}").data)
    tab.open(file.as_uri())
    tab.expect_verdicts(verdict, verdict)


def test_an_evidence_file_with_an_edited_seed(tab, demo, tmp_path):
    seed = demo.get("/fair/record?match=abc123").json["serverSeed"].encode()
    file = tmp_path / "evidence.html"
    file.write_bytes(demo.get("/fair/evidence?match=abc123").data.replace(seed, seed[::-1]))
    tab.open(file.as_uri())
    tab.expect_verdicts("failed", "failed")


def test_an_evidence_file_of_the_first_release(tab):
    tab.open((DATA / "evidence.html").as_uri())
    tab.expect_verdicts("verified", "verified")
