"""A dice-chain match with the client kit, in Firefox and WebKit."""

from tests.kit.tabs import play_a_match
from tests.rig.chainsite import serving_chains


def test_a_match_is_played_and_its_link_opens(tab, shared_game, request):
    with serving_chains(shared_game) as site:
        player = play_a_match(shared_game, site.url, tab.open, tab.evaluate, request.node.name)
        tab.open(player.link)
        tab.expect_verdicts("verified", "verified")
