import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import f1_score, precision_score, recall_score

from annotate.stats.measures import measure
from annotate.stats.paired import difference
from annotate.stats.sample import Flags, Sample
from annotate.stats.values import Interval
from tests.stats.samples import limits

SCORES = {"precision": precision_score, "recall": recall_score, "f1": f1_score}


def relevant_pairs(counts):
    """Relevant documents flagged by both, by the first only, by the second only and by neither."""
    first, second = (np.repeat(flags, counts).astype(bool) for flags in ([1, 1, 0, 0], [1, 0, 1, 0]))
    zeros = np.zeros(len(first), dtype=np.int64)
    sample = Sample(np.array([10**6]), zeros, np.eye(3)[zeros], zeros > 0, replacement=True)
    return sample, Flags(first, None), Flags(second, None)


def drawn(seed, sizes, draws, disagreement=0.1):
    """A population's labels and two systems' flags, and a stratified sample of it."""
    rng = np.random.default_rng(seed)
    layout = np.repeat(np.arange(len(sizes)), sizes)
    relevant = rng.random(len(layout)) < 0.7 / (1 + 5 * layout)
    first = layout == 0
    second = first ^ (rng.random(len(layout)) < disagreement)
    rows = np.concatenate(
        [rng.permutation(np.flatnonzero(layout == at))[:count] for at, count in enumerate(draws)]
    )
    sample = Sample(np.array(sizes), layout[rows], np.eye(3)[1 - relevant[rows]], rows < 0, replacement=False)
    totals = [np.bincount(layout[flags], minlength=len(sizes)) for flags in (first, second, first & second)]
    return (
        (relevant, first, second),
        (sample, Flags(first[rows], totals[0]), Flags(second[rows], totals[1])),
        totals[2],
    )


@pytest.mark.parametrize(
    ("counts", "confidence", "expected"),
    [
        ((4, 9, 3, 16), 0.95, (-0.027, 0.39)),  # Tango 1998, table VII
        ((43, 0, 1, 0), 0.9, (-0.096, 0.037)),  # Tango 1998, table V
        ((1, 1, 7, 12), 0.95, (-0.517, -0.026)),  # Fagerland et al. 2014
    ],
)
def test_published_paired_differences(counts, confidence, expected):
    found = difference("recall", *relevant_pairs(counts), confidence)
    assert found.estimate == pytest.approx((counts[1] - counts[2]) / sum(counts))
    assert limits(found) == pytest.approx(expected, abs=5e-4)


def test_systems_that_never_differed_in_the_sample_may_still_differ():
    reach = 1.959964**2 / (50 + 1.959964**2)
    assert limits(difference("recall", *relevant_pairs((40, 0, 0, 10)), 0.95)) == pytest.approx(
        (-reach, reach)
    )


@pytest.mark.parametrize("name", SCORES)
def test_systems_known_to_be_identical_do_not_differ(name):
    _, judged, both = drawn(0, [300, 3000], [50, 100], disagreement=0)
    assert limits(difference(name, *judged, 0.95, both)) == pytest.approx((0, 0), abs=1e-12)


@pytest.mark.parametrize("name", SCORES)
def test_a_census_is_exact(name):
    (relevant, first, second), judged, both = drawn(1, [50, 200], [50, 200])
    truth = SCORES[name](relevant, first) - SCORES[name](relevant, second)
    assert limits(difference(name, *judged, 0.95, both)) == pytest.approx((truth, truth))


@pytest.mark.parametrize("name", SCORES)
def test_no_judgments_give_the_whole_range(name):
    assert difference(name, *relevant_pairs((0, 0, 0, 0)), 0.95) == Interval(None, -1, 1)


@pytest.mark.parametrize("name", SCORES)
@pytest.mark.parametrize("known", [True, False])
def test_covers_the_truth_and_is_narrower_than_unpaired(name, known):
    covered, paired, unpaired = [], [], []
    for seed in range(100):
        (relevant, *flags), (sample, first, second), both = drawn(seed, [600, 3000], [150, 300], 0.03)
        second = second if known else Flags(second.rows, None)
        found = difference(name, sample, first, second, 0.95, both if known else None)
        hits, flagged = np.sum(relevant & flags, axis=1), np.sum(flags, axis=1)
        bottom = {"precision": flagged, "recall": relevant.sum(), "f1": (flagged + relevant.sum()) / 2}[name]
        covered.append(found.low <= np.subtract(*hits / bottom) <= found.high)
        paired.append(found.high - found.low)
        unpaired.append(
            np.hypot(*(np.ptp(limits(measure(name, sample, each, 0.95))) for each in (first, second)))
        )
    assert np.mean(covered) >= 0.9
    assert np.mean(paired) < 0.75 * np.mean(unpaired)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(
    st.sampled_from(list(SCORES)),
    st.integers(0, 1000),
    st.lists(st.sampled_from([0, 1, 5, 30]), min_size=3, max_size=3),
    st.sampled_from([0, 0.02, 0.5, 1]),
    st.booleans(),
)
def test_swapping_the_systems_mirrors_the_interval(name, seed, draws, disagreement, known):
    _, (sample, first, second), both = drawn(seed, [30, 100, 2000], draws, disagreement)
    one, other = (
        difference(name, sample, *pair, 0.95, both if known else None)
        for pair in ((first, second), (second, first))
    )
    assert -1 <= one.low <= one.high <= 1
    assert limits(one) == pytest.approx((-other.high, -other.low), abs=2e-3)
