"""The way to each state of each page of the demo, for the screenshots and the accessibility tests."""

import json
from pathlib import Path
from tempfile import NamedTemporaryFile

from fairpage.demo.matches import MATCHES, demo_copies
from tests.browser.looking import type_copy


def visit(path, ready="main"):
    def go(page, site):
        page.goto(site + path)
        page.wait_for_selector(ready)

    return go


def match(query):
    return visit(f"/fair?match={query}", "#browser-verdict[data-verdict]")


def finding_a_roll(page, site):
    match("abc123")(page, site)
    page.select_option("#sought-dice", "double")
    page.wait_for_selector(".found")


def mistyping(page, site):
    match("demo-1")(page, site)
    shown = page.text_content("#seeds [data-field=commitment]")
    type_copy(page, shown[:-1] + ("1" if shown[-1] == "0" else "0"))
    page.wait_for_selector(".pair mark")


def forgetting(page, site):
    match("live")(page, site)
    page.click("#forget")
    page.wait_for_selector("#forget-yes")


def checked(match_id):
    def go(page, site):
        page.goto(site + "/fair/check")
        page.fill("#pasted", json.dumps(MATCHES[match_id]()))
        page.click("#record-form button")
        page.wait_for_selector("#verdict")

    return go


def play_against_house(page, site, plan="change", rolls=4, seeds="one"):
    page.goto(site + "/fair/try")
    page.check(f"[name=seeding][value={seeds}]")
    page.check(f"[name=house][value={plan}]")
    page.click("#commit")
    page.click("#send")
    for _ in range(rolls):
        page.click("#roll")
    page.click("#reveal")
    page.wait_for_selector("#confession:visible")


def desk(page, site):
    page.goto(site + "/fair/support")
    page.fill("#message", "abc123\naltered-roll\nreused-seed-1\nno-such-match")
    page.fill("#roll", "6-6 in game 2")
    page.click("text=Look up")
    page.wait_for_selector(".cases")


def saved(path):
    def go(page, site):
        with NamedTemporaryFile(suffix=".html") as file:
            Path(file.name).write_bytes(page.request.get(site + path).body())
            page.goto(Path(file.name).as_uri())
            page.wait_for_selector("#browser-verdict[data-verdict], #nonce:disabled", state="attached")

    return go


TOUR = {
    "protocol": visit("/fair"),
    "verified": match("abc123&roll=3"),
    "failed": match("altered-roll&roll=17"),
    "swapped": match("swapped-seed"),
    "skipped": match("skipped-rolls"),
    "withheld": match("withheld-seed"),
    "live": match("live"),
    "uint32": match("uint32&roll=1"),
    "mines": match("mines"),
    "chain-copy": match("chain-device&roll=32#" + demo_copies()["chain-device"]),
    "chain-live": match("chain-live"),
    "held": match("reused-seed-1"),
    "differs": match("abc123#commitment=" + "5a" * 32),
    "bad-copy": match("abc123#commitment=5a"),
    "finder": finding_a_roll,
    "typo": mistyping,
    "forgetting": forgetting,
    "other-site": visit("/fair?match=https://other.example/fair?match=abc123"),
    "not-found": visit("/fair?match=no-such-match"),
    "check": checked("altered-roll"),
    "try": play_against_house,
    "desk": desk,
    "transparency": visit("/fair/transparency"),
    "luck": visit("/fair/luck"),
    "luck-of-one": visit("/fair/luck?match=abc123", "main:not(:has(progress))"),
    "luck-of-many": visit("/fair/luck?match=demo-1&match=demo-2&match=live&match=nope", "#list"),
    "evidence": saved("/fair/evidence?match=altered-roll"),
    "offline": saved("/fair/offline"),
}
