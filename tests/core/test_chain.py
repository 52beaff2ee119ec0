"""dice-chain records: what is read, what is found, and what a copy or a receipt adds."""

import json
from datetime import UTC, datetime

import pytest

from fairpage import parse_record, verify
from fairpage.backend.liveseed import shows_live_seed
from fairpage.core.fragment import read_fragment
from fairpage.core.reader import parse_backend_record, parse_own
from fairpage.core.record import OwnCopy
from fairpage.core.rolls import check_rolls
from fairpage.core.schemes import chains
from fairpage.matchfiles.games import FileGame, FileRoll
from fairpage.receipts.signing import receipt_text
from fairpage.report import build_report
from fairpage.settings import read_settings
from tests.rig.chains import (
    CHAIN_CASES,
    SLIPS,
    chain,
    chain_record,
    copy_of,
    dice_of,
    hidden_discards,
    slipped,
    so_far,
    with_ties,
)
from tests.rig.records import altered, honest, without


def said(record, own=None):
    return [(finding.wording.key.removeprefix("findings."), finding.n) for finding in verify(record, own).findings]


def covered(record, *copies):
    return build_report(parse_record(record), [*map(parse_own, copies)]).to_json()["own"]["rollsCovered"]


def with_last_roll_from(record, seat, seed, listed):
    """The record with its last roll dealt from this seed in the seat's place. `listed` are the seat's new chains."""
    record = json.loads(json.dumps(record))
    n, read = record["rolls"][-1]["n"], parse_record(record)
    seeds = read.rules.seeds_for(read, n)
    old = record["players"][seat - 1].setdefault("chains", [])
    if old:
        old[-1].update(to=n - 1, seed=chains.hashed(old[-1]["seed"]))
    old += listed
    seeds[seat] = seed
    record["rolls"][-1]["dice"] = dice_of(record["matchId"], seeds, n)
    return record


def swapped(record, seat):
    n, (commitment, seed) = record["rolls"][-1]["n"], chain("picked", 1)
    return with_last_roll_from(record, seat, seed, [{"from": n, "commitment": commitment, "to": n, "seed": seed}])


@pytest.mark.parametrize("case", CHAIN_CASES, ids=lambda case: case["name"])
def test_known_records(case):
    result = verify(case["record"])
    assert result.verdict == case["verdict"]
    assert sorted((f.code, f.n) for f in result.findings) == sorted((f["code"], f["n"]) for f in case["findings"])
    assert result.record.to_json() == case["record"]


@pytest.mark.parametrize("shown", [0, 1, 7, 8, 9])
def test_a_live_record_gives_no_coming_seed_away(shown):
    whole = chain_record(voids={9: 2})
    read, live = parse_record(whole), whole | {"status": "playing", "rolls": whole["rolls"][:shown], "turnCount": 40}
    last = live["rolls"][-1]["n"] if shown else 0
    report = build_report(parse_record(live))
    public = json.dumps(report.to_json()) + repr(report.record) + receipt_text(report.record, datetime.now(UTC))
    every = [read.seeds.house, *read.seeds.seats[0], *read.seeds.seats[1]]
    assert not [n for one in every for n in one.numbers if n > last and one.seed_for(n) in public]
    assert report.verdict == "pending" and not report.problems and not report.result.computed.unrecorded


@pytest.mark.parametrize("whose", ["house", "seat", "uncommitted"])
def test_a_coming_seed_under_a_wrong_number_is_an_error(whose):
    record = chain_record(status="playing")
    record["rolls"].pop()
    holder = record["players"][0]["chains"][0] if whose == "seat" else record["house"]
    holder["to"] -= 1
    with pytest.raises(ValueError, match="roll to come") as refused:
        parse_record(without(record, "commitment") if whose == "uncommitted" else record)
    assert holder["seed"] not in json.dumps(refused.value.to_json())


def test_too_much_hashing_is_refused_before_any(monkeypatch):
    record = chain_record(status="playing")
    record["players"][0]["chains"][0]["to"] = 60_000
    monkeypatch.delattr(chains, "sha256")
    with pytest.raises(ValueError, match="more than 60,000 seeds"):
        parse_record(record)


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"to": None}, "to"),
        ({"seed": ""}, "seed"),
        ({"from": 0}, "from"),
        ({"from": 99}, "to"),
        ({"seed": "x"}, "seed"),
    ],
)
def test_a_malformed_chain_is_an_error(change, field):
    record = chain_record()
    record["players"][1]["chains"][0] |= change
    with pytest.raises(ValueError, match=f"entry 2 of players.*entry 1 of chains. The field {field} "):
        parse_record(record)


