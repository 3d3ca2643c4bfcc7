"""Cuts rows into Arrow tables of a bounded size."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np
import pyarrow as pa

from windrow._columns import Columns
from windrow.errors import RowError

PART_BYTES = 16 << 20
"""Roughly how much memory one part may take while its rows are collected."""

_OBJECT_BYTES = 64
_DEEPEST = 32
_SMALL_TYPES = frozenset({type(None), bool, int, float})


def parts_of(rows: Any) -> Iterator[pa.Table]:
    """Yields at least one table. An iterable is read only once, and never more than one part ahead."""
    pandas = sys.modules.get("pandas")
    if pandas is not None and isinstance(rows, pandas.DataFrame):
        return _of_frame(rows)
    if isinstance(rows, pa.RecordBatch):
        return _of_table(pa.Table.from_batches([rows]))
    # Polars has to_arrow.
    if isinstance(rows, pa.Table) or hasattr(type(rows), "to_arrow"):
        return _of_table(rows if isinstance(rows, pa.Table) else rows.to_arrow())
    if isinstance(rows, Mapping | str | bytes):
        raise RowError(
            f"The rows are a {type(rows).__name__}. Give an iterable with a dict for each row, or a DataFrame."
        )
    return _of_dicts(rows)


def _of_dicts(rows: Iterable[Any]) -> Iterator[pa.Table]:
    is_empty = True
    for start, stop, columns in _gathered(rows, bytes_beside_each=0):
        if not columns:
            raise RowError(f"Rows {start} to {stop - 1} have no keys, so they give no columns. Give each row one.")
        is_empty = False
        yield pa.table(columns)
    if is_empty:
        raise RowError("There are no rows, so there are no columns either. A generator gives its rows only once.")


def _gathered(rows: Iterable[Any], bytes_beside_each: int) -> Iterator[tuple[int, int, dict[str, pa.Array]]]:
    """Yields each part as the number of its first row, the number after its last row, and its columns."""
    columns = Columns()
    part = _Part(0)
    for row in _noting_failures(rows):
        part.add(row)
        part.bytes += bytes_beside_each
        if part.bytes >= PART_BYTES:
            yield part.start, part.stop, columns.of_dicts(part.rows, np.arange(part.start, part.stop))
            part = _Part(part.stop)
    if part.rows:
        yield part.start, part.stop, columns.of_dicts(part.rows, np.arange(part.start, part.stop))


def _noting_failures(rows: Iterable[Any]) -> Iterator[Any]:
    """Passes on an exception from the caller's iterable. On Python 3.11 and later, it adds the row's number to it."""
    count = 0
    try:
        for row in rows:
            yield row
            count += 1
    except Exception as failure:
        if hasattr(failure, "add_note"):
            failure.add_note(f"This was raised in place of row {count}. Nothing was written to the table.")
        raise


class _Part:
    """The rows of one part. They are copied, because a generator may reuse the same dict or array for every row."""

    def __init__(self, start: int) -> None:
        self.start = start
        self.rows: list[dict[str, Any]] = []
        self.bytes = 0

    @property
    def stop(self) -> int:
        return self.start + len(self.rows)

    def add(self, row: object) -> None:
        if not isinstance(row, Mapping):
            raise RowError(f"Row {self.stop} is a {type(row).__name__}. Give each row as a dict from column to value.")
        self.rows.append(self._copy(row, "", 0))

    def _copy(self, value: Any, column: str, depth: int) -> Any:
        self.bytes += _OBJECT_BYTES
        if type(value) in _SMALL_TYPES:
            return value
        if isinstance(value, str | bytes | bytearray | memoryview):
            own = value if isinstance(value, str) else bytes(value)
            self.bytes += len(own)
            return own
        if depth > _DEEPEST:
            raise RowError(f"In row {self.stop}, column {column!r} nests more than {_DEEPEST} deep. Flatten it.")
        if isinstance(value, Mapping):
            return {self._key(key, column): self._copy(each, column or key, depth + 1) for key, each in value.items()}
        if isinstance(value, list | tuple | range):
            if _SMALL_TYPES.issuperset(map(type, value)):
                self.bytes += _OBJECT_BYTES * len(value)
                return list(value)
            return [self._copy(each, column, depth + 1) for each in value]
        if _is_missing(value):
            return None
        if hasattr(value, "__array__") and not isinstance(value, np.generic):
            return self._copy_array(value, column, depth)
        return value

    def _copy_array(self, value: Any, column: str, depth: int) -> Any:
        if isinstance(value, np.ma.MaskedArray) and value.ndim and np.any(value.mask):
            return [self._copy(each, column, depth + 1) for each in value]
        try:
            array = np.asarray(value.detach().cpu() if hasattr(value, "detach") else value)
        except (TypeError, ValueError) as failure:
            raise RowError(
                f"In row {self.stop}, column {column!r} is no NumPy array ({failure}). Cast it."
            ) from failure
        if array.ndim == 0:
            return self._copy(array[()], column, depth + 1)
        if array.dtype.kind == "O":
            return [self._copy(each, column, depth + 1) for each in array]
        # The elements of an array that is not numeric become Python objects during conversion, so they count more.
        self.bytes += array.nbytes + _OBJECT_BYTES * (2 if array.dtype.kind in "biuf" else array.size)
        return array.astype(array.dtype.newbyteorder("="), order="C")

    def _key(self, key: object, column: str) -> str:
        if not isinstance(key, str):
            where = f"column {column!r} has" if column else "there is"
            raise RowError(f"In row {self.stop}, {where} the key {key!r:.60}, which is not text. Use str(key).")
        return key


def _is_missing(value: object) -> bool:
    pandas = sys.modules.get("pandas")
    if isinstance(value, np.datetime64 | np.timedelta64):
        return bool(np.isnat(value))
    return value is np.ma.masked or (pandas is not None and (value is pandas.NA or value is pandas.NaT))


def _of_table(table: pa.Table) -> Iterator[pa.Table]:
    step = max(1, PART_BYTES * table.num_rows // max(1, table.nbytes))
    for start in range(0, max(1, table.num_rows), step):
        yield table.slice(start, step)


def _of_frame(frame: Any) -> Iterator[pa.Table]:
    """Typed columns are converted a slice at a time. Columns of Python objects are converted as dict rows are."""
    columns = _frame_columns(frame)
    objects = {name: column for name, column in columns.items() if _holds_objects(column.dtype)}
    typed_bytes = sum(column.array.nbytes for name, column in columns.items() if name not in objects)
    row_bytes = 1 + typed_bytes // max(1, len(frame))
    parts: Iterable[tuple[int, int, dict[str, pa.Array]]]
    if objects and len(frame):
        rows = (dict(zip(objects, map(_without_nan, row), strict=True)) for row in zip(*objects.values(), strict=True))
        parts = _gathered(rows, row_bytes)
    else:
        step = max(1, PART_BYTES // row_bytes)
        parts = ((start, start + step, {}) for start in range(0, max(1, len(frame)), step))
    for start, stop, done in parts:
        yield pa.table(
            {name: done[name] if name in done else _typed(name, each, start, stop) for name, each in columns.items()}
        )


def _frame_columns(frame: Any) -> dict[str, Any]:
    """The index's levels and the columns. An unnamed level of integers only numbers the rows, so it is left out."""
    names = ["_".join(filter(None, map(str, name))) if isinstance(name, tuple) else str(name) for name in frame.columns]
    columns = []
    for level, name in enumerate(frame.index.names):
        values = frame.index.get_level_values(level)
        if name is None and values.dtype.kind not in "iu" and len(values):
            columns.append(("index" if frame.index.nlevels == 1 else f"level_{level}", values))
        elif name is not None and not (str(name) in names and values.array.equals(frame[name].array)):
            columns.append((str(name), values))
    columns += [(name, frame.iloc[:, position]) for position, name in enumerate(names)]
    by_name = {}
    for name, values in columns:
        if name in by_name:
            raise RowError(f"The DataFrame has two columns or index levels named {name!r}. Rename one.")
        by_name[name] = values
    if not by_name:
        raise RowError("The DataFrame has no columns. Give it one.")
    return by_name


def _holds_objects(dtype: Any) -> bool:
    return bool(dtype == np.dtype(object)) or getattr(dtype, "storage", None) == "python"


def _without_nan(value: object) -> object:
    """In a column of objects, pandas marks a missing value with NaN."""
    return None if isinstance(value, float) and np.isnan(value) else value


def _typed(name: str, column: Any, start: int, stop: int) -> pa.Array | pa.ChunkedArray:
    values = column.array[start:stop]
    try:
        # Arrow would store a period as its number.
        array = pa.array(values.to_timestamp() if hasattr(values, "to_timestamp") else values, from_pandas=True)
    except (pa.ArrowException, TypeError) as failure:
        raise RowError(f"Column {name!r} is {column.dtype}, which a table cannot hold. Cast it.") from failure
    return array.cast(array.type.value_type) if pa.types.is_dictionary(array.type) else array
