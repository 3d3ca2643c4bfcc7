"""A version as a map-style PyTorch dataset."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, SupportsIndex

import torch.utils.data

from windrow._callbacks import Callbacks, random_states, restore_random_states
from windrow._collate import split
from windrow._frameworks import Torch
from windrow._protocols import Frames, Transform, VersionLike
from windrow._tensors import to_batch


class Dataset(torch.utils.data.Dataset[Any]):
    """Samples by index. A `DataLoader` reads each of its batches with one request."""

    def __init__(
        self,
        version: VersionLike,
        column_transforms: Mapping[str, Transform] | None = None,
        adapter: Transform | None = None,
        frames: Frames = "rgb",
    ) -> None:
        self.version: Any = version
        """The `Version` that the samples come from."""
        self._callbacks = Callbacks(version, column_transforms, adapter)
        self._frames = frames

    def __len__(self) -> int:
        return int(self.version.num_samples)

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if isinstance(index, slice):
            return self.__getitems__(range(len(self))[index])
        return self.__getitems__([index])[0]

    def __getitems__(self, indices: Sequence[SupportsIndex]) -> list[Any]:
        numbers = [operator.index(index) for index in indices]
        for number in numbers:
            if not -len(self) <= number < len(self):
                raise IndexError(f"There is no sample {number}: {self.version.reference} has {len(self)}.")
        reply = self.version.read_batch(numbers, self._frames)
        batch = to_batch(reply.table(), reply.body, Torch())
        return [self._callbacks(sample) for sample in split(batch)]

    def state_dict(self) -> dict[str, Any]:
        """The callback and random states, for torchdata's `StatefulDataLoader`, which saves the position itself."""
        return {**self._callbacks.state_dict(), "random": random_states()}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        self._callbacks.load_state_dict(state)
        # This comes last, because loading a callback may draw random numbers.
        restore_random_states(state["random"])
