"""Turns Python values into Arrow arrays without loss. pyarrow's own inference silently casts mixed values."""

import datetime
import decimal
import itertools
import warnings
from collections.abc import Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from windrow.errors import RowError, WindrowWarning

Rows = NDArray[np.int64]
"""For each value, the number of the row that it is in."""
Place = tuple[str, ...]
"""The path to a value: a column's name, then struct members' names, with `[]` for the elements of a list."""

_MOST_KEYS = 2000
_ALWAYS_EXACT = 2**53
_NUMBER, _LIST, _DICT = "a number", "a list or array", "a dict"
# A subclass comes before its base.
_SORTS: list[tuple[type | tuple[type, ...], str]] = [
    ((bool, np.bool_), "a boolean"),
    (np.timedelta64, "a timedelta64"),
    ((int, float, np.integer, np.float16, np.float32), _NUMBER),
    (str, "text"),
    (bytes, "bytes"),
    ((list, np.ndarray), _LIST),
    (dict, _DICT),
    (decimal.Decimal, "a Decimal"),
    (datetime.datetime, "a datetime"),
    (np.datetime64, "a datetime64"),
    (datetime.date, "a date"),
    (datetime.time, "a time"),
    (datetime.timedelta, "a timedelta"),
]
_ARROW_FAILURES = (pa.ArrowException, OverflowError, TypeError, ValueError)


class Columns:
    """Converts rows to Arrow a part at a time, and refuses a column whose type changes between rows or parts.

    Parts may still differ in the ways that the files of one import may: number widths, list lengths and missing keys.
    """

    def __init__(self) -> None:
        self._sorts: dict[Place, tuple[str, int]] = {}
        self._keys: dict[Place, dict[str, None]] = {}
        self._warned: set[Place] = set()
        self._first_float: dict[Place, int] = {}
        self._first_long_integer: dict[Place, tuple[int, int]] = {}

    def of_dicts(self, dicts: Sequence[dict[str, Any]], rows: Rows, place: Place = ()) -> dict[str, pa.Array]:
        """Returns an array for each key seen so far, in these dicts or in earlier parts."""
        known = self._keys.setdefault(place, dict.fromkeys(dicts[0]))
        for each, row in zip(dicts, rows, strict=True):
            if each.keys() != known.keys():
                self._warn_of_keys(each, place, row)
                known.update(dict.fromkeys(each))
                if len(known) > _MOST_KEYS:
                    problem = f"makes more than {_MOST_KEYS} different keys. Write them as a list of dicts."
                    raise _error((*place, next(reversed(known))), row, problem)
        return {key: self._array([each.get(key) for each in dicts], rows, (*place, key)) for key in known}

    def _warn_of_keys(self, given: dict[str, Any], place: Place, row: int) -> None:
        if place not in self._warned:
            self._warned.add(place)
            key = min(given.keys() ^ self._keys[place].keys())
            change = "is new" if key in given else "is missing"
            problem = _error((*place, key), row, f"{change}. It is null in the rows that lack it, as any other key is.")
            warnings.warn(f"KEYS_DIFFER: {problem.detail}", WindrowWarning, stacklevel=2)

    def _array(self, values: list[Any], rows: Rows, place: Place) -> pa.Array:
        if type(None) not in set(map(type, values)):
            return self._present(values, rows, place) if values else pa.nulls(0)
        is_present = np.fromiter((value is not None for value in values), bool, len(values))
        if not is_present.any():
            return pa.nulls(len(values))
        present = self._present([value for value in values if value is not None], rows[is_present], place)
        return present.take(pa.array(np.cumsum(is_present) - 1, mask=~is_present))

    def _present(self, values: list[Any], rows: Rows, place: Place) -> pa.Array:
        types = set(map(type, values))
        # Two times of the same class can still differ in zone or unit, so each one is checked.
        varies = any(issubclass(each, datetime.datetime | np.datetime64 | np.timedelta64) for each in types)
        sort = _sort_of(values[0])
        for value, row in zip(values if varies or len(types) > 1 else values[:1], rows, strict=False):
            if varies or type(value) in types:
                types.discard(type(value))
                self._require(_sort_of(value), value, row, place)
        if sort == _NUMBER:
            return pa.array(self._numbers(values, rows, place))
        if sort == _LIST:
            return self._lists(values, rows, place)
        if sort == _DICT:
            members = self.of_dicts(values, rows, place)
            return pa.StructArray.from_arrays([*members.values()], [*members]) if members else pa.nulls(len(values))
        return _scalars(values, rows, place)

    def _require(self, sort: str | None, value: object, row: int, place: Place) -> None:
        if sort is None:
            problem = f"has a {type(value).__name__}, which a table cannot hold. Make it text, bytes or an array."
            raise _error(place, row, problem)
        known, since = self._sorts.setdefault(place, (sort, row))
        if sort != known:
            problem = f"has {sort} ({value!r:.60}), but {known} in row {since}."
            raise _error(place, row, f"{problem} Give it one type, and None for a missing value.")

    def _numbers(self, values: list[Any], rows: Rows, place: Place) -> NDArray[Any]:
        types = set(map(type, values))
        dtypes: set[np.dtype[Any]] = {
            np.dtype(each if issubclass(each, np.generic) else _numpy_type(each)) for each in types
        }
        has_floats = any(dtype.kind == "f" for dtype in dtypes)
        if any(dtype.kind != "f" for dtype in dtypes):
            for value, row in zip(values, rows, strict=True):
                if not -_ALWAYS_EXACT <= value <= _ALWAYS_EXACT and isinstance(value, int | np.integer):
                    self._note_integer(int(value), row, place)
        if has_floats:
            first = next(i for i, value in enumerate(values) if isinstance(value, float | np.floating))
            self._first_float.setdefault(place, rows[first])
        self._refuse_rounding(place)
        dtype = np.result_type(*dtypes)
        if has_floats or (dtype.kind != "f" and all(issubclass(each, np.generic) for each in types)):
            return np.array(values, dtype)
        integers = [int(value) for value in values]
        if max(integers) < 2**63:
            return np.array(integers, np.int64)
        if min(integers) < 0:
            problem = f"has {max(integers)} beside negative integers, which no 64-bit type holds. Make them text."
            raise _error(place, rows[integers.index(max(integers))], problem)
        return np.array(integers, np.uint64)

    def _note_integer(self, integer: int, row: int, place: Place) -> None:
        if not -(2**63) <= integer < 2**64:
            raise _error(place, row, "has an integer of more than 64 bits. Make it text or a Decimal.")
        if float(integer) != integer:
            self._first_long_integer.setdefault(place, (integer, row))

    def _refuse_rounding(self, place: Place) -> None:
        if place in self._first_float and place in self._first_long_integer:
            integer, row = self._first_long_integer[place]
            problem = f"has the integer {integer}, which the float in row {self._first_float[place]} would round."
            raise _error(place, row, f"{problem} Give it one type.")

    def _lists(self, values: list[Any], rows: Rows, place: Place) -> pa.Array:
        are_arrays = all(isinstance(value, np.ndarray) for value in values)
        if are_arrays and len({(value.dtype, value.ndim) for value in values}) == 1 and values[0].dtype.kind in "biuf":
            return self._tensors(values, rows, place)
        lengths = np.fromiter(map(len, values), np.int64, len(values))
        elements = self._array([*itertools.chain.from_iterable(values)], rows.repeat(lengths), (*place, "[]"))
        return _nested(elements, lengths, may_fix=are_arrays)

    def _tensors(self, arrays: list[NDArray[Any]], rows: Rows, place: Place) -> pa.Array:
        """Converts arrays that share a dtype and a rank, without making a Python object for each element."""
        first = arrays[0]
        for _ in range(first.ndim - 1):
            place = (*place, "[]")
            self._require(_LIST, first, rows[0], place)
        place = (*place, "[]")
        self._require(_sort_of(first.dtype.type()), first, rows[0], place)
        if first.dtype.kind == "f":
            self._first_float.setdefault(place, rows[0])
        elif first.dtype.itemsize == 8 and place not in self._first_long_integer:
            for array, row in zip(arrays, rows, strict=True):
                for integer in array[(array > _ALWAYS_EXACT) | (array < -_ALWAYS_EXACT)].tolist():
                    self._note_integer(integer, row, place)
        self._refuse_rounding(place)
        shapes = np.array([array.shape for array in arrays], np.int64)
        nested = pa.array(np.concatenate([array.ravel() for array in arrays]))
        for axis in reversed(range(first.ndim)):
            lengths = shapes[:, axis].repeat(shapes[:, :axis].prod(axis=1))
            nested = _nested(nested, lengths, may_fix=True)
        return nested


