import pytest

from fairpage import parse_record
from fairpage.core.schemes import SCHEMES
from fairpage.report import build_report
from tests.rig.catalogues import names_in
from tests.rig.records import altered, honest, mines
from tests.rig.slips import SLIPS


def hinted(record):
    report = build_report(parse_record(record))
    return report.verdict, [hint.code for hint in report.hints]


@pytest.mark.parametrize(("code", "record"), SLIPS, ids=[code for code, _ in SLIPS])
def test_a_slip_gives_its_hint_and_still_fails(code, record):
    assert hinted(record) == ("failed", [code])


def test_every_hint_has_a_slip():
    assert {code for code, _ in SLIPS} == set(names_in("hints"))


def test_a_plainly_altered_roll_gets_none():
    assert all(hinted(altered(honest(f"m{number}"), number % 30)) == ("failed", []) for number in range(60))


def test_a_slip_that_explains_only_part_gets_none():
    record = altered(honest())
    assert hinted(record | {"serverSeed": record["serverSeed"].upper()}) == ("failed", [])


def test_outcomes_alone_need_four_to_match():
    record = next(record for code, record in SLIPS if code == "off-by-one")
    assert hinted(record | {"rolls": record["rolls"][:3]}) == ("failed", [])
    assert hinted(record | {"rolls": record["rolls"][:4]}) == ("failed", ["off-by-one"])
    assert hinted(mines(mine_count=3) | {"nonce": 4}) == ("failed", [])


def test_the_largest_record_costs_few_passes(monkeypatch):
    record, calls, real = altered(honest(games=(19_990,)), 19_000), [], type(SCHEMES["dice-bytes"]).roller

    def counting(*inputs):
        roll_at = real(*inputs)
        return lambda n: calls.append(n) or roll_at(n)

    monkeypatch.setattr(type(SCHEMES["dice-bytes"]), "roller", counting)
    assert hinted(record) == ("failed", [])
    assert len(calls) < 3 * 20_000
