"""The routes, JSON fields and settings that the second release added."""

import hashlib
import html
import io
import json
import re

import jsonschema
import pytest

from tests.release.released import ANY_TEXT, OTHER_COMMITMENT, assert_holds
from tests.release.second.released import DATA, KEYS, KIT, LUCK, OTHER_VKEY, RECEIPT, RECORDS, REPORTS, VKEY
from tests.rig.processes import ROOT, wait_until

LINK = KIT["link"].replace("{origin}", "https://game.example")


def ask_desk(client, message, **fields):
    return client.post(
        "/fair/support", data={"message": message, **fields}, headers={"Accept": "application/json"}
    ).json


def upload(name):
    return io.BytesIO((DATA / name).read_bytes()), name


def language_of(response):
    return re.search(r'<html[^>]* lang="([\w-]+)"', response.text)[1]


@pytest.mark.parametrize("name", REPORTS)
def test_a_report(client, name):
    report = client.get("/fair/report?match=" + RECORDS[name]["matchId"]).json
    assert_holds(report | {"checks": {check["code"]: check for check in report["checks"]}}, REPORTS[name])


def test_health_the_schema_and_the_luck_page(client):
    assert_holds(client.get("/fair/health").json, {"version": ANY_TEXT})
    schema = jsonschema.Draft202012Validator(client.get("/fair/record.schema.json").json)
    assert all(schema.is_valid(RECORDS[name]) for name in ("playing", "honest", "moves", "bot"))
    assert not schema.is_valid(RECORDS["honest"] | {"commitment": "abc"})
    page = client.get("/fair/luck?start=abc123")
    assert (page.status_code, page.mimetype) == (200, "text/html") and "abc123" in page.text


def test_a_receipt_keeps_its_format(game, client):
    game.add(RECORDS["playing"])
    response = client.get("/fair/receipt?match=kit")
    heading, statement, gap, signature = response.text.splitlines()
    assert (response.mimetype, heading, gap) == ("text/plain", "fairpage receipt v1", "")
    assert signature.startswith("— game.example/fair ")
    digest = hashlib.sha256(client.get("/fair/record?match=kit").data).hexdigest()
    assert_holds(
        json.loads(statement), json.loads(RECEIPT.splitlines()[1]) | {"time": ANY_TEXT, "recordSha256": digest}
    )


def test_a_retired_key_still_counts(game, client_with):
    game.add(RECORDS["forged"])
    client = client_with(SIGNING_KEY=KEYS["next"]["signing"], RETIRED_KEYS=VKEY)
    assert client.get("/fair/keys").text.splitlines() == [OTHER_VKEY, VKEY]
    assert_holds(ask_desk(client, LINK), {"cases": [{"verdict": "failed"}]})


def test_a_site_without_a_key_signs_nothing(client_with):
    assert client_with(SIGNING_KEY="").get("/fair/receipt?match=kit").status_code == 404


@pytest.mark.parametrize(
    ("name", "outcome", "verdict"), [("honest", "answer", "verified"), ("forged", "escalate", "failed")]
)
def test_the_desk_takes_a_stored_kit_link(game, client, name, outcome, verdict):
    game.add(RECORDS[name])
    released = {"outcome": outcome, "cases": [{"matchId": "kit", "verdict": verdict, "rolls": []}], "reply": ANY_TEXT}
    empty = {key: [] for key in ("unknown", "unanswered", "unexplained", "unchecked")}
    assert_holds(ask_desk(client, LINK), released | empty)


@pytest.mark.parametrize(
    ("file", "name", "outcome", "verdict"),
    [
        ("evidence.html", "honest", "answer", "verified"),
        ("evidence.html", "forged", "escalate", "failed"),
        ("proof.html", "forged", "escalate", "failed"),
    ],
)
def test_the_desk_takes_a_stored_signed_file(game, client, file, name, outcome, verdict):
    game.add(RECORDS[name])
    answer = ask_desk(client, "/fair?match=kit", file=upload(file))
    assert_holds(answer, {"outcome": outcome, "cases": [{"matchId": "kit", "verdict": verdict}], "unchecked": []})


def test_the_desks_other_answers(game, client):
    assert_holds(ask_desk(client, "/fair?match=nope"), {"outcome": "ask", "cases": [], "unknown": ["nope"]})
    held = {"outcome": "hold", "unexplained": [OTHER_COMMITMENT], "unchecked": ["hash"]}
    assert_holds(ask_desk(client, f"/fair?match=kit {OTHER_COMMITMENT}"), held)
    assert_holds(ask_desk(client, LINK, roll="roll 4"), {"cases": [{"rolls": [4]}]})
    assert ask_desk(client, LINK, lang="de")["reply"] != ask_desk(client, LINK, lang="en")["reply"]
    game.matches["down"] = 500
    assert_holds(
        ask_desk(client, "/fair?match=down"), {"outcome": "hold", "unanswered": ["down"], "unchecked": ["backend"]}
    )


