import numpy as np
import pytest
from sklearn.metrics import precision_score, recall_score, roc_auc_score, roc_curve

from annotate.stats.curves import MOST_POINTS, curves
from annotate.stats.weights import row_weights
from tests.stats.samples import build, with_row


def scored(sample, decimals):
    noise = np.random.default_rng(0).normal(size=len(sample.stratum))
    return (sample.votes[:, 0] + noise).round(decimals)


@pytest.mark.parametrize("decimals", [0, 1], ids=["few scores", "many ties"])
def test_a_census_equals_scikit_learn(decimals):
    sample, _ = build({"size": 500, "fn": 120, "tn": 380}, replacement=False)
    scores = scored(sample, decimals)
    found = curves(sample, scores)
    expected = np.array(roc_curve(sample.votes[:, 0], scores, drop_intermediate=False))[:, 1:]
    assert np.array([found.false_positive_rate, found.recall, found.thresholds]) == pytest.approx(expected)
    assert found.roc_area == pytest.approx(roc_auc_score(sample.votes[:, 0], scores))


def test_a_long_weighted_curve_is_thinned_but_its_area_is_not():
    sample, _ = build({"size": 2000, "tp": 700, "fp": 300, "flagged_undefined": 50}, {"fn": 40, "tn": 2000})
    scores = scored(sample, 9)
    found = curves(sample, scores)
    relevant, weights = sample.votes[:, 0], row_weights(sample) * (1 - sample.votes[:, 2])
    assert 100 < len(found.thresholds) <= MOST_POINTS
    assert found.recall[-1] == found.false_positive_rate[-1] == 1
    assert found.roc_area == pytest.approx(roc_auc_score(relevant, scores, sample_weight=weights))
    flags = scores >= found.thresholds[50]
    assert found.precision[50] == pytest.approx(precision_score(relevant, flags, sample_weight=weights))
    assert found.recall[50] == pytest.approx(recall_score(relevant, flags, sample_weight=weights))


@pytest.mark.parametrize("strata", [[{}], [{"tn": 5}], [{"tp": 5}], [{"tp": 5, "fp": 5}, {}]])
def test_no_curve_without_both_labels_and_every_stratum(strata):
    sample, _ = build(*strata)
    assert curves(sample, scored(sample, 3)) is None


def test_weights_add_up_to_the_population_and_skip_what_was_passed_over():
    sample, _ = with_row(
        *build({"size": 10, "tp": 1, "flagged_undefined": 1}, {"size": 90, "tn": 3}), (0, 0, 0), True
    )
    assert row_weights(sample).tolist() == [5, 5, 30, 30, 30, 0]
