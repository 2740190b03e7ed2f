"""The groups of keyword arguments that several verbs share. The command line has an option of each name."""

from collections.abc import Mapping, Sequence
from typing import TypedDict


class DialectOptions(TypedDict, total=False):
    """How to read a file."""

    encoding: str | None
    delimiter: str | None
    sheet: str | None
    input_format: str | None


class ColumnOptions(DialectOptions, total=False):
    """Where documents and predictions stand in it."""

    id: str | None
    text: str | Sequence[str] | None
    text_path: str | None
    predicted: str | None
    positive: str | Sequence[str] | None
    score: str | None
    threshold: float | None
    query: str | None
    top: int | None


class JudgmentOptions(DialectOptions, total=False):
    """Where judgments stand in it."""

    id: str | None
    label: str | None
    annotator: str | None
    note: str | None
    wide: str | Sequence[str] | None
    labels: Mapping[str, str] | None
    query: str | None
    min_grade: int


class DesignOptions(TypedDict, total=False):
    """How to draw a sample."""

    margin: float
    confidence: float
    proportion: float
    size: int | None
    seed: int | None
    replacement: bool | None
    target: str | Sequence[str] | None
    design: str | None
    budget: int | None
    require: str | Sequence[str] | None


class CampaignOptions(DesignOptions, total=False):
    """What a campaign asks, of which documents, and of whom."""

    collection: str | None
    system: str | None
    topic: str
    guidelines: str
    overlap: int
    double_judge: float
    annotators: str | Sequence[str] | None
    where: Mapping[str, str | Sequence[str]] | None
    show: str | Sequence[str] | None


class SimulationOptions(DesignOptions, ColumnOptions, total=False):
    """Labelled data to read, and a design to replay on it."""


def several(given: str | Sequence[str] | None) -> tuple[str, ...]:
    return (given,) if isinstance(given, str) else tuple(given or ())


def check_known(given: Mapping[str, object], known: type) -> None:
    """Python checks no keyword that `**options` takes, and a misspelt one must not pass in silence."""
    for name in given.keys() - known.__annotations__.keys():
        raise TypeError(f"unexpected keyword argument {name!r}")
