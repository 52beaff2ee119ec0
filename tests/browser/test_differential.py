"""The two verifiers give the same answer, word for word, whatever they are given."""

import json
import random
from collections import Counter

import pytest

from fairpage import verify
from fairpage.core.errors import BadInput
from fairpage.core.fragment import read_fragment
from fairpage.core.record import WHITE_SPACE
from tests.rig.chains import chain_record, hidden_discards, with_ties
from tests.rig.matrix import sample
from tests.rig.mutations import mutated, mutated_chain
from tests.rig.records import altered, honest, mines, without

EACH = """async ([modules, text]) => {
  const core = Object.assign({}, ...(await Promise.all(modules.map((name) => import(`/fair/static/${name}.js`)))));
  const answer = async (given) => (BODY)(core, given);
  const all = JSON.parse(text).map((given) => answer(given).catch(({ name, message }) => ({ name, message })));
  return JSON.stringify(await Promise.all(all));
}"""


@pytest.fixture
def in_browser(page, demo_site):
    page.goto(demo_site + "/fair/health")
    return lambda modules, body, inputs: json.loads(
        page.evaluate(EACH.replace("BODY", body), [modules, json.dumps(inputs)])
    )


def in_python(record, own=None):
    try:
        answer = verify(record, own).to_json()
    except BadInput as refusal:
        return {"name": "InvalidRecord", "message": str(refusal)}
    covered = {"own": {"rollsCovered": answer["own"]["rollsCovered"]}} if "rollsCovered" in answer["own"] else {}
    return {part: answer[part] for part in ("verdict", "findings", "computed", "record")} | covered


@pytest.mark.parametrize("count", sample([400, 4000]))
def test_on_mutated_records_and_own_copies(in_browser, count):
    inputs = [mutated(seed) for seed in range(count)]
    answers = in_browser(["verifier"], "({ verify }, { record, own }) => verify(record, own)", inputs)
    for given, theirs in zip(inputs, answers, strict=True):
        assert theirs == in_python(**given), given
    seen = Counter(answer.get("verdict", "invalid") for answer in answers)
    assert len(seen) == 6 and min(seen.values()) > count / 80


@pytest.mark.slow
@pytest.mark.parametrize("count", sample([400, 4000]))
def test_on_mutated_chains_and_own_copies(in_browser, count):
    inputs = [mutated_chain(seed) for seed in range(count)]
    answers = in_browser(["verifier"], "({ verify }, { record, own }) => verify(record, own)", inputs)
    for given, theirs in zip(inputs, answers, strict=True):
        assert theirs == in_python(**given), given
    assert len({answer.get("verdict") for answer in answers}) == 6
    codes = {finding["code"] for answer in answers for finding in answer.get("findings", ())}
    assert codes >= {"chain-mismatch", "chain-missing", "roll-voided", "own-chain", "own-void"}


def test_a_live_chain_is_cut_back_and_a_coming_seed_refused(in_browser):
    live = chain_record(status="playing")
    early = live | {"rolls": live["rolls"][:5]}
    misnumbered = early | {"house": live["house"] | {"to": 5}}
    endless = early | {"house": live["house"] | {"to": 2**53 - 1}}
    inputs = [early, misnumbered, endless, early | {"house": {"seed": ""}}]
    answers = in_browser(["verifier"], "({ verify }, record) => verify(record)", inputs)
    assert answers == list(map(in_python, inputs))
    assert answers[0]["record"]["house"]["to"] == 5 and live["house"]["seed"] not in json.dumps(answers)
    assert "roll to come" in answers[1]["message"] and "60,000" in answers[2]["message"]


def test_on_made_up_ties_each_of_which_is_worked_out_once(in_browser):
    record, copies = hidden_discards()
    inputs = [{"record": record, "own": own} for own in copies] + [{"record": with_ties(60, repeats=60)}]
    answers = in_browser(["verifier"], "({ verify }, { record, own }) => verify(record, own)", inputs)
    assert answers == [in_python(**given) for given in inputs]
    counting = """async ({ readRecord, checkRolls, schemeOf }, given) => {
      const record = await readRecord(given);
      const rollAt = schemeOf(record).roller(record);
      let calls = 0;
      await checkRolls(record, (n) => (calls++, rollAt(n)));
      return calls;
    }"""
    assert (
        in_browser(["verifier", "core/reader", "core/rolls", "core/schemes/index"], counting, [with_ties(60, 60)])[0]
        < 400
    )


