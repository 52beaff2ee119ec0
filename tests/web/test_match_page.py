import json
import re

import pytest

from fairpage.demo.matches import MATCHES
from tests.rig.records import altered, honest, mines, without
from tests.rig.slips import SLIPS


def shown(client, game, record, query=""):
    game.add(record)
    page = client.get(f"/fair?match={record['matchId']}{query}")
    assert page.status_code == 200
    return page.text


def headline(page):
    return re.search(r'id="headline"[^>]*>([^<]*)', page)[1]


def rows_of(page):
    return [int(n) for n in re.findall(r'<tr id="roll-(\d+)"', page)]


@pytest.mark.parametrize(
    ("query", "first", "last"),
    [
        ("abc123&game=3", 103, 144),
        ("abc123&game=9", 1, 49),
        ("abc123&roll=102&game=1", 50, 102),
        ("abc123&roll=999", 145, 200),
        ("abc123&roll=102&page=1", 1, 200),
        ("abc123&page=7", 1, 200),
        ("live", 47, 59),
    ],
)
def test_the_game_that_is_shown(demo, query, first, last):
    assert rows_of(demo.get(f"/fair?match={query}").text) == list(range(first, last + 1))


def test_the_game_with_a_failing_roll_is_shown_and_marked(client, game):
    record = altered(honest(games=(20, 20, 20)), 30)
    assert '<tr id="roll-31" class="wrong">' in shown(client, game, record)
    page = shown(client, game, record, "&game=1")
    assert 31 not in rows_of(page) and re.findall(r">(\d) ✗</a>", page) == ["2"]


def test_a_number_that_another_game_repeats_is_shown_both_times(client, game):
    record = honest(games=(20, 20))
    record["rolls"][30] |= {"n": 5, "dice": record["rolls"][4]["dice"]}
    for query in ("", "&roll=5"):
        assert shown(client, game, record, query).count('roll=5#opened">5</a>') == 2


def test_only_the_demo_sends_players_to_the_desk(demo, client, game):
    (desk,) = re.findall(r'id="demo-desk"\s+href="([^"#]*)', demo.get("/fair?match=abc123").text)
    assert "The dice were fair" in demo.get(desk).text
    assert "demo-desk" not in shown(client, game, honest())


def test_the_page_is_complete_without_scripts(demo):
    page = demo.get("/fair?match=abc123").text
    record = MATCHES["abc123"]()
    without_moves = record | {"rolls": [without(roll, "move") for roll in record["rolls"]]}
    assert json.loads(re.search(r'id="record">(.*?)</script>', page)[1]) == without_moves
    assert 'id="server-verdict" data-verdict="verified"' in page and '<dd id="browser-verdict">' in page
    assert rows_of(page) == list(range(1, 50)) and '"/fair?match=abc123&amp;page=1#outcomes">Show all rolls' in page
    page = demo.get("/fair?match=abc123&page=1").text
    assert rows_of(page) == list(range(1, 201))
    assert page.count("<caption>Game") == page.count("<small>opening</small>") == 4
    assert "tie, rolled again" in page and "<polyline" in page and 'name="robots" content="noindex"' in page


def test_a_failure_leads_with_what_is_wrong_and_links_to_the_roll(client, game):
    page = shown(client, game, altered(honest(), 6))
    assert headline(page) == "Roll 7 is not what it should have been."
    assert '<a href="/fair?match=m1&amp;roll=7#roll-7">See roll 7</a>' in page
    assert '<tr id="roll-7" class="wrong">' in page


def test_a_hint_shows_beside_the_failure(client, game):
    code, record = SLIPS[0]
    assert f'data-hint="{code}"' in shown(client, game, record)


def test_a_match_that_ended_after_its_opening_lacks_no_seat(client, game):
    record = honest()
    played = next(at for at, roll in enumerate(record["rolls"], 1) if roll.get("seat"))
    assert "gives no seats" not in shown(client, game, record | {"rolls": record["rolls"][:played]})


def test_it_says_what_the_record_did_not_let_it_check(client, game):
    record = without(honest(games=(20,)), "players")
    page = shown(client, game, record | {"rolls": [roll["dice"] for roll in record["rolls"]]})
    assert "gives no seats" in page and "no seeds by player" in page and "does not always say who started" in page
    assert page.count('data-check="yes"') == 3


@pytest.mark.parametrize("match_id", ["live", "withheld-seed"])
def test_without_a_seed_nothing_is_ticked(demo, match_id):
    page = demo.get(f"/fair?match={match_id}&roll=3").text
    assert 'data-check="yes"' not in page and "✓" not in page and "What to do next" in page


def test_a_skipped_roll_shows_what_it_would_have_been(demo):
    page = demo.get("/fair?match=skipped-rolls&roll=21").text
    assert "The record has no roll 21." in page and "The message of roll 21" in page


def test_a_long_match_is_paged_and_a_roll_link_finds_its_page(client, game):
    record = honest(games=(2500,))
    assert shown(client, game, record).count('<tr id="roll-') == 1000
    page = shown(client, game, record, "&roll=2400")
    assert "Page 3 of 3" in page and "The message of roll 2400" in page and 'id="roll-1"' not in page


