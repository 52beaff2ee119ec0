import html
import io
import math
import re

import pytest
from flask import Request
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from fairpage import parse_record
from fairpage.core.errors import TooLarge
from fairpage.luck import engine, request, storage
from fairpage.luck.matches import situation_at
from fairpage.luck.queue import LuckQueue, Progress
from tests.luck.files import match_file
from tests.luck.playing import played
from tests.rig.command import fairpage
from tests.rig.processes import wait_until
from tests.rig.records import HOSTILE, altered, honest, mines


def short(match_id, names=("White", "Black"), **more):
    return played(match_id, names=names, **{"most_turns": 14} | more)


def settled(client, address):
    answers = []
    wait_until(lambda: answers.append(client.get(address)) or answers[-1].status_code != 202)
    return answers[-1]


def words(response):
    return " ".join(html.unescape(re.sub("<[^>]*>", "", response.text)).split())


def query(*ids):
    return "&".join(f"match={match_id}" for match_id in ids)


def sent(client, *files, path="/fair/luck", **fields):
    uploads = [FileStorage(io.BytesIO(text.encode()), name) for name, text in files]
    boundary, body = encode_multipart({"file": uploads, **fields})  # the client would leave a large body's file open
    response = client.post(path, data=body, content_type=f"multipart/form-data; boundary={boundary}")
    return settled(client, response.location) if response.location else response


def test_the_json_adds_up(game, client):
    game.add(short("a", ("Ann", "Bo")), short("b", ("Cy", "Ann"), games=2))
    found = settled(client, "/fair/luck.json?match=a&match=b&match=a").json
    mine, theirs = found["sides"]
    assert (found["player"], mine["name"], mine["turns"] + theirs["turns"], found["chance"]) == ("Ann", "Ann", 39, None)
    assert [(m["matchId"], m["verdict"], m["unmeasured"], len(m["rolls"])) for m in found["matches"]] == [
        ("a", "verified", 0, 14),
        ("b", "verified", 0, 28),
    ]
    rolls = [(roll, roll["seat"] == seat) for seat, m in enumerate(found["matches"], 1) for roll in m["rolls"]]
    assert mine["luck"] == pytest.approx(sum(roll["luck"] for roll, own in rolls if own))
    assert found["z"] == pytest.approx(
        (mine["luck"] - theirs["luck"]) / math.sqrt(sum(r["variance"] for r, _ in rolls))
    )
    assert mine["hits"].keys() == mine["entries"].keys() == {"tries", "made", "expected", "chance"}
    other = settled(client, "/fair/luck.json?match=a&match=b&player=%20bo").json
    assert (other["player"], [match["counted"] for match in other["matches"]]) == ("Bo", [True, False])


def test_a_chain_match_is_measured_past_its_void_rolls_and_only_once_it_has_ended(game, client_with):
    ended, live = (short(name, scheme="dice-chain", voids=(1, 7)) for name in ("a", "b"))
    game.add(ended, live | {"status": "playing"})
    client = client_with(SCHEMES="dice-chain")
    (found,) = settled(client, "/fair/luck.json?match=a").json["matches"]
    numbers = [roll["n"] for roll in found["rolls"]]
    assert (found["verdict"], found["unmeasured"], len(numbers)) == ("verified", 0, 14)
    assert numbers == [roll["n"] for roll in ended["rolls"] if "seat" in roll] and not {1, 7} & set(numbers)
    report = client.get("/fair/report?match=b").json
    assert (report["verdict"], report["luck"]) == ("pending", None)
    assert not any(match["rolls"] for match in settled(client, "/fair/luck.json?match=b").json["matches"])
    assert situation_at(parse_record(ended), 8) and not situation_at(parse_record(game.matches["b"]), 8)


def test_while_work_remains_the_answer_is_202_and_without_room_it_is_busy(client, monkeypatch):
    monkeypatch.setattr(LuckQueue, "poll", lambda *_: Progress(1, 2, queued=True))
    for path in ("/fair/luck.json", "/fair/luck"):
        response = client.get(f"{path}?match=a&match=b")
        assert (response.status_code, response.headers["Retry-After"]) == (202, "2")
    assert "1 of 2 done" in response.text and re.search(r'<noscript>\s*<meta http-equiv="refresh"', response.text)
    monkeypatch.setattr(LuckQueue, "poll", lambda *_: Progress(0, 2, queued=False))
    response = client.get("/fair/luck.json?match=a&match=b")
    assert (response.status_code, response.json["error"]["code"], response.headers["Retry-After"]) == (
        503,
        "busy",
        "10",
    )
    assert "ask again" in client.get("/fair/luck?match=a&match=b").text


