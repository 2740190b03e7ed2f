"""What a campaign is after, and how near it is. Importing this does not load NumPy."""

from dataclasses import dataclass
from typing import Literal

TARGETS = ("precision", "recall", "f1", "prevalence", "elusion")


@dataclass(frozen=True)
class Requirement:
    """A claim such as `recall>=0.75`. The measure is one of `TARGETS`."""

    measure: str
    at_least: bool
    value: float

    def __str__(self) -> str:
        return f"{self.measure}{'>=' if self.at_least else '<='}{self.value:g}"


@dataclass(frozen=True)
class Goal:
    """When to stop drawing, and how to draw until then."""

    targets: tuple[str, ...] = ()
    margin: float = 0.05
    confidence: float = 0.95
    budget: int | None = None
    """The most distinct documents to judge."""
    requirement: Requirement | None = None
    stratified: bool = False
    replacement: bool = True


@dataclass(frozen=True)
class Decision:
    """The state of a requirement, by a test that is valid however often anyone looks."""

    text: str
    outcome: Literal["met", "not met", "undecided"]
    undefined: int
    """Undefined documents, which the test leaves out."""
    could_overturn: bool
    """Whether resolving those against the outcome would undo it."""


@dataclass(frozen=True)
class Span:
    """A number of distinct documents still to judge: the likely one, and its range."""

    low: int
    likely: int
    high: int


@dataclass(frozen=True)
class Forecast:
    """What reaching the goal will still cost, and what a wider margin would."""

    documents: Span
    wider_margin: float | None
    documents_at_wider_margin: Span | None
