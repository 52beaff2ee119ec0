"""doctor, demo-backend, offline and serve."""

import pytest

from tests.rig.command import fairpage
from tests.rig.processes import FAIRPAGE, free_port, listening
from tests.rig.records import honest, live
from tests.rig.slips import SLIPS


def test_doctor_passes_the_demo_backend_over_http(tmp_path):
    port = free_port()
    with listening([*FAIRPAGE, "demo-backend", "--port", str(port)], port) as backend:
        exports = [line.split()[1] for line in backend.log.read_text().splitlines() if "export " in line]
        settings = dict(export.replace("'", "").split("=", 1) for export in exports)
        settings["FAIRPAGE_DATABASE_URL"] = f"sqlite:///{tmp_path}/ledger.sqlite"
        done = fairpage("doctor", "abc123", "live", "mines", settings=settings)
    assert done.exit_code == 0 and "abc123: verified" in done.output and "holds 100 ids" in done.output


@pytest.mark.parametrize(
    ("answer", "status", "advice"),
    [
        (401, 2, "FAIRPAGE_BACKEND_TOKEN"),
        (404, 2, "FAIRPAGE_BACKEND_URL"),
        (honest(scheme="dice-uint32"), 2, "FAIRPAGE_SCHEMES"),
        (honest() | {"firstRoll": 0}, 2, "FAIRPAGE_FIRST_ROLL"),
        ({"state": "over"}, 2, "FAIRPAGE_BACKEND_ADAPTER"),
        (live() | {"serverSeed": "LIVE-SEED"}, 1, "sends serverSeed while playing"),
        (SLIPS[0][1], 1, "hint seed-whitespace"),
    ],
)
def test_doctor_says_what_to_change(game, answer, status, advice):
    game.matches["m1"] = answer
    done = fairpage("doctor", "m1", settings=game.environ | {"FAIRPAGE_BACKEND_TOKEN": "hush"})
    assert done.exit_code == status and advice in done.output
    assert "LIVE-SEED" not in done.output and "hush" not in done.output


def test_offline_writes_the_bytes_that_the_site_serves(demo, tmp_path):
    done = fairpage("offline", tmp_path / "offline.html")
    assert (tmp_path / "offline.html").read_bytes() == demo.get("/fair/offline").data
    assert done.stderr.split()[1] in demo.get("/fair").text


def test_serve_stops_at_a_wrong_setting():
    done = fairpage("serve", settings={"FAIRPAGE_FIRST_ROLL": "7"})
    assert done.exit_code == 2 and "FAIRPAGE_FIRST_ROLL must be 0 or 1" in done.output
