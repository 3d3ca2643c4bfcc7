"""Divides a version's transforms between Windrow and openpi.

openpi's policy server makes actions absolute and undoes the normalisation by itself. So where openpi can do a
version's last steps, it is given the values from before them, and its checkpoints work as they always do.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from windrow.lerobot import WindrowDataset
from windrow.lerobot._datasets import training_split
from windrow.version import Version

_COLUMNS = {"state": ("observation.state", "state"), "actions": ("action", "actions")}


@dataclass(frozen=True)
class Handover:
    fitted: Version
    """The training samples with openpi's windows, and with all the steps."""
    columns: dict[str, str]
    """The version's names for openpi's `state` and `actions`, where it has them."""
    left_to_openpi: list[int]
    """The numbers of the steps that openpi does. If there are none, Windrow does them all."""

    @staticmethod
    def of(source: Version, offsets: Mapping[str, Sequence[int]]) -> "Handover":
        split = training_split(source)
        fitted = WindrowDataset(source.id, frame_offsets=offsets, split=split, client=source.client).version
        columns = columns_of(fitted)
        return Handover(fitted, columns, _openpi_steps(fitted, columns))

    def served(self) -> Version:
        """The version that openpi's own transforms start from."""
        if not self.left_to_openpi:
            return self.fitted
        steps = [step for at, step in enumerate(self.fitted.spec["transforms"]) if at not in self.left_to_openpi]
        return self.fitted.derive(transforms=steps or None, statistics_from=None)


def columns_of(version: Version) -> dict[str, str]:
    served = {column["name"] for column in version.columns}
    return {key: name for key, names in _COLUMNS.items() for name in reversed(names) if name in served}


def _openpi_steps(version: Version, columns: Mapping[str, str]) -> list[int]:
    """openpi has one set of statistics, subtracts the state's same dimensions, and normalises whole columns."""
    if version.kind == "mixture" or len(columns) < len(_COLUMNS) or "transforms" not in version.spec:
        return []
    transforms = version.transforms()
    steps = transforms.steps
    taken: list[int] = []
    for column in columns.values():
        own = [at for at, step in enumerate(steps) if column in (step.get("column"), step.get("into"))]
        while own and steps[own[-1]]["op"] == "pad":
            taken.append(own.pop())
        if not own or not _is_plain_normalize(steps[own[-1]]) or "values" in transforms.contents[column]:
            return []
        taken.append(own.pop())
        # Windrow subtracts the stored state, and openpi the served one.
        is_state_stored = not any(
            columns["state"] in (step.get("column"), step.get("into")) and at not in taken
            for at, step in enumerate(steps)
        )
        if own and column == columns["actions"] and is_state_stored and _is_delta(steps[own[-1]], columns["state"]):
            taken.append(own.pop())
    others = {step["op"] for at, step in enumerate(steps) if at not in taken}
    return taken if others <= {"select", "concat", "rotation"} else []


def _is_plain_normalize(step: Mapping[str, Any]) -> bool:
    return step.get("method") in ("mean_std", "quantile") and not step.get("per_offset") and not step.get("clip")


def _is_delta(step: Mapping[str, Any], state: str) -> bool:
    return bool(step["op"] == "relative" and step["to"] == state and step["dims"] == step["to_dims"])
