"""The recipe for a new scheme in docs/architecture.md, followed on a copy of the project."""

import hashlib
import hmac
import html
import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from fairpage.core.schemes import SCHEMES
from tests.rig.processes import ROOT, serving
from tests.rig.records import altered

THROWAWAY = Path(__file__).with_name("throwaway")
IN_SCRIPT = """export const SCHEMES = {
  "dice-toy": { ...USUAL, hasOpenings: true, load: async () => await import("./dice-toy.js") },
  "dice-fresh": {
    hasOpenings: true,
    hasSeeds: ({ rollSeeds }) => rollSeeds.length > 0,
    voidNumbers: ({ voided }) => new Set([voided]),
    readSeeds: (record, { get }, { commitment, listing, refuse, whole }) => ({
      rollSeeds: get("rollSeeds", listing(99, (seed) => commitment(seed, refuse))) ?? [],
      voided: get("voided", whole()),
    }),
    load: async () => await import("./dice-fresh.js"),
  },
"""
JUDGE = """async (record) => {
  const { verify } = await import("/fair/static/verifier.js");
  return JSON.parse(JSON.stringify(await verify(record)));
}"""


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def dice_of(seed, message):
    digest = hmac.digest(seed.encode(), message.encode(), "sha256")
    return [int.from_bytes(digest[at : at + 2]) % 6 + 1 for at in (0, 2)]


def played(dice_by_number):
    (first, second), *_ = dice_by_number.values()
    assert first != second
    seats = [1, 2] if first > second else [2, 1]
    listed = enumerate(dice_by_number.items())
    return [{"n": n, "game": 1, "seat": seats[at % 2], "dice": dice} for at, (n, dice) in listed]


SEEDS = [sha256(f"seed {n}") for n in range(1, 9)]
TOY = {"scheme": "dice-toy", "status": "finished", "commitment": sha256("s"), "serverSeed": "s", "clientSeed": "c"}
TOY["rolls"] = played({n: dice_of("s", f"{n}/c") for n in range(1, 9)})
FRESH = {"scheme": "dice-fresh", "status": "finished", "commitment": sha256(SEEDS[0]), "rollSeeds": SEEDS, "voided": 4}
FRESH["rolls"] = played({n: dice_of(seed, f"{n}/") for n, seed in enumerate(SEEDS, 1) if n != 4})
WRONG_STARTER = [roll | {"seat": 3 - roll["seat"]} for roll in TOY["rolls"]]
CASES = {
    "toy": (TOY, "verified", []),
    "toy-altered": (altered(TOY), "failed", ["roll-mismatch"]),
    "toy-wrong-starter": (TOY | {"rolls": WRONG_STARTER}, "failed", ["opening-rule"]),
    "fresh": (FRESH, "verified", []),
    "fresh-live": (FRESH | {"status": "playing"}, "pending", []),
    "fresh-live-altered": (altered(FRESH) | {"status": "playing"}, "failed", ["roll-mismatch"]),
    "fresh-skipped": (FRESH | {"voided": 0}, "failed", ["roll-sequence"]),
    "fresh-other-seed": (FRESH | {"commitment": sha256("other")}, "failed", ["commitment-mismatch"]),
    "fresh-short": (FRESH | {"rollSeeds": SEEDS[:6]}, "incomplete", ["seed-withheld"]),
}


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


@pytest.fixture(scope="module")
def site(tmp_path_factory, shared_game):
    copy = tmp_path_factory.mktemp("project")
    for folder in ("fairpage", "static", "templates"):
        shutil.copytree(ROOT / folder, copy / folder)
    shutil.copy(THROWAWAY / "dice_toy.py", copy / "fairpage/core/schemes")
    imported = "from fairpage.core.schemes.dice_toy import DiceFresh, DiceToy\n"
    edit(copy / "fairpage/core/schemes/__init__.py", "\nSCHEMES: ", f"{imported}\nSCHEMES: ")
    edit(copy / "fairpage/core/schemes/__init__.py", "(DiceBytes(), ", "(DiceBytes(), DiceToy(), DiceFresh(), ")
    edit(copy / "static/core/schemes/index.js", "export const SCHEMES = {\n", IN_SCRIPT)
    for name in ("dice-toy", "dice-fresh"):
        shutil.copy(THROWAWAY / f"{name}.js", copy / "static/core/schemes")
        (copy / f"templates/schemes/{name}.html").write_text(f"<p>The rules of {name}.</p>")
    for name, (record, _, _) in CASES.items():
        shared_game.add(record | {"matchId": name})
    settings = {"FAIRPAGE_SCHEMES": "dice-toy,dice-fresh", "PYTHONPATH": str(copy)}
    with serving(shared_game.environ | settings, cwd=copy) as running:
        yield running.url


