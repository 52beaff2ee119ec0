"""What a game may call, and what it is told."""

import json
from urllib.parse import quote

import pytest

from fairpage import verify
from fairpage.dealer import store
from fairpage.dealer.routes import ROUTES
from fairpage.dealer.service import create_service
from tests.dealer.conftest import DAY
from tests.rig.chains import chain
from tests.rig.command import fairpage
from tests.rig.dealing import GAME_TOKEN, SCHEMES, SITE_TOKEN, Game, bearer

KEY = "a-key-that-nobody-guesses"


@pytest.mark.parametrize("scheme", SCHEMES)
def test_a_match_verifies_though_every_call_is_made_twice(service, scheme):
    def twice(*call):
        answer, stored = service(*call), service.everything()
        assert (service(*call), service.everything()) == (answer, stored)
        return answer

    game = Game(twice, "m1", scheme).begin().play()
    record = game.end()
    assert verify(record).verdict == "verified" and game.is_in(record)
    assert service("GET", "/matches/m1", token=SITE_TOKEN) == service("PUT", "/matches/m1", game.body) == record
    if game.mines:
        assert service("POST", "/matches/m1/mines") == {"minePositions": game.mines}
    else:
        assert service("PUT", "/matches/m1/rolls/1")["dice"] == game.rolls[0]["dice"]


def test_a_change_of_device_voids_the_roll_that_was_asked_for(service):
    game = Game(service, "m1", "dice-chain").begin().play(1)
    void = service("POST", "/matches/m1/request")["n"]
    fresh = chain("another device", 3)
    assert service("POST", "/matches/m1/seats/1/share", {"commitment": fresh[0]})["n"] == void + 1
    for seat, seed in ((1, fresh[1]), (2, game.chains[2][void + 1])):
        service("POST", f"/matches/m1/seats/{seat}/share", {"n": void + 1, "seed": seed})
    assert service.refuses("PUT", f"/matches/m1/rolls/{void}", {"seat": game.mover}) == (409, "out-of-order")
    service("PUT", f"/matches/m1/rolls/{void + 1}", {"seat": game.mover})
    result = verify(game.end())
    assert (result.verdict, [finding.code for finding in result.findings]) == ("verified", ["roll-voided"])


def test_an_id_is_created_once(service):
    body = {"players": [{"name": "Ann", "history": KEY}, {"bot": True}]}
    assert [service.send("PUT", "/matches/m1", body).status_code for _ in range(2)] == [201, 200]
    for other in (
        body | {"scheme": "dice-chain"},
        {"players": [{"name": "Eve", "history": KEY}, {"bot": True}]},
        {"players": [{"name": "Ann"}, {"bot": True}]},
        {"players": [{"name": "Ann", "history": KEY}]},
    ):
        assert service.refuses("PUT", "/matches/m1", other) == (409, "already-set")


