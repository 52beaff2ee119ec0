"""What the second release offers over HTTP and in a browser: the client kit, signed files, and a site to mirror."""

import json
import re
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from fairpage import create_app, verify
from tests.release.released import ANY_TEXT, assert_holds
from tests.release.second.released import DATA, KEYS, KIT, OTHER_VKEY, RECEIPT, RECORDS, VKEY, codes, load
from tests.rig.backend import GameBackend
from tests.rig.command import fairpage
from tests.rig.processes import serving

JOIN = """async ([id, seat]) => {
  window.fair = await (await import("/fair/static/client.js")).join(id, { seat });
  return { seed: fair.seed, link: fair.link };
}"""
VERIFY = """async (given) => {
  const { verify } = await import("/fair/static/verifier.js");
  return verify(...given).catch(({ name }) => ({ name }));
}"""
ENDINGS = [("honest", "verified"), ("forged", "failed")]


@contextmanager
def site_with(records, folder, **settings):
    settings |= {
        "FAIRPAGE_SIGNING_KEY": KEYS["site"]["signing"],
        "FAIRPAGE_DATABASE_URL": f"sqlite:///{folder}/ledger.sqlite",
        "GUNICORN_CMD_ARGS": "--workers 1",
    }
    with GameBackend() as game:
        game.add(*records)
        assert fairpage("audit", settings=game.environ | settings).exit_code == 0
        with serving(game.environ | settings) as running:
            yield running.url


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """One site for each ending of the match. The honest one has an operator's copy of the release's templates."""
    honest = [RECORDS["honest"], RECORDS["waiting"] | {"matchId": "new", "commitment": "cd" * 32}]
    operator = {"FAIRPAGE_TEMPLATES": str(DATA / "templates"), "FAIRPAGE_PUBLIC_LIST": "1"}
    with (
        site_with(honest, tmp_path_factory.mktemp("honest"), **operator) as one,
        site_with([RECORDS["forged"]], tmp_path_factory.mktemp("forged")) as other,
    ):
        yield {"honest": one, "forged": other}


def expect_verdict(page, verdict):
    expect(page.locator("#verdict")).to_have_attribute("data-tone", verdict, timeout=30_000)


def keep(page, site, key, value):
    page.goto(site + "/fair/health")
    page.evaluate(
        "([key, text]) => localStorage.setItem(key, text)", [key.replace("{origin}", site), json.dumps(value)]
    )


def copy_in(link):
    return dict(parse_qsl(urlsplit(link).fragment))


def test_the_kit_joins_a_new_match(page, sites):
    page.goto(sites["honest"] + "/fair/health")
    joined = page.evaluate(JOIN, ["new", 2])
    assert re.fullmatch("[0-9a-f]{32}", joined["seed"])
    assert joined["link"].startswith(sites["honest"] + "/fair?match=new#")
    copy = {"matchId": "new", "commitment": "cd" * 32, "clientSeed": joined["seed"], "seat": "2", "receipt": ANY_TEXT}
    assert_holds(copy_in(joined["link"]), copy)
    page.reload()
    assert page.evaluate(JOIN, ["new", 2])["seed"] == joined["seed"]
    assert page.evaluate("() => { fair.withdrawSeed(); return fair.seed === null; }")


@pytest.mark.parametrize(
    ("name", "verdict", "receipt"), [("honest", "verified", "agrees"), ("forged", "failed", "contradicted")]
)
def test_the_kits_stored_copy(page, sites, name, verdict, receipt):
    keep(page, sites[name], KIT["key"], KIT["stored"])
    joined = page.evaluate(JOIN, ["kit", 1])
    assert joined["seed"] == KIT["stored"]["seed"]
    assert_holds(copy_in(joined["link"]), copy_in(KIT["link"]))
    checked = page.evaluate("fair.check()")
    assert_holds(checked, {"verdict": verdict, "ownSeed": True, "receipt": receipt})
    assert ("receipt-contradicted" in codes(checked)) == (name == "forged")


def test_the_rolls_in_the_kits_stored_copy_are_compared(page, sites):
    keep(
        page,
        sites["honest"],
        KIT["key"],
        KIT["stored"] | {"seen": {"run": [[1, 2, 1]] * 3 + [[6, 5, 1], [4, 3, 1]] * 3}},
    )
    page.evaluate(JOIN, ["kit", 1])
    assert page.evaluate("fair.check()")["verdict"] == "differs"


def test_the_kit_compares_what_it_saw(page, sites):
    keep(page, sites["honest"], KIT["key"], KIT["stored"])
    page.evaluate(JOIN, ["kit", 1])
    show = "rolls => { for (const { dice, seat } of rolls) fair.saw(dice, seat); return fair.check(); }"
    rolls = RECORDS["honest"]["rolls"]
    assert page.evaluate(show, rolls[:-1])["verdict"] == "verified"
    wrong = rolls[-1] | {"dice": [3, 5]}
    finding = {"code": ANY_TEXT, "level": "differs", "message": ANY_TEXT, "params": {}}
    assert_holds(page.evaluate(show, [wrong]), {"verdict": "differs", "findings": [finding]})


@pytest.mark.parametrize(("name", "verdict"), ENDINGS)
def test_a_stored_kit_link(page, sites, name, verdict):
    link = KIT["link"].replace("{origin}", sites[name])
    page.goto(link)
    expect_verdict(page, verdict)
    assert json.loads(fairpage("verify", link, "--json").stdout)["verdict"] == verdict


@pytest.mark.parametrize(("name", "verdict"), ENDINGS)
def test_a_remembered_copy_with_a_receipt(page, sites, name, verdict):
    keep(page, sites[name], "fairpage:match:kit", load("remembered.json"))
    page.goto(sites[name] + "/fair?match=kit")
    expect_verdict(page, verdict)


def test_the_verifier_takes_keys(page, sites):
    page.goto(sites["honest"] + "/fair/health")
    own = {"receipt": RECEIPT}
    for name, verdict in ENDINGS:
        for keys in ([VKEY], f"{OTHER_VKEY}\n{VKEY}\n"):
            answer = page.evaluate(VERIFY, [RECORDS[name], own, keys])
            assert (answer["verdict"], codes(answer)) == (verdict, verify(RECORDS[name], own, keys).codes)
    assert page.evaluate(VERIFY, [RECORDS["honest"], own, [OTHER_VKEY]]) == {"name": "InvalidRecord"}


@pytest.mark.parametrize(("file", "verdict"), [("evidence.html", "verified"), ("proof.html", "failed")])
def test_the_check_form_takes_a_stored_signed_file(page, sites, file, verdict):
    page.goto(sites["forged"] + "/fair/check")
    field = page.locator("input[type=file]")
    field.set_input_files(DATA / file)
    field.evaluate("field => field.form.requestSubmit()")
    expect_verdict(page, verdict)


def test_a_match_in_the_operators_frame(page, sites):
    page.goto(sites["honest"] + "/fair?match=kit")
    expect(page.locator("#operator-base")).to_be_visible()
    expect_verdict(page, "verified")


def test_a_mirror(sites, tmp_path):
    settings = {"FAIRPAGE_DATABASE_URL": f"sqlite:///{tmp_path}/mirror.sqlite"}
    assert fairpage("audit", "--site", sites["honest"], settings=settings).exit_code == 0
    app = create_app(settings)
    figures = app.test_client().get("/fair/transparency.json").json
    app.extensions["fairpage"].close()
    mirror = {"site": sites["honest"], "compared": True, "disagreements": []}
    assert_holds(figures, {"matches": {"verified": 1, "pending": 1}, "mirror": mirror})
