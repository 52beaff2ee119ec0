"""The luck of the house's bots, on the books and on the page."""

import math
from dataclasses import replace

import pytest

from fairpage import parse_record
from fairpage.audit.ledger.bots import Sums
from fairpage.audit.ledger.writer import ledger_for_run
from fairpage.luck import engine
from fairpage.luck.matches import games_of
from fairpage.luck.measure import measure_games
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
    no_moves = each_roll(short("bare"), lambda roll: without(roll, "move"))
    game.add(*counted, playing, two_bots, no_moves, short("people", bot=None))
    books.audit()
    assert [books.figures["bots"][name] for name in ("matches", "z", "unusual", "waiting")] == [0, None, False, 3]
    assert books.audit("--luck") == books.audit("--luck") == 0
    measures = [measure_games(games_of(parse_record(record))) for record in counted]
    z = sum(measure.lead(2) for measure in measures) / math.sqrt(sum(measure.variance for measure in measures))
    bots = books.figures["bots"]
    assert [bots[name] for name in ("matches", "z", "rolls", "unmeasured")] == [3, pytest.approx(z), 20, 10]
    assert (game.calls["a"], game.calls["people"]) == (2, 1)
    assert "10 rolls could not be measured" in client.get("/fair/transparency").text
    game.add(short("live"))
    assert (books.audit("--luck", "--rejudge", "A slip"), books.figures["bots"]["matches"]) == (0, 4)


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
    assert Sums().plus(1, 0, 30, 20, 500, 0).plus(2, 0, -30, 900, 9000, 0).unusual
