"""The examples in the docs run, and their tables are whole."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

from fairpage.cli import main
from fairpage.core.findings import LEVELS
from fairpage.settings import READERS, read_settings
from tests.rig.catalogues import names_in
from tests.rig.command import fairpage
from tests.rig.manual import blocks
from tests.rig.matrix import sample
from tests.rig.processes import ROOT, environment, free_port, listening, missing, serving
from tests.rig.records import honest

PAGES = ["README.md", *(f"docs/{path.name}" for path in sorted((ROOT / "docs").glob("*.md")))]
PATH = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def text_of(page):
    return (ROOT / page).read_text()


@pytest.fixture
def answer(tmp_path, monkeypatch):
    """The example of a foreign backend's answer, with its adapter ready for import."""
    (tmp_path / "game_adapter.py").write_text(blocks("docs/backend.md", "python")[0])
    monkeypatch.syspath_prepend(tmp_path)
    return json.loads(blocks("docs/backend.md", "json")[0])


def test_the_adapter(game, client_with, answer):
    game.matches |= {"4711": answer, "1": answer | {"id": 1, "state": "PAUSED"}, "2": answer | {"id": 2, "state": "?"}}
    client = client_with(BACKEND_ADAPTER="game_adapter:to_record")

    report = client.get("/fair/report?match=4711").json
    assert (report["verdict"], report["findings"]) == ("verified", [])
    assert {(roll["game"], roll.get("seat")) for roll in report["record"]["rolls"]} >= {(1, 1), (1, 2), (2, 1), (2, 2)}
    live = client.get("/fair/report?match=1")
    assert live.json["verdict"] == "pending" and '"secret"' not in live.text
    assert client.get("/fair/report?match=2").status_code == 502
    settings = game.environ | {"FAIRPAGE_BACKEND_ADAPTER": "game_adapter:to_record"}
    assert fairpage("doctor", "4711", settings=settings).exit_code == 0


@pytest.mark.parametrize("deleted", [{"nick": "[deleted]", "entropy": None}, {"nick": None, "entropy": ""}, {}, None])
@pytest.mark.parametrize("seats", [[0], [1], [0, 1]])
def test_a_deleted_account_fails_no_match(game, client_with, answer, deleted, seats):
    for seat in seats:
        answer["seats"][seat] = deleted
    game.matches["4711"] = answer
    report = client_with(BACKEND_ADAPTER="game_adapter:to_record").get("/fair/report?match=4711").json
    if len(seats) == 2:
        assert report["error"]["params"]["cause"] == {"reason": "missing", "field": "clientSeed"}
    else:
        assert report["verdict"] == "incomplete" and "client-seed-unknown" in [f["code"] for f in report["findings"]]


@pytest.mark.slow
def test_the_mounted_app():
    visit = "from werkzeug.test import Client; print(Client(app).get('/games/fair/').location)"
    script = blocks("docs/deploy.md", "python")[0] + visit
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=environment()) == b"/games/fair\n"


@pytest.mark.parametrize("example", blocks("docs/python-dealer.md", "python") + blocks("docs/record.md", "python"))
def test_python_examples(example, tmp_path):
    (tmp_path / "record.json").write_text(blocks("docs/record.md", "json")[0])
    assert subprocess.check_output([sys.executable, "-c", example], cwd=tmp_path, text=True).startswith("verified")


def runs_on_the_demo(script):
    """Not where it names another site, or starts a server that would never end."""
    return re.search("(?m)^fairpage", script) and not re.search("://|fairpage serve", script)


# The dealer's blocks are one sitting, which tests/dealer/test_command.py runs.
SCRIPTS = [script for page in PAGES if page != "docs/dealer.md" for script in blocks(page, "sh")]


