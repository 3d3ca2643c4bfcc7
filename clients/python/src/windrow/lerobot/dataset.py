"""Samples in the form that `LeRobotDataset` gives them."""

import operator
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, SupportsIndex

import torch.utils.data

from windrow.client import Client
from windrow.lerobot.metadata import Metadata
from windrow.version import Frames, Transform, Version

_BOOKKEEPING = ("index", "timestamp", "task_index", "task")
_WINDOW_FIELDS = (
    "frame_offsets",
    "delta_timestamps",
    "fps",
    "tolerance_s",
    "window_size",
    "anchor_columns",
    "pad_values",
)


class WindrowDataset(torch.utils.data.Dataset[Any]):
    """`repo_id` is a version, such as `pick@3`. Its windows are replaced by `delta_timestamps`, and padded.

    `version` is the version derived for that. Everything else that the curator chose stays.
    """

    absolute_to_relative_idx = None

    def __init__(
        self,
        repo_id: str,
        *,
        episodes: Sequence[int] | None = None,
        image_transforms: Transform | None = None,
        delta_timestamps: Mapping[str, Sequence[float]] | None = None,
        tolerance_s: float = 1e-4,
        return_uint8: bool = False,
        drop_n_last_frames: int = 0,
        frames: Frames = "rgb",
        client: Client | None = None,
    ) -> None:
        parent = (client or Client()).version(repo_id)
        self.version = _derive(parent, delta_timestamps or {}, tolerance_s, episodes, drop_n_last_frames)
        self.repo_id = repo_id
        self.delta_timestamps = delta_timestamps
        self.image_transforms = image_transforms
        self.meta = Metadata(repo_id, self.version)
        self.fps = self.meta.fps
        self.features = self.meta.features
        if self.meta.depth_keys:
            raise ValueError(
                f"{self.meta.depth_keys} are depth maps, which would come as 8-bit RGB. Leave them out of columns."
            )
        absent = sorted(set(episodes or ()) - set(self.meta.episodes.present))
        if absent:
            raise ValueError(f"episodes has {absent}, which {parent.reference} lacks. Choose among its episodes.")
        self._return_uint8 = return_uint8
        self.column_transforms: dict[str, Transform] = (
            dict.fromkeys(self.meta.camera_keys, _Augmentation(image_transforms, return_uint8))
            if image_transforms
            else {}
        )
        self._samples = self.version.torch(self.column_transforms, frames=frames)

    @property
    def num_frames(self) -> int:
        return self.version.num_samples

    @property
    def num_episodes(self) -> int:
        return self.meta.total_episodes

    @property
    def episodes(self) -> list[int] | None:
        """None when no number is missing, as in LeRobot."""
        return None if self.num_episodes == len(self.meta.episodes) else self.meta.episodes.present

    def __len__(self) -> int:
        return self.num_frames

    def __getitem__(self, index: SupportsIndex) -> dict[str, Any]:
        return self.__getitems__([index])[0]

    def __getitems__(self, indices: Sequence[SupportsIndex]) -> list[dict[str, Any]]:
        return [self.reshape(sample, batched=False) for sample in self._samples.__getitems__(indices)]

    def reshape(self, columns: Mapping[str, Any], batched: bool) -> dict[str, Any]:
        """A sample or a batch of `version`, in LeRobot's form."""
        windowed = self.delta_timestamps or {}
        result: dict[str, Any] = {}
        for column in self.version.columns:
            name, role = column["name"], column["role"]
            value = columns[name]
            if role == "camera":
                result[name] = _pixels(value.squeeze(int(batched)), self._return_uint8)
            elif role == "key" or name in windowed or (role == "mask" and name.removesuffix("_is_pad") in windowed):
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
        numbers = self.meta.renumbered_tasks
        if numbers and "task" not in windowed and "task_index" not in windowed:
            texts = result["task"]
            result["task_index"] = torch.tensor([numbers[text] for text in texts] if batched else numbers[texts])
        return result


@dataclass(frozen=True)
class _Augmentation:
    """Shows a transform the frames as LeRobot would, and gives them their time axis back."""

    transform: Transform
    return_uint8: bool

    def __call__(self, frames: torch.Tensor) -> Any:
        result = self.transform(_pixels(frames.squeeze(0), self.return_uint8))
        return result.unsqueeze(0) if len(frames) == 1 else result


def _pixels(frames: torch.Tensor, return_uint8: bool) -> torch.Tensor:
    return frames if return_uint8 or frames.dtype != torch.uint8 else frames.to(torch.float32).div_(255)


def _widened(value: Any) -> Any:
    """LeRobot makes its tensors from Python numbers, so all are float32 or int64."""
    if not torch.is_tensor(value) or value.dtype == torch.bool:
        return value
    return value.to(torch.float32 if value.is_floating_point() else torch.int64)


def _derive(
    parent: Version,
    windows: Mapping[str, Sequence[float]],
    tolerance_s: float,
    episodes: Sequence[int] | None,
    drop_n_last_frames: int,
) -> Version:
    if parent.kind != "mixture":
        return parent.derive(
            **_windows(parent, windows, tolerance_s), **_selection(parent, episodes, drop_n_last_frames)
        )
    if episodes is not None:
        raise ValueError(f"episodes cannot select from the mixture {parent.reference}. Curate its parts instead.")
    parts = []
    shared = set(_BOOKKEEPING)
    for part in parent.spec["parts"]:
        own_name = {outer: inner for inner, outer in part.get("rename", {}).items()}
        own_windows = {own_name.get(name, name): seconds for name, seconds in windows.items()}
        version = _derive(parent.client.version(part["version"]), own_windows, tolerance_s, None, drop_n_last_frames)
        shared &= set(version.spec["columns"])
        parts.append({**part, "version": version.id})
    return parent.derive(parts=parts, columns=sorted(shared.union(parent.spec["columns"])))


def _windows(
    parent: Version, delta_timestamps: Mapping[str, Sequence[float]] | None, tolerance_s: float
) -> dict[str, Any]:
    stored = {column["name"] for column in parent.client.table(parent.spec["query"]["table"])["columns"]}
    served = {column["name"] for column in parent.columns}
    columns = parent.spec["columns"] + [name for name in _BOOKKEEPING if name in stored - served]
    changes = {**dict.fromkeys(_WINDOW_FIELDS), "columns": columns, "boundary": "pad"}
    if delta_timestamps:
        fps = parent.robot()["fps"]
        if fps is None:
            raise ValueError(
                f"delta_timestamps needs fps, which {parent.reference} lacks. Import its table as LeRobot data."
            )
        changes.update(delta_timestamps=dict(delta_timestamps), fps=fps, tolerance_s=tolerance_s)
    return changes


def _selection(parent: Version, episodes: Sequence[int] | None, drop_n_last_frames: int) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if drop_n_last_frames:
        changes["skip_anchors"] = {**parent.spec.get("skip_anchors", {}), "tail": drop_n_last_frames}
    if episodes is not None:
        query = parent.spec["query"]
        if not len(episodes) or "limit" in query or parent.spec["group_key"] != "episode_index":
            raise ValueError(
                f"episodes={list(episodes)} cannot select from {parent.reference}. It needs at least one episode, and"
                " a version that is grouped by episode_index and has no limit. Select them in the dataset's query."
            )
        chosen = f"episode_index IN ({', '.join(str(operator.index(episode)) for episode in sorted(episodes))})"
        changes["query"] = {**query, "where": f"({query['where']}) AND {chosen}" if "where" in query else chosen}
    return changes
