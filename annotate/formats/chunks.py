"""A run of rows from any table, held as Arrow columns or as Python records."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import chain, islice
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from annotate.errors import InputError
from annotate.formats import limits
from annotate.formats.text import clean, quoted
from annotate.formats.values import plain, to_cell, to_json

_EXACT_DIGITS = 1e15
"""Spreadsheets keep 15 digits of a number, and a float about 16."""


class Places:
    """Where each row stands. It outlives the rows, so it keeps only the steps: mostly a byte a row."""

    def __init__(self, prefix: str, numbers: Sequence[int] | NDArray[Any]) -> None:
        self.prefix, self._size = prefix, len(numbers)
        self._first = int(numbers[0]) if len(numbers) else 0
        steps = np.diff(numbers)
        self._steps = steps.astype(np.min_scalar_type(int(steps.max(initial=0))))

    def __call__(self, index: int) -> str:
        return f"{self.prefix} {self._first + int(self._steps[:index].sum())}"

    def numbers(self) -> NDArray[np.int64]:
        numbers = self._first + np.r_[0, np.cumsum(self._steps, dtype=np.int64)]
        return np.asarray(numbers[: self._size])

    def select(self, rows: NDArray[Any]) -> "Places":
        return Places(self.prefix, self.numbers()[rows])


class Chunk(ABC):
    def __init__(self, size: int, place: Places, done: float | None) -> None:
        self.size, self.place, self.done = size, place, done
        self.repaired = 0
        """Cells read so far in which something became U+FFFD."""

    @property
    @abstractmethod
    def columns(self) -> list[str]: ...

    @abstractmethod
    def values(self, column: str) -> list[Any]:
        """A column as Python values. A column that these rows lack is all None."""

    @abstractmethod
    def others(self, used: Collection[str]) -> pa.StringArray | None:
        """The other columns, as a JSON object a row."""

    @abstractmethod
    def select(self, rows: NDArray[Any]) -> "Chunk":
        """The rows of these ascending indices."""

    def numbers(self, column: str) -> NDArray[np.float64] | None:
        """A column that is stored as numbers, with NaN for what is missing."""
        return None

    def strings(self, column: str, *, exact: bool = False) -> pa.StringArray:
        """A column as text: empty for what is missing, a line an item for a list. Ids must be `exact`."""
        values = self.values(column)
        if set(map(type, values)) == {str}:
            try:
                return self._without_nul(pa.array(values, pa.string()))
            except UnicodeEncodeError:
                pass
        return pa.array(
            [self._string(value, row, column, exact) for row, value in enumerate(values)], pa.string()
        )

    def _string(self, value: Any, row: int, column: str, exact: bool) -> str:
        if isinstance(value, str):
            text = clean(value)
            self.repaired += text != value
            return text
        try:
            if isinstance(value, bytes):
                return self._string(value.decode(), row, column, exact)
            value = plain(value)
        except RecursionError:
            raise limits.too_deep(self.place(row)) from None
        except UnicodeDecodeError:
            raise InputError(
                f"{self.place(row)}: {quoted(column)} is not UTF-8 text. Decode it first."
            ) from None
        if isinstance(value, dict) or (exact and isinstance(value, list)):
            raise InputError(
                f"{self.place(row)}: {quoted(column)} holds {quoted(to_cell(value))}, not a single value. Give "
                "one object a row, and name a key inside another with a dotted path, such as meta.id."
            )
        if isinstance(value, list):
            return "\n".join(map(to_cell, value))
        if isinstance(value, float) and exact and abs(value) >= _EXACT_DIGITS:
            raise InputError(
                f"{self.place(row)}: the id {value!r} is stored as a number too long to keep its last digits. "
                f"Export the table again with {quoted(column)} as text."
            )
        return to_cell(value).removesuffix(".0") if isinstance(value, float) else to_cell(value)

    def _without_nul(self, strings: pa.StringArray) -> pa.StringArray:
        if _bytes_of(strings).min(initial=1):
            return strings
        self.repaired += pc.sum(pc.match_substring(strings, "\0")).as_py()
        return pc.replace_substring(strings, "\0", "\ufffd")

    def _json(self, values: Iterable[Any]) -> pa.StringArray:
        cells: list[bytes] = []
        try:
            cells.extend(map(to_json, values))
        except RecursionError:
            raise limits.too_deep(self.place(len(cells))) from None
        return pa.array(cells, pa.binary()).view(pa.string())


class ArrowChunk(Chunk):
    """Flat columns, whose strings are `pa.string()` and valid UTF-8."""

    def __init__(self, cells: dict[str, pa.Array], place: Places, done: float | None) -> None:
        super().__init__(len(next(iter(cells.values()), ())), place, done)
        self.cells = cells

    @property
    def columns(self) -> list[str]:
        return list(self.cells)

    def values(self, column: str) -> list[Any]:
        return self.cells[column].to_pylist() if column in self.cells else [None] * self.size

    def select(self, rows: NDArray[Any]) -> "ArrowChunk":
        cells = {name: column.take(rows) for name, column in self.cells.items()}
        return ArrowChunk(cells, self.place.select(rows), self.done)

    def numbers(self, column: str) -> NDArray[np.float64] | None:
        cells = self.cells.get(column)
        if cells is None or not (pa.types.is_floating(cells.type) or pa.types.is_integer(cells.type)):
            return None
        if (
            cells.type == pa.float32()
        ):  # By way of its shortest digits, so that 0.7 still reaches a threshold of 0.7.
            cells = cells.cast(pa.string())
        return np.asarray(cells.cast(pa.float64(), safe=False).to_numpy(zero_copy_only=False))

    def strings(self, column: str, *, exact: bool = False) -> pa.StringArray:
        cells = self.cells.get(column)
        if cells is None or not (cells.type == pa.string() or _is_whole(cells)):
            return super().strings(column, exact=exact)
        cells = cells.cast(pa.string())
        return self._without_nul(cells.fill_null("") if cells.null_count else cells)

    def others(self, used: Collection[str]) -> pa.StringArray | None:
        parts: list[Any] = []
        for name, cells in self.cells.items():
            if name not in used:
                parts += [("," if parts else "{") + to_json(name).decode() + ":", self._as_json(cells)]
        return pc.binary_join_element_wise(*parts, "}", "") if parts else None

    def _as_json(self, cells: pa.Array) -> pa.StringArray:
        if _is_whole(cells):
            return cells.cast(pa.string()).fill_null("null")
        if cells.type != pa.string():
            return self._json(cells.to_pylist())
        cells = self._without_nul(cells)
        data = _bytes_of(cells)
        present = np.flatnonzero(np.bincount(data[(data < 32) | (data == 34) | (data == 92)]))
        for character in map(chr, present[::-1]):  # The backslash comes first, as the others bring more.
            cells = pc.replace_substring(cells, character, to_json(character).decode()[1:-1])
        return pc.binary_join_element_wise('"', cells, '"', "").fill_null("null")


class RecordChunk(Chunk):
    """Records that may be nested and need not have the same keys."""

    def __init__(self, records: Sequence[Mapping[str, Any]], place: Places, done: float | None) -> None:
        super().__init__(len(records), place, done)
        self.records = records

    @cached_property
    def columns(self) -> list[str]:
        nested = (path for record in islice(self.records, 1000) for path in _paths(record))
        return list(map(str, dict.fromkeys(chain(chain.from_iterable(self.records), nested))))

    def values(self, column: str) -> list[Any]:
        if "." in column:
            return [_dig(record, column) for record in self.records]
        return [record.get(column) for record in self.records]

    def select(self, rows: NDArray[Any]) -> "RecordChunk":
        return RecordChunk([self.records[row] for row in rows], self.place.select(rows), self.done)

    def numbers(self, column: str) -> NDArray[np.float64] | None:
        values = self.values(column)
        return np.array(values) if set(map(type, values)) == {float} else None

    def others(self, used: Collection[str]) -> pa.StringArray | None:
        rest = [
            {name: value for name, value in record.items() if name not in used} for record in self.records
        ]
        for path in used:
            if "." in path:
                rest = [_without(record, path) for record in rest]
        return self._json(rest) if any(rest) else None


def is_blank(strings: pa.StringArray) -> NDArray[np.bool_]:
    blank = pc.or_(pc.equal(pc.binary_length(strings), 0), pc.utf8_is_space(strings))
    return np.asarray(blank.to_numpy(zero_copy_only=False))


def _is_whole(cells: pa.Array) -> bool:
    return bool(pa.types.is_integer(cells.type) or pa.types.is_boolean(cells.type))


def _bytes_of(strings: pa.StringArray) -> NDArray[np.uint8]:
    _, offsets, data = strings.buffers()
    if not len(strings) or data is None:
        return np.empty(0, np.uint8)
    ends = np.frombuffer(offsets, np.int32, strings.offset + len(strings) + 1)
    return np.frombuffer(data, np.uint8)[ends[strings.offset] : ends[-1]]


def _paths(record: Mapping[str, Any], prefix: str = "", depth: int = 0) -> Iterator[str]:
    for name, value in record.items():
        yield f"{prefix}{name}"
        if isinstance(value, dict) and depth < limits.NESTING:
            yield from _paths(value, f"{prefix}{name}.", depth + 1)


def _steps(record: Mapping[str, Any], path: str) -> Iterator[tuple[str, str]]:
    """Each object in the record that the path may lead through, and the rest of the path. Keys may hold dots."""
    for name, value in record.items():
        if isinstance(value, dict) and path.startswith(f"{name}."):
            yield name, path[len(str(name)) + 1 :]


def _dig(record: Mapping[str, Any], path: str) -> Any:
    if path in record:
        return record[path]
    found = (_dig(record[name], rest) for name, rest in _steps(record, path))
    return next((value for value in found if value is not None), None)


def _without(record: Mapping[str, Any], path: str) -> dict[str, Any]:
    kept = {name: value for name, value in record.items() if name != path}
    for name, rest in _steps(record, path):
        kept[name] = _without(record[name], rest)
        if not kept[name]:
            del kept[name]
    return kept
