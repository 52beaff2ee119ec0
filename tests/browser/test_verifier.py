"""The JavaScript verifier in Chromium, against the known answers and against Python."""

import hashlib
import json

import pytest

from fairpage import parse_record, verify
from fairpage.checkform.hints import hints_for
from fairpage.core.errors import InvalidRecord
from tests.rig import chains
from tests.rig.chains import CHAIN_CASES
from tests.rig.records import CASES, MATCH_VECTORS, VECTORS, assert_judged_as_published, generated, last_record
from tests.rig.slips import SLIPS

# JSON text both ways, so that nothing is changed on the way but by the parser that users have.
JUDGE = """async (text) => {
  const { verify } = await import("/fair/static/verifier.js");
  const { hintsFor } = await import("/fair/static/page/check/hints.js");
  const judge = async ({ record, own }) => {
    const result = await verify(record, own);
    return { ...result, hints: await hintsFor(result) };
  };
  const all = JSON.parse(text).map((given) => judge(given).catch(({ name, message }) => ({ name, message })));
  return JSON.stringify(await Promise.all(all));
}"""


@pytest.fixture
def judge(page, demo_site):
    page.goto(demo_site + "/fair")
    return lambda inputs: json.loads(page.evaluate(JUDGE, json.dumps(inputs)))


def found(findings):
    return {(finding["code"], finding.get("n")) for finding in findings}


def test_cases(judge):
    cases = [*CASES, *CHAIN_CASES]
    for case, result in zip(cases, judge(cases), strict=True):
        if "invalid" in case:
            assert result["name"] == "InvalidRecord", case["name"]
            assert case["invalid"] is True or case["invalid"] in result["message"], case["name"]
        else:
            assert (result["verdict"], found(result["findings"])) == (case["verdict"], found(case["findings"]))


def test_vectors(judge):
    def record(vector):
        if "nonce" in vector:
            return vector
        return vector | {"rolls": [{"n": vector["n"], "dice": [1, 1]}]}

    for vector, result in zip(VECTORS, judge([{"record": record(vector)} for vector in VECTORS]), strict=True):
        mines = "nonce" in vector
        outcome = (
            {"minePositions": vector["minePositions"]}
            if mines
            else {"rolls": [{"n": vector["n"], "dice": vector["dice"]}]}
        )
        assert result["computed"] == {"commitment": vector["commitment"], **outcome}, vector["name"]


@pytest.mark.slow
def test_both_verifiers_agree_on_generated_records_and_slips(judge):
    records = [generated(seed) for seed in range(600)] + [record for _, record in SLIPS]
    records += map(chains.slipped, chains.SLIPS)
    verdicts = set()
    for record, theirs in zip(records, judge([{"record": record} for record in records]), strict=True):
        try:
            result = verify(parse_record(record))
        except InvalidRecord:
            assert theirs["name"] == "InvalidRecord", record
            continue
        ours = result.to_json()
        verdicts.add(result.verdict)
        assert [theirs[part] for part in ("verdict", "computed", "record")] == [
            ours[part] for part in ("verdict", "computed", "record")
        ]
        assert found(theirs["findings"]) == found(ours["findings"]), record
        assert theirs["hints"] == [hint.code for hint in hints_for(result)], record
    assert verdicts == {"verified", "failed", "pending", "incomplete"}


def test_keccak_agrees_with_hashlib_across_lengths(page, demo_site):
    page.goto(demo_site + "/fair")
    digests = page.evaluate("""async () => {
      const { sha3_256, shake256 } = await import("/fair/static/core/keccak.js");
      const { hex } = await import("/fair/static/core/schemes/sha256.js");
      return Array.from({ length: 600 }, (_, length) => {
        const bytes = Uint8Array.from({ length }, (_, index) => index * 7 + length);
        return [hex(sha3_256(bytes)), hex(shake256(bytes, length + 1))];
      });
    }""")
    inputs = [bytes((index * 7 + length) % 256 for index in range(length)) for length in range(600)]
    assert digests == [[hashlib.sha3_256(b).hexdigest(), hashlib.shake_256(b).hexdigest(len(b) + 1)] for b in inputs]


def test_a_digest_that_runs_out(page, demo_site):
    page.goto(demo_site + "/fair")
    dice = page.evaluate("""async () => {
      const { diceFrom } = await import("/fair/static/core/schemes/dice-bytes.js");
      return diceFrom((message) => ({ m: [255, 2], "m:1": [252], "m:2": [253, 5, 0] })[message], "m");
    }""")
    assert dice == [3, 6]


def test_whole_matches(judge):
    results = judge([{"record": last_record(vector)} for vector in MATCH_VECTORS])
    for vector, result in zip(MATCH_VECTORS, results, strict=True):
        assert_judged_as_published(vector, result)
