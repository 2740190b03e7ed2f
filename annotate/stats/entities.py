"""Entity slots scored against a gold standard."""

from collections import Counter
from collections.abc import Sequence

from annotate.stats.measures import matrix_measures
from annotate.stats.values import Matrix, Measure


def score_entities(
    gold: Sequence[str], predicted: Sequence[str], confidence: float
) -> tuple[Matrix, dict[str, Measure]]:
    """Score aligned slots, where an empty string is no entity.

    A wrong entity is a false positive and no false negative, so a system that always guesses has a recall
    of 1. `entities_found`, the share of all gold entities that it got right, has no such loophole.
    """
    cells = Counter((bool(guess), guess == truth) for truth, guess in zip(gold, predicted, strict=True))
    tp, fp, fn, tn = cells[True, True], cells[True, False], cells[False, False], cells[False, True]
    metrics = matrix_measures(tp, fp, fn, tn, confidence)
    not_found = sum(map(bool, gold)) - tp
    found = matrix_measures(tp, 0, not_found, 0, confidence)["recall"]
    return Matrix(tp, fp, fn, tn), {**metrics, "entities_found": found}
