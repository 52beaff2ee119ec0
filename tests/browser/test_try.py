"""The walk-through at /fair/try."""

import pytest
from playwright.sync_api import expect

from tests.browser.tour import play_against_house
from tests.rig.matrix import sample
from tests.rig.records import roller

PHONE = {"width": 320, "height": 568}


@pytest.mark.parametrize("rolls", sample([1, 5]))
@pytest.mark.parametrize("plan", sample(["honest", "change", "swap", "skip", "forge"], quick=2))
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
      const { verify } = await import("/fair/static/core/verify.js");
      const seen = new Set();
      for (const plan of ["honest", "change", "swap", "skip"]) {
        for (let round = 0; round < 200; round++) {
          const house = new House(round % 4 ? "dice-bytes" : "dice-uint32", round % 2, plan);
          await house.commit();
          house.record.clientSeed = "mine";
          await house.roll();
          seen.add(`${plan} ${(await verify(house.finish())).verdict}`);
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


def begin(page, site, seeds, plan):
    page.goto(site + "/fair/try")
    page.check(f"[name=seeding][value={seeds}]")
    page.check(f"[name=house][value={plan}]")
    page.click("#commit")
    page.click("#send")


def calls_and_rolls(page, count):
    """What the house announced before each of `count` rolls, and what then fell."""
    calls = []
    for done in range(1, count + 1):
        called = page.wait_for_selector("#called .dice")
        calls.append(called.text_content())
        page.click("#roll")
        page.wait_for_function("(called) => !called.isConnected", arg=called)
        expect(page.locator("#rolled .dice")).to_have_count(done)
    return calls, page.locator("#rolled .dice").all_text_contents()


@pytest.mark.slow
def test_a_peeking_house_knows_the_dice_until_the_seeds_are_fresh(open_page, demo_site):
    page = open_page(viewport=PHONE)
    begin(page, demo_site, "one", "peek")
    calls, rolls = calls_and_rolls(page, 3)
    assert calls == rolls
    expect(page.locator("#score")).to_have_text("Right so far: 3 of 3")
    page.click("#reveal")
    expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", "verified")
    expect(page.locator("#confession")).to_contain_text("knew every roll")

    page.click("#again-fresh")
    expect(page.locator("#seed")).to_be_hidden()
    page.click("#commit")
    page.click("#send")
    calls, rolls = calls_and_rolls(page, 8)
    right = sum(sorted(call) == sorted(roll) for call, roll in zip(calls, rolls, strict=True))
    assert right < 8
    expect(page.locator("#score")).to_have_text(f"Right so far: {right} of 8")
    page.click("#reveal")
    expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", "verified")
    expect(page.locator("#confession")).to_contain_text("could only guess")
    expect(page.locator("#verdict")).not_to_contain_text("Not proven")
    expect(page.locator("#again-fresh")).to_be_hidden()


@pytest.mark.parametrize(
    ("plan", "said"),
    [("change", "the seeds give"), ("swap", "commitment"), ("skip", "picking dice"), ("forge", "signed a receipt")],
)
def test_with_fresh_seeds_a_cheat_is_caught_as_the_roll_falls(open_page, demo_site, plan, said):
    page = open_page(viewport=PHONE)
    begin(page, demo_site, "fresh", plan)
    page.click("#roll")
    expect(page.locator("#browser-verdict")).to_have_attribute("data-verdict", "failed")
    expect(page.locator("#verdict .findings")).to_contain_text(said)
    expect(page.locator("#confession")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#roll")).to_be_disabled()


def test_the_steps_follow_the_chosen_seeds_after_going_back(page, demo_site):
    page.goto(demo_site + "/fair/try")
    page.check("[value=fresh]")
    page.goto(demo_site + "/fair/health")
    page.go_back()
    expect(page.locator("#seed")).to_be_visible(visible=not page.is_checked("[value=fresh]"))
