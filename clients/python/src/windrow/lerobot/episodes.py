"""`meta.episodes`, and the numbers that tie a dataset's items to it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from windrow.lerobot._parts import Group, Part, groups_of, parts_of
from windrow.version import Version

if TYPE_CHECKING:
    import pandas


class Episodes:
    """A table whose row k is episode k, read by row or by column. An episode that the version lacks is empty.

    `dataset_from_index` and `dataset_to_index` count the version's samples, as an item's `index` does.
    """

    column_names = ("episode_index", "length", "dataset_from_index", "dataset_to_index", "tasks")

    def __init__(self, version: Version) -> None:
        self.fingerprint = version.fingerprint
        self.parts = parts_of(version)
        self.groups = groups_of(self.parts)
        episodes = list(dict.fromkeys((group.part, group.key) for group in self.groups))
        # In a mixture and with a composite key, stored numbers repeat, so episodes are numbered in order.
        is_numbered = version.spec.get("group_key") == "episode_index" and all(
            type(key[0]) is int and key[0] >= 0 for _, key in episodes
        )
        self._numbers = {each: each[1][0] if is_numbered else place for place, each in enumerate(episodes)}
        self.present: list[int] = list(self._numbers.values())
        lengths, samples = np.zeros((2, max(self.present, default=-1) + 1), np.int64)
        for group in self.groups:
            lengths[self.number_of(group)] += group.rows
            samples[self.number_of(group)] += group.samples
        self._columns: dict[str, list[Any]] = {
            "episode_index": list(range(len(lengths))),
            "length": lengths.tolist(),
            "dataset_from_index": (samples.cumsum() - samples).tolist(),
            "dataset_to_index": samples.cumsum().tolist(),
        }

    def number_of(self, group: Group) -> int:
        return int(self._numbers[group.part, group.key])

    def numbers_in(self, part: Part) -> dict[tuple[Any, ...], int]:
        """Maps the group key of each of the part's episodes to its episode number."""
        return {key: number for (name, key), number in self._numbers.items() if name == part.name}

    def matching(self, predicate: Callable[[dict[str, Any]], bool], among: Iterable[int] | None) -> list[int]:
        numbers = self.present if among is None else sorted(set(self.present).intersection(among))
        return [number for number in numbers if predicate(self[number])]

    def __len__(self) -> int:
        return len(self._columns["length"])

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return (self[row] for row in range(len(self)))

    def __getitem__(self, key: SupportsIndex | slice | str) -> Any:
        if not isinstance(key, str):
            return {name: self[name][key] for name in self.column_names}
        if key == "tasks" and key not in self._columns:
            self._columns[key] = self._tasks()
        return self._columns[key]

    def to_pandas(self) -> "pandas.DataFrame":
        import pandas

        return pandas.DataFrame({name: self[name] for name in self.column_names})

    def _tasks(self) -> list[list[str]]:
        tasks: list[dict[str, None]] = [{} for _ in range(len(self))]
        for part in self.parts:
            if "task" in part.columns:
                texts = part.version.rows([part.inner("task")]).column(0)
                first = 0
                for group in self.groups:
                    if group.part == part.name:
                        found = texts.slice(first, group.rows).unique().to_pylist()
                        tasks[self.number_of(group)].update(dict.fromkeys(found))
                        first += group.rows
        return [list(each) for each in tasks]


class Selection(Mapping[int, int]):
    """A subset of a version's samples. It maps a sample's `index` in the whole version to its position in the subset.

    The samples that it holds of a group are always that group's first ones.
    """

    def __init__(self, table: Episodes, groups: list[Group]) -> None:
        in_whole = {group.identity: group.first_sample for group in table.groups}
        self.episodes = sorted({table.number_of(group) for group in groups})
        self.rows = sum(group.rows for group in groups)
        filled = [group for group in groups if group.samples]
        self._positions = np.array([group.first_sample for group in filled], np.int64)
        self._indices = np.array([in_whole[group.identity] for group in filled], np.int64)
        self._counts = np.array([group.samples for group in filled], np.int64)
        self._numbers = np.array([table.number_of(group) for group in filled], np.int64)

    def numbers_at(self, positions: ArrayLike) -> dict[str, NDArray[np.int64]]:
        """The `index` and `episode_index` of the samples at these positions."""
        group = np.searchsorted(self._positions, positions, side="right") - 1
        return {
            "index": self._indices[group] + np.asarray(positions) - self._positions[group],
            "episode_index": self._numbers[group],
        }

    def __getitem__(self, index: int) -> int:
        group = np.searchsorted(self._indices, index, side="right") - 1
        if group < 0 or index >= self._indices[group] + self._counts[group]:
            raise KeyError(index)
        return int(self._positions[group] + index - self._indices[group])

    def __iter__(self) -> Iterator[int]:
        for first, count in zip(self._indices.tolist(), self._counts.tolist(), strict=True):
            yield from range(first, first + count)

    def __len__(self) -> int:
        return int(self._counts.sum())
