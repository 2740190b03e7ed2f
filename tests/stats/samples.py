"""Samples from counts, for the tests of the statistics."""

import numpy as np

from annotate.stats.sample import Flags, Sample

CELLS = {"tp": (True, 0), "fp": (True, 1), "fn": (False, 0), "tn": (False, 1)}
CELLS |= {"flagged_undefined": (True, 2), "unflagged_undefined": (False, 2)}


def build(*strata, replacement=True):
    """Each stratum is a dict of its `size`, counts by cell and, if known, how many are `flagged`."""
    rows = [
        (index, *CELLS[cell])
        for index, stratum in enumerate(strata)
        for cell in CELLS
        for _ in range(stratum.get(cell, 0))
    ]
    stratum, flag, label = np.array(rows, dtype=np.int64).reshape(-1, 3).T
    sizes = np.array([each.get("size", 100_000) for each in strata])
    sample = Sample(sizes, stratum, np.eye(3)[label], np.zeros(len(rows), dtype=bool), replacement)
    totals = np.array([each["flagged"] for each in strata]) if "flagged" in strata[0] else None
    return sample, Flags(flag.astype(bool), totals)


def with_row(sample, flags, votes, flagged, unsettled=True):
    """The sample with one more row in its first stratum."""
    longer = Sample(
        sample.sizes,
        np.append(sample.stratum, 0),
        np.vstack([sample.votes, votes]),
        np.append(sample.unsettled, unsettled),
        sample.replacement,
    )
    return longer, Flags(np.append(flags.rows, flagged), flags.totals)


def limits(interval):
    return interval.low, interval.high
