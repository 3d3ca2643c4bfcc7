"""Derives the versions that a `WindrowDataset` reads.

First the policy's windows replace those of the pinned version. Then episodes or a split are selected from the result.
"""

import warnings
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from windrow.errors import WindrowWarning
from windrow.lerobot._parts import Part, fitted_like, parts_of, shared_columns, with_parts
from windrow.lerobot.episodes import Episodes
from windrow.version import Version

TRAIN = "train"
BOOKKEEPING = ("index", "timestamp", "task_index", "task")
NO_WINDOWS = dict.fromkeys(
    ("frame_offsets", "delta_timestamps", "fps", "tolerance_s", "window_size", "anchor_columns", "pad_values")
)


@dataclass(frozen=True)
class Windows:
    """Each column's offsets. They are in seconds if `tolerance_s` is set, and otherwise in rows."""

    offsets: Mapping[str, Sequence[float]]
    tolerance_s: float | None
    resample: bool


def with_windows(parent: Version, windows: Windows) -> Version:
    """Derives a version with these windows, adding the `BOOKKEEPING` columns of a LeRobot item that the tables have."""
    parts = parts_of(parent)
    rates = {part.name: part.version.robot()["fps"] for part in parts}
    _check_rates(parent, rates, windows)
    parts = [_part_with_windows(part, windows, rates[part.name]) for part in parts]
    if parent.kind != "mixture":
        return parts[0].version
    alike = {
        name
        for name in shared_columns(parts).intersection(BOOKKEEPING)
        if len({(part.columns[name]["role"], part.columns[name]["type"]) for part in parts}) == 1
        and parts[0].columns[name]["role"] != "key"
    }
    columns = sorted(alike.union(parent.spec["columns"]))
    unknown = sorted(set(windows.offsets).difference(columns))
    if unknown:
        raise ValueError(f"{parent.reference} has no column {unknown} to make windows of. Choose from {columns}.")
    return with_parts(parent, parts, columns=columns)


def _check_rates(parent: Version, rates: Mapping[str, float | None], windows: Windows) -> None:
    if len(set(rates.values())) == 1 or windows.resample:
        return
    found = ", ".join(f"{f'{fps:g}' if fps else 'none'} in '{name}'" for name, fps in rates.items())
    fact = f"The parts of {parent.reference} differ in fps ({found})"
    if windows.tolerance_s is not None and any(any(seconds) for seconds in windows.offsets.values()):
        raise ValueError(
            f"{fact}, so delta_timestamps would be other rows in each. Give frame_offsets for the same rows in all,"
            " or add resample=True for the same seconds."
        )
    message = f"{fact}, so the mixture has no fps, and a window of so many rows lasts longer in the slower parts."
    warnings.warn(message, WindrowWarning, stacklevel=4)


def _part_with_windows(part: Part, windows: Windows, fps: float | None) -> Part:
    version = part.version
    stored = set(BOOKKEEPING)
    if "align" not in version.spec:
        stored = {column["name"] for column in version.client.table(version.spec["query"]["table"])["columns"]}
    served = {column["name"] for column in version.columns}.union(part.columns, version.spec["columns"])
    columns = version.spec["columns"] + [name for name in BOOKKEEPING if name in stored - served]
    changes = {**NO_WINDOWS, "columns": columns, "boundary": "pad"}
    # A plain version passes on a name that it lacks, for the server to refuse. A mixture may fill it with zeros.
    offsets = {
        column: each
        for name, each in windows.offsets.items()
        for column in part.stored(name) or ([] if part.entry else [name])
    }
    if offsets and windows.tolerance_s is None:
        changes.update(frame_offsets=offsets)
    elif offsets:
        if fps is None:
            raise ValueError(
                f"delta_timestamps needs fps, which {version.reference} lacks. Import its table as LeRobot data, or"
                " give frame_offsets."
            )
        changes.update(delta_timestamps=offsets, fps=fps, tolerance_s=windows.tolerance_s)
    return part.derive(**changes)


def select(
    whole: Version, table: Episodes, episodes: Collection[int] | None, split: str | None, drop_n_last_frames: int
) -> Version:
    """Derives a version with only the chosen samples. A mixture's parts that have none left are dropped."""
    selected = []
    for part in table.parts:
        changes: dict[str, Any] = {}
        skipped = part.version.spec.get("skip_anchors", {})
        if drop_n_last_frames > skipped.get("tail", 0):
            changes["skip_anchors"] = {**skipped, "tail": drop_n_last_frames}
        if split is not None and not _has_split(part, split, is_alone=whole.kind != "mixture"):
            continue
        if split is not None and part.open_splits:
            changes["split"] = split
        if episodes is not None:
            numbers = table.numbers_in(part)
            kept = {key for key, number in numbers.items() if number in episodes}
            if not kept:
                continue
            changes.update(_only(part, kept, set(numbers) - kept))
        narrowed = part.derive(**changes, **(fitted_like(part) if changes else {}))
        if narrowed.version.num_samples or not changes:
            selected.append(narrowed)
    if not selected:
        raise ValueError(
            f"No sample is left with split={split!r}, drop_n_last_frames={drop_n_last_frames} and"
            f" {'all' if episodes is None else len(episodes)} episodes chosen. Select more of the version."
        )
    return with_parts(whole, selected)


def _has_split(part: Part, split: str, is_alone: bool) -> bool:
    """Whether the part contributes to a split. In a mixture, a part with no splits to choose from counts as `train`."""
    chosen = part.version.spec.get("split")
    if split in part.open_splits or split == chosen:
        return True
    if is_alone or (split == TRAIN and part.open_splits):
        subject = "The version" if is_alone else f"Part '{part.name}'"
        has = [chosen] if chosen else list(part.open_splits)
        raise ValueError(
            f"{subject} has no split '{split}', but {has or 'none at all'}. Name a split so in its dataset, or pin it"
            " with the one to use in `split`."
        )
    return split == TRAIN


def _only(part: Part, kept: Collection[tuple[Any, ...]], others: Collection[tuple[Any, ...]]) -> dict[str, Any]:
    spec = part.version.spec
    query = spec["query"]
    # Use a filter where possible, because existing checkpoints hold the fingerprint of the version that it gives.
    # Otherwise exclude episodes: a filter would change which rows a `limit` keeps, and this one only fits this key.
    if "limit" not in query and spec["group_key"] == "episode_index" and all(type(key[0]) is int for key in kept):
        chosen = f"episode_index IN ({', '.join(str(key[0]) for key in sorted(kept))})"
        return {"query": {**query, "where": f"({query['where']}) AND {chosen}" if "where" in query else chosen}}
    curation = spec.get("curation", {})
    excluded = [{"group": key[0] if len(key) == 1 else key} for key in sorted(others)]
    return {"curation": {**curation, "exclude": curation.get("exclude", []) + excluded}}
