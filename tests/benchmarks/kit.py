"""The client kit in a dice-chain match, in Chromium with the processor slowed four times."""

from contextlib import closing
from statistics import mean, median, quantiles

from fairpage import Dealer
from tests.benchmarks.figures import Figure
from tests.kit.tabs import Tab, play
from tests.rig.backend import GameBackend
from tests.rig.chainsite import serving_chains
from tests.rig.chromium import chromium

ROLLS, MATCHES = 200, 5
TIMED = """async (argument) => {
  const start = performance.now();
  const value = await (%s)(argument);
  return [value, performance.now() - start];
}"""


def times_in_a_match(browser, game, site, match_id):
    """Milliseconds to load the kit and join, and for each roll's share() and rolled() together."""
    dealer = Dealer(match_id, scheme="dice-chain", names=["Ann", "Bob"])
    game.matches[match_id] = lambda _: dealer.record()
    with closing(browser.new_context()) as context, closing(browser.new_context()) as other:
        page, opponent, calls = context.new_page(), other.new_page(), []

        def open_slowly(address):
            page.goto(address, wait_until="networkidle")
            context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})

        def timed(function, argument):
            value, took = page.evaluate(TIMED % function, argument)
            calls.append(took)
            return value

        tabs = [Tab(open_slowly, timed, site, match_id), Tab(opponent.goto, opponent.evaluate, site, match_id, 2)]
        joining, rolls = calls.pop(), []
        for _ in range(ROLLS):
            play(dealer, tabs, 1)
            rolls.append(sum(calls))
            calls.clear()
        return joining, rolls


def speed():
    with GameBackend() as game, serving_chains(game) as site, chromium() as browser:
        joins, rolls = zip(*(times_in_a_match(browser, game, site.url, f"m{n}") for n in range(MATCHES)), strict=True)
    detail = f"from {min(joins):.0f} to {max(joins):.0f}"
    yield Figure("the kit joins, processor 4x slower", median(joins), "ms", detail, at_most=1000)
    rolls = [took for match in rolls for took in match]
    detail = f"median {median(rolls):.1f}; 95% within {quantiles(rolls, n=20)[-1]:.1f}"
    yield Figure("the kit's time for a roll, on average", mean(rolls), "ms", detail, at_most=20)
