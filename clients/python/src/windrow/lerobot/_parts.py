"""A version as a list of parts, so that a mixture and a plain version are handled alike."""

import warnings
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from windrow.errors import WindrowWarning
from windrow.version import Version


@dataclass(frozen=True)
class Part:
    """One part of a mixture, with its `entry` in the mixture's spec. A plain version is one part with no entry."""

    version: Version
    entry: Mapping[str, Any]

    @property
    def name(self) -> str:
        return str(self.entry.get("name", ""))

    @property
    def columns(self) -> dict[str, dict[str, Any]]:
        """The part's columns, keyed by their names in the mixture."""
        rename = self.entry.get("rename", {})
        return {rename.get(column["name"], column["name"]): column for column in self.version.columns}

    @property
    def group_key(self) -> list[str]:
        key = self.version.spec["group_key"]
        return [key] if isinstance(key, str) else list(key)

    @property
    def open_splits(self) -> dict[str, int]:
        """The number of samples in each split. Empty if the version has no splits, or was pinned with just one."""
        return {} if "split" in self.version.spec else self.version.splits or {}

    def inner(self, name: str) -> str:
        """The part's own name for a column of the mixture."""
        return next((own for own, outer in self.entry.get("rename", {}).items() if outer == name), name)

    @property
    def steps(self) -> list[dict[str, Any]]:
        return list(self.version.spec.get("transforms", ()))

    def stored(self, name: str) -> list[str]:
        """The table's columns that a column of the mixture is made from. Empty if the part lacks it."""
        names = [self.inner(name)] if name in self.columns else []
        for step in reversed(self.steps):
            if step["op"] == "concat":
                names = [each for name in names for each in (step["columns"] if name == step["into"] else [name])]
        return names

    def derive(self, **changes: Any) -> "Part":
        if not changes:
            return self
        with warnings.catch_warnings():
            # A selection leaves out edited episodes, and whole parts, on purpose.
            warnings.filterwarnings("ignore", "EDIT_WITHOUT_GROUP|NO_SAMPLES", WindrowWarning)
            return Part(self.version.derive(**changes), self.entry)


class Group(NamedTuple):
    """An episode, or a piece of one that was cut by a time split or by a gap. `nth` numbers the pieces between gaps."""

    part: str
    key: tuple[Any, ...]
    split: str | None
    nth: int
    rows: int
    first_sample: int
    samples: int

    @property
    def identity(self) -> tuple[Any, ...]:
        """A key for the group that is the same in a version and in any selection from it."""
        return self.part, self.key, self.split, self.nth


def parts_of(version: Version) -> list[Part]:
    if version.kind == "mixture":
        parts = [Part(version.client.version(entry["version"]), entry) for entry in version.spec["parts"]]
    else:
        parts = [Part(version, {})]
    for part in parts:
        if part.version.kind != "windows":
            raise ValueError(
                f"{part.version.reference} is of kind {part.version.kind}, which has no episodes of frames. Give"
                " LeRobot a windows version, or a mixture of them."
            )
    return parts


def fitted_like(part: Part) -> dict[str, Any]:
    """The change that keeps a selection from fitting statistics of its own, which would differ from the training's."""
    is_fitted = any(step["op"] == "normalize" for step in part.steps)
    return {"statistics_from": part.version.id} if is_fitted and "statistics_from" not in part.version.spec else {}


def with_parts(version: Version, parts: list[Part], **changes: Any) -> Version:
    """Returns the version with its parts replaced by these."""
    if version.kind != "mixture":
        return parts[0].version
    entries = [{**part.entry, "version": part.version.id} for part in parts]
    return version if entries == version.spec["parts"] and not changes else version.derive(parts=entries, **changes)


def shared_columns(parts: list[Part]) -> set[str]:
    return set.intersection(*(set(part.columns) for part in parts))


def groups_of(parts: list[Part]) -> list[Group]:
    """All groups in sample order. Each part is asked, since a mixture lists only the keys that all its parts share."""
    groups = []
    before = 0
    for part in parts:
        earlier: Counter[tuple[Any, ...]] = Counter()
        for row in part.version.groups().to_pylist():
            key = tuple(row[name] for name in part.group_key)
            first = before + row["_first_sample"]
            split = row.get("_split")
            groups.append(Group(part.name, key, split, earlier[key, split], row["_rows"], first, row["_samples"]))
            earlier[key, split] += 1
        before += part.version.num_samples
    return groups


def samples_of(version: Version) -> list[tuple[dict[str, Any], int]]:
    """Identifies the samples. A fingerprint is too strict: it also covers the `rules` number and the parts' ids."""
    return [({**part.version.spec, "statistics_from": None}, len(part.version)) for part in parts_of(version)]
