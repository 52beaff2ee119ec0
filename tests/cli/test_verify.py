import csv
import io
import json
import os
import pty
import subprocess

import pytest

from tests.rig.command import fairpage
from tests.rig.matchfiles import SITE, match_file
from tests.rig.processes import FAIRPAGE, environment, serving
from tests.rig.records import altered, dealt, honest, live, without
from tests.rig.slips import SLIPS

RECORDS = {"good": honest(), "bad": altered(honest()), "live": live() | {"serverSeed": "LIVE-SEED"}, "junk": {}}


@pytest.fixture
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, record in RECORDS.items():
        (tmp_path / name).write_text(json.dumps(record, indent=1), "utf-8-sig", newline="\r\n")
    return tmp_path


@pytest.mark.parametrize(
    ("names", "status"),
    [("good", 0), ("bad", 1), ("junk", 2), ("absent", 2), ("good live", 3), ("live junk", 2), ("junk bad live", 1)],
)
def test_exit_status(files, names, status):
    done = fairpage("verify", *names.split())
    assert done.exit_code == status
    assert "LIVE-SEED" not in done.output


def test_json_lines_in_and_out():
    done = fairpage("verify", "-", "--json", stdin="\n\n".join(map(json.dumps, RECORDS.values())))
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert [line.get("verdict") or line["error"]["code"] for line in lines] == [
        "verified",
        "failed",
        "pending",
        "invalid-record",
    ]


@pytest.mark.parametrize(
    ("option", "value", "status"),
    [
        ("--commitment", honest()["commitment"].upper(), 0),
        ("--commitment", "0" * 64, 1),
        ("--commitment", "abc", 2),
        ("--commitment", "", 2),
        ("--client-seed", honest()["players"][1]["clientSeed"], 0),
        ("--client-seed", "other", 1),
        ("--client-seed", "", 2),
    ],
)
def test_own_copy(files, option, value, status):
    assert fairpage("verify", "good", option, value).exit_code == status


def test_a_copy_without_a_commitment_leaves_the_order_unchecked(files):
    unchecked = "Not checked: that the commitment came first"
    assert unchecked in fairpage("verify", "good", "--client-seed", honest()["clientSeed"]).output
    assert unchecked not in fairpage("verify", "good", "--commitment", honest()["commitment"]).output


def test_what_the_audit_holds_counts(game, client, tmp_path):
    game.add(altered(honest("mended")), honest("fine"))
    fairpage("audit", settings=game.environ)
    game.add(honest("mended"))
    done = fairpage("verify", "--match", "mended", "--json", settings=game.environ)
    for report in (json.loads(done.stdout), client.get("/fair/report?match=mended").json):
        assert (report["verdict"], report["audit"]["codes"]) == ("verified", ["roll-mismatch"])
    assert done.exit_code == 1
    for form in ([], ["--csv"]):
        assert (
            "holds this match as failed" in fairpage("verify", "--match", "mended", *form, settings=game.environ).output
        )
    assert fairpage("verify", "--match", "fine", settings=game.environ).exit_code == 0
    (tmp_path / "ledger.sqlite").write_text("broken " * 100)
    assert fairpage("verify", "--match", "fine", settings=game.environ).exit_code == 2


def test_a_match_file(files):
    (files / "short.mat").write_text(match_file({"rolls": honest()["rolls"][:-1]}))
    done = fairpage("verify", "good", "--mat", "short.mat")
    assert done.exit_code == 0 and "let pass: roll" in done.output
    assert fairpage("verify", "good", "--mat", "bad").exit_code == 2


def test_a_match_file_with_several_matches(files):
    own, other = match_file(honest()), match_file(SITE["48211"])
    for text, status in [(other + own, 0), (other + match_file(altered(honest(), 4)), 1), (other + other, 2)]:
        (files / "two.mat").write_text(text)
        done = fairpage("verify", "good", "--mat", "two.mat")
        assert done.exit_code == status and "also holds other matches" in done.output


