"""Generated collections for timing: `python -m benchmarks.corpus FILE DOCUMENTS BYTES`.

Ids are in random order, which is the hard case for an index. One document in twelve is relevant, and
both the words and the score give a hint of that.
"""

import sys
from pathlib import Path

import numpy as np
import orjson
import pyarrow as pa
import pyarrow.compute as pc
from faker import Faker
from pyarrow import csv, parquet


def batches(count, size):
    chance, fake = np.random.default_rng(1), Faker()
    fake.seed_instance(1)
    plain = [fake.sentence(9) for _ in range(20_000)]
    topical = [
        f"{fake.sentence(6)[:-1]}, {fake.random_element(['tariff', 'fuel', 'kilowatt'])} prices."
        for _ in range(500)
    ]
    sentences = pa.array(plain + topical)
    each = round(size / (np.mean([len(sentence) for sentence in plain]) + 1))
    step = 20_000_000 // size
    for start in range(0, count, step):
        rows = min(step, count - start)
        truth = chance.random(rows) < 1 / 12
        picks = chance.integers(0, len(plain), (rows, each))
        hinted = chance.random(rows) < np.where(truth, 0.7, 0.02)
        picks[hinted, 0] = len(plain) + chance.integers(0, len(topical), hinted.sum())
        parts = pa.ListArray.from_arrays(
            np.arange(rows + 1, dtype=np.int32) * each, sentences.take(picks.ravel())
        )
        score = 1 / (1 + np.exp(-chance.normal(np.where(truth, 1.2, -3), 1.4)))
        scrambled = np.arange(start, start + rows, dtype=np.uint64) * np.uint64(0x9E3779B97F4A7C15)
        yield pa.record_batch(
            {
                "id": [f"{number:016x}" for number in scrambled.tolist()],
                "text": pc.binary_join(parts, " "),
                "predicted": (score >= 0.5).astype(np.int8),
                "score": score.round(6),
                "truth": truth.astype(np.int8),
            }
        )


def write(path, count, size):
    if path.suffix == ".jsonl":
        with path.open("wb") as out:
            for batch in batches(count, size):
                out.writelines(orjson.dumps(row) + b"\n" for row in batch.to_pylist())
        return
    writer_type = parquet.ParquetWriter if path.suffix == ".parquet" else csv.CSVWriter
    with writer_type(path, next(batches(1, size)).schema) as writer:
        for batch in batches(count, size):
            writer.write_batch(batch)


if __name__ == "__main__":
    write(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
