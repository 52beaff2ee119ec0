"""Whose luck is shown, over which matches, and who won them."""

import html
import json
import math
import re

import pytest

from fairpage.luck import chances, request
from fairpage.luck.binomial import chance_of_doubles
from fairpage.luck.chances import Attempts
from fairpage.web.views import luck as view
from tests.luck.files import match_file
from tests.luck.playing import honest as honest_bot
from tests.luck.test_pages import query, sent, settled, short, words
from tests.rig.command import fairpage

JSON = "/fair/luck.json"


def tiny(match_id, names=("White", "Black"), **more):
    return short(match_id, names, most_turns=4, **more)


def press(client, page, label, nth=0):
    links = re.findall(r'<a\s+href="([^"]*)"\s*>(.*?)</a>', page.text, re.DOTALL)
    found = [address for address, text in links if re.sub("<[^>]*>|[\u2066-\u2069]", "", text).strip() == label]
    return settled(client, html.unescape(found[nth]))


def test_the_commonest_name_is_shown_and_one_press_chooses_or_joins_another(client):
    pairs = [("Zed", "Annie"), *((f"Foe{number}", "Ann") for number in range(19))]
    page = sent(client, *((f"{n}.mat", match_file(tiny(f"m{n}", names))) for n, names in enumerate(pairs)))
    assert "Of 19 measured matches, Ann won" in words(page)
    assert "Of 20 measured matches, Ann won" in words(press(client, page, "I am also Annie"))
    assert "Whose luck? Zed" in words(press(client, page, "Zed"))


def test_a_bot_is_not_the_player(game, client):
    game.add(tiny("a", ("Ann", "Max"), bot=honest_bot), tiny("b", ("Annie", "Max"), bot=honest_bot))
    assert settled(client, f"{JSON}?match=a&match=b").json["player"] == "Ann"
    files = [(f"{name}.mat", match_file(tiny(name, ("gnubg", name)))) for name in ("Talbot", "Bo")]
    assert sent(client, *files, path=JSON).json["player"] == "Talbot"


@pytest.mark.parametrize("names", ["mask", "hide"])
def test_where_names_do_not_tell_the_seat_is_asked_for_and_gets_no_odds(game, client_with, names):
    game.add(*(tiny(f"m{n}", ("Backgammon87", "Bartholomew87")) | {"winner": 1 + n % 2} for n in range(10)))
    client, asked = client_with(NAMES=names), query(*game.matches) + "&run=1&player=Bartholomew87"
    page = settled(client, f"/fair/luck?{asked}")
    assert "Which seat was yours?" in page.text and "luck-lead" not in page.text
    chosen = press(client, page, "Seat 2")
    assert "87 won 5 and lost 5" in words(chosen) and "No odds are given for a seat" in chosen.text
    assert "Luck was not measured for 9 matches" in words(press(client, page, "Seat 1", 1))
    found = settled(client, f"{JSON}?{asked}&player=Seat 2&seat=1:m0").json
    assert ([match["seat"] for match in found["matches"]], found["chance"]) == ([1] + [2] * 9, None)


def test_a_player_whose_name_sounds_like_a_bot_s_is_one_press_away(client):
    files = [(f"{n}.mat", match_file(tiny(f"m{n}", ("XG-Mike", f"Guest{n}")))) for n in range(6)]
    assert "XG-Mike won" in words(press(client, sent(client, *files), "XG-Mike"))


def test_files_of_one_name_each_get_their_own_seat(client):
    page = sent(client, *(("match.mat", match_file(tiny(f"m{n}"), ("Guest", "Guest"))) for n in range(2)))
    assert "Luck was not measured for 1 match" in words(press(client, page, "Seat 1", 1))


