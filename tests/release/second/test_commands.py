"""The commands and flags that the second release added, with their exit statuses, and its ledger."""

import csv
import json

import pytest
from babel.messages.pofile import read_po

from fairpage import verify
from tests.release.released import assert_holds
from tests.release.second.released import DATA, LUCK, OTHER_VKEY, RECORDS, VKEY, codes, load, restore_ledger
from tests.rig.command import fairpage


def test_keygen_makes_a_key_that_signs(run, client_with):
    done = run("keygen", "club.example/fair")
    setting, verifier = done.stdout.splitlines()
    name, secret = setting.split("=", 1)
    assert (done.exit_code, name) == (0, "FAIRPAGE_SIGNING_KEY") and verifier.startswith("club.example/fair+")
    receipt = client_with(SIGNING_KEY=secret).get("/fair/receipt?match=kit").text
    assert verify(RECORDS["forged"], {"receipt": receipt}, [verifier]).codes == {"receipt-contradicted"}
    assert run("keygen", "not a name").exit_code == 2


@pytest.mark.parametrize(
    ("name", "key", "status"),
    [("honest", VKEY, 0), ("forged", VKEY, 1), ("forged", OTHER_VKEY, 2)],
    ids=["agrees", "contradicted", "unknown key"],
)
def test_verify_takes_a_stored_receipt(tmp_path, name, key, status):
    (tmp_path / "record.json").write_text(json.dumps(RECORDS[name]))
    done = fairpage("verify", tmp_path / "record.json", "--receipt", DATA / "receipt.txt", "--key", key)
    assert done.exit_code == status


@pytest.mark.parametrize(("name", "status", "found"), [("evidence", 0, set()), ("proof", 1, {"receipt-contradicted"})])
def test_verify_takes_a_stored_signed_file(run, name, status, found):
    file = DATA / f"{name}.html"
    done = fairpage("verify", file, "--key", OTHER_VKEY, "--key", VKEY, "--json")
    assert (done.exit_code, codes(json.loads(done.stdout))) == (status, found)
    assert run("verify", file).exit_code == status  # with the key in the settings
    assert fairpage("verify", file, "--key", OTHER_VKEY).exit_code == 2


def test_verify_refuses_an_edited_signed_file(tmp_path):
    (tmp_path / "edited.html").write_text((DATA / "evidence.html").read_text().replace("White", "Other"))
    assert fairpage("verify", tmp_path / "edited.html", "--key", VKEY).exit_code == 2


def test_luck(run, tmp_path):
    pytest.importorskip("bgsage")
    done = run("luck", "--match", "abc123", "--player", "Black", "--run", "--jobs", 1, "--json")
    assert done.exit_code == 0
    assert_holds(json.loads(done.stdout), LUCK)
    (tmp_path / "broken.mat").write_text("not a match")
    assert run("luck", tmp_path / "broken.mat", "--jobs", 1).exit_code == 2


def test_catalogue_keeps_an_operators_translations(run, tmp_path):
    assert run("catalogue", "it", tmp_path / "it.po", FAIRPAGE_TRANSLATIONS=str(DATA / "translations")).exit_code == 0
    with (tmp_path / "it.po").open("rb") as file:
        assert "Seme del circolo" in [message.string for message in read_po(file)]
    assert "msgid" in run("catalogue", "de").stdout


def test_a_stored_ledger_opens_whole(game, run, client_with):
    restore_ledger(game)
    released = load("transparency.json")
    client = client_with(PUBLIC_LIST=1)
    figures = client.get("/fair/transparency.json").json  # the site may start before any audit
    assert_holds(figures, released)
    assert {"stale", "days"} <= figures.keys()
    listed = {"name": "failed", "total": 3, "unnamed": 0, "page": 1, "pages": 1}
    assert_holds(client.get("/fair/transparency.json?list=failed").json["list"], listed)
    books = {"available": True, "verdict": "failed", "codes": ["roll-mismatch"], "explanation": "A logging bug"}
    assert_holds(client.get("/fair/report?match=bad").json["audit"], books)
    assert client.get("/fair/record?match=held").status_code == 502  # it has the seed of a live match
    page = client.get("/fair/matches?cursor=").json
    assert "fair" in page["matches"] and "held" not in page["matches"] and page["next"] is None

    done = run("verify", "--match", "twin-1", "--json")
    assert (done.exit_code, json.loads(done.stdout)["audit"]["codes"]) == (1, ["seed-reused"])
    assert "audit" in next(csv.reader(run("verify", "--match", "twin-1", "--csv").stdout.splitlines()))

    assert run("audit", "--recheck").exit_code == 1
    kept = {key: released[key] for key in ("problems", "pairs", "bots")}
    assert_holds(client_with().get("/fair/transparency.json").json, kept)


def test_what_a_stored_ledger_saw_still_binds(game, run, client_with):
    restore_ledger(game)
    game.matches["fair"]["rolls"] = game.matches["fair"]["rolls"][:20]
    assert run("audit", "--recheck").exit_code == 1
    assert "record-changed" in client_with().get("/fair/report?match=fair").json["audit"]["codes"]


def test_audit_forgets_an_id_that_never_had_a_record(game, run, client_with):
    restore_ledger(game)
    assert run("audit", "--forget", "fair").exit_code == 2
    assert run("audit", "--forget", "typo").exit_code == 0
    assert_holds(client_with().get("/fair/transparency.json").json, {"removed": 1, "neverHadRecord": 0})


def test_audit_writes_metrics(game, run, tmp_path):
    game.matches = {"kit": RECORDS["honest"]}
    assert run("audit", "--metrics", tmp_path / "audit.prom").exit_code == 0
    lines = (tmp_path / "audit.prom").read_text().splitlines()
    gauges = dict(line.removeprefix("fairpage_audit_").split() for line in lines if not line.startswith("#"))
    assert float(gauges['matches{verdict="verified"}']) == 1 and float(gauges["last_finished_timestamp_seconds"]) > 0
    for name in ("queued", "unexplained_failures", "exposed_live_seeds", "bots_unusual"):
        assert float(gauges[name]) == 0


def test_audit_measures_the_bots(game, run, client_with):
    pytest.importorskip("bgsage")
    game.matches = {"abc123": RECORDS["moves"]}
    assert run("audit", "--luck", "--jobs", 1).exit_code == 0
    bots = {"matches": 1, "rolls": 12, "z": LUCK["z"], "unusual": False, "waiting": 0}
    assert_holds(client_with().get("/fair/transparency.json").json["bots"], bots)
