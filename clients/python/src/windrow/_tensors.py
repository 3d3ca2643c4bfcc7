"""Arrow columns as tensors, which are views of the response wherever its layout allows."""

import io
import json
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from windrow._buffers import Bytes
from windrow._frameworks import Framework
from windrow.errors import WindrowError

Batch = dict[str, Any]


def to_batch(table: pa.Table, body: Bytes, framework: Framework) -> Batch:
    """Each column as one tensor, or else as a list with an entry per sample. The table is some rows of `body`."""
    batch = {}
    for field, column in zip(table.schema, table.columns, strict=True):
        parts = [_column(field, chunk, body, framework) for chunk in column.chunks or [_no_rows(field.type)]]
        if len(parts) == 1:
            batch[field.name] = parts[0]
        else:
            batch[field.name] = (
                framework.concatenate(parts)
                if framework.is_array(parts[0])
                else [each for part in parts for each in part]
            )
    return batch


def _no_rows(kind: pa.DataType) -> pa.Array:
    if isinstance(kind, pa.FixedShapeTensorType):
        return pa.ExtensionArray.from_storage(kind, pa.array([], kind.storage_type))
    return pa.array([], kind)


def _items(lists: pa.FixedSizeListArray) -> pa.Array:
    """The `values` of a slice are those of the whole array."""
    size = lists.type.list_size
    return lists.values.slice(lists.offset * size, len(lists) * size)


def _column(field: pa.Field, array: pa.Array, body: Bytes, framework: Framework) -> Any:
    kind = field.type
    if isinstance(kind, pa.FixedShapeTensorType):
        tensor = to_numbers(field.name, _items(array.storage), body).reshape(len(array), *kind.shape)
        # Tables have no unsigned integers, so a uint8 tensor holds camera frames.
        is_depth = (field.metadata or {}).get(b"windrow.frames") == b"depth"
        return framework.pictures(tensor) if is_depth or tensor.dtype == np.uint8 else framework.array(tensor)
    if field.metadata and field.metadata.get(b"windrow.frames") == b"jpeg":
        return framework.pictures(_decode_jpegs(array, json.loads(field.metadata[b"windrow.shape"])))
    if pa.types.is_fixed_size_list(kind) and pa.types.is_boolean(kind.value_type):
        return framework.array(to_numbers(field.name, _items(array), body).reshape(len(array), kind.list_size))
    return to_values(field.name, array, body, framework)


def to_values(column: str, array: pa.Array, body: Bytes, framework: Framework) -> Any:
    """A tensor of numbers, or else a list."""
    if is_number(array.type):
        return framework.array(to_numbers(column, array, body))
    return _values(column, array, body, framework)


def is_number(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_boolean(kind))


def to_numbers(column: str, array: pa.Array, body: Bytes) -> NDArray[Any]:
    """Returns the values as a NumPy array. Null floats become NaN; a null integer or boolean is an error."""
    if array.null_count and not pa.types.is_floating(array.type):
        raise WindrowError(
            "INVALID_DATA",
            f"Column '{column}' has a null {array.type}, which a tensor cannot hold. Leave out the column or its rows,"
            " or in a windows dataset give it a value in null_values.",
        )
    values = array.buffers()[1]
    start = values.address - body.ctypes.data if values is not None else -1
    if array.null_count or not 0 <= start < body.size:
        return np.array(array.to_numpy(zero_copy_only=False))
    # Arrow's `to_numpy` would give a read-only view, and import pandas, which delays a trainer's first batch.
    if pa.types.is_boolean(array.type):
        bits = np.unpackbits(body[start : start + values.size], count=array.offset + len(array), bitorder="little")
        return bits[array.offset :].view(np.bool_)
    letter = "f" if pa.types.is_floating(array.type) else "u" if pa.types.is_unsigned_integer(array.type) else "i"
    width = array.type.byte_width
    return np.ndarray(len(array), f"{letter}{width}", body, start + array.offset * width)


def _values(column: str, array: pa.Array, body: Bytes, framework: Framework) -> list[Any]:
    kind = array.type
    present = array.drop_null() if array.null_count else array
    values: list[Any]
    if pa.types.is_struct(kind):
        members = [_values(column, member, body, framework) for member in present.flatten()]
        values = [dict(zip([member.name for member in kind], row, strict=True)) for row in zip(*members, strict=True)]
    elif pa.types.is_map(kind):
        first, *ends = present.offsets.to_pylist() if len(present) else [0]
        entries = present.values[first : max(ends, default=first)]
        keys, items = (_values(column, part, body, framework) for part in entries.flatten())
        bounds = pairwise([0, *(end - first for end in ends)])
        values = [dict(zip(keys[a:b], items[a:b], strict=True)) for a, b in bounds]
    elif pa.types.is_list(kind) or pa.types.is_fixed_size_list(kind):
        flat = present.flatten()
        inner = to_values(column, flat, body, framework)
        lengths = present.value_lengths().to_pylist() if pa.types.is_list(kind) else [kind.list_size] * len(present)
        ends = np.cumsum([0, *lengths]).tolist()
        values = [inner[start:end] for start, end in pairwise(ends)]
    else:
        return list(array.to_pylist())
    remaining = iter(values)
    return [next(remaining) if valid else None for valid in array.is_valid().to_pylist()]


def _decode_jpegs(array: pa.Array, shape: list[int]) -> NDArray[np.uint8]:
    try:
        from PIL import Image
    except ImportError as missing:
        raise ImportError("frames='jpeg' needs Pillow. Install windrow-client[jpeg].") from missing
    frames = np.empty((len(array.values), *shape[-3:]), np.uint8)
    for frame, file in zip(frames, array.values.to_pylist(), strict=True):
        frame[:] = np.asarray(Image.open(io.BytesIO(file), formats=["JPEG"]))
    return frames.reshape(len(array), *shape)