@pytest.mark.slow
@pytest.mark.parametrize(("won", "odds"), [(0, False), (5, False), (8, True), (20, False)])
def test_no_odds_where_the_results_look_picked(game, client, won, odds):
    game.add(*(tiny(f"m{number}") | {"winner": 1 if number < won else 2} for number in range(20)))
    asked = query(*game.matches) + "&run=1"
    assert (settled(client, f"{JSON}?{asked}").json["chance"] is not None) == odds
    text = settled(client, f"/fair/luck?{asked}").text
    assert ("a link to your history" in text, 'class="chance"' in text) == (not odds, odds)


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("1 - 4700\n2 - 4701", ["4700", "4701"]),
        ("#1: 4700\n#2: 4701", ["4700", "4701"]),
        ("471 - 475\n#480: 481", ["471", "475", "480", "481"]),
        ("1. 4700\n2. 4701", [4700, 4701]),
        ("1. 4700, 2. 4701", [4700, 4701]),
        ("(1) 4700\n(2) 4701", [4700, 4701]),
        ("7: 4700\r\n9. 12", [4700, 12]),
        ("1\n2.\n4700 47. 48", [1, 2, 4700, 47, 48]),
    ],
)
def test_a_list_s_numbers_are_no_ids(client, typed, ids):
    assert client.post("/fair/luck", data={"ids": typed}).location == f"/fair/luck?{query(*ids)}"


@pytest.mark.parametrize("known_by", ["rolls", "a later game", "header", "names"])
def test_the_file_of_a_live_match_is_in_progress(game, client, known_by):
    record = short("m", games=2)
    live = {name: value for name, value in record.items() if name != "serverSeed"} | {"status": "playing"}
    game.add(live | {"rolls": []} if known_by in ("header", "names") else live)
    if known_by == "a later game":
        record["rolls"] = [roll for roll in record["rolls"] if roll["game"] == 2]
    text = match_file(record, ("A", "B"), '; [Match ID "m"]') if known_by == "header" else match_file(record)
    found = sent(client, ("m.mat", text + "  Wins 1 point"), ids="m", path=JSON).json
    assert [(match["obstacle"], match["result"], match["rolls"]) for match in found["matches"]] == [
        ("live", None, [])
    ] * 2


def test_the_record_s_winner_counts_and_any_other_result_is_called_an_estimate(game, client):
    game.add(short("m"))
    (guessed,) = settled(client, f"{JSON}?match=m").json["matches"]
    assert guessed["resultIsEstimate"] and f"probably {guessed['result']}" in client.get("/fair/luck?match=m").text
    for winner, result in ((1, "won"), (2, "lost")):
        game.add(short(result) | {"winner": winner})
        (stated,) = settled(client, f"{JSON}?match={result}").json["matches"]
        assert (stated["result"], stated["resultIsEstimate"]) == (result, False)
        assert "estimate" not in client.get(f"/fair/luck?match={result}").text


def test_the_chance_of_a_count_is_exact_and_then_close(monkeypatch):
    assert Attempts((11, 20), 2).chance == pytest.approx(11 / 36 * 20 / 36)
    assert Attempts((11, 20), 0).chance == pytest.approx(25 / 36 * 16 / 36)
    many = Attempts((6,) * (chances.MOST_EXACT + 1), 80)
    assert math.isclose(many.chance, chance_of_doubles(many.tries, 80), rel_tol=0.1)


def test_entering_and_hitting_have_their_chance(demo):
    assert settled(demo, "/fair/luck/part?match=abc123").text.count('class="chance"') == 4


def test_48_analysed_files_fit(client):
    analysed = f"(;FF[4]GM[6]PW[A]PB[B];W[41mixw]A[{'0.123456 ' * 19_000}])"
    found = sent(client, *((f"{number}.sgf", analysed) for number in range(48)), path=JSON).json
    assert 48 * len(analysed) > 8_000_000 and ["error" in match for match in found["matches"]] == [False] * 48


def test_an_upload_that_is_too_large_comes_back_to_its_form(client, monkeypatch):
    files = [("small.mat", "x" * 600), ("last.mat", "x" * 600)]
    page = sent(client, files[0], ("big.mat", "x" * (5 << 20)), ids="4700")
    assert page.status_code == 413 and "no room for big.mat" in words(page) and ">4700</textarea>" in page.text
    monkeypatch.setattr(request, "MOST_UPLOAD_BYTES", 1000)
    assert "no room for last.mat" in words(sent(client, *files))
    monkeypatch.setattr(view, "MOST_BYTES_READ", 1000)
    page = sent(client, *files)
    assert page.status_code == 413 and "luck-form" in page.text


@pytest.mark.parametrize("write", [match_file, json.dumps])
def test_the_command_reads_standard_input(write):
    run = fairpage("luck", "-", "--jobs", 1, "--json", stdin=write(tiny("m")))
    assert (run.exit_code, len(json.loads(run.stdout)["matches"][0]["rolls"])) == (0, 4)
