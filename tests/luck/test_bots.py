"""Seeded simulations through Dealer."""

import random
import statistics
from itertools import accumulate

import pytest

from fairpage import parse_record, verify
from fairpage.luck.matches import games_of
from fairpage.luck.measure import measure_games
from fairpage.luck.odds import FALSE_ALARMS, band, z_score
from tests.luck.playing import honest, looking_ahead, played


def unusual(lead, variance):
    return abs(lead) > band(variance)


def games_by(bot, count, scheme="dice-bytes"):
    """The bot's lead in each game, and the variance."""
    for number in range(count):
        record = parse_record(played(f"b{number}", bot=bot, scheme=scheme))
        assert verify(record).verdict == "verified" and record.bots == {2}
        measure = measure_games(games_of(record))
        assert not measure.gaps
        yield measure.lead(2), measure.variance


def running(games):
    return accumulate(games, lambda total, game: (total[0] + game[0], total[1] + game[1]))


@pytest.mark.slow
def test_a_bot_that_looks_one_roll_ahead_is_unusual_within_30_games():
    assert any(lead > 0 and unusual(lead, variance) for lead, variance in running(games_by(looking_ahead, 30)))


@pytest.mark.slow
def test_under_dice_chain_that_bot_is_no_luckier_than_an_honest_one_over_200_games():
    peeking, fair = (list(running(games_by(bot, 200, "dice-chain"))) for bot in (looking_ahead, honest))
    assert not any(unusual(*total) for total in peeking + fair)
    (lead, variance), (fair_lead, fair_variance) = peeking[-1], fair[-1]
    print(f"lead per game: {lead / 200:+.2f} against {fair_lead / 200:+.2f}; z {z_score(lead, variance):+.2f}")
    assert z_score(lead - fair_lead, variance + fair_variance) < 2


@pytest.mark.slow
def test_an_honest_bot_is_never_unusual_and_pooled_z_has_a_deviation_near_1():
    games = list(games_by(honest, 80))
    assert not any(unusual(*total) for total in running(games))
    chance = random.Random(1)
    pools = [list(running(chance.choices(games, k=10)))[-1] for _ in range(2000)]
    assert 0.8 < statistics.pstdev([z_score(*pool) for pool in pools], mu=0) < 1.2


def test_the_band_holds_under_repeated_looks_where_a_fixed_limit_does_not():
    chance, alarms, fixed_alarms = random.Random(2), 0, 0
    for _ in range(2000):
        looks = list(running((chance.gauss(0, 2), 4) for _ in range(200)))
        alarms += any(unusual(*look) for look in looks)
        fixed_alarms += any(abs(z_score(*look)) > 3.29 for look in looks)  # 1 in 1,000 for a single look
    assert alarms <= 2000 * FALSE_ALARMS < fixed_alarms / 5