def test_the_pattern_of_match_ids(client_with):
    answer = ask_desk(client_with(MATCH_ID_PATTERN="k[a-z]t"), "It was kit, and not abc123.")
    assert_holds(answer, {"cases": [{"matchId": "kit"}]})


def test_an_operators_copy_of_the_reply(client_with):
    reply = ask_desk(client_with(TEMPLATES=DATA / "templates"), LINK)["reply"]
    assert "OPERATOR-REPLY" in reply and "/fair/evidence?match=kit" in reply


@pytest.mark.parametrize(("file", "verdict"), [("evidence.html", "verified"), ("proof.html", "failed")])
def test_the_check_form_takes_a_stored_signed_file_without_scripts(client, file, verdict):
    page = client.post("/fair/check", data={"file": upload(file)})
    assert (page.status_code, set(re.findall(r'data-verdict="(\w+)"', page.text))) == (200, {verdict})


def test_luck_as_json(client):
    pytest.importorskip("bgsage")
    address = "/fair/luck.json?match=abc123&player=Black&run=1"
    wait_until(lambda: client.get(address).status_code != 202)
    assert_holds(client.get(address).json, LUCK)
    assert client.get("/fair/luck?match=abc123").status_code == 200
    missing = client.get("/fair/luck.json?match=nope")
    assert (missing.status_code, missing.json["error"]["code"]) == (404, "match-not-found")


def test_the_list_is_private_by_default(client):
    assert client.get("/fair/matches?cursor=").status_code == 404


@pytest.mark.parametrize(("names", "name"), [("show", "Backgammon87"), ("mask", "Ba…87"), ("hide", None)])
def test_names(game, client_with, names, name):
    white, black = RECORDS["honest"]["players"]
    game.add(RECORDS["honest"] | {"players": [white | {"name": "Backgammon87"}, black]})
    report = client_with(NAMES=names).get("/fair/report?match=kit").json
    assert (report["verdict"], report["record"]["players"][0].get("name")) == ("verified", name)


def test_a_logo_and_a_stylesheet(client_with, tmp_path):
    files = {"logo.svg": '<svg xmlns="http://www.w3.org/2000/svg"/>', "club.css": ":root { --link: #7a1f3d; }"}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    client = client_with(LOGO=tmp_path / "logo.svg", STYLESHEET=tmp_path / "club.css")
    addresses = re.findall(r'"(/fair/static/brand/[^"]+)"', client.get("/fair?match=kit").text)
    assert {client.get(html.unescape(address)).text for address in addresses} == set(files.values())


@pytest.mark.parametrize("path", ["/record?match=kit", "/receipt?match=kit", "/keys", "/static/client.js"])
def test_embed_origins(client_with, path):
    client = client_with(EMBED_ORIGINS="https://game.example,https://app.example")
    for origin, allowed in [("https://app.example", "https://app.example"), ("https://other.example", None)]:
        assert client.get("/fair" + path, headers={"Origin": origin}).access_control_allow_origin == allowed
    policy = client.get("/fair").headers["Content-Security-Policy"]
    assert "frame-ancestors https://game.example https://app.example" in policy


def test_the_languages(client, client_with):
    shipped = ["en", "de", "el", "es", "fa", "fr", "he", "ja", "ru", "tr"]
    assert [language_of(client.get(f"/fair/try?lang={code}")) for code in shipped] == shipped
    assert language_of(client.get("/fair/try", headers={"Accept-Language": "de-AT"})) == "de"
    assert language_of(client_with(LANGUAGES="tr,en").get("/fair/try", headers={"Accept-Language": "de"})) == "tr"


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("it", "Seme del circolo"),
        ("it", "Vai al contenuto del circolo"),
        ("de", "Startwert des Vereins"),
        ("en", "Seed of the club"),
    ],
)
def test_an_operators_stored_catalogue(client_with, code, words):
    page = client_with(TRANSLATIONS=DATA / "translations").get(f"/fair/check?lang={code}")
    assert language_of(page) == code and words in page.text


@pytest.mark.parametrize(
    "name",
    [
        "MATCH_ID_PATTERN",
        "PUBLIC_LIST",
        "NAMES",
        "LOGO",
        "STYLESHEET",
        "EMBED_ORIGINS",
        "LANGUAGES",
        "TRANSLATIONS",
        "SIGNING_KEY",
        "RETIRED_KEYS",
    ],
)
def test_a_wrong_setting_stops_the_start(client_with, name):
    with pytest.raises(ValueError, match=f"FAIRPAGE_{name}"):
        client_with(**{name: "not (right"})


def test_the_kits_types():
    types = (ROOT / "static/client.d.ts").read_text()
    assert {"Seat", "Verdict", "Finding", "Checked", "FairMatch", "join"} <= set(re.findall(r"export \w+ (\w+)", types))
    members = {"seed", "link", "saw", "withdrawSeed", "check", "verdict", "findings", "ownSeed", "receipt"}
    assert members | {"code", "level", "n", "message", "params"} <= set(re.findall(r"(\w+)\??[:(]", types))
