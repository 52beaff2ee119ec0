"""The kit in a real browser's tab, with the calls of a made-up device."""

from fairpage import Dealer

JOIN = """async ([id, seat]) => {
  window.fair = await (await import("/fair/static/client.js")).join(id, { seat });
}"""


class Tab:
    """`open_page` loads an address in the tab, and `evaluate` calls a JavaScript function there."""

    def __init__(self, open_page, evaluate, site, match_id, seat=1):
        self.open_page, self.evaluate, self.site, self.match_id, self.seat = open_page, evaluate, site, match_id, seat
        self.reload()

    def reload(self):
        self.open_page(f"{self.site}/fair")
        self.evaluate(JOIN, [self.match_id, self.seat])

    def share(self, request):
        return self.evaluate("(request) => fair.share(request)", request)

    def rolled(self, roll):
        return self.evaluate("(roll) => fair.rolled(roll)", roll)["status"]

    def check(self):
        return self.evaluate("() => fair.check()")

    @property
    def link(self):
        return self.evaluate("() => fair.link")


def play(dealer, tabs, count, in_mid_roll=lambda: None):
    """Deals `count` rolls of the first game, each of which every tab must find ok."""
    for _ in range(count):
        while (request := dealer.request())["waiting"]:
            for tab in tabs:
                if tab.seat in request["waiting"]:
                    dealer.share(tab.seat, tab.share(request))
        in_mid_roll()
        rolls = dealer.record()["rolls"]
        before = rolls[-1].get("seat") if rolls else None
        roll = dealer.deal(request["n"], game=1, seat=before and 3 - before)
        assert [tab.rolled(roll) for tab in tabs] == ["ok"] * len(tabs)


def play_a_match(game, site, open_page, evaluate, match_id):
    """Against a bot, with a reload in mid-roll and a change of device. Gives the tab."""
    dealer = Dealer(match_id, scheme="dice-chain", names=["Ann", "Robo"], bots=[2])
    game.matches[match_id] = lambda _: dealer.record()
    tab = Tab(open_page, evaluate, site, match_id)
    play(dealer, [tab], 3)
    play(dealer, [tab], 1, in_mid_roll=tab.reload)
    evaluate("() => localStorage.clear()")
    tab.reload()
    play(dealer, [tab], 20)
    dealer.reveal()
    checked = tab.check()
    assert (checked["verdict"], checked["ownSeed"], checked["rollsCovered"]) == ("verified", False, [[6, 25]])
    return tab
