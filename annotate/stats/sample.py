"""A judged probability sample: the one input of every estimator."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]

RELEVANT, IRRELEVANT, UNDEFINED = range(3)
"""The columns of `Sample.votes`."""


@dataclass(frozen=True)
class Sample:
    """A row for each draw that counts. The paper's design is the case of one stratum."""

    sizes: Ints
    """Documents in each stratum. Together the strata are the population."""
    stratum: Ints
    """Each row's stratum."""
    votes: Floats
    """Each row's shares of the three labels. All zero for a draw that was passed over, which
    enters the worst case alone."""
    unsettled: Bools
    """Rows whose verdict could still change."""
    replacement: bool


@dataclass(frozen=True)
class Flags:
    """One system's flags on a sample."""

    rows: Bools
    totals: Ints | None
    """Flagged documents in each stratum; None for a system that was run on the sample alone."""
