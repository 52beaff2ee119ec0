import random

import pytest
from scipy import stats

from fairpage.audit.ledger.entry import UNORDERED_PAIRS
from fairpage.audit.publish.statistics import chi_squared_p
from fairpage.audit.publish.summary import Summary

PAIR_CHANCES = [1 / 36 if a == b else 1 / 18 for a, b in UNORDERED_PAIRS]


@pytest.mark.parametrize("degrees", [1, 2, 5, 20])
@pytest.mark.parametrize("statistic", [0, 1e-9, 0.4, 5, 20, 55, 300, 1400, 1e7])
def test_p_values_agree_with_scipy(statistic, degrees):
    assert chi_squared_p(statistic, degrees) == pytest.approx(stats.chi2.sf(statistic, degrees), rel=1e-9, abs=1e-300)


def summary_of(seed, rolls=20_000, weight_of_six=1.0):
    chance, weights = random.Random(seed), [1, 1, 1, 1, 1, weight_of_six]
    totals = dict.fromkeys((f"pair {a}-{b}" for a, b in UNORDERED_PAIRS), 0)
    for _ in range(rolls):
        totals["pair {}-{}".format(*sorted(chance.choices(range(1, 7), weights, k=2)))] += 1
    return Summary(totals)


def test_the_three_tests_agree_with_scipy():
    summary = summary_of(1)
    for fit, chances in [
        (summary.faces, [1 / 6] * 6),
        (summary.doubles, [1 / 6, 5 / 6]),
        (summary.pairs, PAIR_CHANCES),
    ]:
        counts = [bar.count for bar in fit.bars]
        assert fit.p_value == pytest.approx(stats.chisquare(counts, [sum(counts) * p for p in chances]).pvalue)


@pytest.mark.slow
def test_fair_dice_are_seldom_unusual_and_loaded_ones_are():
    names = [f"pair {a}-{b}" for a, b in UNORDERED_PAIRS]
    sites = stats.multinomial(2000, PAIR_CHANCES).rvs(5000, random_state=0).tolist()
    fair = [Summary(dict(zip(names, counts, strict=True))) for counts in sites]
    assert 200 < sum(site.faces.p_value < 0.05 for site in fair) < 300
    assert sum(site.faces.unusual or site.pairs.unusual or site.doubles.unusual for site in fair) <= 6  # 1.5 expected
    assert summary_of(1, weight_of_six=1.15).faces.unusual
    assert not Summary({"pair 6-6": 5}).faces.unusual
