"""Commands that load and show documents and systems."""

from typing import Annotated

from typer import Argument, Option

from annotate.cli import options as o
from annotate.cli.console import Printer, project_at, say
from annotate.workflow.options import ColumnOptions


def ingest(
    files: Annotated[list[str], Argument(help="Files or folders, or - for standard input.", metavar="FILE")],
    collection: Annotated[
        str | None, o.option("Where they go. Default: the first file's name.", "NAME")
    ] = None,
    id: o.Id = None,
    text: o.Text = None,
    text_path: Annotated[
        str | None, o.option("A column of paths to files that hold the texts.", "COLUMN")
    ] = None,
    predicted: o.Predicted = None,
    positive: o.Positive = None,
    score: o.Score = None,
    threshold: o.Threshold = None,
    system: Annotated[
        str | None, o.option("A name for the file's predictions. Default: system.", "NAME")
    ] = None,
    encoding: o.Encoding = None,
    delimiter: o.Delimiter = None,
    sheet: o.Sheet = None,
    input_format: o.InputFormat = None,
    format: o.Format = None,
    output: o.Output = None,
    db: o.Db = None,
) -> None:
    """Load documents, and their predictions if the file has them.

    Reads CSV, TSV, JSON, JSON Lines, Parquet, XLSX, RIS, Concordance DAT, a BEIR corpus, a folder of
    text files, or a document a line; also compressed with gzip or zstd. Columns with the usual names
    (id, text, predicted, score) are found by themselves, and the others are kept as metadata.

    \b
    annotate ingest news.csv
    annotate ingest papers.jsonl --id doi --text title --text abstract
    """
    columns, printer = o.those_of(ColumnOptions, locals()), Printer(format, output)
    with project_at(db) as project:
        result = project.ingest(*files, collection=collection, system=system, **columns)
    from annotate.render import receipts

    say(*result.notes)
    printer.lines(result, receipts.ingested(result))


def documents(
    ids: Annotated[list[str] | None, Argument(help="Show these alone.", metavar="ID")] = None,
    collection: o.Collection = None,
    limit: Annotated[
        int | None, Option(help="How many; 0 for all. Default: 20, or all that are named.", metavar="N")
    ] = None,
    format: Annotated[
        str | None, o.option("table (the default), json, jsonl, csv, tsv, parquet or xlsx.", "FORMAT")
    ] = None,
    output: o.Output = None,
    db: o.Db = None,
) -> None:
    """Show what was stored, in the order of ingest.

    \b
    annotate documents --limit 5
    annotate documents n0007 --format json
    """
    printer = Printer(format, output, ("table", "json", "jsonl", "csv", "tsv", "parquet", "xlsx", "markdown"))
    with project_at(db) as project:
        found = project.iter_documents(
            *ids or (), collection=collection, limit=(0 if ids else 20) if limit is None else limit
        )
        printer.rows(map(vars, found), ["id", "text", "metadata"])
    if limit is None and not ids and output:
        say("That is at most the first 20 documents. --limit 0 gives all.")


def system_add(
    name: Annotated[str, Argument(help="A new version of a system needs a new name.", metavar="NAME")],
    file: Annotated[
        str | None, Argument(help="Predictions, a list of flagged ids, or a TREC run.", metavar="FILE")
    ] = None,
    match: o.Match = None,
    collection: o.Collection = None,
    campaign: Annotated[
        str | None, o.option("The system was run on this campaign's sample alone.", "NAME")
    ] = None,
    id: o.Id = None,
    predicted: o.Predicted = None,
    positive: o.Positive = None,
    score: o.Score = None,
    threshold: o.Threshold = None,
    query: o.Query = None,
    top: Annotated[int | None, o.option("Flag only the first K documents of a TREC run.", "K")] = None,
    encoding: o.Encoding = None,
    delimiter: o.Delimiter = None,
    sheet: o.Sheet = None,
    input_format: o.InputFormat = None,
    format: o.Format = None,
    output: o.Output = None,
    db: o.Db = None,
) -> None:
    """Add a system from a file or a keyword pattern.

    \b
    annotate system add v2 predictions.csv
    annotate system add keywords --match 'tariff|fuel price'
    annotate system add bm25 bm25.run --query 401 --top 100
    """
    columns, printer = o.those_of(ColumnOptions, locals()), Printer(format, output)
    with project_at(db) as project:
        result = project.system_add(
            name, file, match=match, collection=collection, campaign=campaign, **columns
        )
    from annotate.render import receipts

    say(*result.notes)
    printer.lines(result, receipts.system_added(result))
