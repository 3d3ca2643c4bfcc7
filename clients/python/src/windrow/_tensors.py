"""Arrow columns as tensors, which are views of the response wherever its layout allows."""

import io
import json
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import torch
from numpy.typing import NDArray

from windrow._buffers import Bytes
from windrow._http import Reply
from windrow.errors import WindrowError

Batch = dict[str, Any]


def to_batch(reply: Reply) -> Batch:
    """Each column as one tensor, or else as a list with an entry per sample."""
    table = reply.table()
    batch = {}
    for field, column in zip(table.schema, table.columns, strict=True):
        parts = [_column(field, chunk, reply.body) for chunk in column.chunks or [_no_rows(field.type)]]
        if len(parts) == 1:
            batch[field.name] = parts[0]
        else:
            batch[field.name] = (
                torch.cat(parts) if torch.is_tensor(parts[0]) else [each for part in parts for each in part]
            )
    return batch


def _no_rows(kind: pa.DataType) -> pa.Array:
    if isinstance(kind, pa.FixedShapeTensorType):
        return pa.ExtensionArray.from_storage(kind, pa.array([], kind.storage_type))
    return pa.array([], kind)


def _column(field: pa.Field, array: pa.Array, body: Bytes) -> Any:
    kind = field.type
    if isinstance(kind, pa.FixedShapeTensorType):
        tensor = torch.from_numpy(_numbers(field.name, array.storage.values, body).reshape(len(array), *kind.shape))
        # Tables have no unsigned integers, so a uint8 tensor holds camera frames. PyTorch wants channels first.
        is_depth = (field.metadata or {}).get(b"windrow.frames") == b"depth"
        return tensor.movedim(-1, -3) if is_depth or tensor.dtype == torch.uint8 else tensor
    if field.metadata and field.metadata.get(b"windrow.frames") == b"jpeg":
        return _decode_jpegs(array, json.loads(field.metadata[b"windrow.shape"])).movedim(-1, -3)
    if pa.types.is_fixed_size_list(kind) and pa.types.is_boolean(kind.value_type):
        return torch.from_numpy(_numbers(field.name, array.values, body).reshape(len(array), kind.list_size))
    return to_values(field.name, array, body)


def to_values(column: str, array: pa.Array, body: Bytes) -> Any:
    """A tensor of numbers, or else a list."""
    return torch.from_numpy(_numbers(column, array, body)) if _is_number(array.type) else _values(column, array, body)


def _is_number(kind: pa.DataType) -> bool:
    return bool(pa.types.is_integer(kind) or pa.types.is_floating(kind) or pa.types.is_boolean(kind))


def _numbers(column: str, array: pa.Array, body: Bytes) -> NDArray[Any]:
    """Returns the values as a NumPy array. Null floats become NaN; a null integer or boolean is an error."""
    if array.null_count and not pa.types.is_floating(array.type):
        raise WindrowError(
            "INVALID_DATA",
            f"Column '{column}' has a null {array.type}, which a tensor cannot hold. Leave out the column or its rows,"
            " or in a windows dataset give it a value in null_values.",
        )
    values = array.buffers()[1]
    start = values.address - body.ctypes.data if values is not None else -1
    if array.null_count or pa.types.is_boolean(array.type) or not 0 <= start < body.size:
        return np.array(array.to_numpy(zero_copy_only=False))
    # Make the view from the response's buffer, because Arrow's `to_numpy` would return a read-only one.
    return np.ndarray(len(array), array.type.to_pandas_dtype(), body, start + array.offset * array.type.byte_width)


def _values(column: str, array: pa.Array, body: Bytes) -> list[Any]:
    kind = array.type
    present = array.drop_null() if array.null_count else array
    values: list[Any]
    if pa.types.is_struct(kind):
        members = [_values(column, member, body) for member in present.flatten()]
        values = [dict(zip([member.name for member in kind], row, strict=True)) for row in zip(*members, strict=True)]
    elif pa.types.is_map(kind):
        keys, items = _values(column, present.keys, body), _values(column, present.items, body)
        values = [dict(zip(keys[a:b], items[a:b], strict=True)) for a, b in pairwise(present.offsets.to_pylist())]
    elif pa.types.is_list(kind) or pa.types.is_fixed_size_list(kind):
        flat = present.flatten()
        inner = torch.from_numpy(_numbers(column, flat, body)) if _is_number(flat.type) else _values(column, flat, body)
        lengths = present.value_lengths().to_pylist() if pa.types.is_list(kind) else [kind.list_size] * len(present)
        ends = np.cumsum([0, *lengths]).tolist()
        values = [inner[start:end] for start, end in pairwise(ends)]
    else:
        return list(array.to_pylist())
    remaining = iter(values)
    return [next(remaining) if valid else None for valid in array.is_valid().to_pylist()]


def _decode_jpegs(array: pa.Array, shape: list[int]) -> torch.Tensor:
    try:
        from PIL import Image
    except ImportError as missing:
        raise ImportError("frames='jpeg' needs Pillow. Install windrow-client[jpeg].") from missing
    frames = np.empty((len(array.values), *shape[-3:]), np.uint8)
    for frame, file in zip(frames, array.values.to_pylist(), strict=True):
        frame[:] = np.asarray(Image.open(io.BytesIO(file), formats=["JPEG"]))
    return torch.from_numpy(frames.reshape(len(array), *shape))
