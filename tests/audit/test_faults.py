"""Records that cannot be read, and what the operator can do about the books."""

import pytest

from fairpage.audit.run import job
from tests.rig.records import altered, honest, live, without

on_sqlite = pytest.mark.parametrize("books", ["sqlite"], indirect=True)


def maintenance(handler):
    handler.reply(b"<h1>Back soon</h1>")


def is_green(client):
    return 'data-tone="verified"' in client.get("/fair/transparency").text


def named(books, name):
    return {match["matchId"]: match["codes"] for match in books.figures["newest"][name]}


@on_sqlite
@pytest.mark.parametrize("record", [honest(), live()])
def test_a_record_that_becomes_invalid_is_named_until_it_is_mended(books, game, client, record):
    game.add(honest("other"), record)
    books.audit()
    game.add(record | {"rolls": "?"})
    assert (books.audit("--recheck"), named(books, "incomplete")) == (0, {"m1": ["record-unreadable"]})
    assert not is_green(client)
    game.add(honest())
    assert (books.audit(), books.counts, is_green(client)) == (0, {"verified": 2}, True)


@on_sqlite
@pytest.mark.parametrize("count", [1, 12])
def test_a_recheck_that_gets_only_a_maintenance_page(books, game, client, count):
    game.add(*(honest(f"m{number}", (3,)) for number in range(count)))
    books.audit()
    game.matches = dict.fromkeys(game.matches, maintenance)
    assert (books.audit("--recheck"), books.counts, is_green(client)) == (2, {"verified": count}, False)


@on_sqlite
@pytest.mark.parametrize("answer", [404, {"status": "?"}])
def test_nearly_all_is_unreadable(books, game, client, answer):
    game.add(honest())
    game.matches |= {f"x{number}": answer for number in range(20)}
    assert (books.audit(), books.audit(), is_green(client)) == (2, 2, False)


@on_sqlite
@pytest.mark.parametrize("status", [500, 403])
def test_old_ids_that_always_fail_hold_up_nothing(books, game, status):
    game.matches = dict.fromkeys("abcdef", status)
    game.add(*(honest(f"m{number}", (3,)) for number in range(9)))
    assert (books.audit(), books.counts) == (0, {"verified": 9, "unreadable": 6})
    calls = game.calls["a"]
    assert (books.audit(), game.calls["a"]) == (0, calls + 1)


def test_a_vanished_record_is_named(books, game, client):
    game.add(honest("kept"), honest("gone"))
    books.audit()
    del game.matches["gone"]
    assert "gone: incomplete (record-vanished)" in books.run("audit", "--recheck").output
    assert '<a href="/fair?match=gone">' in client.get("/fair/transparency").text
    note = client.application.extensions["fairpage"].ledger.note("gone")
    assert (note.problem, note.to_json()["codes"]) == (None, ["record-vanished"])


def test_an_id_that_never_had_a_record_costs_no_green_and_can_be_removed(books, game, client, tmp_path):
    game.add(honest("a"), honest("b"))
    (tmp_path / "ids").write_text("a\nb\ntypo\n..\n")
    assert (books.audit("--ids", tmp_path / "ids"), is_green(client)) == (0, True)
    assert books.audit("--forget", "typo", "--forget", "a") == books.audit("--forget", "unknown") == 2
    assert (books.audit("--forget", "typo", "--dry-run"), books.counts["unreadable"]) == (0, 2)
    assert (books.audit("--forget", "typo", "--forget", ".."), books.counts) == (0, {"verified": 2})
    assert (books.figures["removed"], books.figures["days"][0]["matches"]) == (2, 2)


def test_a_new_finding_alerts_again(books, game, client):
    game.add(without(honest(), "serverSeed"))
    books.audit()
    for record in (honest() | {"serverSeed": "x"}, altered(honest()), altered(honest(), 9)):
        books.run("explain", "m1", "Known")
        assert books.audit("--recheck") == 0
        game.add(record)
        assert books.audit("--recheck") == 1
        [problem] = books.figures["problems"]
        assert (problem["explanation"], problem["earlierExplanation"]) == (None, "Known")
    assert "from before the latest finding" in client.get("/fair/transparency").text


def test_the_old_books_stand_until_a_new_judgement_is_whole(books, game, monkeypatch):
    monkeypatch.setattr(job, "SAVE_EVERY_MATCHES", 5)
    records = [altered(honest("bad")), *(honest(f"m{number}", (3,)) for number in range(50))]
    game.add(*records)
    books.audit()
    before, meanwhile = books.figures, []
    game.add(honest("bad"))
    game.matches["m45"] = lambda handler: meanwhile.append(books.figures) or setattr(game, "outage", 503) or 503
    assert books.audit("--rejudge", "A slip") == 1
    assert books.figures == meanwhile[0] == before
    game.outage = None
    game.add(*records[1:])
    assert (books.audit("--rejudge", "A slip"), books.counts) == (0, {"verified": 51})
    assert (len(books.figures["corrections"]), books.figures["rolls"]) == (1, before["rolls"])


@on_sqlite
def test_a_new_judgement_clears_only_what_it_could_read(books, game):
    game.add(altered(honest("gone")), altered(honest("explained")), *(honest(name, seed_label="a") for name in "ab"))
    books.audit()
    books.run("explain", "explained", "Known")
    del game.matches["gone"]
    game.add(honest("b"))
    assert books.audit("--rejudge", "The adapter mixed up seeds") == 1
    assert books.problems == {"gone": ["roll-mismatch", "record-vanished"], "explained": ["roll-mismatch"]}
    assert books.figures["problems"][0]["explanation"] == "Known"


@pytest.mark.parametrize("answer", [404, {"error": "maintenance"}])
def test_a_recheck_that_gets_no_record_at_all_does_not_get_through(books, game, answer):
    records = [honest(name, (3,)) for name in "abc"]
    game.add(*records)
    books.audit()
    game.matches = dict.fromkeys("abc", answer)
    assert [books.audit("--recheck") for _ in range(2)] == [2, 2]
    game.add(*records)
    assert (books.audit(), books.counts) == (0, {"verified": 3})


def test_an_adapter_that_exits_is_a_fault_like_any_other(books, game):
    game.add(honest() | {"status": "playing"})
    run = books.run("audit", FAIRPAGE_BACKEND_ADAPTER="sys:exit")
    assert run.exit_code == 2 and "SystemExit" in run.output and honest()["serverSeed"] not in run.output
