"""Samples in the form that `LeRobotDataset` gives them."""

import operator
import os
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, SupportsIndex

import numpy as np
import pyarrow as pa
import torch.utils.data

from windrow.client import Client
from windrow.errors import WindrowWarning
from windrow.lerobot._anchors import anchor_rows, as_tensors
from windrow.lerobot._derive import Windows, select, with_windows
from windrow.lerobot.episodes import Episodes
from windrow.lerobot.metadata import Metadata
from windrow.version import Frames, Transform


class WindrowDataset(torch.utils.data.Dataset[Any]):
    """A replacement for `LeRobotDataset` that reads a Windrow version, named by `repo_id`, such as `pick@3`.

    It derives a version, kept in `version`, whose windows are `delta_timestamps`, padded at episode ends. The rest of
    the spec is unchanged, and its transforms are fitted on those windows. The arguments about downloading and decoding
    have no effect, since the server does both.
    """

    def __init__(
        self,
        repo_id: str,
        root: str | os.PathLike[str] | None = None,
        episodes: Sequence[int] | None = None,
        episode_filter: Callable[[dict[str, Any]], bool] | None = None,
        image_transforms: Transform | None = None,
        delta_timestamps: Mapping[str, Sequence[float]] | None = None,
        tolerance_s: float = 1e-4,
        revision: str | int | None = None,
        force_cache_sync: bool = False,
        download_videos: bool = True,
        video_backend: str | None = None,
        return_uint8: bool = False,
        depth_output_unit: str | None = None,
        *,
        split: str | None = None,
        drop_n_last_frames: int = 0,
        frame_offsets: Mapping[str, Sequence[int]] | None = None,
        resample: bool = False,
        frames: Frames = "rgb",
        client: Client | None = None,
    ) -> None:
        if delta_timestamps and frame_offsets:
            raise ValueError("Both delta_timestamps and frame_offsets are given. Give the windows in one of them.")
        if drop_n_last_frames < 0:
            raise ValueError(f"drop_n_last_frames is {drop_n_last_frames}. Give 0 or more.")
        parent = (client or Client()).version(reference(repo_id, revision))
        windows = Windows(frame_offsets or delta_timestamps or {}, None if frame_offsets else tolerance_s, resample)
        whole = with_windows(parent, windows)
        table = Episodes(whole)
        if split is None and any(len(part.open_splits) > 1 for part in table.parts):
            message = f"{parent.reference} has splits, and this dataset holds them all. To train, give split='train'."
            warnings.warn(message, WindrowWarning, stacklevel=2)
        chosen = _chosen(parent.reference, table, episodes, episode_filter)
        self.version = select(whole, table, chosen, split, drop_n_last_frames)
        self.repo_id = repo_id
        self.revision = parent.id if parent.number is None else str(parent.number)
        self.delta_timestamps = delta_timestamps
        self.tolerance_s = tolerance_s
        self.meta = Metadata(repo_id, self.version, table, root)
        self.depth_output_unit = depth_output_unit or "mm"
        self.meta.rescale_depth_stats(self.depth_output_unit)
        self.fps = self.meta.fps
        self.features = self.meta.features
        self.absolute_to_relative_idx = None if len(self.version) == len(whole) else self.meta.selection
        """Maps an item's `index` to its position in this dataset. None if the two are always equal."""
        self._windowed = set(windows.offsets)
        self._return_uint8 = return_uint8
        self._frames = frames
        self.set_image_transforms(image_transforms)

    def set_image_transforms(self, image_transforms: Transform | None) -> None:
        if image_transforms is not None and not callable(image_transforms):
            raise TypeError(f"image_transforms is {image_transforms!r}. Give something to call, or None.")
        self.image_transforms = image_transforms
        coloured = [name for name in self.meta.camera_keys if name not in self.meta.depth_keys]
        self.column_transforms: dict[str, Transform] = (
            {}
            if image_transforms is None
            else dict.fromkeys(coloured, _Augmentation(image_transforms, self._return_uint8))
        )
        self._samples = self.version.torch(self.column_transforms, frames=self._frames)

    def clear_image_transforms(self) -> None:
        self.set_image_transforms(None)

    @property
    def root(self) -> Path:
        return self.meta.root

    @property
    def num_frames(self) -> int:
        return self.version.num_samples

    @property
    def num_episodes(self) -> int:
        return self.meta.total_episodes

    @property
    def episodes(self) -> list[int] | None:
        """The selected episodes' numbers. As in LeRobot, it is None when all episodes are selected."""
        return None if self.num_episodes == len(self.meta.episodes) else self.meta.selection.episodes

    def __repr__(self) -> str:
        return f"WindrowDataset({self.repo_id!r}, {self.num_episodes:,} episodes, {self.num_frames:,} samples)"

    def __len__(self) -> int:
        return self.num_frames

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        if isinstance(index, slice):
            return self.__getitems__(range(len(self))[index])
        return self.__getitems__([index])[0]

    def __getitems__(self, indices: Sequence[SupportsIndex]) -> list[dict[str, Any]]:
        return [self.reshape(sample, batched=False) for sample in self._samples.__getitems__(indices)]

    def reshape(self, columns: Mapping[str, Any], batched: bool) -> dict[str, Any]:
        """Converts a sample or a batch of `version` to LeRobot's form."""
        windowed = self._windowed
        result: dict[str, Any] = {}
        for column in self.version.columns:
            name, role = column["name"], column["role"]
            value = columns[name]
            if name in self.meta.depth_keys:
                result[name] = self.meta.in_output_unit(name, value.squeeze(int(batched)).to(torch.float32))
            elif role == "camera":
                result[name] = _pixels(value.squeeze(int(batched)), self._return_uint8)
            elif role == "mask":
                if not name.endswith("_is_pad") or name.removesuffix("_is_pad") in windowed:
                    result[name] = value
            elif role == "key" or name in windowed:
                result[name] = _widened(value)
            elif role in ("tensor", "list"):
                only = (
                    value.squeeze(int(batched))
                    if torch.is_tensor(value)
                    else [each[0] for each in value]
                    if batched
                    else value[0]
                )
                result[name] = _widened(only)
        positions = columns["_sample_index"].numpy()
        for name, values in self._unmixed.items():
            picked = np.asarray(values[positions])
            result[name] = picked.tolist() if name == "task" else _widened(torch.tensor(picked))
        for name, numbers in self.meta.selection.numbers_at(positions).items():
            if name not in windowed:
                result[name] = torch.tensor(numbers)
        tasks = self.meta.renumbered_tasks
        if tasks and windowed.isdisjoint(("task", "task_index")):
            texts = result["task"]
            numbered = [tasks[text] for text in texts] if batched else tasks[texts]
            result["task_index"] = torch.tensor(numbered, dtype=torch.int64)
        return result

    @cached_property
    def _unmixed(self) -> dict[str, Any]:
        """The columns that are read from each part, because their types differ and the mixture cannot serve them."""
        names = self.meta.unmixed
        rows = anchor_rows(self.meta.parts, names) if names else {}
        return {name: rows[name].to_numpy() for name in names}

    @cached_property
    def hf_dataset(self) -> Any:
        """A `datasets.Dataset` in memory with a row for each item: its stored values, without cameras."""
        import datasets

        return datasets.Dataset(self._rows, fingerprint=self.version.fingerprint[:32]).with_transform(as_tensors)

    def select_columns(self, column_names: str | list[str]) -> Any:
        return self.hf_dataset.select_columns(column_names)

    def get_raw_item(self, idx: SupportsIndex) -> dict[str, Any]:
        row = self._rows.slice(range(len(self))[idx], 1).to_pydict()
        return {name: values[0] for name, values in as_tensors(row).items()}

    @cached_property
    def _rows(self) -> pa.Table:
        numbers = self.meta.selection.numbers_at(np.arange(len(self)))
        names = [name for name in self.features if name not in self.meta.camera_keys]
        tasks = self.meta.renumbered_tasks
        rows = anchor_rows(self.meta.parts, [name for name in names if name not in numbers] + ["task"] * bool(tasks))
        if tasks:
            numbers["task_index"] = np.array([tasks[text] for text in rows["task"].to_pylist()], np.int64)
        stored = {name: rows[name] for name in rows.column_names if name != "task"}
        return pa.table({**stored, **numbers})


