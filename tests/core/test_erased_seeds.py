"""What a verdict may claim where a player's seed was erased, or a receipt is all that fails. In both verifiers."""

import json

import pytest

from fairpage import parse_record, verify
from fairpage.report import Report
from tests.rig.records import altered, dealt, without
from tests.rig.signing import VKEY, receipt_for

JUDGE = """async ([text, own, keys]) => {
  const { decodeJson } = await import("/fair/static/core/json.js");
  const { verify } = await import("/fair/static/verifier.js");
  const { hintsFor } = await import("/fair/static/page/check/hints.js");
  const { checksOf } = await import("/fair/static/page/shared/checklist.js");
  const result = await verify(decodeJson(text), own, keys).catch((error) => error);
  if (result instanceof Error) return result.message;
  const codes = result.findings.map(({ code }) => code);
  return [result.verdict, codes, await hintsFor(result), checksOf(result)];
}"""
MATCH = dealt("m1", "server", ["A", "B"], turns=20)
ERASED = without(MATCH, "clientSeed") | {"players": [{"clientSeed": "A"}, {}]}
WITH_BOT = {"players": [{"clientSeed": "A"}, {"bot": True}]}


@pytest.fixture
def judged(page, demo_site):
    """The verdict, the findings, the hints and the checklist, on which both verifiers must agree."""
    page.goto(demo_site + "/fair")

    def in_both(record, own=None):
        text = record if isinstance(record, str) else json.dumps(record)
        in_browser = page.evaluate(JUDGE, [text, own, VKEY])
        try:
            report = Report(verify(parse_record(text), own, VKEY))
        except ValueError as error:
            assert in_browser == str(error)
            return in_browser
        codes = [found.code for found in report.result.findings]
        checks = [list(check) for check in report.checks]
        assert in_browser == [report.verdict, codes, [hint.code for hint in report.hints], checks]
        return in_browser

    return in_both


def test_a_skipped_number_fails_without_the_seed(judged):
    verdict, codes, hints, checks = judged(ERASED | {"rolls": MATCH["rolls"][:8] + MATCH["rolls"][10:]})
    assert (verdict, codes, hints) == ("failed", ["seed-missing", "client-seed-unknown", "roll-sequence"], [])
    assert ["numbers", "no"] in checks and "rolls" not in dict(checks)
    assert judged(ERASED)[0] == "incomplete"


def test_a_bot_may_have_taken_over_from_a_person(judged):
    assert judged(ERASED | WITH_BOT)[:2] == ["incomplete", ["client-seed-unknown"]]


def test_a_bot_s_own_match_is_judged_in_full(judged):
    against_bot = without(dealt("m1", "server", ["A"], turns=20), "clientSeed") | WITH_BOT
    assert judged(against_bot)[:2] == ["verified", []]
    assert judged(altered(against_bot))[:2] == ["failed", ["roll-mismatch"]]


def test_a_record_that_adds_up_gets_no_hint(judged):
    promised = without(dealt("m1", "another", ["A", "B"]), "serverSeed") | {"status": "playing"}
    assert judged(MATCH, {"receipt": receipt_for(promised)})[:3] == ["failed", ["receipt-contradicted"], []]


@pytest.mark.parametrize("values", [("true", "1"), ("1", "true"), ("false", "0"), ("[true]", "1")])
def test_true_is_no_repeat_of_1(judged, values):
    repeated = "".join(f'"firstRoll": {value}, ' for value in values)
    text = "{" + repeated + json.dumps(without(MATCH, "firstRoll"))[1:]
    assert judged(text) == "The field firstRoll must be a whole number from 0 to 1."
