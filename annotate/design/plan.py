"""What a design is asked, and what it answers. A campaign stores these; a replay holds them in memory."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, Protocol

import numpy as np
from numpy.typing import NDArray

from annotate.stats.sample import Bools, Floats, Ints

Layout = NDArray[np.uint8]
"""The stratum of every document of the population."""


class Texts(Protocol):
    """The population's texts, which may not fit in memory."""

    def read(self, members: Ints) -> list[str]:
        """The texts of these members, in this order."""

    def scan(self) -> Iterator[list[str]]:
        """Every text in order, in batches. A live campaign shows a progress bar meanwhile."""


@dataclass(frozen=True)
class Population:
    """The documents that can be drawn, numbered from 0. Uniform draws load none of the arrays."""

    size: int
    flagged: int | None
    """How many the system flags; None without a system."""
    flags: Callable[[], Bools | None]
    scores: Callable[[], Floats | None]
    texts: Texts | None
    memo: dict[Any, Any] = field(default_factory=dict, compare=False, repr=False)
    """Work that no seed affects, kept here so that replays do it once."""


@dataclass(frozen=True)
class Round:
    """Draws that were planned together, in the order of the queue."""

    members: Ints
    strata: Ints
    """Each draw's stratum in the layout that was in force; zeros for uniform draws."""
    plan: dict[str, Any]
    """JSON. With the seed and the layout it gives the draws again, and without the layout their weights."""


@dataclass(frozen=True)
class History:
    """The rounds so far."""

    rounds: Sequence[Round]
    layout: Callable[[int], Layout]
    """Loads the layout that came with the round of this index."""


@dataclass(frozen=True)
class Evidence:
    """What is known of each draw of a history, in order. A repeated draw repeats its document's row."""

    votes: Floats
    """Shares of relevant, irrelevant and undefined; all zero without a judgment."""
    settled: Bools
    counted: Bools
    """The queue has reached the draw, and it has a judgment."""
    passed_over: Bools
    """The queue has moved past the draw, and it has no judgment and is with nobody."""
    flags: Bools | None
    """The flags of the campaign's own system."""


@dataclass(frozen=True)
class Step:
    """What to do next."""

    checkpoint: int
    """Ask again once this many draws, counted from the first, have the judgments that they are due."""
    round: Round | None = None
    layout: Layout | None = None
    """New strata, which come into force with this round."""
    stop: Literal["reached", "budget", "census"] | None = None
    """Why no more will be drawn."""
