"""The arguments and options that several commands share."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, BadParameter, Option


def option(help: str, metavar: str, *names: str) -> Any:
    return Option(*names, help=help, metavar=metavar, show_default=False)


Db = Annotated[
    str | None,
    option("A SQLite file or PostgreSQL URL. Default: ANNOTATE_DB, else ./annotate.db.", "PATH|URL"),
]
Campaign = Annotated[str, Argument(help="The campaign.", metavar="NAME")]
Who = Annotated[str, option("Your name, in any case.", "WHO", "--as")]
Collection = Annotated[str | None, option("The collection, where there are several.", "NAME")]
Output = Annotated[
    Path | None, option("Write to this file, in the format of its extension.", "FILE", "--output", "-o")
]
Format = Annotated[str | None, option("table (the default) or json.", "FORMAT")]
ViewFormat = Annotated[str | None, option("table (the default), json or markdown.", "FORMAT")]
Note = Annotated[str | None, option("A note to keep with it.", "TEXT")]

Encoding = Annotated[str | None, option("The file's encoding, if not UTF-8: cp1252, utf-16...", "NAME")]
Delimiter = Annotated[str | None, option("The separator, if it is not found by itself.", "CHAR")]
Sheet = Annotated[str | None, option("The sheet of a workbook.", "NAME")]
InputFormat = Annotated[
    str | None, option("The file's format, if its name and content do not say.", "FORMAT")
]
Id = Annotated[str | None, option("The column of ids; a dotted path reaches into JSON.", "COLUMN")]
Text = Annotated[list[str] | None, option("The column of texts. Repeat it to join several.", "COLUMN")]
Predicted = Annotated[str | None, option("The column of the system's flags.", "COLUMN")]
Positive = Annotated[
    list[str] | None, option("The predicted class that counts as flagged. Repeatable.", "VALUE")
]
Score = Annotated[str | None, option("The column of scores; higher is more likely relevant.", "COLUMN")]
Threshold = Annotated[float | None, option("Flag the documents that score at least this.", "SCORE")]
Match = Annotated[str | None, option("Flag the texts in which this pattern occurs, ignoring case.", "REGEX")]
Query = Annotated[str | None, option("The topic's id in a TREC file.", "ID")]

Margin = Annotated[float, Option(help="The half-width wanted of an interval.", metavar="E")]
Confidence = Annotated[float, Option(help="The intervals' confidence level.", metavar="LEVEL")]
Proportion = Annotated[float, Option(help="The expected proportion; 0.5 is always enough.", metavar="P")]
Size = Annotated[int | None, option("Draw this many, whatever the formula says.", "N")]
Seed = Annotated[int | None, option("Fixes the draws. Default: a random one.", "N")]
Replacement = Annotated[
    bool | None,
    Option(
        "--replacement/--no-replacement",
        help="May a document be drawn twice? Default: only in a sample of fixed size.",
        show_default=False,
    ),
]
Target = Annotated[
    list[str] | None,
    option(
        "Draw in rounds until these are within the margin: precision, recall, f1, prevalence, elusion.", "A,B"
    ),
]
Design = Annotated[str | None, option("How rounds are drawn: stratified (the default) or simple.", "DESIGN")]
Budget = Annotated[int | None, option("The most distinct documents to judge in all.", "N")]
Require = Annotated[
    list[str] | None, option('Draw in rounds until a claim such as "recall>=0.75" is decided.', "CLAIM")
]

Guidelines = Annotated[
    Path | None, option("A text file that tells annotators what counts as relevant.", "FILE")
]
Annotators = Annotated[list[str] | None, option("The annotators; other names are refused.", "A,B")]
Beta = Annotated[float | None, option("Also give the F-measure with this weight of recall.", "B")]
Method = Annotated[
    str,
    Option(
        help="wilson; for a uniform sample also agresti-coull, clopper-pearson, jeffreys or wald.",
        metavar="NAME",
    ),
]


def those_of(group: type, arguments: Mapping[str, Any]) -> Any:
    """The command's arguments that belong to one of the groups in `annotate.workflow.options`."""
    return {name: arguments[name] for name in group.__annotations__ if name in arguments}


def pairs(option: str, given: list[str] | None) -> list[tuple[str, str]]:
    """The two sides of each `LEFT=RIGHT`."""
    for pair in given or ():
        if "=" not in pair:
            raise BadParameter(f"{pair!r} has no = sign.", param_hint=option)
    return [(left, right) for left, _, right in (pair.partition("=") for pair in given or ())]
