import math
import operator
import statistics
from functools import reduce
from itertools import product

import pytest

from fairpage import parse_record
from fairpage.demo.matches import DICE_ALONE, MATCHES
from fairpage.luck import engine, measure
from fairpage.luck.matches import games_of, match_of_file, situation_at
from fairpage.luck.measure import ROLLS, measure_game, measure_games
from fairpage.luck.replay import replay
from fairpage.matchfiles.reader import read_match_file
from tests.luck import gnubg
from tests.luck.files import match_file
from tests.luck.playing import played


def measured(record):
    return measure_games(games_of(parse_record(record)))


@pytest.mark.slow
def test_luck_agrees_with_gnu_backgammon_roll_by_roll(tmp_path):
    paths = gnubg.self_play(tmp_path, 6, 3)
    theirs = [roll for file in gnubg.luck_of(tmp_path, paths) for roll in file]
    measures = [measure_games(match_of_file(read_match_file(path.read_bytes())[0], path.name).games) for path in paths]
    ours = [roll for one in measures for roll in one.rolls]
    assert not any(one.gaps for one in measures)
    assert len(ours) > 400 and [set(roll.dice) for roll in ours] == [dice for dice, _ in theirs]
    assert statistics.correlation([roll.luck for roll in ours], [luck for _, luck in theirs]) >= 0.93


def sequences(own, theirs, dice):
    """Every way to play the dice in this order, as (dice used, entered, hit). It shares nothing with the engine."""
    stuck = True
    back = max((point for point in range(1, 26) if own[point]), default=0)
    for start in ([25] if own[25] else range(1, 25)) if dice else ():
        end = start - dice[0]
        off = end < 1 and back <= 6 and (end == 0 or start == back)
        if own[start] and (off or (end >= 1 and theirs[25 - end] < 2)):
            stuck, mine, others = False, list(own), list(theirs)
            mine[start] -= 1
            mine[max(end, 0)] += 1
            if hit := not off and others[25 - end] == 1:
                others[25 - end] = 0
            for used, _, hit_later in sequences(mine, others, dice[1:]):
                yield (dice[0], *used), start == 25, hit or hit_later
    if stuck:
        yield (), False, False


def allows(position, first, second):
    orders = [(first,) * 4] if first == second else [(first, second), (second, first)]
    found = {way for order in orders for way in sequences(*position, order)}
    most = max((len(used), sum(used)) for used, _, _ in found)  # both dice if possible, else the higher
    legal = [way for way in found if (len(way[0]), sum(way[0])) == most]
    return any(entered for _, entered, _ in legal), any(hit for _, _, hit in legal)


@pytest.mark.slow
def test_entering_and_hitting_chances_equal_an_enumeration_of_the_36_rolls():
    rolls = measured(played("enumerated", games=2)).rolls
    for roll in rolls:
        table = {dice: allows(roll.position, *dice) for dice in product(range(1, 7), repeat=2)}
        for index, chance in enumerate((roll.entry, roll.hit)):
            ways = sum(allowed[index] for allowed in table.values())
            assert chance == ((ways, table[roll.dice][index]) if 0 < ways < 36 else None)
    assert sum(bool(roll.entry) for roll in rolls) > 10 and sum(bool(roll.hit) for roll in rolls) > 20


@pytest.mark.parametrize("index", [0, 9])
def test_over_all_rolls_luck_has_a_mean_of_0_and_its_variance(index):
    (game,) = games_of(parse_record(played("m", most_turns=10)))
    possible = [dice for dice in product(range(1, 7), repeat=2) if index or dice[0] != dice[1]]
    variants = [(*game.turns[:index], game.turns[index]._replace(dice=dice)) for dice in possible]
    rolls = [measure_game(game._replace(turns=turns)).rolls[-1] for turns in variants]
    assert sum(roll.luck for roll in rolls) == pytest.approx(0, abs=1e-9)
    assert {roll.out_of for roll in rolls} == {len(possible)} and len({roll.variance for roll in rolls}) == 1
    assert rolls[0].variance == pytest.approx(statistics.pvariance(roll.luck for roll in rolls))
    best = max(rolls, key=lambda roll: roll.luck)
    assert best.as_extreme == sum(roll.luck > best.luck - 0.0005 for roll in rolls)


@pytest.mark.slow
def test_the_shortlist_rarely_misses_much():
    boards, _ = replay(games_of(parse_record(played("shortlist")))[0])
    cases = [(board, [engine.legal_plays(board, dice) for dice in ROLLS]) for board in boards]
    missed = [
        max(engine.equity(play, board) for play in plays) - found
        for board, by_roll in cases
        for plays, found in zip(by_roll, engine.best_equities(board, by_roll), strict=True)
    ]
    assert min(missed) == 0 and statistics.mean(missed) < 0.006


@pytest.mark.parametrize("add", [lambda terms: reduce(operator.add, terms, 0), math.fsum], ids=["3.11", "3.12"])
def test_the_figures_do_not_depend_on_how_python_rounds_a_sum(monkeypatch, add):
    record = played("rounded", most_turns=30)
    usual = measured(record)
    figures = usual.lead(1), usual.variance
    for module in (engine, measure):
        monkeypatch.setattr(module, "sum", add, raising=False)
    monkeypatch.setattr(measure, "_outcomes", measure._outcomes.__wrapped__)
    other = measured(record)
    assert (other, (other.lead(1), other.variance)) == (usual, figures)


def test_a_file_gives_what_its_record_gives():
    record = played("both", games=2, most_turns=12)
    from_file = measure_games(match_of_file(read_match_file(match_file(record).encode())[0], "f").games)
    assert [roll[1:] for roll in from_file.rolls] == [roll[1:] for roll in measured(record).rolls]


def test_seats_that_a_record_leaves_out_follow_from_the_seeds_even_with_sorted_dice():
    record = played("unseated", games=4, most_turns=4)
    bare = [{**roll, "seat": None, "dice": sorted(roll["dice"])} for roll in record["rolls"]]
    assert [(roll.seat, roll.luck) for roll in measured(record | {"rolls": bare}).rolls] == [
        (roll.seat, roll.luck) for roll in measured(record).rolls
    ]


def test_a_live_match_is_never_replayed():
    live = parse_record(MATCHES["live"]())
    assert any(live.moves) and games_of(live) == () and situation_at(live, 5) is None


@pytest.mark.slow
def test_the_demo_s_moves_are_legal_and_change_nothing_else():
    for match_id, make in MATCHES.items():
        record = make()
        games = games_of(parse_record(record | {"status": "finished"}))
        assert (games or match_id == "mines") and not any(replay(game)[1] for game in games), match_id
        for roll in record.get("rolls", ()):
            roll.pop("move", None)
        assert record == DICE_ALONE[match_id]()
