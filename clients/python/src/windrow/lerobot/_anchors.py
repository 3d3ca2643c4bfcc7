"""Reads the values of each sample's anchor row, without windows, transforms or cameras."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa
import torch

from windrow.lerobot._derive import NO_WINDOWS
from windrow.lerobot._parts import Part

_SAMPLES_IN_A_CALL = 8192


def anchor_rows(parts: list[Part], names: Sequence[str]) -> pa.Table:
    """One row per sample. A column takes the widest of the types that the parts have for it.

    A column that a `concat` makes is given as the stored ones that it joins.
    """
    return pa.concat_tables([_of_part(part, names) for part in parts], promote_options="permissive")


def _of_part(part: Part, names: Sequence[str]) -> pa.Table:
    spec = part.version.spec
    stored = {
        name if part.stored(name) == [part.inner(name)] else each: each for name in names for each in part.stored(name)
    }
    served = [name for name in spec["columns"] if name in stored.values()] or spec["columns"]
    settings = {
        field: {name: value for name, value in spec.get(field, {}).items() if name in served}
        for field in ("null_values", "images")
    }
    narrow = part.derive(**NO_WINDOWS, **settings, columns=served, transforms=None, statistics_from=None).version
    everything = range(len(narrow))
    batches = [
        narrow.batch(everything[first : first + _SAMPLES_IN_A_CALL])
        for first in range(0, max(len(narrow), 1), _SAMPLES_IN_A_CALL)
    ]
    table = pa.concat_tables(batches)
    columns = {column["name"]: column for column in narrow.columns}
    return pa.table({name: _without_time_axis(table[own], columns[own]) for name, own in stored.items()})


def _without_time_axis(values: pa.ChunkedArray, column: Mapping[str, Any]) -> pa.ChunkedArray:
    if column["role"] == "key":
        return values
    chunks = []
    for chunk in values.chunks or [values.combine_chunks()]:
        flat = (chunk.storage if isinstance(chunk, pa.ExtensionArray) else chunk).flatten()
        for length in reversed(column["shape"][1:]):
            flat = pa.FixedSizeListArray.from_arrays(flat, length)
        chunks.append(flat)
    return pa.chunked_array(chunks)


def as_tensors(columns: Mapping[str, list[Any]]) -> dict[str, list[Any]]:
    """Converts numbers and lists of numbers to tensors, as in LeRobot's `hf_dataset`."""
    return {
        name: [torch.tensor(value) if _holds_numbers(value) else value for value in values]
        for name, values in columns.items()
    }


def _holds_numbers(value: Any) -> bool:
    if isinstance(value, list):
        return bool(value) and _holds_numbers(value[0])
    return isinstance(value, int | float)
