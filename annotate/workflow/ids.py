"""Finding documents by id.

A database index on ids slows as it grows, since each batch of random ids rewrites pages all over
it. So a collection keeps a 64-bit hash of each id, and a bulk job sorts those in memory.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import Connection, select
from xxhash import xxh3_64_intdigest

from annotate.db.bulk import stream
from annotate.db.tables import id_hashes
from annotate.errors import NotFoundError
from annotate.formats.text import clean
from annotate.stats.sample import Ints
from annotate.workflow.collections import Collection

_LONGEST_MERGE = 1 << 21
"""Runs stop merging at this length, which bounds the memory that a merge takes."""


class IdIndex:
    """Hashes to positions, as a few sorted runs that merge while they are of like length."""

    def __init__(self) -> None:
        self._runs: list[tuple[Ints, NDArray[np.int32]]] = []

    @classmethod
    def load(cls, connection: Connection, collection: Collection) -> "IdIndex":
        index = cls()
        for start, hashes in _stored(connection, collection):
            index.add(hashes, start)
        return index

    def add(self, hashes: Ints, start: int) -> None:
        """Note the hashes of the ids at `start` and the positions after it."""
        order = np.argsort(hashes)
        keys, positions = hashes[order], (order + start).astype(np.int32)
        while self._runs and len(self._runs[-1][0]) <= min(2 * len(keys), _LONGEST_MERGE - len(keys)):
            earlier_keys, earlier_positions = self._runs.pop()
            keys = np.concatenate([earlier_keys, keys])
            order = np.argsort(keys, kind="stable")
            keys, positions = keys[order], np.concatenate([earlier_positions, positions])[order]
        self._runs.append((keys, positions))

    def find(self, hashes: Ints) -> Ints:
        """The position of each hash, or -1."""
        order = np.argsort(hashes)
        wanted, found = hashes[order], np.full(len(hashes), -1, np.int64)
        for keys, positions in self._runs:
            at = np.searchsorted(keys, wanted).clip(max=len(keys) - 1)
            hit = keys[at] == wanted
            found[order[hit]] = positions[at[hit]]
        return found


def positions_of(connection: Connection, collection: Collection, ids: Sequence[str]) -> list[int]:
    """The positions of a few ids, in the order of ingest."""
    wanted = np.array([xxh3_64_intdigest(clean(id_).encode()) for id_ in ids], np.uint64).view(np.int64)
    found: dict[int, int] = {}
    for start, hashes in _stored(connection, collection):
        found |= {hashes[at]: start + at for at in np.flatnonzero(np.isin(hashes, wanted)).tolist()}
    for id_, key in zip(ids, wanted.tolist(), strict=True):
        if key not in found:
            raise NotFoundError(f"The collection {collection.name!r} has no document with the id {id_!r}.")
    return list(found.values())


def _stored(connection: Connection, collection: Collection) -> Iterator[tuple[int, Ints]]:
    query = (
        select(id_hashes.c.start, id_hashes.c.hashes)
        .where(id_hashes.c.collection_id == collection.id, id_hashes.c.start < collection.size)
        .order_by(id_hashes.c.start)
    )
    for rows in stream(connection, query, 16):
        for start, stored in rows:
            yield start, np.frombuffer(stored, "<i8")