@pytest.mark.parametrize("name", CASES)
def test_both_verifiers_and_the_match_page_give_its_verdict(site, page, name):
    record, verdict, codes = CASES[name]
    report = page.request.get(f"{site}/fair/report?match={name}").json()
    assert (report["verdict"], [found["code"] for found in report["findings"]]) == (verdict, codes)
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(f"{site}/fair?match={name}")
    assert page.wait_for_selector("#browser-verdict[data-verdict]").get_attribute("data-verdict") == verdict
    assert set(re.findall(r"schemes/([\w-]+)\.js", " ".join(asked))) == {record["scheme"]}
    in_browser = page.evaluate(JUDGE, record | {"matchId": name})
    assert in_browser == {part: report[part] for part in in_browser}


def test_rolls_without_seeds_are_not_called_checked(site, page):
    checks = page.request.get(f"{site}/fair/report?match=fresh-short").json()["checks"]
    assert [check["code"] for check in checks if check["state"] == "yes"] == ["commitment"]
    assert page.request.get(f"{site}/fair?match=fresh-short&roll=8").ok


@pytest.mark.parametrize("name", ["toy", "fresh", "fresh-live"])
def test_a_roll_s_working_has_a_command_that_prints_its_dice(site, page, name):
    shown = page.request.get(f"{site}/fair?match={name}&roll=2").text()
    (command,) = re.findall(r"<code[^>]*>(printf [^<]*awk[^<]*)", shown)
    printed = subprocess.check_output(["sh", "-c", html.unescape(command)], text=True)
    assert printed.split()[-1] == "{}-{}".format(*CASES[name][0]["rolls"][1]["dice"])


def test_the_protocol_page_has_its_rules_and_an_example(site, page):
    shown = page.request.get(f"{site}/fair").text()
    assert all(text in shown for text in ("The rules of dice-toy", "The rules of dice-fresh", "example of dice-toy"))


def test_the_check_form_takes_its_seeds(site, page):
    page.goto(f"{site}/fair/check")
    assert "dice-fresh" not in page.inner_text("#scheme")
    typed = {name: TOY[name] for name in ("serverSeed", "commitment", "clientSeed")}
    for name, text in (typed | {"dice": " ".join("{}{}".format(*roll["dice"]) for roll in TOY["rolls"])}).items():
        page.fill(f"#{name}", text)
    page.click("#seeds-form button")
    page.wait_for_selector('#result [data-verdict="verified"]')


def test_nothing_outside_the_schemes_names_one():
    names = "|".join([*SCHEMES, *(type(scheme).__name__ for scheme in SCHEMES.values())])
    named = re.compile(rf"""(["']|^from \S+ import .*)({names})\b|DEFAULT_SCHEME *[!=]=|[!=]= *DEFAULT_SCHEME""")
    # The demo chooses its matches' schemes, and labels a link with one.
    # The kit must know which part to fetch without loading the schemes.
    allowed = ("/core/schemes/", "/fairpage/demo/", "/static/client.js")
    sources = [*ROOT.glob("fairpage/**/*.py"), *ROOT.glob("static/**/*.js"), *ROOT.glob("templates/**/*.*")]
    found = [
        f"{path.relative_to(ROOT)}: {line.strip()}"
        for path in sources
        if not any(folder in path.as_posix() for folder in allowed)
        for line in path.read_text().splitlines()
        if named.search(line)
    ]
    assert found == ['templates/protocol.html: ("uint32", "dice-uint32"),']


def test_the_record_s_json_schema_lists_every_scheme():
    schema = json.loads((ROOT / "fairpage/backend/record.schema.json").read_text())
    assert schema["properties"]["scheme"]["enum"] == list(SCHEMES)
