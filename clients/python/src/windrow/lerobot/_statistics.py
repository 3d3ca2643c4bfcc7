"""The statistics that a policy normalises with. They leave alone what the version has normalised already."""

import warnings
from collections.abc import Collection, Mapping
from typing import Any

from windrow.errors import WindrowWarning
from windrow.lerobot._parts import Part
from windrow.transforms import Transforms
from windrow.version import Version

# With these, each of LeRobot's ways to normalise gives back its input.
_NEUTRAL = {"mean": 0, "std": 1, "min": -1, "max": 1, "q01": -1, "q10": -1, "q50": 0, "q90": 1, "q99": 1}


def of_robots(version: Version, parts: list[Part]) -> list[Transforms]:
    """Each part's transforms. Empty if none has a step."""
    if not any(part.steps for part in parts):
        return []
    transforms = version.transforms()
    return list(transforms.parts.values()) or [transforms]


def for_policy(
    version: Version, parts: list[Part], robots: list[Transforms], features: Mapping[str, Any], cameras: Collection[str]
) -> dict[str, dict[str, Any]]:
    statistics = version.stats()
    transformed = {name for robot in robots for name in robot.contents}
    uneven = {name for name in features if 0 < sum(name in part.columns for part in parts) < len(parts)}
    of_samples = (transformed | uneven).intersection(features).difference(cameras)
    if of_samples:
        served = version.stats(of="samples")
        statistics.update({name: _neutralised(name, served[name], robots) for name in of_samples})
    for camera in set(cameras).difference(statistics):
        largest = max((part for part in parts if camera in part.columns), key=lambda part: len(part.version))
        statistics[camera] = largest.version.stats()[largest.inner(camera)]
    return {name: summary for name, summary in statistics.items() if name in features}


def _neutralised(name: str, summary: dict[str, Any], robots: list[Transforms]) -> dict[str, Any]:
    by_dimension = [set(each) for each in zip(*(r.contents[name] for r in robots if name in r.contents), strict=True)]
    if any(contents >= {"normalized", "values"} for contents in by_dimension):
        message = f"Only some parts normalise '{name}'. The policy will not, so add a normalize step to the others."
        warnings.warn(message, WindrowWarning, stacklevel=2)
    result = {measure: values if measure == "count" else list(values) for measure, values in summary.items()}
    for dimension, contents in enumerate(by_dimension):
        if "normalized" in contents or contents == {"padding"}:
            for measure, value in _NEUTRAL.items():
                result[measure][dimension] = value
    return result
