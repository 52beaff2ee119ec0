"""The luck of the house's bots, on the books and on the page."""

import math
from dataclasses import replace

import pytest

from fairpage import parse_record
from fairpage.audit.ledger.bots import BotLuck, Part, Sums, book
from fairpage.audit.ledger.database import open_engine, parse_url
from fairpage.audit.ledger.schema import bot_luck
from fairpage.audit.ledger.writer import ledger_for_run
from fairpage.luck import engine, odds
from fairpage.luck.matches import games_of
from fairpage.luck.measure import measure_games
from tests.audit.stored import restore, stored_matches
from tests.audit.world import each_roll
from tests.luck.playing import honest, looking_ahead, played
from tests.rig.records import without

on_sqlite = pytest.mark.parametrize("books", ["sqlite"], indirect=True)


def short(match_id, bot=honest):
    return played(match_id, bot=bot, most_turns=10)


def test_each_ended_match_of_a_bot_against_a_person_is_measured_once(books, game, client):
    counted = [short("a"), short("b")]
    playing = without(short("live"), "serverSeed") | {"status": "playing"}
    two_bots = short("two") | {"players": [player | {"bot": True} for player in short("two")["players"]]}
    no_moves = bare(short("bare"))
    game.add(*counted, playing, two_bots, no_moves, short("people", bot=None))
    books.audit()
    assert [books.figures["bots"][name] for name in ("matches", "z", "unusual", "waiting")] == [0, None, False, 3]
    assert books.audit("--luck") == books.audit("--luck") == 0
    measures = [measure_games(games_of(parse_record(record))) for record in counted]
    z = sum(measure.lead(2) for measure in measures) / math.sqrt(sum(measure.variance for measure in measures))
    bots = books.figures["bots"]
    assert [bots[name] for name in ("matches", "z", "rolls", "unmeasured")] == [2, pytest.approx(z), 20, 10]
    assert (bots["withoutMoves"], bots["unended"], bots["waiting"]) == (1, 1, 0)
    assert (game.calls["a"], game.calls["people"]) == (2, 1)
    assert "10 rolls could not be measured" in client.get("/fair/transparency").text
    game.add(short("live"))
    assert (books.audit("--luck", "--rejudge", "A slip"), books.figures["bots"]["matches"]) == (0, 3)


@on_sqlite
def test_a_bot_that_looks_ahead_is_unusual_although_every_match_is_verified(books, game, client):
    game.add(*(played(f"b{number}", bot=looking_ahead) for number in range(16)))
    assert (books.audit("--luck", "--jobs", 2), books.counts) == (0, {"verified": 16})
    assert books.figures["bots"]["unusual"] and books.figures["bots"]["z"] > 4
    page = client.get("/fair/transparency").text
    assert "bots is unusual" in page and 'data-tone="verified"' not in page and '<polygon class="range"' in page


@on_sqlite
def test_matches_from_before_bots_were_noted_are_read_once_more(books, game):
    game.add(short("bot"), short("people", bot=None))
    books.audit()
    with ledger_for_run(books.url) as ledger:
        ledger.save([(entry, replace(entry, bot_seat=None)) for entry in ledger.due(True)[1]])
        ledger.commit()
    assert books.audit("--luck") == books.audit("--luck") == 0
    assert (books.figures["bots"]["matches"], books.figures["bots"]["waiting"], game.calls["people"]) == (1, 0, 2)


@on_sqlite
def test_without_the_engine_the_audit_runs_and_says_what_is_missing(books, game, monkeypatch):
    monkeypatch.setattr(engine, "installed", lambda: False)
    game.add(short("a"))
    run = books.run("audit", "--luck")
    assert (run.exit_code, books.counts, books.figures["bots"]["waiting"]) == (2, {"verified": 1}, 1)
    assert "[luck]" in run.stderr


def test_honest_play_does_not_undo_an_alarm():
    assert Sums().plus(Part(1, 0, 30, 20, 500)).plus(Part(2, 0, -30, 900, 9000)).unusual


@pytest.mark.parametrize(
    ("lead", "variance", "unmeasured", "finding"),
    [(1, 40, 0, "usual"), (1, 5, 0, "too-little"), (1, 40, 2001, "too-little"), (30, 5, 9000, "lucky")],
)
def test_only_enough_measured_rolls_vouch_for_the_bots(lead, variance, unmeasured, finding):
    assert BotLuck((Sums().plus(Part(1, 0, lead, variance, 2000, unmeasured)),)).finding == finding


def bare(record):
    return each_roll(record, lambda roll: without(roll, "move"))


def lead_of(*records):
    return pytest.approx(sum(measure_games(games_of(parse_record(record))).lead(2) for record in records))


def shown(client):
    section = client.get("/fair/transparency").text.split('id="bots"')[1].split("</section>")[0]
    return " ".join(section.split())


def test_moves_in_one_match_of_many_are_too_little_and_later_moves_are_measured(books, game, client):
    whole = [short(name) for name in "abcd"]
    half = whole[2] | {"rolls": whole[2]["rolls"][:5] + bare(whole[2])["rolls"][5:]}
    game.add(whole[0], bare(whole[1]), bare(whole[2]), bare(whole[3]))
    assert "in 1 match of" in books.run("audit", "--luck").output
    page = shown(client)
    assert "Too little to say." in page and "Nothing unusual" not in page and "One point is" in page
    assert "In 1 measured match," in page and "3 matches have no moves" in page
    game.add(half)
    assert (books.audit("--luck"), books.figures["bots"]["lead"]) == (0, lead_of(whole[0], half))
    game.add(bare(half))
    assert (books.audit("--luck"), books.figures["bots"]["lead"]) == (0, lead_of(whole[0], half))
    game.add(*whole)
    books.audit("--luck")
    names = ("matches", "withoutMoves", "rolls", "unmeasured", "lead")
    assert [books.figures["bots"][name] for name in names] == [4, 0, 40, 0, lead_of(*whole)]
    calls = [game.calls[name] for name in "abcd"]
    assert (books.audit("--luck"), [game.calls[name] for name in "abcd"]) == (0, calls)