def test_the_case_of_a_seed_chooses_nothing():
    record = chain_record()
    record["house"]["seed"] = record["house"]["seed"].upper()
    record["players"][0]["chains"][0]["seed"] = record["players"][0]["chains"][0]["seed"].upper()
    assert parse_record(record).to_json() == chain_record()


def test_two_chains_for_one_roll_and_a_chain_that_starts_over_fail():
    record, (commitment, seed) = chain_record(), chain("second", 1)
    first, n = record["players"][0]["chains"][0], record["house"]["to"]
    again = parse_record(record).seeds.seats[0][0].seed_for(1)
    started_over = with_last_roll_from(record, 1, again, [first | {"from": n, "to": n, "seed": again}])
    assert said(started_over) == [("chain-mismatch.reused", None)]
    record["players"][0]["chains"].insert(0, {"from": 5, "commitment": commitment, "to": 5, "seed": seed})
    assert said(record) == [("chain-mismatch.overlap", None)]


def test_a_bot_cannot_void_a_roll_but_the_person_before_it_could():
    record = chain_record(bots=[2])
    del record["rolls"][11]
    record["players"][1]["chains"] = [{"from": n, "commitment": chain(str(n), 1)[0]} for n in (1, 13)]
    assert said(record) == [("roll-sequence", 13), ("same-seat", 13)]
    taken_over = with_last_roll_from(chain_record(voids={12: 2}), 2, "", [])
    taken_over["players"][1]["bot"] = True
    assert said(taken_over) == [("roll-voided", 12)]


def test_a_seat_with_a_seed_for_the_number_did_not_void_it():
    record = chain_record(voids={12: 2})
    old = record["players"][1]["chains"][0]
    values = chain("c1 2 1", 60)
    assert values[11] == old["seed"]
    old.update(to=12, seed=values[12])
    assert said(record) == [("roll-sequence", 13)]


def test_an_erased_account_takes_its_voids_along_without_an_accusation():
    record = chain_record(voids={12: 2})
    own = copy_of(record)
    record["players"][1] = {}
    assert said(record, own) == [("chain-missing", 1)]
    assert covered(record, own) == []
    assert [check.state for check in build_report(parse_record(record)).checks] == ["yes", "open", "open"]


def test_copies_cover_the_rolls_of_their_devices():
    record = chain_record(games=[30], voids={5: 2, 12: 1, 20: 1})
    first, second, third = (copy_of(record, 1, device) for device in range(3))
    end = record["house"]["to"]
    assert covered(record) == []
    assert covered(record, first) == [[1, 11]]
    assert covered(record, third, first) == [[1, 11], [21, end]]
    assert covered(record, first, second, third) == [[1, end]]
    assert covered(record, without(first, "commitment")) == []
    assert verify(record, first).verdict == "verified"
    record["players"][0]["chains"][0]["seed"] = "ab" * 32
    assert covered(record, first) == []


@pytest.mark.parametrize("bots", [(), (2,)])
def test_a_chain_that_was_put_in_after_the_seed_left_differs(bots):
    record = chain_record(bots=bots)
    own, n = copy_of(record), record["house"]["to"]
    assert said(swapped(record, 2)) == []
    assert said(swapped(record, 2), own) == [("own-chain", n)]
    assert covered(swapped(record, 2), own) == [[1, n - 1]]


def test_a_faked_timeout_differs():
    record = chain_record()
    faked = with_last_roll_from(record, 2, "", [])
    faked["players"][1]["bot"] = True
    assert said(faked, copy_of(record)) == [("own-chain", record["house"]["to"])]


def test_a_void_number_that_is_dealt_and_a_chain_that_is_gone_differ():
    record = chain_record()
    own = copy_of(record)
    assert said(record, own | {"voids": [7]}) == [("own-chain.void", 7)]
    own["chains"].append({"seat": 2, "from": 90, "to": 90, "commitment": "ab" * 32})
    assert said(record, own) == [("own-chain.absent", None)]
    assert said(record | {"status": "playing"}, own) == []


def test_a_void_that_is_blamed_on_a_device_that_gave_its_seed_is_named():
    record = chain_record(voids={12: 1})
    own = copy_of(record)
    assert said(record, own) == [("roll-voided", 12)]
    for noted in own["chains"]:
        noted["to"] = 12
    assert said(record, own) == [("roll-voided", 12), ("own-void", 12)]


def test_a_link_carries_chains_and_voids():
    one, two = "ab" * 32, "cd" * 32
    chains = [{"seat": 1, "from": 13, "to": 57, "commitment": one, "own": True}]
    chains.append({"seat": 2, "from": 1, "to": 57, "commitment": two})
    link = f"chains=1.13.57.{one}.own_2.1.57.{two}&voids=12_40"
    assert read_fragment(link) == [parse_own({"chains": chains, "voids": [12, 40]})]
    for broken in (f"chains=1.13.57.{one[:40]}", f"chains=1.13.57.{one}.ow", f"chains=1.13.5.{one}", "voids=12_"):
        with pytest.raises(ValueError, match="own copy"):
            read_fragment(broken)