@pytest.mark.parametrize(("count", "run", "odds"), [(10, "&run=1", True), (10, "", False), (9, "&run=1", False)])
def test_odds_need_ten_matches_and_an_unbroken_run(game, client, count, run, odds):
    game.add(*(short(f"m{number}", most_turns=4) for number in range(count)), honest("no-moves"))
    asked = query(*game.matches) + run
    assert (settled(client, f"/fair/luck.json?{asked}").json["chance"] is not None) == odds
    page = settled(client, f"/fair/luck?{asked}")
    assert ('id="odds"' in page.text) == odds and re.search(r"White won \d+ and lost \d+", words(page))
    assert odds or "lost matches always looks unlucky" in page.text


def test_everything_that_is_not_measured_is_named(game, client):
    broken = short("broken")
    broken["rolls"][-5]["move"] = "24/1 24/1"
    live = {name: value for name, value in short("live").items() if name != "serverSeed"} | {"status": "playing"}
    game.add(mines("mines"), short("good"), broken, live, honest("bare"), altered(short("altered"), -1))
    asked = query(*game.matches, "unknown", "a%2Fb")
    text = words(settled(client, f"/fair/luck?{asked}"))
    for said in (
        "In game 1, 4 rolls were not measured. The move “24/1 24/1” does not fit",
        "still being played is not measured",
        "comes without its moves",
        "A mines round has no rolls",
        "knows no match with this id",
        "1 match failed its check",
        "Luck was not measured for 5 matches",
    ):
        assert said in text
    by_id = {match["matchId"]: match for match in settled(client, f"/fair/luck.json?{asked}").json["matches"]}
    assert (by_id["broken"]["unmeasured"], by_id["broken"]["verdict"]) == (4, "verified")
    assert (by_id["live"]["rolls"], by_id["unknown"]["error"]["code"]) == ([], "match-not-found")
    assert (
        'class="position"'
        not in settled(client, "/fair/luck/part?match=live").text + client.get("/fair?match=live&roll=5").text
    )


@pytest.mark.parametrize(
    ("asked", "status", "code"),
    [
        ("", 400, "bad-match-id"),
        ("match=nope", 404, "match-not-found"),
        (query(*range(101)), 413, "too-large"),
        ("held=x", 410, "files-gone"),
    ],
    ids=range(4),
)
def test_refusals(client, asked, status, code):
    response = settled(client, f"/fair/luck.json?{asked}")
    assert (response.status_code, response.json["error"]["code"]) == (status, code)
    page = settled(client, f"/fair/luck?{asked}")
    assert page.status_code == (status if asked else 200) and "<form" in page.text


def test_the_form_takes_ids_and_links_as_people_paste_them(client):
    typed = (
        "a, b;c\r\n\r\n https://x.example/fair?match=d%20e#commitment=00\nhttps://x.example/fair/luck?match=f&match=a"
    )
    response = client.post("/fair/luck", data={"ids": typed, "player": " Jo é", "run": "1"})
    assert response.location == f"/fair/luck?{query('a', 'b', 'c', 'd%20e', 'f')}&player=Jo%20%C3%A9&run=1"
    assert ">a\nb\nc\n/fair?match=d%20e\nf</textarea>" in settled(client, response.location).text


def test_the_form_takes_ids_from_a_list_or_a_sentence_in_any_digits(client):
    typed = "- ۴۸۲۱۱، \u200f48212\n2) #a\uff11、b. (https://x.example/fair?match=c)."
    assert client.post("/fair/luck", data={"ids": typed}).location == f"/fair/luck?{query(48211, 48212, 'a1', *'bc')}"


def test_a_hundred_long_ids_get_a_short_address(game, client):
    ids = [f"{number:064}" for number in range(100)]
    game.add(short(ids[-1]))
    address = client.post("/fair/luck.json", data={"ids": "\n".join(ids)}).location
    assert len(address) < 100 and [match["matchId"] for match in settled(client, address).json["matches"]] == ids


def test_files_are_measured_kept_and_counted_once(game, client):
    record = short("m")
    game.add(record | {"rolls": [roll | {"move": None} for roll in record["rolls"]]})
    files = [("a.mat", match_file(record)), ("copy.mat", match_file(record)), ("notes.txt", "hello")]
    nack = match_file(short("n"), header='; [Variation "Nackgammon"]')
    page = sent(client, *files, ("nack.mat", nack), ids="m")
    for said in ("Of 1 measured match", "same match as a.mat", "not a match file", "the usual start (Nackgammon)"):
        assert said in words(page)
    held = re.search(r'name="held" value="([^"]+)"', page.text)[1]
    again = sent(client, ("b.mat", match_file(short("b"))), held=held, path="/fair/luck.json").json
    assert [match["source"] for match in again["matches"] if match["counted"]] == ["a.mat", "nack.mat", "b.mat"]


