import re
from io import BytesIO
from urllib.request import urlopen

import pytest

from fairpage.luck.measure import Measure
from fairpage.luck.process import EngineProcess
from tests.luck.playing import honest as honest_bot
from tests.luck.test_pages import settled, short, words
from tests.rig.command import fairpage
from tests.rig.processes import serving, wait_until
from tests.rig.records import altered, live

KEY = "k3y-0f-ann-0123456789"
PAGE, JSON = f"/fair/luck?history={KEY}", f"/fair/luck.json?history={KEY}"


def give_history(game, count=12, **more):
    """Ann's matches, newest first. She changes seats and loses them all."""
    entries = [{"matchId": f"h{number}", "seat": 1 + number % 2} for number in range(count)]
    for match_id, seat in (entry.values() for entry in entries):
        names = ("Ann", f"Foe {match_id}")[:: 1 if seat == 1 else -1]
        game.add(short(match_id, names, **{"most_turns": 4} | more) | {"winner": 3 - seat})
    game.histories[KEY] = {"matches": entries}
    return entries


@pytest.mark.parametrize(("names", "player"), [("show", "Ann"), ("hide", None)])
def test_the_backend_names_the_seats_and_the_run_gets_odds(game, client_with, names, player):
    entries, client = give_history(game), client_with(NAMES=names)
    found = settled(client, JSON).json
    assert [{"matchId": m["matchId"], "seat": m["seat"]} for m in found["matches"]] == entries
    assert (found["player"], found["won"], found["lost"], found["verdicts"]) == (player, 0, 12, {"verified": 12})
    own = [roll["luck"] for m in found["matches"] for roll in m["rolls"] if roll["seat"] == m["seat"]]
    assert found["sides"][0]["luck"] == pytest.approx(sum(own)) and 0 < found["chance"] <= 0.5
    page = settled(client, PAGE)
    text = words(page)
    order = ["All 12 matches check out", "won 0 and lost 12", "after a bad streak", "Luck over time", "The worst roll"]
    assert sorted(order, key=text.index) == order and 'id="odds"' in page.text
    assert f"worth {-min(own):.2f} points less" in text and ("Ann" in text) == bool(player)


def test_last_takes_the_newest(game, client):
    give_history(game, 3)
    assert [match["matchId"] for match in settled(client, JSON + "&last=2").json["matches"]] == ["h0", "h1"]
    assert "Older matches are left out" in settled(client, PAGE + "&last=2").text
    assert [client.get(f"{JSON}&last={last}").status_code for last in ("0", "x", "101")] == [400] * 3


def test_all_check_out_only_if_all_do_and_a_gap_is_no_unbroken_run(game, client):
    give_history(game, 14)
    game.add(altered(game.matches["h0"], -1), live("h1"))
    del game.matches["h2"]
    text = words(settled(client, PAGE))
    assert "matches check out" not in text
    assert all(said in text for said in ("1 match failed", "Verified 11", "Pending 1", "Not checked 1"))
    assert settled(client, JSON).json["whyNoOdds"] == "picked"


def test_an_empty_an_unknown_and_a_faulty_history(game, client, caplog):
    unknown = client.get(JSON)
    assert (unknown.status_code, unknown.json["error"]["code"]) == (404, "history-not-found")
    game.histories[KEY] = {"matches": []}
    assert "no matches yet" in client.get(PAGE).text and client.get(JSON).json["matches"] == []
    game.histories[KEY] = 500
    assert client.get(PAGE).status_code == 502 and "in a history" in caplog.text and KEY not in caplog.text


def test_the_key_is_in_no_cache_and_no_link_but_to_this_page(game, client):
    give_history(game, 2)
    page = settled(client, PAGE)
    links = re.findall(f'"([^"]*{KEY}[^"]*)"', page.text)
    assert links and all(link.startswith(PAGE + "&amp;lang=") for link in links)
    other = client.get(f"/fair?match=h0&history={KEY}")
    assert KEY not in other.text + client.get(JSON).text
    for response in (page, other, client.get(JSON)):
        headers = [response.headers[name] for name in ("Cache-Control", "Referrer-Policy", "X-Robots-Tag")]
        assert headers == ["no-store", "no-referrer", "noindex"]


def test_a_history_s_link_may_be_pasted_into_the_form(client):
    assert client.post("/fair/luck", data={"ids": f"(https://x.example{PAGE})."}).location == PAGE


def test_nothing_that_comes_with_a_history_s_link_is_dropped_unsaid(client):
    link = f"https://x.example{PAGE}"
    for form in ({"ids": f"{link}\n4711"}, {"ids": link, "file": (BytesIO(b"(;GM[6];W[41mixw])"), "match.sgf")}):
        answer = client.post("/fair/luck", data=form)
        assert answer.status_code == 400 and "by itself" in answer.text


@pytest.mark.slow
def test_gunicorn_s_access_log_has_no_key(game, tmp_path):
    game.histories[KEY], log = {"matches": []}, tmp_path / "access.log"
    with serving(game.environ | {"GUNICORN_CMD_ARGS": f"--access-logfile {log} --workers 1"}) as site:
        urlopen(site.url + PAGE).close()
        wait_until(lambda: "/fair/luck?history=" in log.read_text())
    assert KEY not in log.read_text()


def test_what_the_audit_measured_is_not_measured_again(game, client_with, monkeypatch):
    give_history(game, 2, bot=honest_bot, most_turns=20)
    game.matches["h1"]["rolls"][-3]["move"] = "24/1"
    measured_here = settled(client_with(), JSON).json
    assert fairpage("audit", "--luck", "--jobs", 1, settings=game.environ).exit_code == 0
    monkeypatch.setattr(EngineProcess, "measure", lambda *_: Measure())
    client = client_with()
    kept = settled(client, JSON).json
    assert kept["sides"] == measured_here["sides"] and kept["matches"][1]["gaps"] == measured_here["matches"][1]["gaps"]
    assert 'class="position"' in settled(client, PAGE).text


def test_the_command_takes_a_history(game):
    give_history(game)
    run = fairpage("luck", "--history", KEY, "--last", 11, "--jobs", 1, settings=game.environ)
    assert run.exit_code == 0 and KEY not in run.output
    assert all(said in run.stdout for said in ("11 verified", "0 won, 11 lost", "bad streak", "One point is"))
    unknown = fairpage("luck", "--history", "other", settings=game.environ)
    assert unknown.exit_code == 2 and "No history was found" in unknown.stderr


def test_the_demo_has_a_history_and_a_bot(demo):
    assert "/fair/luck?history=demo" in demo.get("/fair").text
    page = settled(demo, "/fair/luck?history=demo&last=2")
    assert "Robo" in page.text and "estimate" not in page.text
    bots = demo.get("/fair/transparency.json").json["bots"]
    assert (bots["finding"], bots["waiting"]) == ("usual", 0)
