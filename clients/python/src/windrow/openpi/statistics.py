"""openpi's `norm_stats.json`, from the statistics that a version fitted."""

import json
import os
from pathlib import Path

from windrow.openpi._handover import Handover, columns_of
from windrow.version import Version

NormStats = dict[str, dict[str, list[float]]]

# With these, openpi's normalisation gives back its input.
_NEUTRAL = {"mean": 0.0, "std": 1.0, "q01": -1.0, "q99": 1.0}


def norm_stats(version: Version, action_horizon: int | None = None) -> NormStats:
    """The `mean`, `std`, `q01` and `q99` of `state` and `actions`, for chunks of so many actions. It reads no picture.

    The horizon is by default that of the version's own windows.
    """
    columns = columns_of(version)
    if "actions" not in columns:
        raise _lacking(version)
    own = next(column["shape"][0] for column in version.columns if column["name"] == columns["actions"])
    return of_handover(Handover.of(version, {columns["actions"]: range(action_horizon or own)}))


def write_norm_stats(version: Version, folder: str | os.PathLike[str], action_horizon: int | None = None) -> Path:
    """Writes `norm_stats.json` into a folder, which for openpi is `assets/<config>/<repo_id>`. Returns the file."""
    text = json.dumps({"norm_stats": norm_stats(version, action_horizon)}, indent=2)
    file = Path(folder, "norm_stats.json")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text + "\n")
    return file


def of_handover(handover: Handover) -> NormStats:
    """Where Windrow does all the steps, the statistics are neutral, so that openpi does not normalise again."""
    if len(handover.columns) < 2:
        raise _lacking(handover.fitted)
    transforms = handover.fitted.transforms()
    robots = list(transforms.parts.values()) or [transforms]
    result = {}
    for key, column in handover.columns.items():
        if any("normalized" not in robot.contents.get(column, ()) for robot in robots):
            raise ValueError(
                f"The version has no normalize step for '{column}', so it fitted no statistics. Add one to its dataset,"
                " as the preset for pi0 does, and pin it again."
            )
        steps = (transforms.steps[at] for at in handover.left_to_openpi)
        fitted = next((step["statistics"] for step in steps if step["column"] == column and "method" in step), None)
        width = len(robots[0].contents[column])
        result[key] = {
            measure: [value or 0.0 for value in fitted[measure]] if fitted else [neutral] * width
            for measure, neutral in _NEUTRAL.items()
        }
    return result


def _lacking(version: Version) -> ValueError:
    names = [column["name"] for column in version.columns if column["role"] == "tensor"]
    return ValueError(
        f"openpi needs the columns 'observation.state' (or 'state') and 'action' (or 'actions'), and the version has"
        f" {names}. A concat step can give a column another name."
    )
