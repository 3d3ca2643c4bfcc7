"""Splits a batch into samples, joins samples into a batch, and pads ragged columns."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from windrow._frameworks import Framework


def split(batch: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Returns one dict per sample. No two share memory, even if the batch holds the same sample twice."""
    return [{name: column[i] for name, column in batch.items()} for i in range(len(batch["_sample_index"]))]


def collate(values: Sequence[Any], framework: Framework) -> Any:
    """Stacks numbers and tensors of one shape. Unlike PyTorch's default, it does not transpose lists."""
    first = values[0]
    if isinstance(first, Mapping):
        return {name: collate([value[name] for value in values], framework) for name in first}
    if isinstance(first, tuple):
        parts = [collate(part, framework) for part in zip(*values, strict=True)]
        return type(first)(*parts) if hasattr(first, "_fields") else tuple(parts)
    return framework.stack(values) if all(map(_holds_numbers, values)) else list(values)


def _holds_numbers(value: Any) -> bool:
    if isinstance(value, np.ndarray | np.generic):
        return value.dtype.kind in "biufc"
    return isinstance(value, int | float) or (hasattr(value, "__array__") and hasattr(value, "dtype"))


def pad(name: str, column: Any, value: float, framework: Framework) -> tuple[Any, Any]:
    """Pads a column's ragged lists to the longest, with a mask that is true on real values."""
    if not isinstance(column, list):
        raise ValueError(f"pad_values names '{name}', which is a tensor already. Name only ragged lists.")
    shape = [len(column)]
    rows = column
    while rows and all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        shape.append(len(rows[0]))
        rows = [each for row in rows for each in row]
    if not all(row is None or framework.is_array(row) for row in rows):
        raise ValueError(f"pad_values names '{name}', which holds no lists of numbers. Leave it out.")
    lengths = np.array([0 if row is None else len(row) for row in rows], np.int64)
    mask = np.arange(framework.padded_length(lengths.max(initial=0))) < lengths[:, None]
    present = [row for row in rows if row is not None]
    flat = framework.concatenate(present) if present else framework.array(np.empty(0, np.float32))
    padded = framework.padded(flat, mask, value)
    return padded.reshape(*shape, *padded.shape[1:]), framework.array(mask.reshape(*shape, mask.shape[1]))
