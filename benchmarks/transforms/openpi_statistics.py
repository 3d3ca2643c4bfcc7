"""Times openpi's `compute_norm_stats.py`, from Python's path, on LeRobot's loader. Usage: RECORDING HORIZON DIMENSIONS

It prints JSON: the seconds, the script's statistics of the actions, and those that it gives without padded actions.
"""

import json
import sys
import time
from types import SimpleNamespace
from typing import Any

import numpy as np
from lerobot import common, datasets
from lerobot.datasets import lerobot_dataset
from openpi import transforms
from openpi.shared import normalize

# openpi imports LeRobot's dataset from where it was in an older release. Its loader's workers do so too.
sys.modules["lerobot.common.datasets"] = common.datasets = datasets
sys.modules["lerobot.common.datasets.lerobot_dataset"] = lerobot_dataset


def plain(statistics: Any) -> dict[str, list[float]]:
    return {name: getattr(statistics, name).tolist() for name in ("mean", "std", "q01", "q99")}


def main(recording: str, horizon: int, dimensions: int) -> None:
    import compute_norm_stats
    from openpi.training import config, data_loader

    delta = transforms.DeltaActions(transforms.make_bool_mask(dimensions))
    names = {"state": "observation.state", "actions": "action"}
    data = config.DataConfig(
        repo_id=recording,
        repack_transforms=transforms.Group(inputs=[transforms.RepackTransform(names)]),
        data_transforms=transforms.Group(inputs=[delta]),
        action_sequence_keys=("action",),
    )
    # The script leaves out a last short batch, and 20 divides the recording's length.
    config._CONFIGS_DICT["peer"] = config.TrainConfig(
        name="peer",
        batch_size=20,
        data=SimpleNamespace(create=lambda *_: data),
        model=SimpleNamespace(action_horizon=horizon),
    )
    data_loader.lerobot_dataset = SimpleNamespace(
        LeRobotDatasetMetadata=lambda root: lerobot_dataset.LeRobotDatasetMetadata("peer", root),
        LeRobotDataset=lambda root, **options: lerobot_dataset.LeRobotDataset("peer", root, **options),
    )
    found: dict[str, Any] = {}
    normalize.save = lambda _folder, statistics: found.update(statistics)

    start = time.perf_counter()
    compute_norm_stats.main("peer")
    seconds = time.perf_counter() - start

    rows = lerobot_dataset.LeRobotDataset("peer", recording).hf_dataset
    states, actions, episodes = (np.stack(list(rows[name])) for name in (*names.values(), "episode_index"))
    chunks = []
    for row, state in enumerate(states):
        real = actions[row : row + horizon][episodes[row : row + horizon] == episodes[row]]
        # In float32, the variance of a joint that hardly moves would be mostly rounding.
        chunks.append(delta({"state": state, "actions": real.astype(np.float64)})["actions"])
    unpadded = normalize.RunningStats()
    unpadded.update(np.concatenate(chunks))
    print(json.dumps({"seconds": seconds, "all": plain(found["actions"]), "real": plain(unpadded.get_statistics())}))


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
