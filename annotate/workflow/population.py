"""A campaign's population and its rounds, as the design sees them."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, compress

import numpy as np
from sqlalchemy import Connection, select

from annotate.db.engine import Database
from annotate.db.tables import campaigns, documents, draws, rounds, systems
from annotate.design.plan import History, Layout, Population, Round
from annotate.errors import InputError
from annotate.stats.sample import Bools, Floats, Ints
from annotate.workflow.campaigns import Campaign
from annotate.workflow.collections import Watch, fetch, metadata_of, scan
from annotate.workflow.names import listed
from annotate.workflow.predictions import FLAGGED, System, read_flags, read_scores


class Frame:
    """The documents that a campaign draws from, numbered as members. Nothing is read until it is needed."""

    def __init__(self, db: Database, campaign: Campaign, watch: Watch, passing: Bools | None = None) -> None:
        """`passing` is for a campaign that is not stored yet."""
        self._db, self._campaign, self._watch, self._given = db, campaign, watch, passing

    def population(self) -> Population:
        campaign = self._campaign
        return Population(
            campaign.population, campaign.flagged, cache(self._flags), cache(self._scores), self
        )

    @cached_property
    def passing(self) -> Bools | None:
        """Which positions pass the campaign's filters; None without filters."""
        if self._given is not None or not self._campaign.filters:
            return self._given
        with self._db.read() as connection:
            packed = connection.execute(
                select(campaigns.c.members).where(campaigns.c.id == self._campaign.id)
            )
            bits = np.frombuffer(zlib.decompress(packed.scalar_one()), np.uint8)
        return np.unpackbits(bits, count=self._campaign.collection_size).view(np.bool_)

    def positions(self, members: Ints) -> Ints:
        return members if self.passing is None else np.flatnonzero(self.passing)[members]

    def flags_of(self, system: System) -> Bools:
        with self._db.read() as connection:
            flags: Bools = read_flags(connection, system, self._campaign.collection_size) == FLAGGED
        return flags if self.passing is None else flags[self.passing]

    def _system(self) -> System | None:
        with self._db.read() as connection:
            row = connection.execute(select(systems).where(systems.c.id == self._campaign.system_id)).first()
        return System(*row) if row else None

    def _flags(self) -> Bools | None:
        system = self._system()
        return self.flags_of(system) if system else None

    def _scores(self) -> Floats | None:
        system = self._system()
        if not (system and system.scored):
            return None
        with self._db.read() as connection:
            scores = read_scores(connection, system, self._campaign.collection_size)
        return scores if self.passing is None else scores[self.passing]

    def read(self, members: Ints) -> list[str]:
        positions = self.positions(members).tolist()
        with self._db.read() as connection:
            return [
                row[0] for row in fetch(connection, self._campaign.collection_id, positions, documents.c.text)
            ]

    def scan(self) -> Iterator[list[str]]:
        size, passing = self._campaign.collection_size, self.passing
        for start, rows in scan(self._db, self._campaign.collection_id, size, documents.c.text):
            self._watch("Ranking the documents", start / size)
            kept = rows if passing is None else compress(rows, passing[start : start + len(rows)].tolist())
            if texts := [row[0] for row in kept]:
                yield texts


def pack(passing: Bools) -> bytes:
    return zlib.compress(np.packbits(passing).tobytes(), 1)


def select_where(
    db: Database, collection_id: int, size: int, filters: Mapping[str, Sequence[str]], watch: Watch
) -> Bools:
    """The positions whose metadata has, in every named column, one of its values."""
    wanted = {_fold(column): {value.strip() for value in values} for column, values in filters.items()}
    seen: dict[str, dict[str, None]] = {}
    passing = np.zeros(size, np.bool_)

    def passes(stored: str | None) -> bool:
        row = {_fold(column): value for column, value in metadata_of(stored).items()}
        cells = {column: _spelled(row[column]) for column in wanted if column in row}
        for column in row:
            examples = seen.setdefault(column, {})
            if column in cells and len(examples) < 10:
                examples[cells[column]] = None
        return all(cells.get(column) in values for column, values in wanted.items())

    for start, rows in scan(db, collection_id, size, documents.c.metadata):
        known = cache(passes)
        passing[start : start + len(rows)] = [known(row[0]) for row in rows]
        watch("Selecting documents", start / size)
    for column in wanted.keys() - seen.keys():
        raise InputError(
            f"--where: no document has the column {column!r}. "
            f"The metadata columns are {listed(seen) or 'none'}."
        )
    if not passing.any():
        examples = "; ".join(f"{column} has {listed(seen[column])}" for column in wanted)
        raise InputError(f"--where leaves no documents. Values must match exactly; for example, {examples}.")
    return passing


def _fold(column: str) -> str:
    return column.strip().casefold()


def _spelled(value: object) -> str:
    return value.strip() if isinstance(value, str) else "" if value is None else json.dumps(value)


def load_history(db: Database, connection: Connection, campaign: Campaign) -> History:
    """Every round, those past an early close too."""
    own = rounds.c.campaign_id == campaign.id
    plans = connection.scalars(select(rounds.c.plan).where(own).order_by(rounds.c.number)).all()
    query = select(draws.c.round, draws.c.member, draws.c.stratum).where(draws.c.campaign_id == campaign.id)
    number, members, strata = integers(connection.execute(query.order_by(draws.c.number)).all(), 3)

    @cache
    def layout(index: int) -> Layout:
        with db.read() as reader:
            stored = reader.execute(select(rounds.c.layout).where(own, rounds.c.number == index)).scalar_one()
        return np.frombuffer(zlib.decompress(stored), np.uint8)

    return History(
        [Round(members[number == at], strata[number == at], plan) for at, plan in enumerate(plans)], layout
    )


def integers(rows: Sequence[Sequence[int]], width: int) -> Ints:
    """Rows of whole numbers as an array with a row for each column."""
    return np.fromiter(chain.from_iterable(rows), np.int64, len(rows) * width).reshape(-1, width).T
