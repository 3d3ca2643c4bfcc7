"""What LeRobot's trainer, scripts and policies read from `dataset.meta`."""

import os
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from windrow.lerobot import _statistics
from windrow.lerobot._derive import BOOKKEEPING
from windrow.lerobot._parts import groups_of, parts_of, shared_columns
from windrow.lerobot._tasks import Tasks
from windrow.lerobot.episodes import Episodes, Selection
from windrow.transforms import Transforms
from windrow.version import Version

if TYPE_CHECKING:
    import pandas

__all__ = ["Episodes", "Info", "Metadata"]

_DTYPES = {
    "TINYINT": "int8",
    "SMALLINT": "int16",
    "INT": "int32",
    "BIGINT": "int64",
    "FLOAT": "float32",
    "DOUBLE": "float64",
    "BOOLEAN": "bool",
}


class Info(dict[str, Any]):
    """LeRobot's `info.json`, which its code reads both by key and by attribute."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(name)
        return self[name]

    def to_dict(self) -> dict[str, Any]:
        return dict(self)


class Metadata:
    """LeRobot's dataset metadata for a version. Totals and statistics cover only what is in the version.

    If `version` is a selection from a larger one, `episodes` is the larger one's table, and tasks keep its numbers.
    """

    def __init__(
        self,
        repo_id: str,
        version: Version,
        episodes: Episodes | None = None,
        root: str | os.PathLike[str] | None = None,
    ) -> None:
        robot = version.robot()
        fps = robot["fps"]
        self.repo_id = repo_id
        self.robot_type: str | None = robot["robot_type"]
        self.fps: float | None = int(fps) if fps is not None and fps == int(fps) else fps
        self.episodes = Episodes(version) if episodes is None else episodes
        self.parts = parts_of(version)
        is_whole = self.episodes.fingerprint == version.fingerprint
        self.selection = Selection(self.episodes, self.episodes.groups if is_whole else groups_of(self.parts))
        served = {column["name"]: column for column in version.columns}
        unserved = shared_columns(self.parts).difference(served, ["index"])
        self.unmixed = [name for name in (*BOOKKEEPING, "frame_index") if name in unserved]
        """The columns that an item needs and every part has, but that the mixture does not serve, as types differ."""
        self.features = {
            name: _feature(column, (robot["features"] or {}).get(name, {}))
            for name, column in served.items()
            if column["role"] not in ("index", "mask") and name not in ("task", "_dataset_name")
        }
        self._robots = _statistics.of_robots(version, self.parts)
        for name in {name for robot in self._robots for name in robot.contents}.intersection(self.features):
            shape = tuple(served[name]["shape"][1:]) or (1,)
            self.features[name] = {"dtype": "float32", "shape": shape, "names": _names(name, self._robots)}
        for name in (*self.unmixed, "episode_index", "index"):
            if name != "task":
                dtype = "float32" if name == "timestamp" else "int64"
                self.features.setdefault(name, {"dtype": dtype, "shape": (1,), "names": None})
        self.video_keys = [name for name, feature in self.features.items() if feature["dtype"] == "video"]
        self.image_keys = [name for name, feature in self.features.items() if feature["dtype"] == "image"]
        self.camera_keys = [name for name in self.features if name in self.video_keys + self.image_keys]
        self.depth_keys = [name for name in self.camera_keys if _is_depth(self.features[name])]
        coloured = [name for name in self.depth_keys if self.features[name]["shape"][-1] != 1]
        if coloured:
            raise ValueError(
                f"{coloured} are depth maps, which this version serves as 8-bit RGB. Pin the dataset again to get their"
                " values, or leave them out of columns."
            )
        self._depth_output_unit: str | None = None
        self.has_language_columns = not {"language_persistent", "language_events"}.isdisjoint(self.features)
        """If true, LeRobot's trainer collates the language columns as lists."""
        self._version = version
        self._tasks = Tasks(self.episodes.parts)
        self._root = root

    @property
    def root(self) -> Path:
        """A folder on this machine for files that scripts keep beside a dataset. It holds none of the data."""
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        root = Path(self._root or cache / "windrow" / self.episodes.fingerprint)
        root.mkdir(parents=True, exist_ok=True)
        return root

    @property
    def info(self) -> Info:
        described = ("fps", "robot_type", "features", "total_episodes", "total_frames", "total_tasks")
        return Info(codebase_version="v3.0", **{name: getattr(self, name) for name in described})

    @property
    def names(self) -> dict[str, Any]:
        return {name: feature["names"] for name, feature in self.features.items()}

    @property
    def shapes(self) -> dict[str, tuple[int, ...]]:
        return {name: feature["shape"] for name, feature in self.features.items()}

    @property
    def total_episodes(self) -> int:
        return len(self.selection.episodes)

    @property
    def total_frames(self) -> int:
        return self.selection.rows

    @property
    def total_tasks(self) -> int:
        return len(self._tasks.texts)

    @cached_property
    def tasks(self) -> "pandas.DataFrame":
        """Indexed by the task's text. Its row k has `task_index` k."""
        import pandas

        return pandas.DataFrame({"task_index": range(self.total_tasks)}, pandas.Index(self._tasks.texts, name="task"))

    @property
    def renumbered_tasks(self) -> dict[str, int]:
        """Each task's number, where the stored ones may not tell tasks apart: after a relabel, and in a mixture."""
        return self._tasks.renumbered

    def get_task_index(self, task: str) -> int | None:
        return self._tasks.texts.index(task) if task in self._tasks.texts else None

    def filter_episodes(
        self, predicate: Callable[[dict[str, Any]], bool], candidates: Iterable[int] | None = None
    ) -> list[int]:
        return self.episodes.matching(predicate, candidates)

    def rescale_depth_stats(self, output_unit: str) -> None:
        """Sets the unit, `m` or `mm`, of the depth maps' statistics."""
        if output_unit not in ("m", "mm"):
            raise ValueError(f"depth_output_unit is {output_unit!r}. Give 'm' or 'mm'.")
        if output_unit != self._depth_output_unit:
            self._depth_output_unit = output_unit
            vars(self).pop("stats", None)

    def in_output_unit(self, name: str, depths: Any) -> Any:
        """Converts a depth camera's values from the unit that they are stored in."""
        stored = self.features[name]["info"]["depth_unit"]
        if self._depth_output_unit in (None, stored):
            return depths
        return depths * 1000.0 if stored == "m" else depths / 1000.0

    @cached_property
    def stats(self) -> dict[str, dict[str, NDArray[Any]]]:
        """For a transformed column, those of its samples, and neutral ones wherever the version normalises."""
        statistics = _statistics.for_policy(self._version, self.parts, self._robots, self.features, self.camera_keys)
        return {
            name: {
                measure: np.array([values]) if measure == "count" else self._shaped(name, np.array(values, np.float64))
                for measure, values in summary.items()
            }
            for name, summary in statistics.items()
        }

    def _shaped(self, name: str, values: NDArray[Any]) -> NDArray[Any]:
        if name in self.depth_keys:
            return np.reshape(self.in_output_unit(name, values), (1, 1, 1))
        shape = (3, 1, 1) if name in self.camera_keys else self.features[name]["shape"]
        return values.reshape(shape) if np.prod(shape) == values.size else values


def _feature(column: dict[str, Any], declared: dict[str, Any]) -> dict[str, Any]:
    shape = tuple(column["shape"][1:])
    if column["role"] == "camera":
        camera = {"dtype": "image", **declared, "shape": shape, "names": ["height", "width", "channel"]}
        if shape[-1] == 1:
            unit = "mm" if column["type"] == "UINT16" else "m"
            camera["info"] = {"depth_unit": unit, **(declared.get("info") or {}), "is_depth_map": True}
        return camera
    found = {"dtype": _DTYPES.get(column["type"], "string"), "names": None}
    return {**found, **declared, "shape": shape or tuple(declared.get("shape", (1,)))}


def _names(column: str, robots: list[Transforms]) -> list[str] | None:
    """The names of a transformed column's dimensions, if there is one robot and its table gave them."""
    names = robots[0].document["outputs"].get(column, {}).get("names", []) if len(robots) == 1 else []
    return [name or f"{column}_{place}" for place, name in enumerate(names)] if any(names) else None


def _is_depth(feature: dict[str, Any]) -> bool:
    info = feature.get("info") or {}
    return bool(info.get("is_depth_map") or info.get("video.is_depth_map"))