def test_a_refusal_has_its_status_and_code_and_changes_nothing(service):
    Game(service, "live").begin().play()
    Game(service, "chain", "dice-chain").begin()
    Game(service, "seeded").begin()
    Game(service, "over").begin().end()
    service.now, before = 1, service.everything()
    for line, body, expected in [
        ("PUT /matches/live/rolls/99", {}, (409, "out-of-order")),
        ("PUT /matches/live/rolls/1", {"game": 5}, (409, "already-set")),
        ("PUT /matches/live/seats/1/seed", {"seed": "another"}, (409, "already-set")),
        ("PUT /matches/seeded/seats/2/seed", {"seed": "another"}, (409, "already-set")),
        ("POST /matches/live/mines", None, (409, "wrong-scheme")),
        ("PUT /matches/chain/rolls/1", {}, (409, "shares-missing")),
        ("PUT /matches/chain/seats/1/seed", {"seed": "s"}, (409, "wrong-scheme")),
        ("POST /matches/chain/seats/1/share", {}, (400, "bad-argument")),
        ("PUT /matches/over/rolls/1", {}, (409, "ended")),
        ("PUT /matches/over/end", {"status": "abandoned"}, (409, "ended")),
        ("PUT /matches/over/end", {"winner": 2}, (409, "already-set")),
        ("PUT /matches/live/end", {"status": "playing"}, (400, "bad-argument")),
        ("PUT /matches/live/seats/3/seed", {"seed": "s"}, (400, "bad-argument")),
        ("PUT /matches/live/seats/1/seed", {}, (400, "bad-argument")),
        ("PUT /matches/live/rolls/" + "9" * 5000, {}, (400, "bad-argument")),
        ("PUT /matches/live/rolls/1", {"seat": True}, (400, "bad-argument")),
        ("PUT /matches/new", {"serverSeed": "mine"}, (400, "bad-argument")),
        ("PUT /matches/new", {"tiles": 9}, (400, "bad-argument")),
        ("PUT /matches/new", {"scheme": "mines-shake256"}, (400, "bad-argument")),
        ("PUT /matches/new", {"scheme": "mines-shake256", "mineCount": 25}, (400, "invalid-record")),
        ("PUT /matches/new", {"players": [{}, {}, {}]}, (400, "bad-argument")),
        ("PUT /matches/new", {"players": [{"name": "x" * 201}]}, (400, "bad-argument")),
        ("PUT /matches/new", {"players": [{"name": "\ud800"}]}, (400, "bad-argument")),
        ("PUT /matches/new", {"players": [{"history": "4711"}]}, (400, "bad-argument")),
        ("PUT /matches/new", {"players": [{"name": "x" * 20_000}]}, (413, "too-large")),
        ("PUT /matches/" + "x" * 201, {}, (400, "bad-match-id")),
        ("PUT /matches/new/end", {}, (404, "not-found")),
        ("GET /matches/LIVE", None, (404, "not-found")),
        ("GET /matches/%00", None, (404, "not-found")),
        ("GET /matches?cursor=%00", None, (404, "not-found")),
        ("GET /matches?cursor=new", None, (404, "not-found")),
        ("GET /history/short", None, (404, "not-found")),
        ("GET /fair", None, (404, "not-found")),
        ("DELETE /matches/live", None, (405, "wrong-method")),
    ]:
        assert service.refuses(*line.split(), body) == expected, line
    for data in (b"{", b"[]", b"null", b"\xff", b"[" * 9000, b'{"seat": 1, "seat": 2}', b'{"game": NaN}'):
        assert service.refuses("PUT", "/matches/live/rolls/1", data=data) == (400, "bad-argument")
    assert service.everything() == before


@pytest.mark.parametrize("match_id", ["0042", "a b?c#d%e", "партия-1", "'; --", "😀" * 200])
def test_ids_and_names_stay_as_they_are(service, match_id):
    path, name = f"/matches/{quote(match_id, safe='')}", "\0 %s ? 名"
    service("PUT", path, data=b"\xef\xbb\xbf" + json.dumps({"players": [{"name": name}]}).encode())
    record = service("PUT", f"{path}/end")
    assert record == service("GET", path)
    assert (record["matchId"], record["players"]) == (match_id, [{"name": name}])
    assert service("GET", "/matches")["matches"] == [match_id]


def test_ids_in_another_encoding_do_not_share_a_match(service):
    service("PUT", "/matches/caf%EF%BF%BD")  # what Flask makes of any stray byte
    latin_1 = {"environ_overrides": {"PATH_INFO": "/matches/caf\xe9"}}
    assert service.refuses("PUT", "/", **latin_1) == (400, "bad-argument")
    assert service.refuses("GET", "/", **latin_1) == (404, "not-found")


def test_each_token_opens_only_its_own_routes(service):
    for route in ROUTES:
        path = route.path.format(id="m1", seat=1, n=1, key=KEY)
        if route.caller != "anyone":
            for token in ("", GAME_TOKEN[:-1], GAME_TOKEN + "x", "é"):
                assert service.refuses(route.method, path, token=token) == (401, "unauthorized")
        assert (service.send(route.method, path, token=SITE_TOKEN).status_code == 403) == (route.method != "GET")
    assert service("GET", "/health", token="") and service("GET", "/openapi.json", token="")
    alone = create_service(service.store, GAME_TOKEN).test_client()
    assert [alone.get("/matches", headers=bearer(token)).status_code for token in ("", SITE_TOKEN)] == [401, 401]


