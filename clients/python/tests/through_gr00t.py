"""Reads a folder with GR00T's own dataset class, and saves what it gives. Usage: through_gr00t.py FOLDER RESULT"""

import json
import sys
from pathlib import Path

import numpy as np
from gr00t.data.dataset.sharded_single_step_dataset import ShardedSingleStepDataset
from gr00t.data.stats import check_stats_validity
from gr00t.data.types import EmbodimentTag, ModalityConfig

folder = Path(sys.argv[1])
modality = json.loads((folder / "meta/modality.json").read_text())
configs = {kind: ModalityConfig([0], list(modality[kind])) for kind in ("video", "state")}
configs["action"] = ModalityConfig(list(range(16)), list(modality["action"]))
configs["language"] = ModalityConfig([0], [f"annotation.{next(iter(modality['annotation']))}"])
dataset = ShardedSingleStepDataset(folder, EmbodimentTag.NEW_EMBODIMENT, configs)
dataset.processor = lambda messages: messages[0]["content"]

assert check_stats_validity(folder, ["observation.state", "action", "timestamp"])
assert len(dataset.get_shard(0)) == dataset.get_shard_length(0) > 0
step = dataset.get_datapoint(dataset.episode_loader[0], 3)
statistics = dataset.get_dataset_statistics()["action"]
np.savez(
    sys.argv[2],
    action=np.hstack(list(step.actions.values())),
    state=np.hstack(list(step.states.values())),
    picture=np.asarray(next(iter(step.images.values()))[0]),
    text=step.text,
    mean=np.hstack([each["mean"] for each in statistics.values()]),
)
