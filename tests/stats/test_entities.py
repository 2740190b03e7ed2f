import pytest
from statsmodels.stats.proportion import proportion_confint

from annotate.stats.entities import score_entities
from annotate.stats.values import Matrix
from tests.stats.samples import limits


def test_each_kind_of_slot():
    gold = ["Oslo", "Lima", "Kyiv", "", "", "Rome"]
    counts, metrics = score_entities(gold, ["Oslo", "Lima", "Lviv", "Bern", "", ""], 0.95)
    assert counts == Matrix(tp=2, fp=2, fn=1, tn=1)
    assert metrics["recall"].estimate == pytest.approx(2 / 3)
    assert limits(metrics["entities_found"]) == pytest.approx(proportion_confint(2, 4, method="wilson"))


def test_always_guessing_has_full_recall_but_finds_little():
    _, metrics = score_entities(["Oslo", "Lima", "Kyiv", "Rome"], ["Oslo"] * 4, 0.95)
    assert (metrics["recall"].estimate, metrics["entities_found"].estimate) == (1, 0.25)


def test_no_gold_entities():
    _, metrics = score_entities([""], [""], 0.95)
    assert metrics["entities_found"].estimate is None