def test_a_receipt_binds_the_chains_that_have_been_used():
    record = chain_record(voids={12: 2})
    text = receipt_text(parse_record(record | {"status": "playing"}), datetime.now(UTC))

    def codes(later):
        result = verify(later)
        result.compare_with(OwnCopy(receipt=text), str)
        return result.codes - {"roll-voided"}

    assert codes(record) == codes(record | {"status": "playing", "rolls": record["rolls"][:3]}) == set()
    assert codes(swapped(record, 2)) == {"receipt-contradicted"}
    assert codes(record | {"players": [record["players"][0], {}]}) == {"chain-missing"}


def test_the_checklist_claims_what_was_checked():
    def lines(record):
        return [f"{check.code}.{check.outcome}" for check in build_report(parse_record(record)).checks if check.message]

    passed = ["commitment.yes", "chain.yes", "rolls.yes", "void-numbers.yes", "openings.yes"]
    assert lines(chain_record(voids={3: 1}, status="playing"))[:-1] == passed
    assert lines(chain_record(games=(), status="playing"))[:-1] == ["seed.no-rolls"]
    assert "chain.absent" in lines(chain_record(bots=(1, 2)))


def test_older_records_keep_their_scheme_on_a_site_that_lists_both():
    environ = {"FAIRPAGE_BACKEND_URL": "https://game.example/{match}", "FAIRPAGE_SCHEMES": "dice-chain,dice-bytes"}
    site = read_settings(environ).rules
    assert parse_backend_record(without(honest(), "scheme"), "m1", site).scheme == "dice-bytes"
    assert verify(parse_backend_record(chain_record(), "c1", site._replace(first_roll=0))).verdict == "verified"


@pytest.mark.parametrize(("given", "read"), [(2, 2), ("1", 1), (3, None), ("Ann", None), ({}, None), (True, None)])
def test_the_winner_never_changes_a_verdict(given, read):
    result = verify(honest() | {"winner": given})
    assert result.verdict == "verified" and result.record.to_json().get("winner") == read


@pytest.mark.parametrize("code", SLIPS)
def test_a_slip_in_the_formula_is_named(code):
    assert [hint.code for hint in build_report(parse_record(slipped(code))).hints] == [code]
    assert build_report(parse_record(altered(chain_record()))).hints == []


@pytest.mark.parametrize(("ahead", "shown"), [(0, False), (1, True), (15, True)])
def test_a_coming_seed_in_a_name_is_noticed(ahead, shown):
    record = chain_record(status="playing")
    record["players"][1]["name"] = "Bob " + chain("c1 house", 59)[record["house"]["to"] + ahead].upper()
    assert shows_live_seed(parse_record(record), record) == shown


def test_a_match_file_may_end_on_an_unlisted_roll_after_a_void_one():
    whole = chain_record(games=[12], voids={9: 2})
    rolls = [roll for roll in whole["rolls"] if roll["n"] <= 10 and "seat" in roll]
    kept = [FileRoll(1, roll["seat"] - 1, tuple(roll["dice"])) for roll in rolls]
    game = FileGame(number=1, names=None, rolls=kept, stops_unplayed=True)
    record = parse_record(whole | {"rolls": [roll for roll in whole["rolls"] if roll["n"] < 9]})
    assert build_report(record, match_file=[game]).verdict == "verified"


def test_a_discarded_opening_does_not_pass_for_a_tie():
    record, (told_void, other_chain) = hidden_discards()
    assert said(record, copy_of(record) | {"voids": []}) == [("ties-unlisted", 2)]
    assert ("own-chain.void", 1) in said(record, told_void)
    assert ("own-chain", 1) in said(record, other_chain)


def test_a_run_of_ties_is_walked_once_however_often_it_is_skipped():
    record, asked = parse_record(with_ties(60, repeats=60)), []
    roll_at = record.rules.roller(record)
    findings, _ = check_rolls(record, lambda n: asked.append(n) or roll_at(n))
    assert sum(found.code == "ties-unlisted" for found in findings) == 60
    assert len(asked) < 400


def test_a_seed_that_left_for_a_roll_that_never_came_is_named_once_the_match_has_ended():
    record = chain_record()
    own, last = copy_of(record), record["rolls"][-1]["n"]
    live = so_far(record, last - 1)
    assert said(live, own) == []
    assert said(live | {"status": "abandoned"}, own) == [("own-void.last", last)]
