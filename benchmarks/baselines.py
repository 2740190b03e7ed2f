"""What `benchmarks.speed` times beside us, each as a process: `python -m benchmarks.baselines NAME ARGUMENT...`."""

import sys


def to_sql(file, location):
    """pandas, into SQLite with a unique index on the id."""
    import sqlite3

    import pandas as pd

    connection = sqlite3.connect(location)
    pd.read_csv(file, dtype={"id": str}, keep_default_na=False).to_sql("documents", connection, index=False)
    connection.execute("CREATE UNIQUE INDEX ids ON documents (id)")
    connection.commit()


def bare(file, location):
    """Arrow's batches into executemany, with no index and no check."""
    import sqlite3

    import pyarrow as pa
    from pyarrow import csv

    with sqlite3.connect(location) as connection:
        connection.execute("CREATE TABLE documents (id, text, predicted, score, truth)")
        for batch in csv.open_csv(file, convert_options=csv.ConvertOptions(column_types={"id": pa.string()})):
            rows = zip(*(column.to_numpy(zero_copy_only=False).tolist() for column in batch), strict=True)
            connection.executemany("INSERT INTO documents VALUES (?, ?, ?, ?, ?)", rows)


def copy(file, location):
    """The file's bytes through COPY, into a table with our one index: a primary key in the order of loading."""
    import psycopg

    with psycopg.connect(location) as connection, open(file, "rb") as source:  # noqa: PTH123
        connection.execute(
            "CREATE TABLE documents "
            "(key bigserial PRIMARY KEY, id text, text text, predicted int, score float8, truth text)"
        )
        statement = "COPY documents (id, text, predicted, score, truth) FROM STDIN (FORMAT csv, HEADER)"
        with connection.cursor().copy(statement) as target:
            while block := source.read(1 << 20):
                target.write(block)


def connect(location):
    """The least that a command can cost."""
    import sqlalchemy
    import typer  # noqa: F401

    sqlalchemy.create_engine(location if "://" in location else f"sqlite:///{location}").connect().close()


if __name__ == "__main__":
    globals()[sys.argv[1]](*sys.argv[2:])
