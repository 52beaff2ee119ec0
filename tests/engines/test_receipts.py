"""Receipts and the client kit in Firefox and WebKit."""

from urllib.parse import urlencode

from fairpage.receipts.signing import DEMO_KEY
from tests.rig.records import live
from tests.rig.signing import receipt_for


def test_a_contradicted_receipt(tab, demo_site):
    note = receipt_for(live("abc123", ()), DEMO_KEY)
    tab.open(f"{demo_site}/fair?match=abc123#{urlencode({'receipt': note})}")
    tab.expect_verdicts("failed", "failed")


def test_a_receipt_that_was_edited(tab, demo_site):
    note = receipt_for(live("abc123", ()), DEMO_KEY).replace("playing", "finished")
    tab.open(f"{demo_site}/fair?match=abc123#{urlencode({'receipt': note})}")
    tab.expect_verdicts("unavailable", "error")


def test_the_kit(tab, demo_site):
    tab.open(demo_site + "/fair")
    checked = tab.evaluate(
        """async (id) => (await (await import("/fair/static/client.js")).join(id, { seat: 1 })).check()""", "abc123"
    )
    assert (checked["verdict"], checked["receipt"]) == ("verified", "agrees")
