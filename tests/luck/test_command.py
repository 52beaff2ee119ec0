import json
import subprocess
import sys

import pytest

from fairpage.luck import engine
from tests.luck.files import match_file
from tests.luck.playing import played
from tests.rig.command import fairpage
from tests.rig.processes import ROOT
from tests.rig.records import honest


@pytest.fixture
def folder(tmp_path):
    inside = tmp_path / "matches"
    inside.mkdir()
    (inside / "a.mat").write_text(match_file(played("a", names=("Bo", "Ann"), most_turns=14)), "utf-16")
    (inside / "b.json").write_text(json.dumps(played("b", names=("Ann", "Cy"), most_turns=14)), "utf-8-sig")
    return inside


def test_files_records_and_ids_together(folder, game):
    game.add(played("c", names=("Di", "Ann"), most_turns=14))
    results = [fairpage("luck", folder, "--match", "c", "--json", "--jobs", n, settings=game.environ) for n in (1, 2)]
    found = json.loads(results[0].stdout)
    assert results[0].stdout == results[1].stdout and results[0].exit_code == 0
    assert found["player"] == "Ann"
    assert [(match["matchId"], match["verdict"], match["seat"], len(match["rolls"])) for match in found["matches"]] == [
        (None, None, 2, 14),
        ("b", "verified", 1, 14),
        ("c", "verified", 2, 14),
    ]


def test_what_cannot_be_read_is_named_and_the_rest_is_measured(folder):
    (folder / "notes.txt").write_text("hello")
    result = fairpage("luck", folder, folder / "gone.mat", "--jobs", 1)
    assert result.exit_code == 2
    for said in ("notes.txt: This is not a match file", "gone.mat: The file cannot", "Measured 2 of 4", "No odds"):
        assert said in result.stdout


def test_an_unknown_player_is_refused_with_the_names(folder):
    result = fairpage("luck", folder, "--player", "Eve", "--jobs", 1)
    assert result.exit_code == 2 and "These played: Ann, Bo, Cy." in result.stderr


def test_without_the_engine_it_says_what_to_install(folder, monkeypatch):
    monkeypatch.setattr(engine, "installed", lambda: False)
    assert "fairpage[luck]" in fairpage("luck", folder).stderr


@pytest.mark.slow
def test_the_site_starts_and_shows_a_position_without_loading_the_engine():
    program = (
        "import sys, fairpage; client = fairpage.create_app({}).test_client();"
        "assert 'class=\"position' in client.get('/fair?match=abc123&roll=9').text;"
        "assert client.get('/fair/luck/part?match=abc123').status_code in (200, 202);"
        "assert not {'bgsage', 'bgbot_cpp'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)


def test_odds_come_with_their_condition(folder):
    assert "they need at least 10" in fairpage("luck", folder, "--run", "--jobs", 1).stdout
    for number in range(8):
        (folder / f"{number}.json").write_text(json.dumps(played(f"m{number}", names=("Ann", "Bo"), most_turns=4)))
    assert "only if no match of the period was left out" in fairpage("luck", folder, "--run", "--jobs", 1).stdout


def test_without_moves_only_the_doubles_are_given(game):
    game.add(honest("bare"))
    said = fairpage("luck", "--match", "bare", "--match", "bare", "--jobs", 1, settings=game.environ).stdout
    assert "Verdicts: 1 verified." in said and ": doubles " in said and "luck +" not in said


def test_a_match_that_the_audit_failed_is_not_called_verified():
    said = fairpage("luck", "--match", "reused-seed-2", "--jobs", 1).stdout
    assert "Verdicts: 1 failed." in said and "failure against it: seed-reused." in said
    (match,) = json.loads(fairpage("luck", "--match", "reused-seed-2", "--jobs", 1, "--json").stdout)["matches"]
    assert (match["verdict"], match["audit"]["codes"], match["audit"]["seen"]) == ("failed", ["seed-reused"], "ended")