def test_hints_are_printed():
    code, record = SLIPS[0]
    assert f"hint {code}:" in fairpage("verify", stdin=json.dumps(record)).output


def test_a_link_is_fetched_from_its_site_with_its_fragment_as_own_copy(game):
    game.add(honest())
    with serving(game.environ) as site:
        link = f"{site.url}/fair?match=m1"
        statuses = [fairpage("verify", link + end).exit_code for end in ("", "#clientSeed=other", "x")]
        mirrored = {"FAIRPAGE_BACKEND_URL": site.url + "/fair/record?match={match}"}
        assert fairpage("verify", "--match", "m1", settings=mirrored).exit_code == 0
    assert statuses == [0, 1, 2]


def test_the_token_goes_to_no_other_site(game):
    fairpage("verify", f"{game.url}/fair?match=m1", settings=game.environ | {"FAIRPAGE_BACKEND_TOKEN": "TOKEN"})
    assert [sent["Authorization"] for sent in game.headers] == [None]


def test_in_bulk_as_csv_with_no_formula(game, files):
    names = ['=HYPERLINK("x")', "+1;@x\x1b[2J"]
    game.add(dealt("=1+1", "seed", ["a"], names), honest("007"), altered(honest("bad")))
    (files / "ids.csv").write_text("Week 3\nticket,match\n1,=1+1\n2,007\n3,bad\n4,gone\n")
    done = fairpage("verify", "--ids", "ids.csv", "--csv", settings=game.environ)
    rows = list(csv.reader(io.StringIO(done.stdout)))
    assert [row[:2] for row in rows[1:]] == [
        ["'=1+1", "verified"],
        ["'007", "verified"],
        ["bad", "failed"],
        ["gone", "error"],
    ]
    assert not any(cell.startswith(("=", "+", "-", "@")) or "\x1b" in cell for row in rows for cell in row)
    unused, tally = done.stderr.splitlines()
    assert (done.exit_code, tally) == (1, "4 checked: 1 failed, 1 error, 2 verified.") and "Week 3" in unused


@pytest.mark.slow
@pytest.mark.parametrize("command", [["verify", "--match", "a", "--match", "b"], ["audit"]])
def test_progress_shows_on_a_terminal(game, command):
    game.add(honest("a"), honest("b"))
    screen, terminal = pty.openpty()
    subprocess.run([*FAIRPAGE, *command], env=environment(game.environ), stderr=terminal, check=True)
    assert b"1 of 2 matches" in os.read(screen, 1000)
    os.close(screen)
    os.close(terminal)


def test_an_id_that_the_backend_does_not_confirm_counts_once_the_audit_had_it(game):
    game.matches["m2"] = without(honest("m1"), "matchId")
    assert fairpage("verify", "--match", "m2", settings=game.environ).exit_code == 2
    fairpage("audit", settings=game.environ)
    done = fairpage("verify", "--match", "m2", settings=game.environ)
    assert done.exit_code == 1 and "roll-mismatch" in done.output


def test_it_says_that_only_the_record_of_an_unsigned_file_is_checked(game, client, files):
    game.add(honest())
    (files / "evidence.html").write_bytes(client.get("/fair/evidence?match=m1").data)
    done = fairpage("verify", "evidence.html")
    assert done.exit_code == 0 and "Only the record inside this file" in done.stderr


def test_a_link_may_stand_in_a_sentence_and_end_in_a_full_stop(game):
    game.add(honest("m1"), honest("m2."))
    links = [f"see <https://game.example/fair?match={written}" for written in ("m1>, please", "m1.", "m2.")]
    run = fairpage("verify", "--json", *(f"--match={link}" for link in links), settings=game.environ)
    assert [json.loads(line)["source"] for line in run.stdout.splitlines()] == ["m1", "m1", "m2."]
    assert run.exit_code == 0
