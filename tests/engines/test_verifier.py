"""The JavaScript verifier in Firefox and WebKit, against the known answers."""

import pytest

from tests.rig.records import CASES, MATCH_VECTORS, VECTORS, assert_judged_as_published, last_record

JUDGE = """async (inputs) => {
  const { verify } = await import("/fair/static/verifier.js");
  return Promise.all(inputs.map(({ record, own }) => verify(record, own).catch(({ name }) => ({ refusal: name }))));
}"""


@pytest.fixture
def judge(tab, demo_site):
    tab.open(demo_site + "/fair")
    return lambda inputs: tab.evaluate(JUDGE, inputs)


def outcome(answer):
    return answer.get("refusal") or (
        answer["verdict"],
        {(found["code"], found.get("n")) for found in answer["findings"]},
    )


def test_cases(judge):
    for case, answer in zip(CASES, judge(CASES), strict=True):
        assert outcome(answer) == ("InvalidRecord" if "invalid" in case else outcome(case)), case["name"]


def test_vectors_of_dice(judge):
    vectors = [vector for vector in VECTORS if "dice" in vector]
    answers = judge([{"record": vector | {"rolls": [{"n": vector["n"], "dice": [1, 1]}]}} for vector in vectors])
    assert answers
    for vector, answer in zip(vectors, answers, strict=True):
        assert answer["computed"]["commitment"] == vector["commitment"], vector["name"]
        assert answer["computed"]["rolls"] == [{"n": vector["n"], "dice": vector["dice"]}], vector["name"]


def test_vectors_of_mines(judge):
    vectors = [vector for vector in VECTORS if "dice" not in vector]
    answers = judge([{"record": vector} for vector in vectors])
    assert answers
    for vector, answer in zip(vectors, answers, strict=True):
        assert answer["computed"]["commitment"] == vector["commitment"], vector["name"]
        assert answer["computed"]["minePositions"] == vector["minePositions"], vector["name"]


def test_whole_matches(judge):
    results = judge([{"record": last_record(vector)} for vector in MATCH_VECTORS])
    for vector, result in zip(MATCH_VECTORS, results, strict=True):
        assert_judged_as_published(vector, result)
