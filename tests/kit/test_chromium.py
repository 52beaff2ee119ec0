"""dice-chain with the kit in Chromium, where storage, locks and receipts are real."""

import pytest

from fairpage import Dealer
from tests.kit.tabs import Tab, play, play_a_match
from tests.receipts.test_kit import BLOCK_STORAGE

REFUSE_LOCKS = "navigator.locks.request = () => Promise.reject(new DOMException('', 'SecurityError'))"


@pytest.fixture
def dealer(shared_game, request):
    dealer = Dealer(request.node.name, scheme="dice-chain", names=["Ann", "Bob"])
    shared_game.matches[request.node.name] = lambda _: dealer.record()
    return dealer


@pytest.fixture
def tab_in(chain_site, request):
    return lambda page, seat: Tab(page.goto, page.evaluate, chain_site, request.node.name, seat)


@pytest.mark.slow
def test_a_match_is_played_and_its_link_opens(shared_game, chain_site, page, open_page):
    tab = play_a_match(shared_game, chain_site, page.goto, page.evaluate, "a chain é&")
    stranger = open_page()
    stranger.goto(tab.link)
    stranger.wait_for_selector("#browser-verdict[data-verdict=verified]", state="attached")
    assert "6–25" in stranger.inner_text("#verdict")


@pytest.mark.slow
def test_two_people_of_whom_one_blocks_storage(dealer, tab_in, page, open_page):
    private = open_page()
    private.add_init_script(f"{BLOCK_STORAGE}; {REFUSE_LOCKS}")
    tabs = [tab_in(page, 1), tab_in(private, 2)]
    play(dealer, tabs, 8)
    page.wait_for_function("() => /rollCount%22%3A[1-9]/.test(fair.link)")
    dealer.reveal()
    for checked in (tab.check() for tab in tabs):
        assert (checked["verdict"], checked["ownSeed"], checked["receipt"]) == ("verified", True, "agrees")


@pytest.mark.slow
def test_two_tabs_that_are_asked_at_once_give_one_answer(dealer, tab_in, page, open_page):
    pages = [page, page.context.new_page()]
    tabs = [tab_in(one, 1) for one in pages]
    for one in pages:
        one.evaluate("new BroadcastChannel('ask').onmessage = ({ data }) => (window.answer = fair.share(data)); 0")
    page.evaluate("(request) => new BroadcastChannel('ask').postMessage(request)", dealer.request())
    first, second = (one.wait_for_function("() => window.answer").json_value() for one in pages)
    assert first == second and "commitment" in first
    opponent = tab_in(open_page(), 2)
    for tab in tabs * 2:
        play(dealer, [tab, opponent], 1)
    dealer.reveal()
    assert [tab.check()["rollsCovered"] for tab in tabs] == [[[1, 4]]] * 2