@pytest.mark.parametrize(
    ("ending", "measured", "judged"), [("", 13, False), ("  Wins 1 point and the match", 14, True)]
)
def test_a_file_without_a_result_says_nothing_of_the_roll_on_the_board(client, ending, measured, judged):
    record = short("m")
    record["rolls"][-1]["move"] = ""
    (match,) = sent(client, ("m.mat", match_file(record) + ending), path="/fair/luck.json").json["matches"]
    assert (len(match["rolls"]), match["unmeasured"], bool(match["result"])) == (measured, 14 - measured, judged)
    assert ("waiting for its move" in sent(client, ("m.mat", match_file(record) + ending)).text) != judged


def test_nor_of_who_is_ahead(client):
    files = ("open.mat", match_file(short("m"))), ("borne-off.mat", match_file(played("n")))
    matches = sent(client, *files, path="/fair/luck.json").json["matches"]
    assert [(match["unmeasured"], bool(match["result"])) for match in matches] == [(0, False), (0, True)]


@pytest.mark.parametrize("turns", [5, 14])
def test_the_file_of_a_match_that_is_named_and_live_is_not_shown(game, client, turns):
    record = short("m", most_turns=turns)
    game.add({name: value for name, value in record.items() if name != "serverSeed"} | {"status": "playing"})
    found = sent(client, ("m.mat", match_file(record)), ids="m", path="/fair/luck.json").json
    assert found["z"] is None and [match["rolls"] for match in found["matches"]] == [[], []]


@pytest.mark.slow
def test_a_hundred_files_are_taken_and_no_more(client, monkeypatch):
    file = ("m.mat", match_file(short("m", most_turns=3)))
    assert len(sent(client, *[file] * 100, path="/fair/luck.json").json["matches"]) == 100
    assert "At most 100 matches" in sent(client, *[file] * 101).text
    with pytest.raises(TooLarge):
        request.read_request([], "", [("long.sgf", b"(;GM[6]" + b";W[41mixw]" * 20_001)] * 20)
    monkeypatch.setattr(request, "MOST_FILE_ROLLS", 5)
    assert "The limit is 5 rolls" in sent(client, file, file).text


def test_names_moves_and_file_names_stay_text(game, client):
    record = short("m", (HOSTILE, "B" + HOSTILE))
    record["rolls"][-3]["move"] = "<img src=x>"
    game.add(record)
    n = record["rolls"][-3]["n"]
    pages = [
        settled(client, address)
        for address in ("/fair/luck?match=m", "/fair/luck/part?match=m", f"/fair?match=m&roll={n}")
    ]
    pages.append(sent(client, ("<img src=x>.mat", "x"), ids="m <img", player="<img src=x>"))
    assert all(page.status_code == 200 and "<img src=x" not in page.text for page in pages)


def test_masked_names_stay_masked_and_can_be_asked_for(game, client_with):
    game.add(short("m", ("Opponent One", "Bartholomew87")))
    client = client_with(NAMES="mask")
    assert settled(client, "/fair/luck.json?match=m&player=Bartholomew87").json["player"] == "Ba…87"
    for path in ("/fair/luck", "/fair/luck.json", "/fair/luck/part"):
        assert "Bartholomew" not in settled(client, f"{path}?match=m").text


def test_the_match_page_measures_nothing_itself(game, client, monkeypatch):
    game.add(short("m"))
    monkeypatch.setattr(LuckQueue, "poll", None)
    monkeypatch.setattr(engine, "best_equities", None)
    assert 'href="/fair/luck?match=m"' in client.get("/fair?match=m").text
    assert "data-luck" not in client.get("/fair/evidence?match=m").text


def test_a_roll_s_working_shows_its_position(game, client):
    record = short("m")
    game.add(record)
    opening = next(roll for roll in record["rolls"] if "seat" in roll)
    page = client.get(f"/fair?match=m&roll={opening['n']}")
    assert "has checkers on 24(2), 13(5), 8(3), 6(5)." in page.text and f"played {opening['move']}." in words(page)