def test_on_a_seed_in_use(in_browser):
    bases = [honest(), mines(), mines() | {"status": "playing"}, without(mines(), "status", "serverSeed")]
    bases += [without(mines(), "commitment"), without(mines(), "nonce"), without(mines(), "minePositions")]
    inputs = [base | {"seed_in_use": value} for base in bases for value in (True, False, None, 1, "true")]
    assert in_browser(["verifier"], "({ verify }, record) => verify(record)", inputs) == list(map(in_python, inputs))


def test_on_white_space(in_browser):
    letters = [chr(code) for code in [*range(0x3100), 0xFEFF]]
    trimmed = in_browser(["core/record"], "({ trim }, letter) => trim(`${letter}x${letter}`)", letters)
    assert {letter for letter, text in zip(letters, trimmed, strict=True) if text == "x"} == set(WHITE_SPACE)


def test_on_a_key_that_is_repeated(in_browser):
    record = honest()
    text, bad = json.dumps(record)[1:], altered(record)["rolls"]
    expected = {
        '{"serverSeed": "other", ' + text: "serverSeed is given twice",
        f'{{"rolls": {json.dumps(bad)}, ' + text: "rolls is given twice",
        "{" + text.replace('"dice"', '"dice": [0, 0], "dice"', 1): "dice must be",
        '{"status": "playing", "status": "FINISHED", ' + text: "status is given twice",
        "{" + "".join(f'"status": "{word}", ' for word in ["Finished", "FINISHED", "fINISHED"]) + text: "given twice",
        '{"status": "finished", ' + text: "verified",
        '{"note": 1, "note": "a\\": \\\\", ' + text: "verified",
        "{" + text.replace('"dice"', '"move": "8/5", "move": "6/5", "dice"', 1): "verified",
    }
    answers = in_browser(["verifier", "core/json"], "({ verify, decodeJson }, t) => verify(decodeJson(t))", [*expected])
    for (given, said), theirs in zip(expected.items(), answers, strict=True):
        assert theirs == in_python(given) and said in theirs.get("verdict", theirs.get("message"))


def test_on_fragments(in_browser):
    parts = [f"commitment={'ab' * 32}", f"amp;Commitment={'AB' * 32}%C2%85", "commitment=ab", "clientSeed=a+b%FF"]
    parts += ["clientSeed=", "client_seed=c", "seat=2", "seat=3", "nonce=4", "roll-3", "utm=1", "", "typedSeed=x", "?a"]
    parts += ["_=_", "UTM_source=seed", "nonce=4#_=_", "seat=2?fbclid=x", "comitment=ab", "seat=2:~:text=a"]
    parts += [f"chains=1.1.9.{'ab' * 32}.own_2.3.9.{'CD' * 32}", f"chains=1.9.1.{'ab' * 32}", "chains=1.1.9"]
    parts += [f"chains.2=2.1.1.{'ab' * 32}.mine", "voids=12_40", "voids=0", "voids=3_"]
    chance = random.Random(1)
    fragments = ["&".join(chance.choices(parts, k=chance.randrange(4))) for _ in range(500)]
    answers = in_browser(["core/fragment"], "({ readFragment }, text) => readFragment(text)", fragments)
    for fragment, theirs in zip(fragments, answers, strict=True):
        try:
            ours = [
                (
                    own.commitment,
                    own.client_seed,
                    own.seat,
                    [c.to_json() for c in own.chains] or None,
                    [*own.voids] or None,
                )
                for own in read_fragment(fragment)
            ]
        except BadInput:
            assert theirs["unread"], fragment
        else:
            names = ("commitment", "clientSeed", "seat", "chains", "voids")
            copies = [tuple(map(copy["own"].get, names)) for copy in theirs["copies"]]
            assert (copies, theirs["unread"]) == (ours, []), fragment
