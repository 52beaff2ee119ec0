import json
import re

import pytest

from fairpage.demo.matches import MATCHES
from tests.rig.records import altered, dealt, honest, mines, without
from tests.rig.slips import SLIPS


def shown(client, game, record, query=""):
    game.add(record)
    page = client.get(f"/fair?match={record['matchId']}{query}")
    assert page.status_code == 200
    return page.text


def headline(page):
    return re.search(r'id="headline"[^>]*>([^<]*)', page)[1]


def test_the_page_is_complete_without_scripts(demo):
    page = demo.get("/fair?match=abc123").text
    record = MATCHES["abc123"]()
    without_moves = record | {"rolls": [without(roll, "move") for roll in record["rolls"]]}
    assert json.loads(re.search(r'id="record">(.*?)</script>', page)[1]) == without_moves
    assert 'id="server-verdict" data-verdict="verified"' in page and '<dd id="browser-verdict">' in page
    assert re.findall(r'<tr id="roll-(\d+)"', page) == [str(n) for n in range(1, 201)]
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