def test_without_the_engine_or_the_moves_the_pages_say_so_and_keep_the_doubles(game, client, monkeypatch):
    game.add(short("m"), honest("bare"))
    assert "comes without its moves" in client.get("/fair?match=bare").text
    monkeypatch.setattr(engine, "installed", lambda: False)
    for address in ("/fair?match=m&roll=5", "/fair/luck?match=m"):
        page = settled(client, address)
        assert (
            "no backgammon engine installed" in page.text
            and "Doubles" in page.text
            and 'viewBox="0 0 288' not in page.text
        )
    assert settled(client, "/fair/luck.json?match=m").json["z"] is None


def test_the_unlucky_are_told_so(demo):
    assert "9 doubles in 98 turns. That is unlucky: about 1 player in 39 gets" in words(demo.get("/fair?match=abc123"))


def test_what_the_audit_holds_against_a_match_is_listed(demo):
    text = words(settled(demo, "/fair/luck?match=reused-seed-2&match=demo-1"))
    assert [text.count(said) for said in ("1 match failed", "audit holds a failure", "Verified")] == [1, 1, 1]


def test_the_json_says_what_the_audit_holds(demo):
    found = settled(demo, "/fair/luck.json?match=reused-seed-2&match=demo-1&match=nope").json["matches"]
    assert [(match["verdict"], match["audit"]["seen"]) for match in found] == [
        ("failed", "ended"),
        ("verified", "ended"),
        (None, "no"),
    ]
    assert found[0]["audit"] == demo.get("/fair/report?match=reused-seed-2").json["audit"]


@pytest.mark.parametrize("path", ["/fair/luck", "/fair/luck/part"])
def test_the_luck_of_a_failed_match_does_not_vouch_for_the_dice(game, client, path):
    game.add(short("good"), altered(short("altered"), -1), altered(short("mended"), -1))
    fairpage("audit", settings=game.environ)
    game.add(short("mended"))
    pages = [settled(client, f"{path}?match={match_id}").text for match_id in ("good", "altered", "mended")]
    assert [("luck-lead" in page, "no sign of unfair" in page) for page in pages] == [(True, True)] + [
        (True, False)
    ] * 2


@pytest.mark.slow
def test_large_uploads_can_be_added_to_those_that_are_kept(client):
    large = b" 1 point match\n Game 1\n A : 0   B : 0\n" + (b"  1) 21: 13/11" + b"1" * 960 + b"\n") * 4000
    held = ""
    for name in "abcde":
        boundary, body = encode_multipart({"file": FileStorage(io.BytesIO(large), name), "held": held})
        response = client.post("/fair/luck.json", data=body, content_type=f"multipart/form-data; boundary={boundary}")
        held = response.location.partition("held=")[2]
    matches = settled(client, response.location).json["matches"]
    assert len(large) > 3_900_000 and [match["source"] for match in matches if match["gaps"]] == list("abcde")


@pytest.mark.parametrize("pages", [1, 10])
def test_a_full_disk_is_said_and_passes(game, client, monkeypatch, pages):
    record = short("m", games=8)
    with monkeypatch.context() as patch:
        patch.setattr(storage, "SCHEMA", f"PRAGMA max_page_count = {pages}; {storage.SCHEMA}")
        game.add(record)
        page, answer = (settled(client, f"{path}?match=m") for path in ("/fair/luck", "/fair/luck.json"))
        assert (page.status_code, answer.status_code, answer.json["error"]["code"]) == (507, 507, "disk-full")
        assert "disk is full" in page.text and client.get("/fair?match=m").status_code == 200
    assert sent(client, ("m.mat", match_file(short("m")))).status_code == 200


def test_an_upload_that_cannot_be_spooled_says_that_the_disk_is_full(client, monkeypatch):
    with open("/dev/full", "wb", 0) as full:
        monkeypatch.setattr(Request, "_get_file_stream", lambda *_, **__: full)
        page = sent(client, ("m.mat", "x"))
    assert page.status_code == 507 and "disk is full" in page.text


def test_without_avx2_the_site_runs_without_luck_and_says_why(game, client, monkeypatch, tmp_path):
    (tmp_path / "cpuinfo").write_text("processor\t: 0\nflags\t\t: fpu sse4_2 avx\n")
    monkeypatch.setattr(engine, "CPU_INFO", tmp_path / "cpuinfo")
    game.add(short("m"))
    for address in ("/fair?match=m&roll=5", "/fair/luck?match=m"):
        assert "lacks AVX2" in settled(client, address).text
    assert settled(client, "/fair/luck.json?match=m").json["matches"][0]["obstacle"] == "no-avx2"
    for command in (["luck", "--match", "m"], ["audit", "--luck"]):
        run = fairpage(*command, settings=game.environ)
        assert run.exit_code == 2 and "AVX2" in run.stderr
