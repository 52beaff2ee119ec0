"""The walk-through at /fair/try."""

import pytest
from playwright.sync_api import expect

from tests.browser.tour import play_against_house
from tests.rig.records import roller

PHONE = {"width": 320, "height": 568}


@pytest.mark.parametrize("rolls", [1, 5])
@pytest.mark.parametrize("plan", ["honest", "change", "swap", "skip", "forge"])
def test_the_house_is_caught_when_it_cheats(open_page, demo_site, plan, rolls):
    page = open_page(viewport=PHONE)
    play_against_house(page, demo_site, plan, rolls)
    expect(page.locator("#browser-verdict")).to_have_attribute(
        "data-verdict", "verified" if plan == "honest" else "failed"
    )
    expect(page.locator("#confession")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#rolled .dice")).to_have_count(rolls)
    expect(page.locator("#outcomes tbody tr")).to_have_count(rolls)
    shown = page.locator("#confession .dice").all_text_contents()
    assert bool(shown) == (plan != "honest")
    if shown:
        assert shown[-1] == page.locator("#rolled .dice").first.text_content()
    if plan in ("change", "skip"):
        roll_at = roller(page.inner_text("#revealed").encode(), "try", page.input_value("#seed"))
        assert shown[:-1] == ["{} {}".format(*roll_at(n)) for n in range(1, len(shown))]


def test_every_cheat_is_caught_whatever_the_seeds(page, demo_site):
    page.goto(demo_site + "/fair/try")
    verdicts = page.evaluate("""async () => {
      const { House } = await import("/fair/static/page/try/house.js");
      const { verify } = await import("/fair/static/core/verdict.js");
      const seen = new Set();
      for (const plan of ["honest", "change", "swap", "skip"]) {
        for (let round = 0; round < 200; round++) {
          const house = new House(round % 4 ? "dice-bytes" : "dice-uint32", round % 2, plan);
          await house.commit();
          house.record.clientSeed = "mine";
          await house.roll();
          seen.add(`${plan} ${(await verify(house.reveal())).verdict}`);
        }
      }
      return [...seen];
    }""")
    assert verdicts == ["honest verified", "change failed", "swap failed", "skip failed"]


def test_the_plan_is_fixed_until_the_game_starts_again(page, demo_site):
    play_against_house(page, demo_site, "change", 2)
    expect(page.locator("[value=honest]")).to_be_disabled()
    page.click("#again")
    expect(page.locator("#result")).to_be_empty()
    page.check("[value=honest]")
    page.click("#commit")
    expect(page.locator("[value=swap]")).to_be_disabled()
    for step in ("#send", "#roll", "#reveal"):
        page.click(step)
    expect(page.locator("#confession")).to_have_text("The house played fair.")
    page.reload()
    expect(page.locator("[value=swap]")).to_be_enabled()
    expect(page.locator("#rolled")).to_be_empty()
