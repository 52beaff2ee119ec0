"""The site under a prefix, with the operator's look, and in the game's own pages."""

import re

import pytest
from flask import Flask
from werkzeug.middleware.dispatcher import DispatcherMiddleware
from werkzeug.test import Client

from fairpage.web.assets.branding import brand_file
from tests.rig.catalogues import write_catalogue
from tests.rig.records import honest

GAME, APP, STRANGER = "https://game.example", "https://app.game.example:8443", "https://game.example.test"
READABLE = ["/fair/record?match=m1", "/fair/report?match=gone", "/fair/static/verifier.js", "/fair/vectors.json"]
ALLOW = "Access-Control-Allow-Origin"


@pytest.fixture
def embedded(game, client_with):
    game.add(honest())
    return client_with(EMBED_ORIGINS=f"{GAME}, {APP}")


@pytest.mark.parametrize("path", READABLE)
def test_each_origin_gets_its_own_answer_also_from_the_cache(embedded, path):
    for origin in [GAME, STRANGER, APP, None, "null", GAME] * 2:
        answer = embedded.get(path, headers={"Origin": origin} if origin else {})
        assert answer.headers.get(ALLOW) == (origin if origin in (GAME, APP) else None)
        assert "Origin" in answer.vary and "Access-Control-Allow-Credentials" not in answer.headers


def test_a_listed_origin_may_frame_a_page_and_post_json(embedded):
    page = embedded.get("/fair?match=m1", headers={"Origin": GAME})
    assert page.headers["Content-Security-Policy"].endswith(f"; frame-ancestors {GAME} {APP}")
    assert "X-Frame-Options" not in page.headers and ALLOW not in page.headers
    asked = embedded.options("/fair/check", headers={"Origin": GAME})
    assert (asked.headers[ALLOW], asked.headers["Access-Control-Allow-Headers"]) == (GAME, "Content-Type")
    assert embedded.post("/fair/check", json=honest(), headers={"Origin": GAME}).headers[ALLOW] == GAME
    assert ALLOW not in embedded.options("/fair/check", headers={"Origin": STRANGER}).headers


@pytest.mark.parametrize("path", READABLE)
def test_by_default_no_origin_may_read(client, path):
    assert ALLOW not in client.get(path, headers={"Origin": GAME}).headers


def test_the_logo_and_the_stylesheet_are_served_by_their_content(client_with, client, tmp_path):
    logo, sheet = tmp_path / "Our logo.SVG", tmp_path / "look.css"
    logo.write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    sheet.write_text(":root { --accent: teal }", "utf-8-sig")
    branded = client_with(LOGO=logo, STYLESHEET=sheet)
    for path, kind in [(logo, "image/svg+xml"), (sheet, "text/css")]:
        answer = branded.get(brand_file(path).url)
        assert (answer.data, answer.mimetype) == (path.read_bytes(), kind)
        assert "immutable" in answer.headers["Cache-Control"]
        assert client.get(brand_file(path).url).status_code == 404
    assert branded.get("/fair/static/brand/earlier.css").headers["Cache-Control"] == "no-store"


def test_the_page_cache_goes_by_the_chosen_language(client_with, tmp_path):
    write_catalogue(tmp_path, "de", {})
    client, rendered = client_with(TRANSLATIONS=tmp_path), []
    client.application.before_request(lambda: rendered.append(1))
    pages = [
        client.get("/fair/try", headers={"Accept-Language": asked}) for asked in ("de", "en", "zu,de-AT;q=0.5", "zu")
    ]
    assert [page.headers["Content-Language"] for page in pages] == ["de", "en", "de", "en"] and len(rendered) == 2


def test_no_header_chooses_the_prefix(demo):
    headers = {"X-Forwarded-Prefix": "/other", "X-Script-Name": "/other", "Script-Name": "/other"}
    assert "/other" not in demo.get("/fair/try?fresh", headers=headers).text + demo.get("/fair/try?fresh").text


def test_inside_another_app_each_mount_keeps_its_own_prefix(demo):
    outer = Client(DispatcherMiddleware(Flask("game"), {"/games": demo.application, "/a b": demo.application}))
    for prefix in ("/games", "/a%20b") * 2:
        assert outer.get(f"{prefix}/fair-dice?match=abc123").location == f"{prefix}/fair?match=abc123"
        assets = re.findall(r'"([^"]*/fair/static/[^"]+)"', outer.get(f"{prefix}/fair?match=abc123").text)
        assert assets and all(path.startswith(f"{prefix}/fair/") for path in assets)
        assert outer.get(assets[0]).status_code == 200


@pytest.mark.parametrize(
    "path",
    [
        *(f"/fair{page}" for page in ("", "/try", "/check", "/support", "/transparency", "/luck", "/nothing")),
        *(
            f"/fair?match={name}"
            for name in ("abc123", "altered-roll&roll=17", "live", "mines", "reused-seed-1", "none")
        ),
        *(f"/fair/{page}?match=altered-roll" for page in ("support", "evidence", "luck", "check", "luck/part")),
    ],
)
def test_no_address_loses_the_prefix(demo, path):
    page = demo.get(path, base_url="http://game.example/games").text
    markup = re.sub(r"(?s)<script[^>]*>.*?</script>", lambda script: script[0].partition(">")[0], page)
    assert re.findall(r"""(?:["'(]|game\.example)/(?:fair|audit)\b[^\s<]*""", markup) == []


@pytest.mark.parametrize("public", ["", "https://game.example/games", "https://game.example/games/fair"])
def test_a_reply_and_a_pasted_link_have_the_prefix_once(game, client_with, public):
    game.add(honest())
    client, link = client_with(PUBLIC_URL=public), "https://game.example/games/fair?match=m1"
    here = {"base_url": "https://game.example/games"}
    assert client.get("/fair", query_string={"match": link}, **here).status_code == 200
    answer = client.post("/fair/support", data={"message": link}, headers={"Accept": "application/json"}, **here)
    assert link in answer.json["reply"]
    for path in ("/fair?match=m1", "/fair/evidence?match=m1", "/fair/support?match=m1"):
        assert not re.search(r"/games/games|game\.example/fair", client.get(path, **here).text)
