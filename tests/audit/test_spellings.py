"""A backend that sends no matchId and takes other spellings of an id, with ids from a spreadsheet."""

import pytest

from tests.rig.records import honest, live, mines, without


@pytest.fixture
def audit_of(books, tmp_path):
    def run(*ids):
        (tmp_path / "ids").write_text("\n".join(ids))
        return books.run("audit", "--ids", tmp_path / "ids")

    return run


def serve(game, record, *others):
    game.matches = dict.fromkeys([record["matchId"], *others], without(record, "matchId"))
    game.pages = {"": {"matches": [record["matchId"]], "next": None}}


@pytest.mark.parametrize("ids", [("0471", "471"), ("471", "0471")])
def test_a_match_seen_live_under_two_spellings_is_not_accused(books, game, client, audit_of, ids):
    serve(game, live("0471"), "471")
    run = audit_of(*ids)
    assert (run.exit_code, books.counts["pending"]) == (0, 1) and f"takes it for {ids[0]}" in run.output
    serve(game, honest("0471"), "471")
    assert (audit_of(*ids).exit_code, books.counts["verified"], books.problems) == (0, 1, {})
    assert client.get("/fair/report?match=0471").json["verdict"] == "verified"


@pytest.mark.parametrize("record", [honest("ab-1", scheme="dice-uint32"), mines("ab-1")], ids=["dice", "mines"])
def test_where_the_id_is_not_in_the_formula_it_is_counted_once(books, game, audit_of, record):
    books.settings["FAIRPAGE_SCHEMES"] = record["scheme"]
    serve(game, record, "AB1")
    audit_of("AB1")
    rolls = books.figures["rolls"]
    assert [books.audit(), books.audit("--recheck"), books.audit("--rejudge", "A slip")] == [0, 0, 0]
    assert (books.counts, books.figures["rolls"]) == ({"verified": 1, "unreadable": 1}, rolls)
    assert (books.audit("--forget", "AB1"), books.counts) == (0, {"verified": 1})


def test_two_spellings_that_the_backend_lists_are_two_matches(books, game):
    game.add(mines("a1"), mines("A1"))
    assert (books.audit(), books.counts) == (1, {"failed": 2})