@on_sqlite
def test_a_match_without_moves_is_asked_for_ever_more_seldom(books, game):
    game.add(bare(short("a")))
    books.audit("--luck")
    with ledger_for_run(books.url) as ledger:
        ledger.db.execute(bot_luck.update().values(measured=bot_luck.c.measured - 9000))
        ledger.commit()
    books.audit("--luck")
    game.add(short("a"))
    assert (books.audit("--luck"), books.figures["bots"]["matches"]) == (0, 0)
    assert (books.audit("--luck", "--recheck"), books.figures["bots"]["matches"]) == (0, 1)


def test_the_seat_is_that_of_the_ended_record_and_not_the_lobby_s(books, game):
    ended = short("a")
    game.add(without(ended, "serverSeed", "clientSeed", "rolls") | {"status": "playing", "players": [{"bot": True}]})
    assert (books.audit("--luck"), books.figures["bots"]["unended"]) == (0, 1)
    game.add(ended)
    books.audit("--luck")
    assert [books.figures["bots"][name] for name in ("lead", "unended")] == [lead_of(ended), 0]


@on_sqlite
def test_an_unlucky_total_is_shown_with_its_causes_and_is_no_alarm(books, game, client, tmp_path):
    game.add(short("a"), without(short("deserted"), "serverSeed") | {"status": "playing"})
    books.audit()
    with ledger_for_run(books.url) as ledger:
        book(ledger.db, Part(1, 0, -40, 30, 1500))
        ledger.commit()
    assert "no alarm" in books.run("audit", "--metrics", tmp_path / "m").output
    assert [books.figures["bots"][name] for name in ("unusual", "finding", "unended")] == [False, "unlucky", 1]
    metrics, page = (tmp_path / "m").read_text(), shown(client)
    assert "bots_unusual 0" in metrics and 'bot_matches{state="unended"} 1' in metrics
    assert "unluckier than their opponents by 40.0 points" in page and "plays on for the leaver" in page
    assert "1 match has not ended" in page and 'data-tone="verified"' in client.get("/fair/transparency").text


def restore_version_2(books, *booked):
    """The stored ledger, with more bots' matches as version 2 booked them: (id, seat, lead, variance, rolls)."""
    restore("ledger-2-full", books.url)
    with open_engine(parse_url(books.url), write=True).begin() as db:
        run = db.exec_driver_sql
        sums, unusual = run("SELECT lead, variance, rolls FROM fairpage_bot_luck").one(), False
        for place, (match_id, seat, *part) in enumerate(booked, 2):
            sums = lead, variance, rolls = [total + more for total, more in zip(sums, part, strict=True)]
            unusual = unusual or abs(lead) > odds.band(variance)
            run(
                "INSERT INTO fairpage_matches (seq, match_id, first_seen, verdict, status, failures, gaps, is_problem,"
                f" look_again, listed, seen_live, bot_seat, alerts) VALUES ({100 + place}, '{match_id}', 0, 'verified',"
                f" 'abandoned', '[]', '[]', FALSE, FALSE, TRUE, TRUE, {seat}, 0)"
            )
            row = f"{place}, {100 + place}, 0, {lead}, {variance}, {rolls}, 0, {unusual}"
            run(f"INSERT INTO fairpage_bot_luck VALUES ({row})")
            run("UPDATE fairpage_totals SET count = count + 1 WHERE name = 'bot-matches'")
        run("UPDATE fairpage_matches SET bot_seat = 2 WHERE match_id = 'open'")


def test_sums_that_version_2_booked_for_the_wrong_seat_are_mended(books, game):
    booked = [("wrong", 1, -40, 20, 10), ("right", 2, 1, 1, 10), ("people", 1, 3, 1, 10), ("gone", 2, 2, 1, 10)]
    restore_version_2(books, *booked)
    game.add(*stored_matches(), short("wrong"), short("right"), short("people", bot=None))
    before = books.figures["bots"]
    assert (before["matches"], before["unusual"], before["finding"]) == (5, False, "unlucky")
    with ledger_for_run(books.url):  # which migrates
        pass
    assert books.figures["bots"] == before | {"unended": 1}
    for _ in range(2):
        books.audit("--luck")
        bots = books.figures["bots"]
        assert (bots["matches"], bots["waiting"], bots["rolls"], bots["unusual"]) == (4, 0, 42, True)
        assert bots["lead"] == pytest.approx(before["lead"] + 80 - 3)
    assert (game.calls["wrong"], game.calls["right"], game.calls["gone"]) == (1, 1, 1)


def test_the_migration_keeps_the_alarm_of_a_lucky_bot(books, game):
    restore_version_2(books, ("lucky", 2, 40, 20, 10), ("bare", 2, 0, 0, 0), ("later", 2, -40, 20, 10))
    before = books.figures["bots"]
    with ledger_for_run(books.url):  # which migrates
        pass
    assert books.figures["bots"] == before | {"unended": 1}
    assert (before["matches"], before["withoutMoves"], before["unusual"]) == (3, 1, True)
