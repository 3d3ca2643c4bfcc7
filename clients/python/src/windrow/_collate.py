"""Splits a batch into samples, joins samples into a batch, and pads ragged columns."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence


def split(batch: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Returns one dict per sample. No two share memory, even if the batch holds the same sample twice."""
    return [{name: column[i] for name, column in batch.items()} for i in range(len(batch["_sample_index"]))]


def collate(values: Sequence[Any]) -> Any:
    """Stacks numbers and tensors of one shape. Unlike PyTorch's default, it does not transpose lists."""
    first = values[0]
    if isinstance(first, Mapping):
        return {name: collate([value[name] for value in values]) for name in first}
    if isinstance(first, tuple):
        parts = [collate(part) for part in zip(*values, strict=True)]
        return type(first)(*parts) if hasattr(first, "_fields") else tuple(parts)
    if all(isinstance(value, torch.Tensor | np.ndarray | np.number | int | float) for value in values):
        tensors = [torch.as_tensor(value) for value in values]
        if len({tensor.shape for tensor in tensors}) == 1:
            return torch.stack(tensors)
    return list(values)


def pad(name: str, column: Any, value: float) -> tuple[torch.Tensor, torch.Tensor]:
    """Pads a column's ragged lists to the longest, with a mask that is true on real values."""
    if not isinstance(column, list):
        raise ValueError(f"pad_values names '{name}', which is a tensor already. Name only ragged lists.")
    shape = [len(column)]
    rows = column
    while rows and all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        shape.append(len(rows[0]))
        rows = [each for row in rows for each in row]
    if not all(row is None or torch.is_tensor(row) for row in rows):
        raise ValueError(f"pad_values names '{name}', which holds no lists of numbers. Leave it out.")
    nothing = next((row[:0] for row in rows if row is not None), torch.empty(0))
    rows = [nothing if row is None else row for row in rows]
    padded = pad_sequence(rows, batch_first=True, padding_value=value) if rows else nothing.reshape(0, 0)
    mask = torch.arange(padded.shape[1]) < torch.tensor([len(row) for row in rows]).reshape(-1, 1)
    return padded.reshape(*shape, *padded.shape[1:]), mask.reshape(*shape, padded.shape[1])
