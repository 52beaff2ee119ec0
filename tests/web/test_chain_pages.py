"""The server's pages for dice-chain."""

import html
import re

import pytest

from tests.rig.chains import chain_record
from tests.rig.records import honest, without


@pytest.fixture
def client(client_with):
    return client_with(SCHEMES="dice-chain,dice-bytes")


def weight(client, match_id):
    named = re.findall(r'(?:src|href)="(/fair/static/[^"]*)', client.get(f"/fair?match={match_id}").text)
    loaded = [f"/fair?match={match_id}", *map(html.unescape, named)]
    return sum(len(client.get(path, headers={"Accept-Encoding": "gzip, br"}).data) for path in loaded)


def test_a_page_of_200_rolls_is_within_3_kb_of_a_dice_bytes_one(game, client):
    game.add(honest("m1", [50] * 4), chain_record("m2", [51] * 4, voids={60: 1}))
    assert weight(client, "m2") <= weight(client, "m1") + 3000


def test_the_first_screen_names_three_void_rolls_and_the_table_all(game, client):
    game.add(chain_record("m1", [30], voids={5: 1, 9: 2, 14: 1, 20: 2, 22: 2}))
    first_screen, _, rest = client.get("/fair?match=m1&roll=9").text.partition('id="questions"')
    assert re.findall(r'data-void="(.*?)"', first_screen) == ["5 1", "9 2", "14 1"]
    assert "And 2 more." in first_screen
    assert re.findall(r'data-void="(\d+)', rest) == ["5", "9", "14", "20", "22"]
    assert "has no roll 9" not in rest
    assert 'class="missing"' not in rest


def test_dice_in_which_no_person_had_a_part_are_not_called_fair(game, client):
    game.add(chain_record("m1", bots=[1, 2]), chain_record("m2", bots=[2]))
    assert ["The dice were fair" in client.get(f"/fair?match={one}").text for one in ("m1", "m2")] == [False, True]


def test_a_record_without_the_houses_seed_has_withheld_nothing(game, client):
    game.add(without(chain_record("m1"), "house"))
    said = re.sub(r"(?s)<script.*?</script>|<.*?>", "", client.get("/fair?match=m1").text)
    assert "the record has no server seed" in said
    assert not re.search("reveal|withh", said)


def test_a_live_match_has_no_working_for_the_coming_roll(game, client):
    record = chain_record("m1", [6], status="playing")
    game.add(record)
    last = record["rolls"][-1]["n"]
    assert record["house"]["seed"] in client.get(f"/fair?match=m1&roll={last}").text.partition('class="working"')[2]
    assert 'class="working"' not in client.get(f"/fair?match=m1&roll={last + 1}").text


@pytest.mark.parametrize(
    ("schemes", "chained", "revealing"),
    [("dice-chain", True, False), ("dice-bytes", False, True), ("dice-bytes,dice-chain", True, True)],
)
def test_the_protocol_page_explains_the_schemes_that_the_site_lists(client_with, schemes, chained, revealing):
    page = client_with(SCHEMES=schemes).get("/fair").text
    assert ('id="chain-diagram"' in page, "The game shows its secret" in page) == (chained, revealing)
    assert ("Every roll is fixed before the match" in page) == (not chained)
    assert ("Play under other rules: " in page) == (chained and revealing)
    assert page.count('id="proves"') == 1