def test_a_repeated_number_gives_no_second_id(client, game):
    record = honest()
    page = shown(client, game, record | {"rolls": record["rolls"][:5] + record["rolls"][4:]}, "&roll=5")
    assert page.count('id="roll-5"') == page.count("The message of roll 5") == 1


def test_rolls_beyond_the_record_are_computed_and_not_ticked(client, game):
    page = shown(client, game, honest() | {"rolls": [], "turnCount": 7})
    assert page.count('<tr id="roll-') == 7 and "Computed, but not in the record" in page and "✓</td>" not in page


def test_a_board_shows_both_sides_of_a_mismatch(client, game):
    record = mines()
    record["minePositions"][0] = min(set(range(25)) - set(record["minePositions"]))
    states = re.findall(r'data-tile="(\w+)"', shown(client, game, record))
    assert sorted(states) == ["computed", "mine", "mine", "mine", "mine", "recorded"]


def test_the_evidence_file_labels_the_result_as_the_server_s(demo):
    file = demo.get("/fair/evidence?match=abc123")
    assert headline(file.text) == "The server\u2019s result: Every roll checks out."
    assert file.headers["Content-Disposition"] == 'attachment; filename="fair-dice-abc123.html"'
    assert "<b>Demo.</b>" in file.text and not re.search(r'(src|href)="[^#]', file.text.split("<script")[0])


def test_skipped_numbers_are_missing_rows(client, game):
    record = honest(games=(30,))
    rolls = record["rolls"]
    page = shown(client, game, record | {"rolls": rolls[:6] + rolls[8:12] + rolls[22:]})
    assert re.findall(r'<tr class="missing">\s*<th>\s*<a [^>]*>(\d+)', page) == ["7", "8", "13"]
    assert "as are all up to roll 22" in page


def test_the_two_hashes_that_disagree_stand_in_the_verdict(demo):
    (finding, *_) = demo.get("/fair/report?match=swapped-seed").json["findings"]
    box = demo.get("/fair?match=swapped-seed").text.partition("</section>")[0]
    assert finding["params"]["recorded"] in box and finding["params"]["computed"] in box


@pytest.mark.parametrize("match_id", ["abc123", "altered-roll", "live"])
def test_a_preview_has_a_title_and_neither_verdict_nor_names(demo, match_id):
    head = demo.get(f"/fair?match={match_id}").text.partition("</head>")[0]
    assert re.findall(r'property="og:\w+" content="([^"]*)', head) == [
        f"Match {match_id}",
        "Fair dice",
        "Were the dice fair? You can check.",
    ]


@pytest.mark.parametrize(
    ("pasted", "status", "location"),
    [
        ("https://game.example/fair?match=m1", 200, None),
        ("www.GAME.example/fair?match=m1", 200, None),
        ("http://localhost:8000/fair?match=m1", 200, None),
        ("(https://game.example/fair?match=m1).", 302, "/fair?match=m1"),
        ("/fair?match=m1&amp;roll=12,", 302, "/fair?match=m1&roll=12"),
        ('Look: "https://game.example/fair?match=m1" is rigged', 200, None),
        ("see game.example/fair?match=m1#nonce=1. Thanks", 302, "/fair?match=m1#nonce=1"),
        ("see https://game.example/fair?match=m2.", 200, None),
        ("m1.", 302, "/fair?match=m1"),
        ("m\u06f1", 302, "/fair?match=m1"),
        ("\uff4d\uff11", 302, "/fair?match=m1"),
        ("m2.", 200, None),
        ("other.example/fair?match=m1", 400, None),
        ("https://game.example@other.example/fair?match=m1#nonce=1", 400, None),
    ],
)
def test_what_is_pasted_into_the_box(client_with, game, pasted, status, location):
    game.add(honest("m1"), honest("m2."))
    page = client_with(PUBLIC_URL="https://game.example").get("/fair", query_string={"match": pasted})
    assert (page.status_code, page.location) == (status, location)


@pytest.mark.parametrize("route", ["record", "report", "evidence"])
@pytest.mark.parametrize(("written", "meant"), [("m1.", "m1"), ("m2.", "m2.")])
def test_the_backend_says_whether_a_full_stop_is_part_of_the_id(client, game, route, written, meant):
    game.add(honest("m1"), honest("m2."))
    answer = client.get(f"/fair/{route}", query_string={"match": f"See https://game.example/fair?match={written}"})
    assert re.search(r'"matchId": ?"(.*?)"', answer.text)[1] == meant


def test_not_found_names_the_id_that_was_tried(client):
    assert "Match <bdi>m9</bdi>" in client.get("/fair", query_string={"match": "/fair?match=m9"}).text


def test_a_late_script_brings_its_own_sentences_and_only_to_its_own_version(demo):
    first = re.search(r'src="(/fair/static/joined/[^"]+)', demo.get("/fair?match=abc123").text)[1]
    assert "immutable" in demo.get(first).headers["Cache-Control"]
    assert '"match.forgotten"' not in demo.get(first).text
    assert '"match.forgotten": "Forgotten."' in demo.get(first + "&late=page/remembered/sync.js").text
    assert demo.get(first + "&late=page/try.js").status_code == 404
    assert demo.get("/fair/static/joined/old/page/match.js?late=page/match/own.js").status_code == 404
    assert demo.get("/fair/static/joined/old/page/match.js").headers["Cache-Control"] == "no-store"
