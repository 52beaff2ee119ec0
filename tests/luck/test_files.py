"""Players' files, from the upload or the command to the totals."""

import json
from io import BytesIO

import pytest

from tests.luck.test_pages import settled
from tests.matchfiles.test_matches import DATA
from tests.matchfiles.test_packed import FILES
from tests.rig.command import fairpage
from tests.rig.packed import zipped


def sample(name):
    return (DATA / name).read_bytes()


@pytest.fixture
def send(client):
    def post(*files, path="/fair/luck.json"):
        uploads = [(BytesIO(data), f"{number}.mat") for number, data in enumerate(files)]
        response = client.post(path, data={"file": uploads, "player": "Ann"})
        return settled(client, response.location) if response.location else response

    return post


def test_two_matches_give_the_same_totals_however_they_come(send):
    first, second = sample("first.mat"), sample("second.mat")
    ways = [[first, second], [sample("two-matches-one-file.mat")], [zipped({"a": first, "b": second})]]
    for totals in (send(*files).json for files in ways):
        assert (totals["won"], totals["lost"], totals["z"]) == (2, 0, pytest.approx(1.35, abs=0.1))


@pytest.mark.parametrize(
    ("name", "result", "rolls", "said"),
    [
        ("resigned-while-ahead.mat", "lost", 6, "lost"),
        ("forfeit-before-a-roll.mat", "lost", 6, "lost"),
        ("live-re-star.sgf", None, 6, "in progress"),
        ("live-re-star.sgf", None, 6, "waiting for its move"),
        ("illegal-play-stands.mat", "won", 8, "was not legal"),
    ],
)
def test_results(send, name, result, rolls, said):
    (match,) = send(sample(name)).json["matches"]
    assert (match["result"], len(match["rolls"])) == (result, rolls)
    assert said in send(sample(name), path="/fair/luck").text


def test_the_command_reads_every_format(tmp_path):
    for name, data in (FILES | {"all.zip": zipped(FILES)}).items():
        (tmp_path / name).write_bytes(data)
    done = fairpage("luck", str(tmp_path), "--player", "Ann", "--jobs", "1", "--json")
    assert [len(match["rolls"]) for match in json.loads(done.stdout)["matches"]] == [4] * 6


@pytest.mark.parametrize("name", ["b.xg", "c.bgf"])
def test_the_check_page_names_a_match_file(client, name):
    assert "match file" in client.post("/fair/check", data={"file": (BytesIO(FILES[name]), name)}).text
