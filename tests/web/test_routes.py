import gzip
import hashlib
import json
import re

import brotli
import pytest

from fairpage import parse_record
from fairpage.demo.matches import MATCHES
from tests.rig.command import fairpage
from tests.rig.records import VECTORS, honest

PAGES = ["/fair", "/fair?match=abc123", "/fair/check", "/fair/try", "/fair/support", "/fair/transparency", "/nothing"]


@pytest.mark.parametrize("path", PAGES)
def test_every_page_has_the_headers_the_demo_notice_and_nothing_inline(demo, path):
    page = demo.get(path)
    assert page.headers["Content-Security-Policy"] == (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    )
    assert page.headers["X-Content-Type-Options"] == "nosniff"
    assert page.headers["Referrer-Policy"] == "no-referrer"
    assert page.headers["X-Frame-Options"] == "DENY"
    assert "Set-Cookie" not in page.headers
    assert (page.headers.get("X-Robots-Tag") == "noindex") == ("match=" in path or "support" in path)
    assert "<b>Demo.</b>" in page.text
    assert not re.search(r"<style|\sstyle=|\son\w+=|<script(?![^>]*(src=|application/json))", page.text)
    assert all(link.startswith(("/fair", "#")) for link in re.findall(r'(?:href|src|action)="([^"]*)', page.text))


@pytest.mark.parametrize("path", ["/", "/fair/", "/fair-dice"])
def test_redirects_keep_the_query(demo, path):
    assert demo.get(f"{path}?match=a%20b&roll=3").location == "/fair?match=a%20b&roll=3"
    assert demo.get(path).location == "/fair"


def test_record_and_report(demo):
    report = demo.get("/fair/report?match=altered-roll").json
    assert report["record"] == demo.get("/fair/record?match=altered-roll").json == MATCHES["altered-roll"]()
    assert [(f["code"], f["level"], f["n"]) for f in report["findings"]] == [("roll-mismatch", "fail", 17)]
    assert report.keys() == {"verdict", "findings", "computed", "record", "hints", "luck", "own", "checks", "audit"}
    assert report["computed"]["rolls"][0] == {"n": 1, "dice": report["record"]["rolls"][0]["dice"]}
    assert demo.get("/fair/report?match=mines").json["computed"]["minePositions"] == MATCHES["mines"]()["minePositions"]


def test_audit_answers_by_accept(demo):
    payload = demo.get("/audit/uint32", headers={"Accept": "*/*"})
    assert (payload.json["commitHash"], payload.json["turnCount"]) == (payload.json["commitment"], 93)
    assert parse_record(payload.json).scheme == "dice-uint32"
    page = demo.get("/audit/uint32", headers={"Accept": "text/html,*/*;q=0.8"})
    assert page.location == "/fair?match=uint32"
    assert "Accept" in page.vary and "Accept" in payload.vary
    assert demo.get("/audit/nothing").json["error"]["code"] == "match-not-found"


@pytest.mark.parametrize("given", ["..", "a/b", "a\\b", "a\nb", "x" * 201, "http://127.0.0.1/other"])
def test_a_bad_id_never_reaches_the_backend(game, client, given):
    assert client.get("/fair", query_string={"match": given}).status_code == 400
    assert client.get("/fair/record", query_string={"match": given}).json["error"]["code"] == "bad-match-id"
    assert not game.calls


def test_a_pasted_link_yields_its_id_and_its_own_copy(game, client):
    game.add(honest("a?b&c#d é%2F"))
    link = " http://localhost/fair?match=a%3Fb%26c%23d%20%C3%A9%252F"
    assert 'data-verdict="verified"' in client.get("/fair", query_string={"match": link}).text
    moved = client.get("/fair", query_string={"match": link + "#clientSeed=a b"})
    assert moved.location == "/fair?match=a%3Fb%26c%23d%20%C3%A9%252F#clientSeed=a%20b"


def test_health_and_vectors_need_no_backend(game, client):
    assert client.get("/fair/health").json == {"status": "ok", "version": fairpage("--version").stdout.split()[-1]}
    assert client.get("/fair/vectors.json").json == VECTORS
    assert not game.calls


def test_the_protocol_page_states_only_the_site_s_rules(client_with):
    page = client_with(SCHEMES="dice-bytes", FIRST_ROLL=0, SITE_NAME="A & B", SUPPORT_URL="mailto:a@b.example")
    text = page.get("/fair").text
    assert "starts at 0" in text and "passed over" in text and "A &amp; B" in text and "mailto:a@b.example" in text
    assert "uint32" not in text and "Demo" not in text


