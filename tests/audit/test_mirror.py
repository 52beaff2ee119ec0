"""An outsider audits a site through what it publishes."""

import threading
import time
from contextlib import closing
from functools import partial

import pytest
from flask import Response, request
from werkzeug.serving import make_server

from fairpage import create_app
from fairpage.audit.ledger import problems
from fairpage.audit.run import job, listing, mirror
from fairpage.audit.run.mirror import SHORTEST_GAP, site_address
from fairpage.backend import cache
from fairpage.core.errors import BadInput
from fairpage.web.http import pagecache
from tests.rig.command import fairpage
from tests.rig.records import altered, dealt, honest, live, mines, without

pytestmark = pytest.mark.parametrize("books", ["sqlite"], indirect=True)


class Outsider:
    def __init__(self, url, ledger):
        self.url, self.settings = url, {"FAIRPAGE_DATABASE_URL": f"sqlite:///{ledger}"}
        self.seen, self.instead = [], {}

    def audit(self, *options, **settings):
        return fairpage("audit", "--site", f"{self.url}/fair/transparency", *options, settings=self.settings | settings)

    def get(self, path):
        app = create_app(self.settings)
        with closing(app.extensions["fairpage"]):
            return app.test_client().get(path)


@pytest.fixture
def outsider(books, client_with, tmp_path, monkeypatch):
    monkeypatch.setattr(problems, "IDS_PER_PAGE", 2)
    monkeypatch.setattr(mirror, "SHORTEST_GAP", 0)
    monkeypatch.setattr(cache, "KEEP_UNSETTLED", 0)
    monkeypatch.setattr(pagecache, "LONGEST", 0)
    app = client_with(PUBLIC_LIST=1, NAMES="mask").application
    server = make_server("127.0.0.1", 0, app, threaded=True)
    outsider = Outsider(f"http://127.0.0.1:{server.port}", tmp_path / "mirror.sqlite")

    @app.before_request
    def watch():
        outsider.seen.append((time.monotonic(), request.headers.get("Authorization")))
        answers = outsider.instead.get(request.path)
        return answers.pop() if answers else None

    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    yield outsider
    server.shutdown()
    server.server_close()


def test_a_mirror_has_its_own_ledger_and_page(books, game, outsider):
    game.add(honest("a"), altered(honest("bad")), live("b"), live("forged"), mines("round"))
    books.audit()
    run = outsider.audit(FAIRPAGE_BACKEND_TOKEN="s3cret", FAIRPAGE_BACKEND_URL=game.url + "/m/{match}")
    assert run.exit_code == 1 and "figures agree" in run.output
    assert {token for _, token in outsider.seen} == {None}

    game.add(honest("b"), honest("forged", seed_label="another"))
    books.audit("--rejudge", "To hide a forgery")
    assert "disagree on failed: it says 1, and this mirror has 2" in outsider.audit().output
    figures = outsider.get("/fair/transparency.json").json
    assert {problem["matchId"]: problem["codes"] for problem in figures["problems"]}["forged"] == ["commitment-changed"]
    assert {"figure": "failed", "site": 1, "mirror": 2} in figures["mirror"]["disagreements"]
    assert figures["seenLive"] == books.figures["seenLive"] == 1
    page = outsider.get("/fair/transparency").text
    assert "This is a mirror" in page and f'href="{outsider.url}/fair?match=forged"' in page and "made up" not in page


@pytest.mark.parametrize("ids", ["4711\n04711", "04711\n4711"])
@pytest.mark.parametrize("scheme", ["dice-bytes", "dice-uint32"])
def test_a_misspelt_id_in_the_site_s_list_accuses_nobody(books, game, outsider, tmp_path, ids, scheme):
    (tmp_path / "ids").write_text(ids)
    for record in (live("4711", scheme=scheme), honest("4711", (10,), scheme=scheme)):
        if scheme == "dice-bytes":
            game.matches = dict.fromkeys(ids.split(), without(record, "matchId"))
            books.audit("--ids", tmp_path / "ids")
        else:  # the site of this fixture has the other scheme
            outsider.instead["/fair/matches"] = [{"matches": ids.split(), "next": None}]
            outsider.instead["/fair/record"] = [without(record, "matchId")] * 4
        run = outsider.audit()
        assert run.exit_code == 0 and "seed-reused" not in run.output
    counts = outsider.get("/fair/transparency.json").json["matches"]
    assert (counts["verified"], counts["failed"]) == (1, 0)


def test_alike_ids_do_not_hide_a_seed_that_other_players_got_too(books, game, outsider):
    game.add(*(dealt(name, "one server seed for both", [name, "b"]) for name in ("4711", "04711")))
    books.audit()
    assert outsider.audit().output.count("failed (seed-reused)") == 2


