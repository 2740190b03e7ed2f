"""Design weights."""

import numpy as np

from annotate.stats.sample import Floats, Sample


def row_weights(sample: Sample) -> Floats:
    """The documents a row stands for: its stratum's size over its judged rows. 0 if passed over."""
    judged = sample.votes.any(axis=1)
    draws = np.bincount(sample.stratum[judged], minlength=len(sample.sizes))
    return np.where(judged, (sample.sizes / np.maximum(draws, 1))[sample.stratum], 0.0)
