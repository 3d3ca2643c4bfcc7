"""Reads the values of each sample's anchor row, without windows or cameras."""

from collections.abc import Mapping, Sequence
from typing import Any

import pyarrow as pa
import torch

from windrow.lerobot._derive import NO_WINDOWS
from windrow.lerobot._parts import Part

_SAMPLES_IN_A_CALL = 8192


def anchor_rows(parts: list[Part], names: Sequence[str]) -> pa.Table:
    """One row per sample. A column takes the widest of the types that the parts have for it."""
    return pa.concat_tables([_of_part(part, names) for part in parts], promote_options="permissive")


def _of_part(part: Part, names: Sequence[str]) -> pa.Table:
    spec, columns = part.version.spec, part.columns
    served = [columns[name]["name"] for name in names if columns[name]["role"] != "key"] or spec["columns"]
    settings = {
        field: {name: value for name, value in spec.get(field, {}).items() if name in served}
        for field in ("null_values", "images")
    }
    narrow = part.derive(**NO_WINDOWS, **settings, columns=served).version
    everything = range(len(narrow))
    batches = [
        narrow.batch(everything[first : first + _SAMPLES_IN_A_CALL])
        for first in range(0, max(len(narrow), 1), _SAMPLES_IN_A_CALL)
    ]
    table = pa.concat_tables(batches)
    return pa.table({name: _without_time_axis(table[columns[name]["name"]], columns[name]) for name in names})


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