def test_an_older_copy_from_a_cache_is_read_again(books, game, outsider, monkeypatch):
    whole = honest("a")
    older = whole | {"rolls": whole["rolls"][:-4]}
    game.add(whole)
    books.audit()
    outsider.audit()
    outsider.instead["/fair/record"] = [older]
    assert "a: incomplete (record-pruned)" in outsider.audit("--recheck").output
    assert "1 verified, 0 failed" in outsider.audit().output
    outsider.instead["/fair/record"] = [older] * 2
    assert outsider.audit("--recheck").exit_code == 0
    monkeypatch.setattr(job, "OTHER_SITE_CACHES_FOR", 0)
    assert "a: failed (record-changed)" in outsider.audit().output


def test_its_keeper_can_explain_a_failure(books, game, outsider):
    game.add(honest("a"), altered(honest("bad")))
    books.audit()
    explain = partial(fairpage, "explain", "bad", "Reported to the site.", settings=outsider.settings)
    assert [run().exit_code for run in (explain, outsider.audit, explain, outsider.audit)] == [2, 1, 0, 0]


@pytest.mark.slow
def test_it_keeps_to_the_rate_limit_and_goes_slower_when_told(books, game, outsider, monkeypatch):
    monkeypatch.setattr(mirror, "SHORTEST_GAP", SHORTEST_GAP)
    game.add(honest("a"), honest("b"))
    books.audit()
    outsider.instead["/fair/record"] = [Response(status=429, headers={"Retry-After": "1"})]
    assert outsider.audit().exit_code == 0
    first, refused, *later = [moment for moment, _ in outsider.seen]
    assert refused - first >= 1 / 5
    assert len(later) == 3 and later[0] - refused >= 1 and later[2] - later[1] >= 2 / 5


def test_the_site_s_answers_are_not_trusted(books, game, outsider):
    game.add(honest("a"), honest("b"))
    books.audit()
    outsider.instead = {
        "/fair/matches": [{"matches": ["a", "b", "../../x", "\x1b[2J", "<b>"], "next": None}],
        "/fair/record": [honest("b")],
        "/fair/transparency.json": [{"matches": {"verified": "<b>"}}],
    }
    run = outsider.audit()
    assert run.exit_code == 0 and "\x1b" not in run.output and "could not be compared" in run.output
    assert outsider.get("/fair/transparency.json").json["matches"]["unreadable"] == 4
    page = outsider.get("/fair/transparency").text
    assert "<bdi>&lt;b&gt;</bdi>" in page and 'data-tone="verified"' not in page


def test_a_run_takes_in_only_so_much_of_a_list(books, game, outsider, monkeypatch):
    monkeypatch.setattr(listing, "MOST_NEW_PAGES", 2)
    game.add(*(honest(name, (3,)) for name in "abcdefg"))
    books.audit()
    first, second = outsider.audit(), outsider.audit()
    assert (
        (first.exit_code, second.exit_code) == (2, 0) and "4 verified" in first.output and "7 verified" in second.output
    )


def test_a_ledger_is_for_one_site(books, game, outsider):
    game.add(honest())
    books.audit()
    outsider.audit()
    assert "your own backend" in outsider.audit(FAIRPAGE_DATABASE_URL=books.url).output
    assert "is a mirror of" in books.run("audit", **outsider.settings).output
    assert "is a mirror of" in fairpage("audit", "--site", game.url, settings=outsider.settings).output


def test_the_list_is_public_only_where_the_operator_says_so(books, game, client, client_with, outsider):
    game.add(*map(honest, "abc"))
    books.audit()
    public = client_with(PUBLIC_LIST=1)
    assert public.get("/fair/matches").json == {"matches": ["a", "b"], "next": "2"}
    assert public.get("/fair/matches?cursor=2").json == {"matches": ["c"], "next": None}
    assert (client.get("/fair/matches").status_code, public.get("/fair/matches?cursor=x").status_code) == (404, 400)
    outsider.instead["/fair/matches"] = [Response(status=404)]
    run = outsider.audit()
    assert run.exit_code == 2 and "FAIRPAGE_PUBLIC_LIST" in run.output


def test_any_of_the_site_s_addresses_will_do(books):
    for rest in ("", "/", "/fair", "/fair/", "/fair-dice", "/fair?match=a#b", "/fair/matches?cursor="):
        assert site_address(f"https://Game.example/play{rest}") == "https://game.example/play"
    for given in ("game.example", "javascript:alert(1)", "https://ann:pw@game.example", "http://[", "http://a:x"):
        with pytest.raises(BadInput):
            site_address(given)
