"""Choosing the ranking that strata are cut from."""

import numpy as np

from annotate.design.plan import Layout, Population
from annotate.design.strata import MOST_STRATA, Guess, Strata, cut

_DRAWS_A_STRATUM = 20
"""A budget must allow this many for each stratum."""


def first_layout(population: Population, room: int) -> tuple[Layout, Strata]:
    """Strata that no judgment has shaped."""
    most = int(np.clip(room // _DRAWS_A_STRATUM, 2, MOST_STRATA))
    if ("layout", most) not in population.memo:
        flags, scores = population.flags(), population.scores()
        if flags is None:
            flags = np.zeros(population.size, np.bool_)
        guess = Guess.blind(population.size, population.flagged)
        population.memo["layout", most] = cut(
            flags, scores, "the system's score", guess, most, np.empty(0, np.int64)
        )
    found: tuple[Layout, Strata] = population.memo["layout", most]
    return found
