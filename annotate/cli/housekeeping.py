"""Commands that list, remove, upgrade and copy."""

from typing import Annotated

from typer import Argument, Option

from annotate.cli import options as o
from annotate.cli.console import Printer, project_at


def list_all(format: o.Format = None, output: o.Output = None, db: o.Db = None) -> None:
    """List the collections, systems and campaigns."""
    from annotate.render import receipts

    printer = Printer(format, output)
    with project_at(db) as project:
        result = project.list()
    printer.view(result, receipts.listing)


def remove(
    kind: Annotated[str, Argument(help="collection, system or campaign.", metavar="KIND")],
    name: Annotated[
        str, Argument(help="A collection takes its systems and campaigns with it.", metavar="NAME")
    ],
    collection: Annotated[
        str | None, o.option("A system's collection, where there are several.", "NAME")
    ] = None,
    force: Annotated[bool, Option("--force", help="Even if judgments are lost.")] = False,
    format: o.Format = None,
    output: o.Output = None,
    db: o.Db = None,
) -> None:
    """Remove a collection, system or campaign.

    \b
    annotate remove campaign q3
    """
    printer = Printer(format, output)
    with project_at(db) as project:
        project.remove(kind, name, collection=collection, force=force)
    printer.lines({"removed": kind, "name": name}, [f"Removed the {kind} {name}."])


def db_upgrade(format: o.Format = None, output: o.Output = None, db: o.Db = None) -> None:
    """Create the tables, or bring them up to this release.

    A SQLite file is backed up first. Back up a PostgreSQL database yourself.
    """
    printer = Printer(format, output)
    with project_at(db) as project:
        backup = project.db_upgrade()
    lines = [f"{project.location} is up to date.", *[f"The old file is kept as {backup}."] * bool(backup)]
    printer.lines({"database": project.location, "backup": backup}, lines)


def db_copy(
    to: Annotated[str, Argument(help="A new SQLite file, or an empty PostgreSQL database.", metavar="TO")],
    format: o.Format = None,
    output: o.Output = None,
    db: o.Db = None,
) -> None:
    """Copy everything to another database, or make a backup.

    It copies one moment while people go on judging. Links work in the copy too.

    \b
    annotate db copy backup.db
    annotate db copy postgresql://user@host/annotate
    """
    printer = Printer(format, output)
    with project_at(db) as project:
        target = project.db_copy(to)
    later = f"Judgments made in {project.location} from now on are not in the copy."
    printer.lines({"from": project.location, "to": target}, [f"Copied everything to {target}.", later])