@pytest.mark.slow
@pytest.mark.parametrize("script", sample(filter(runs_on_the_demo, SCRIPTS)))
def test_shell_examples_on_the_demo(script, tmp_path):
    done = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=environment(PATH), capture_output=True, text=True)
    assert done.returncode == (1 if "audit" in script else 0), done.stderr  # the demo has failed matches
    assert "Traceback" not in done.stderr


def test_the_settings_file_and_the_units():
    settings, *units = blocks("docs/deploy.md", "ini")
    assert not read_settings(dict(line.split("=", 1) for line in settings.splitlines())).demo
    commands = [shlex.split(line.replace("%i", "8101")) for line in re.findall("ExecStart=(.*)", "".join(units))]
    parsed = {name: main.commands[name].make_context(name, options).params for _, name, *options in commands}
    assert parsed["serve"]["port"] == 8101 and parsed["dealer"]["port"] == 8003 and not parsed["audit"]["dry_run"]


def test_systemd_accepts_the_units(tmp_path):
    analyze = shutil.which("systemd-analyze") or missing("systemd-analyze")
    for unit in blocks("docs/deploy.md", "ini")[1:]:
        name = Path(unit.splitlines()[0]).name.replace("@", "@8101")
        (tmp_path / name).write_text(unit.replace("/opt/fairpage/bin", str(Path(sys.executable).parent)))
    units = list(tmp_path.iterdir())
    done = subprocess.run([analyze, "verify", *units], capture_output=True, text=True)
    assert len(units) == 4 and done.returncode == 0, done.stderr
    assert "fairpage" not in done.stderr  # a misspelt key is only a warning


def test_every_name_is_documented(demo):
    routes = [rule.rule.partition("<")[0] for rule in demo.application.url_map.iter_rules()]
    running = [*routes, *(f"FAIRPAGE_{name}" for name in READERS), *(f"fairpage {name}" for name in main.commands)]
    for page, names in {
        "running": running,
        "record": [f"{code}` | `{level}" for code, level in LEVELS.items()],
        "support": names_in("hints"),
        "luck": demo.get("/fair/report?match=abc123").json["luck"]["seats"][0],
        "audit": demo.get("/fair/transparency.json").json,
    }.items():
        assert [name for name in names if f"`{name}" not in text_of(f"docs/{page}.md")] == []


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_that_a_page_names_exist(page):
    """Also those that cannot run here, or stand within a sentence."""
    for name, rest in re.findall(r"(?m)(?:^|`)fairpage ([a-z][a-z-]*)([^`\n|]*)", code_of(page)):
        options = {"--help", *(option for param in main.commands[name].params for option in param.opts)}
        assert set(re.findall(r"--[a-z-]+", rest)) <= options, name
    targets = re.findall(r"(?m)^([\w-]+):", text_of("Makefile"))
    assert set(re.findall(r"(?m)(?:^|`)make ([a-z-]+)", code_of(page))) <= set(targets)


def code_of(page):
    return "\n".join([*blocks(page, "sh"), *re.findall("`[^`\n]+`", text_of(page))])


@pytest.mark.slow
def test_the_outside_audit(game, tmp_path):
    game.add(honest())
    assert fairpage("audit", settings=game.environ).exit_code == 0
    [script] = [block for block in blocks("docs/mirror.md", "sh") if "fairpage serve" in block]
    port = free_port()
    with serving(game.environ | {"FAIRPAGE_PUBLIC_LIST": "1"}) as site:
        assert re.findall(r"https?://\S+", script) == ["https://game.example"]
        script = script.replace("/var/lib/fairpage", str(tmp_path)).replace("https://game.example", site.url)
        script = script.replace("fairpage serve", f"fairpage serve --port {port}")
        with listening(["sh", "-ec", script], port, PATH, tmp_path) as mirror:
            figures = httpx.get(f"{mirror.url}/fair/transparency.json", timeout=60).json()
    assert figures["matches"]["verified"] == 1
    assert figures["mirror"] == {"site": site.url, "compared": True, "disagreements": []}