def reference(repo_id: str, revision: str | int | None) -> str:
    """Builds a version reference. A revision is a version's number; LeRobot's `main` and `v3.0` tags are ignored."""
    if revision is None or re.fullmatch(r"main|v\d+\.\d+", str(revision)):
        return repo_id
    name, _, number = repo_id.partition("@")
    if not re.fullmatch(r"[0-9]+|latest", str(revision)) or number not in ("", str(revision)):
        raise ValueError(
            f"revision is {revision!r} for '{repo_id}'. Give a version's number or 'latest', there or after an @."
        )
    return f"{name}@{revision}"


def _chosen(
    source: str, table: Episodes, episodes: Sequence[int] | None, keep: Callable[[dict[str, Any]], bool] | None
) -> set[int] | None:
    chosen = None if episodes is None else {operator.index(episode) for episode in episodes}
    absent = sorted((chosen or set()).difference(table.present))
    if absent:
        raise ValueError(f"episodes has {absent}, which {source} lacks. Choose among its episodes.")
    if keep is not None:
        chosen = set(table.matching(keep, chosen))
        if not chosen:
            raise ValueError(f"episode_filter matches no episode of {source}. Loosen it, or widen episodes.")
    return chosen


@dataclass(frozen=True)
class _Augmentation:
    """Passes frames to a transform in LeRobot's form, and then restores their time axis."""

    transform: Transform
    return_uint8: bool

    def __call__(self, frames: torch.Tensor) -> Any:
        # Frames arrive with their channels last in memory, and torchvision is quicker on planes, even with the copy.
        pixels = _pixels(frames.squeeze(0).contiguous(), self.return_uint8)
        # A transform of the user's own gets a plain tensor.
        if type(self.transform).__module__.startswith("lerobot."):
            from windrow.lerobot import _kernels

            result = _kernels.apply(self.transform, pixels)
        else:
            result = self.transform(pixels)
        return result.unsqueeze(0) if len(frames) == 1 else result


def _pixels(frames: torch.Tensor, return_uint8: bool) -> torch.Tensor:
    return frames if return_uint8 or frames.dtype != torch.uint8 else frames.to(torch.float32).div_(255)


def _widened(value: Any) -> Any:
    """LeRobot makes its tensors from Python numbers, so all are float32 or int64."""
    if not torch.is_tensor(value) or value.dtype == torch.bool:
        return value
    return value.to(torch.float32 if value.is_floating_point() else torch.int64)
