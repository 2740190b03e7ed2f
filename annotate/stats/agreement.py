"""How far annotators agree, over the distinct documents that two or more of them judged.

A coefficient's interval is the normal one after z² documents are added, spread evenly over the four ways in
which two people can say relevant or irrelevant, as Agresti and Coull do for a proportion. The plain normal
interval has no width at perfect agreement, and covers badly on a rare topic.
"""

from collections.abc import Callable, Sequence

import numpy as np

from annotate.stats import coefficients
from annotate.stats.proportion import proportion_limits
from annotate.stats.sample import Floats, Ints
from annotate.stats.sizes import critical_value
from annotate.stats.values import Agreement, Interval, PairAgreement

Ratings = tuple[Ints, Ints, Ints]
"""The document, the annotator and the label (a column of `Sample.votes`) of every current judgment."""

_LABELS = 3
_ADDED_TABLE = np.array([[1, 1, 0], [1, 1, 0], [0, 0, 0]]) / 4
_ADDED_ROWS, _ADDED_WEIGHTS = np.array([[2, 0, 0], [1, 1, 0], [0, 2, 0]]), np.array([1, 2, 1]) / 4
_MISSING = Interval(None, None, None)


def agreement(ratings: Ratings, names: Sequence[str], confidence: float) -> Agreement:
    """Agreement overall and by pair. `names` holds the annotators by index."""
    z = critical_value(confidence)
    _, by_document = _label_counts(ratings)
    by_document = by_document[by_document.sum(axis=1) > 1]
    documents = len(by_document)
    if not documents:
        note = "No document has been judged by two annotators, so agreement cannot be measured."
        return Agreement(0, _MISSING, _MISSING, _MISSING, _MISSING, [], note)
    counts, weights = by_document.astype(float), np.ones(documents)
    padded = np.vstack([counts, _ADDED_ROWS]), np.append(weights, z * z * _ADDED_WEIGHTS)

    def interval(coefficient: Callable[[Floats, Floats], tuple[float, float]]) -> Interval:
        return _around(coefficient(counts, weights)[0], *coefficient(*padded), z)

    varied = np.count_nonzero(counts.sum(axis=0)) > 1
    pairs = _pairs(ratings, names, confidence)
    return Agreement(
        documents=documents,
        observed=_observed(float(coefficients.pairwise_agreement(counts).mean()), documents, confidence),
        krippendorff_alpha=interval(coefficients.krippendorff_alpha) if varied else _MISSING,
        fleiss_kappa=interval(coefficients.fleiss_kappa) if varied else _MISSING,
        gwet_ac1=interval(coefficients.gwet_ac1),
        pairs=pairs,
        note=_note(bool(varied), pairs),
    )


def agreement_with_others(ratings: Ratings, annotators: int) -> list[float | None]:
    """For each annotator, the share of others' judgments of the same documents that match theirs."""
    _, annotator, label = ratings
    document, counts = _label_counts(ratings)
    matching = np.bincount(annotator, counts[document, label] - 1, annotators)
    others = np.bincount(annotator, counts.sum(axis=1)[document] - 1, annotators)
    return [float(hits / total) if total else None for hits, total in zip(matching, others, strict=True)]


def _label_counts(ratings: Ratings) -> tuple[Ints, Ints]:
    """Each judgment's document, numbered densely, and each document's judgments by label."""
    distinct, document = np.unique(ratings[0], return_inverse=True)
    counts = np.bincount(document * _LABELS + ratings[2], minlength=len(distinct) * _LABELS)
    return document, counts.reshape(-1, _LABELS)


def _pairs(ratings: Ratings, names: Sequence[str], confidence: float) -> list[PairAgreement]:
    z = critical_value(confidence)
    pairs, tables = _pair_tables(ratings, len(names))
    documents = tables.sum(axis=(1, 2))
    diagonal = np.diagonal(tables, axis1=1, axis2=2)
    varied = diagonal.max(axis=1) < documents
    kappa = np.zeros(len(pairs))
    kappa[varied] = coefficients.cohen_kappa(tables[varied])[0]
    centre, error = coefficients.cohen_kappa(tables + z * z * _ADDED_TABLE)
    observed = diagonal.sum(axis=1) / documents
    return [
        PairAgreement(
            first=names[pair // len(names)],
            second=names[pair % len(names)],
            documents=int(documents[at]),
            observed=_observed(float(observed[at]), int(documents[at]), confidence),
            cohen_kappa=_around(float(kappa[at]), float(centre[at]), float(error[at]), z)
            if varied[at]
            else _MISSING,
        )
        for at, pair in enumerate(pairs.tolist())
    ]


def _pair_tables(ratings: Ratings, annotators: int) -> tuple[Ints, Floats]:
    """The pairs that share a document, as first × annotators + second, and the table of each one's labels."""
    order = np.lexsort((ratings[1], ratings[0]))
    document, annotator, label = (column[order] for column in ratings)
    document = np.append(document, -1)
    keys = []
    first, gap = np.arange(len(order)), 1
    while len(first := first[document[first] == document[first + gap]]):
        pair = annotator[first] * annotators + annotator[first + gap]
        keys.append((pair * _LABELS + label[first]) * _LABELS + label[first + gap])
        gap += 1
    distinct, counts = np.unique(np.concatenate(keys), return_counts=True)
    pairs, row = np.unique(distinct // _LABELS**2, return_inverse=True)
    tables = np.zeros((len(pairs), _LABELS**2))
    tables[row, distinct % _LABELS**2] = counts
    return pairs, tables.reshape(-1, _LABELS, _LABELS)


def _observed(share: float, documents: int, confidence: float) -> Interval:
    return Interval(share, *proportion_limits(share, documents, confidence, "wilson"))


def _around(estimate: float, centre: float, error: float, z: float) -> Interval:
    estimate = min(1.0, estimate)
    low, high = max(-1.0, centre - z * error), min(1.0, centre + z * error)
    return Interval(estimate, min(low, estimate), max(high, estimate))


def _note(varied: bool, pairs: list[PairAgreement]) -> str | None:
    if not varied:
        return (
            "Everyone gave the same label to every shared document. Kappa and alpha do not exist then: "
            "chance alone would agree as well."
        )
    if any(pair.cohen_kappa.estimate is None for pair in pairs):
        return "Cohen's kappa does not exist for a pair who gave the same label to every document they share."
    return None
