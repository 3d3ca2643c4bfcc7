"""A loader's state as bytes. Reading them never runs code, since whoever may train can store a checkpoint."""

import collections
import io
import pickle
import zipfile
from collections.abc import Mapping
from typing import Any

import numpy as np

from windrow._frameworks import Framework
from windrow.errors import StateMismatchError

# The first bytes of every state that this client saves. A state without them is another program's, and is not read.
_TORCH_MARK = b"windrow-loader\n"
_PLAIN_MARK = b"windrow-loader-plain\n"


def encode(state: Mapping[str, Any], framework: Framework) -> bytes:
    file = io.BytesIO()
    if framework.is_torch:
        import torch

        torch.save(dict(state), file)
        return _TORCH_MARK + file.getvalue()
    _Writer(file, protocol=4).dump(dict(state))
    try:
        _Reader(io.BytesIO(file.getvalue())).load()
    except pickle.UnpicklingError as refused:
        raise TypeError(f"A callback's state holds {refused}. Use numbers, text, lists, dicts and arrays.") from refused
    return _PLAIN_MARK + file.getvalue()


def decode(stored: bytes, framework: Framework) -> dict[str, Any] | None:
    """None if the bytes were not saved by a loader."""
    if not stored.startswith((_TORCH_MARK, _PLAIN_MARK)):
        return None
    file: Any = io.BytesIO(stored.partition(b"\n")[2])
    if stored.startswith(_TORCH_MARK) and framework.is_torch:
        import torch

        return dict(torch.load(file, map_location="cpu", weights_only=True))
    if stored.startswith(_TORCH_MARK):
        # PyTorch's file is an archive around a pickle, which needs PyTorch only if it holds tensors.
        archive = zipfile.ZipFile(file)
        file = archive.open(next(name for name in archive.namelist() if name.endswith("/data.pkl")))
    try:
        return dict(_Reader(file).load())
    except pickle.UnpicklingError as refused:
        raise StateMismatchError(
            f"The checkpoint's state holds {refused}. Resume with the framework that saved it."
        ) from refused


class _Writer(pickle.Pickler):
    """Stores arrays in NumPy's own format, so that the reader has no class to trust."""

    def persistent_id(self, value: Any) -> bytes | None:
        if isinstance(value, type) or not hasattr(value, "__array__"):
            return None
        file = io.BytesIO()
        np.save(file, value, allow_pickle=False)
        return file.getvalue()


class _Reader(pickle.Unpickler):
    def persistent_load(self, saved: Any) -> Any:
        return np.load(io.BytesIO(saved), allow_pickle=False)[()]

    def find_class(self, module: str, name: str) -> Any:
        if (module, name) != ("collections", "OrderedDict"):
            raise pickle.UnpicklingError(f"{module}.{name}")
        return collections.OrderedDict