def test_no_secret_is_in_an_answer_or_the_log(service, caplog, monkeypatch):
    told = []

    def call(*arguments):
        told.append(service(*arguments))
        return told[-1]

    games = [Game(call, scheme, scheme, KEY).begin().play() for scheme in ("dice-bytes", "mines-shake256")]
    live = [service("GET", f"/matches/{game.id}", token=SITE_TOKEN) for game in games]
    assert "minePositions" not in live[1] and KEY not in repr(service.everything())
    seeds = [json.loads(state)["secret"] for (state,) in service.sql("SELECT state FROM dealer_matches")]
    service.sql("UPDATE dealer_matches SET state = state || '}' WHERE match_id = 'dice-bytes'")
    told.append(service.send("GET", "/matches/dice-bytes").json)
    monkeypatch.setattr(store.Match, "save", lambda match: int(match.dealer.dump_secret()[28:]))
    told.append(service.send("DELETE", f"/history/{KEY}").json)
    assert [answer["error"]["code"] for answer in told[-2:]] == ["damaged", "internal-error"]
    assert "ValueError in erase_player" in caplog.text
    assert not any(secret in f"{told}{live}{caplog.text}" for secret in (*seeds, KEY, GAME_TOKEN))


@pytest.mark.parametrize("scheme", SCHEMES)
def test_an_untouched_match_is_abandoned(service, scheme):
    game = Game(service, "m1", scheme).begin()
    service.now = DAY - 1
    game.play()
    service.now += DAY - 1
    assert service("GET", "/matches/m1")["status"] == "playing"
    service.now += 1  # reading it was no touch
    record = service("GET", "/matches/m1", token=SITE_TOKEN)
    assert (record["status"], verify(record).verdict) == ("abandoned", "verified") and game.is_in(record)


def test_an_abandoned_match_stays_so_when_the_clock_goes_back(service):
    Game(service, "m1").begin()
    for service.now in (DAY, 0):
        assert service.refuses("PUT", "/matches/m1/rolls/1") == (409, "ended")


def test_erasing_changes_no_verdict_and_a_late_retry_brings_no_name_back(service):
    games = [Game(service, scheme, scheme, KEY).begin().play() for scheme in SCHEMES]
    for game in games:
        game.end()
    assert "Ann" not in repr(service("DELETE", "/matches/dice-bytes/seats/1/name"))
    assert len(service("GET", f"/history/{KEY}")["matches"]) == 4
    assert service("DELETE", f"/history/{KEY}") == service("DELETE", f"/history/{KEY}") == {}
    for game in games:
        record = service("PUT", f"/matches/{game.id}", game.body)
        assert verify(record).verdict == "verified" and record["players"][1]["name"] == "Bob"
    assert "Ann" not in repr(service.everything()) and service.refuses("GET", f"/history/{KEY}")[0] == 404


def test_the_list_and_a_history(service, monkeypatch):
    monkeypatch.setattr(store, "LIST_PAGE", 2)
    monkeypatch.setattr(store, "LONGEST_HISTORY", 2)
    assert service("GET", "/matches?cursor=") == {"matches": [], "next": None}
    for match_id, players in ("z", [{"history": KEY}]), ("a", [{}, {"history": KEY}]), ("m", []), ("b", []):
        service("PUT", f"/matches/{match_id}", {"players": players})
    assert service("GET", "/matches") == {"matches": ["z", "a"], "next": "a"}
    assert service("GET", "/matches?cursor=a") == {"matches": ["m", "b"], "next": None}
    assert service("GET", f"/history/{KEY}") == {"matches": [{"matchId": "a", "seat": 2}, {"matchId": "z", "seat": 1}]}
    service("PUT", "/matches/new", {"players": [{"history": KEY}]})
    assert service("GET", "/matches?cursor=b")["matches"] == ["new"] and service("GET", f"/history/{KEY}")["more"]


def test_rolls_are_numbered_as_on_the_site(service):
    service.app = create_service(service.store, GAME_TOKEN, first_roll=0)
    assert service("PUT", "/matches/m1")["firstRoll"] == service("PUT", "/matches/m1/rolls/0")["n"] == 0


def test_the_public_site_has_none_of_these_routes(client_with):
    client = client_with(DEALER_TOKEN=GAME_TOKEN)
    for path in ("/matches", "/matches/m1", f"/history/{KEY}", "/openapi.json"):
        assert client.get(path, headers=bearer()).status_code == 404


def test_the_audit_holds_nothing_against_an_erased_name(service, game):
    settings, played = game.environ, Game(service, "m1", history=KEY).begin().play()
    game.add(played.end())
    assert fairpage("audit", settings=settings).exit_code == 0
    game.matches["m1"] = service("DELETE", "/matches/m1/seats/1/name")
    done = fairpage("audit", "--recheck", settings=settings)
    assert done.exit_code == 0 and "1 verified" in done.output
