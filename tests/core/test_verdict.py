import copy
import json
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fairpage import parse_record, verify
from fairpage.core.errors import BadInput, TooLarge
from fairpage.demo.matches import MATCHES
from fairpage.report import build_report
from fairpage.web.presenters.working import working_of_roll
from tests.rig.records import CASES, generated, honest, live, mines, without
from tests.rig.strategies import json_values, spoiled_records


@pytest.mark.parametrize("case", [case for case in CASES if "verdict" in case], ids=lambda case: case["name"])
def test_case(case):
    result = verify(case["record"], case.get("own"))
    assert result.verdict == case["verdict"]
    assert {(found.code, found.n) for found in result.findings} == {(f["code"], f.get("n")) for f in case["findings"]}


@pytest.mark.parametrize("case", [case for case in CASES if "invalid" in case], ids=lambda case: case["name"])
def test_invalid_case_names_its_field(case):
    with pytest.raises(BadInput, match=None if case["invalid"] is True else case["invalid"]):
        verify(case["record"], case.get("own"))


def test_the_canonical_form_reads_back_as_itself():
    read = 0
    for seed in range(300):
        try:
            record = parse_record(generated(seed))
        except BadInput:
            continue
        read += 1
        assert parse_record(json.dumps(record.to_json())) == record
    assert read > 250


def test_logging_habits_are_no_failure():
    record = MATCHES["abc123"]()
    record["rolls"] = [roll | {"dice": sorted(roll["dice"])} for roll in record["rolls"] if "seat" in roll]
    assert (verify(record).verdict, verify(record).codes) == ("verified", {"ties-unlisted"})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_as_windows_saves_it(encoding):
    assert verify(json.dumps(honest(), indent=2).replace("\n", "\r\n").encode(encoding)).verdict == "verified"


def test_a_live_seed_is_dropped_on_reading():
    result = verify(live() | {"serverSeed": "LIVE-SEED"})
    assert "LIVE-SEED" not in repr(result) + json.dumps(result.to_json())
    assert result.to_json()["computed"] == {}


def test_limits():
    with pytest.raises(TooLarge):
        parse_record(json.dumps(honest() | {"padding": "x" * 2**22}))
    with pytest.raises(BadInput, match="rolls"):
        parse_record(honest() | {"rolls": [[1, 2]] * 20_001})


def test_the_core_loads_neither_flask_nor_httpx():
    code = "import sys; from fairpage import parse_record, verify, Dealer; print({'flask', 'httpx'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("match_id", "verdict", "codes"),
    [
        ("abc123", "verified", set()),
        ("altered-roll", "failed", {"roll-mismatch"}),
        ("swapped-seed", "failed", {"commitment-mismatch"}),
        ("skipped-rolls", "failed", {"roll-sequence"}),
        ("withheld-seed", "incomplete", {"seed-withheld"}),
        ("live", "pending", set()),
        ("uint32", "verified", set()),
        ("mines", "verified", set()),
    ],
)
def test_demo_match_shows_what_its_name_says(match_id, verdict, codes):
    result = verify(MATCHES[match_id]())
    assert (result.verdict, result.codes) == (verdict, codes)


def test_the_first_demo_match_has_a_tie_and_a_passed_over_byte():
    record = parse_record(MATCHES["abc123"]())
    assert (len(record.rolls), record.rolls[0].kind, record.rolls[-1].game) == (200, "tie", 4)
    assert any(len(working_of_roll(record, roll.n).steps[0].draws) > 2 for roll in record.rolls)


@given(st.one_of(st.binary(), json_values, spoiled_records), st.one_of(st.none(), spoiled_records))
def test_any_input_gets_a_report_or_a_refusal(data, own):
    try:
        verify(data, own)
        report = build_report(parse_record(data)).to_json()
    except BadInput as refusal:
        assert str(refusal).endswith(".")
    else:
        assert json.loads(json.dumps(report, allow_nan=False))["verdict"]


FAIR = [honest(games=(40, 30)), without(honest(games=(70,), scheme="dice-uint32"), "players"), mines(mine_count=8)]


@given(st.sampled_from(FAIR), st.sampled_from(["serverSeed", "clientSeed", "commitment"]), st.data())
def test_no_change_to_a_seed_or_the_commitment_stays_verified(record, field, data):
    old = record[field]
    if field == "commitment":
        at = data.draw(st.integers(0, 63))
        new = old[:at] + data.draw(st.sampled_from(sorted(set("0123456789abcdef") - {old[at]}))) + old[at + 1 :]
    else:
        at = data.draw(st.integers(0, len(old)))
        edits = st.tuples(st.text(max_size=3), st.integers(0, 2)).map(lambda e: old[:at] + e[0] + old[at + e[1] :])
        new = data.draw(edits.filter(lambda text: text != old))
    assert verify(record | {field: new}).verdict == "failed"


@given(st.sampled_from(FAIR[:2]), st.integers(0, 69), st.integers(0, 1), st.integers(1, 5))
def test_no_change_to_a_die_stays_verified(record, index, which, by):
    record = copy.deepcopy(record)
    dice = record["rolls"][index]["dice"]
    dice[which] = (dice[which] - 1 + by) % 6 + 1
    assert verify(record).verdict == "failed"


@pytest.mark.parametrize(
    "change",
    [
        {"n": True},
        {"n": -1},
        {"game": 2**53},
        {"seat": 3},
        {"seat": True},
        {"dice": [1, True]},
        {"dice": "12"},
        {"N": 9},
    ],
)
def test_one_bad_roll_among_canonical_ones_is_refused(change):
    record = honest()
    record["rolls"][5] |= change
    with pytest.raises(ValueError, match="entry 6 of rolls"):
        parse_record(record)
