from itertools import combinations, product

import numpy as np
import pytest

from annotate.stats.sequential import Pool, bet_on_draws, bet_on_round, won

STRATA = [np.array([0.25, 0.25, 0.25, 0, 0.25]), np.array([0, 0, -0.75, 0, 0, -0.75, 0])]
LOWEST = np.array([0, -0.75])


@pytest.mark.parametrize("counts", [(1, 1), (2, 3), (5, 1), (0, 4), (3, 0), (0, 0)])
@pytest.mark.parametrize("guess", [(0.2, -0.2), (0.01, -0.001), (0.25, -0.7)])
def test_a_round_is_at_best_a_fair_bet_when_the_total_is_zero(counts, guess):
    """The expectation over every possible sample."""
    pool = Pool(np.array([5, 7]), LOWEST, np.array(guess), known=0.5)
    samples = product(*(combinations(values, count) for values, count in zip(STRATA, counts, strict=True)))
    factors = [np.exp(bet_on_round(pool, np.repeat([0, 1], counts), np.array(a + b))) for a, b in samples]
    assert (np.mean(factors, axis=0) <= 1 + 1e-12).all()


def test_a_draw_is_a_fair_bet_when_the_total_is_zero():
    assert np.exp(bet_on_draws(np.array([0.25, 0.25, 0.25, -0.75, 0]), -0.75)).mean(axis=0) == pytest.approx(
        1
    )
    rest = np.concatenate(STRATA)
    assert (np.exp(bet_on_draws(rest, -0.75, credit=-rest.sum() / len(rest))).mean(axis=0) <= 1).all()


@pytest.mark.parametrize(("rate", "least", "most"), [(0.75, 0.005, 0.05), (0.85, 0.99, 1)])
def test_a_look_after_every_draw_keeps_the_error_rate_and_has_power(rate, least, most):
    hits = np.random.default_rng(0).random((1000, 1000)) < rate
    assert least <= np.mean([won([bet_on_draws(run - 0.75, -0.75)], 0.95) for run in hits]) <= most


def test_no_bets_win_nothing_and_a_long_streak_does_not_overflow():
    assert not won([], 0.95)
    assert won([bet_on_draws(np.full(100_000, 0.25), -0.75)], 0.95)