def _numpy_type(python_type: type) -> type:
    return np.float64 if issubclass(python_type, float) else np.int64


def _sort_of(value: Any) -> str | None:
    sort = next((name for types, name in _SORTS if isinstance(value, types)), None)
    if isinstance(value, datetime.datetime):
        return f"{sort} with{'out' if value.utcoffset() is None else ''} a zone"
    if isinstance(value, np.timedelta64):
        return f"a {value.dtype}"
    if isinstance(value, np.datetime64) and np.datetime_data(value.dtype)[0] in ("Y", "M", "W", "D"):
        return "a datetime64 of days"
    return sort


def _nested(elements: pa.Array, lengths: Rows, may_fix: bool) -> pa.Array:
    if may_fix and len(lengths) and lengths.min() == lengths.max() > 0:
        return pa.FixedSizeListArray.from_arrays(elements, int(lengths[0]))
    return pa.LargeListArray.from_arrays(pa.array(np.concatenate([[0], lengths.cumsum()]), pa.int64()), elements)


def _scalars(values: list[Any], rows: Rows, place: Place) -> pa.Array:
    try:
        return _converted(values)
    except _ARROW_FAILURES as failure:
        row = next((row for value, row in zip(values, rows, strict=True) if not _converts(value)), rows[0])
        raise _error(place, row, f"has a value that a table cannot hold ({failure}). Mend it.") from failure


def _converts(value: object) -> bool:
    try:
        _converted([value])
    except _ARROW_FAILURES:
        return False
    return True


def _converted(values: list[Any]) -> pa.Array:
    first = values[0]
    if isinstance(first, np.datetime64):
        times = np.array(values)
        unit = np.datetime_data(times.dtype)[0]
        known_to_arrow = {"Y": "D", "M": "D", "W": "D", "h": "s", "m": "s"}.get(unit, unit)
        return pa.array(times.astype(f"datetime64[{known_to_arrow}]"))
    # pyarrow would drop the nanoseconds of a pandas Timestamp.
    if isinstance(first, datetime.datetime) and any(getattr(value, "nanosecond", 0) for value in values):
        return pa.array(values, pa.timestamp("ns", pa.array([first]).type.tz))
    return pa.array(values)


def _error(place: Place, row: int, problem: str) -> RowError:
    name = ".".join(part for part in place if part != "[]")
    return RowError(f"In row {row}, column {name!r} {problem}")