def test_the_offline_file_is_the_same_everywhere(demo, client_with, tmp_path):
    (tmp_path / "offline.html").write_text("overridden")
    other = client_with(SITE_NAME="Other", TEMPLATES=tmp_path, FIRST_ROLL=0)
    file = demo.get("/fair/offline")
    assert file.data == other.get("/fair/offline").data
    assert hashlib.sha256(file.data).hexdigest() in other.get("/fair").text
    assert file.headers["Content-Disposition"].startswith("attachment")


def test_a_finished_match_can_be_stored_and_revalidated(demo):
    path = "/fair?match=demo-1"
    plain, packed = demo.get(path), demo.get(path, headers={"Accept-Encoding": "br, gzip"})
    assert brotli.decompress(packed.data) == gzip.decompress(demo.get(path, headers={"Accept-Encoding": "gzip"}).data)
    assert brotli.decompress(packed.data) == plain.data == demo.get(path, headers={"Accept-Encoding": "gzip;q=0"}).data
    assert packed.headers["Cache-Control"] == "public, max-age=60"
    assert set(packed.vary) == {"Accept-Language", "Accept-Encoding"}
    assert set(demo.get("/fair/record?match=demo-1").vary) == {"Accept-Encoding"}
    for asked in (path, path + "&not=replayed"):
        unchanged = demo.get(asked, headers={"If-None-Match": plain.headers["ETag"]})
        assert (unchanged.status_code, unchanged.data) == (304, b"")
    assert demo.get(path, headers={"If-None-Match": 'W/"other"'}).data == plain.data
    assert demo.head(path).headers["Content-Length"] == str(len(plain.data))


@pytest.mark.parametrize("match_id", ["live", "withheld-seed", "nothing"])
@pytest.mark.parametrize("path", ["/fair?match=", "/fair/record?match=", "/fair/evidence?match=", "/audit/"])
def test_what_may_still_change_is_not_stored(demo, path, match_id):
    assert demo.get(path + match_id).headers["Cache-Control"] == "no-store"


def test_assets_are_kept_for_long_only_under_their_own_version(demo):
    assets = re.findall(r'"(/fair/static/[^"]+)"', demo.get("/fair?match=abc123").text)
    assert assets and all(re.search("/[0-9a-f]{12}/", path) for path in assets)
    assert all("immutable" in demo.get(path).headers["Cache-Control"] for path in assets)
    assert not any("keccak" in path for path in assets)
    assert demo.get("/fair/static/verifier.js").headers["Cache-Control"] == "no-cache"
    assert demo.get("/fair/static/0123456789ab/verifier.js").headers["Cache-Control"] == "no-store"
    assert demo.get("/fair/static/../pyproject.toml").status_code == 404


def test_an_asset_comes_in_the_best_encoding_that_is_taken(demo):
    plain = demo.get("/fair/static/site.css").data
    for header, encoding, unpack in [("gzip, br", "br", brotli.decompress), ("gzip, br;q=0", "gzip", gzip.decompress)]:
        packed = demo.get("/fair/static/site.css", headers={"Accept-Encoding": header})
        assert (packed.content_encoding, unpack(packed.data)) == (encoding, plain)


@pytest.mark.parametrize("query", ["", "&lang=de"])
def test_the_match_page_s_header_asks_for_just_what_the_page_loads(demo, query):
    page = demo.get(f"/fair?match=abc123{query}", environ_overrides={"SCRIPT_NAME": "/games"})
    wanted = re.findall("<(.*?)>", page.headers["Link"])
    assert len(wanted) == 3 and all(f'="{address}"' in page.text for address in wanted)


@pytest.mark.parametrize("path", ["/fair/check", "/fair/support"])
def test_too_much_input_is_refused(demo, path):
    assert demo.post(path, data={"record": "x" * 5_000_000}).status_code == 413


def test_too_much_json_is_refused(demo):
    for size in (2**22, 5_000_000):
        answer = demo.post("/fair/check", data=json.dumps("x" * size), content_type="application/json")
        assert (answer.status_code, answer.json["error"]["code"]) == (413, "too-large")


@pytest.mark.parametrize(
    ("path", "accept", "kind"),
    [
        ("/fair/support", "application/json", "application/json"),
        ("/fair/support", "*/*", "text/html"),
        ("/fair/luck.json", "*/*", "application/json"),
        ("/fair/luck", "*/*", "text/html"),
    ],
)
def test_too_large_an_upload_is_refused_in_the_form_that_its_answer_would_have(client, path, accept, kind):
    headers = {"Accept": accept, "Content-Type": "multipart/form-data; boundary=x"}
    response = client.post(path, data=bytes(33 << 20), headers=headers)
    assert (response.status_code, response.mimetype) == (413, kind)
    assert kind == "text/html" or response.json["error"]["code"] == "too-large"


def test_the_demo_finds_no_match_for_an_id_in_another_script(demo):
    assert demo.get("/fair?match=партия").status_code == 404
