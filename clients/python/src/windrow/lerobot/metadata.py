"""What LeRobot's trainer and policies read from `dataset.meta`."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from windrow.version import Version

if TYPE_CHECKING:
    import pandas

_DTYPES = {
    "TINYINT": "int8",
    "SMALLINT": "int16",
    "INT": "int32",
    "BIGINT": "int64",
    "FLOAT": "float32",
    "DOUBLE": "float64",
    "BOOLEAN": "bool",
}


class Metadata:
    """It describes the version, so totals and statistics leave out what the version leaves out."""

    has_language_columns = False

    def __init__(self, repo_id: str, version: Version) -> None:
        robot = version.robot()
        fps = robot["fps"]
        self.repo_id = repo_id
        self.robot_type: str | None = robot["robot_type"]
        self.fps: float | None = int(fps) if fps is not None and fps == int(fps) else fps
        self.features = {
            column["name"]: _feature(column, (robot["features"] or {}).get(column["name"], {}))
            for column in version.columns
            if column["role"] not in ("index", "mask") and column["name"] not in ("task", "_dataset_name")
        }
        self.video_keys = [name for name, feature in self.features.items() if feature["dtype"] == "video"]
        self.image_keys = [name for name, feature in self.features.items() if feature["dtype"] == "image"]
        self.camera_keys = [name for name in self.features if name in self.video_keys + self.image_keys]
        self.depth_keys = [name for name in self.camera_keys if self.features[name].get("info", {}).get("is_depth_map")]
        self._version = version

    @cached_property
    def episodes(self) -> "Episodes":
        return Episodes(self._version)

    @property
    def total_episodes(self) -> int:
        return len(self.episodes.present)

    @property
    def total_frames(self) -> int:
        return int(sum(self.episodes["length"]))

    @cached_property
    def tasks(self) -> "pandas.DataFrame":
        """Indexed by the task's text, in the order of `task_index`."""
        import pandas

        numbers = self.renumbered_tasks or self._stored_tasks()
        return pandas.DataFrame({"task_index": list(numbers.values())}, pandas.Index(list(numbers), name="task"))

    @cached_property
    def renumbered_tasks(self) -> dict[str, int]:
        """Each task's number, where the stored ones do not tell tasks apart: after a relabel, and in a mixture."""
        edits = self._version.spec.get("curation", {}).get("relabel", ())
        stale = self._version.kind == "mixture" or any(edit["column"] == "task" for edit in edits)
        served = {column["name"] for column in self._version.columns} >= {"task", "task_index"}
        return {text: number for number, text in enumerate(self._stored_tasks())} if stale and served else {}

    def _stored_tasks(self) -> dict[str, int]:
        pairs = self._version.rows(["task_index", "task"]).group_by("task").aggregate([("task_index", "min")])
        ordered = pairs.sort_by([("task_index_min", "ascending"), ("task", "ascending")])
        return dict(zip(ordered["task"].to_pylist(), ordered["task_index_min"].to_pylist(), strict=True))

    @cached_property
    def stats(self) -> dict[str, dict[str, NDArray[Any]]]:
        return {
            name: {
                measure: np.array([values]) if measure == "count" else self._shaped(name, np.array(values, np.float64))
                for measure, values in summary.items()
            }
            for name, summary in self._version.stats().items()
        }

    def _shaped(self, name: str, values: NDArray[Any]) -> NDArray[Any]:
        shape = (3, 1, 1) if name in self.camera_keys else self.features[name]["shape"]
        return values.reshape(shape) if np.prod(shape) == values.size else values


def _feature(column: dict[str, Any], declared: dict[str, Any]) -> dict[str, Any]:
    shape = tuple(column["shape"][1:])
    if column["role"] == "camera":
        return {"dtype": "image", **declared, "shape": shape, "names": ["height", "width", "channel"]}
    found = {"dtype": _DTYPES.get(column["type"], "string"), "names": None}
    return {**found, **declared, "shape": shape or tuple(declared.get("shape", (1,)))}


class Episodes:
    """A table whose row k is episode k, read by row or by column. An episode that the version lacks is empty.

    `dataset_from_index` and `dataset_to_index` are positions in the dataset.
    """

    column_names = ("episode_index", "length", "dataset_from_index", "dataset_to_index", "tasks")

    def __init__(self, version: Version) -> None:
        groups = version.groups()
        numbered = version.spec.get("group_key") == "episode_index"
        # With a composite key, numbers repeat, so episodes are numbered in order.
        self.present: list[int] = groups["episode_index"].to_pylist() if numbered else list(range(len(groups)))
        lengths, samples = np.zeros((2, max(self.present, default=-1) + 1), np.int64)
        lengths[self.present] = groups["_rows"].to_numpy()
        samples[self.present] = groups["_samples"].to_numpy()
        self._version = version
        self._columns: dict[str, list[Any]] = {
            "episode_index": list(range(len(lengths))),
            "length": lengths.tolist(),
            "dataset_from_index": (samples.cumsum() - samples).tolist(),
            "dataset_to_index": samples.cumsum().tolist(),
        }

    def __len__(self) -> int:
        return len(self._columns["length"])

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (self[row] for row in range(len(self)))

    def __getitem__(self, key: int | str) -> Any:
        if not isinstance(key, str):
            return {name: self[name][key] for name in self.column_names}
        if key == "tasks" and key not in self._columns:
            texts = self._version.rows(["task"])["task"]
            lengths = self._columns["length"]
            starts = np.cumsum(lengths) - lengths
            self._columns[key] = [
                texts.slice(*stretch).unique().to_pylist() for stretch in zip(starts, lengths, strict=True)
            ]
        return self._columns[key]
