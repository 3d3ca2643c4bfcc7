"""Runs LeRobot's own code for `test_real_lerobot_export.py`, in the interpreter that has it.

`record FOLDER` writes a small dataset, and `record-depth FOLDER` one of depth. `depth FOLDER FILE` saves its depth
maps as LeRobot reads them. `try EXPORT WORK [SOURCE]` reads an export, edits it with LeRobot's tools, and
merges it with its source both ways round. It leaves the results in WORK, with what was read in `read.json`.
"""

import copy
import json
import os
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from lerobot.datasets.dataset_tools import delete_episodes, merge_datasets, split_dataset
from lerobot.datasets.language import language_feature_info
from lerobot.datasets.lerobot_dataset import LeRobotDataset

LENGTH = 8
FEATURES = {
    "observation.images.top": {"dtype": "video", "shape": (64, 96, 3), "names": ["height", "width", "channel"]},
    "action": {"dtype": "float32", "shape": (2,), "names": {"motors": ["x", "y"]}},
    "grip": {"dtype": "int64", "shape": (1,), "names": None},
    "next.done": {"dtype": "bool", "shape": (1,), "names": None},
}


def record(root: Path) -> None:
    dataset = LeRobotDataset.create("local/recorded", 10, FEATURES, root=root, robot_type="arm")
    for episode in range(3):
        for frame in range(LENGTH):
            values = {
                "observation.images.top": np.full((64, 96, 3), 70 * episode + 8 * frame, np.uint8),
                "action": np.array([frame, 10 * episode], np.float32),
                "grip": np.array([episode]),
                "next.done": np.array([frame == LENGTH - 1]),
            }
            dataset.add_frame({**values, "task": f"task of {episode}"})
        dataset.save_episode(parallel_encoding=False)
    dataset.finalize()
    add_language(root)


def record_depth(root: Path) -> None:
    camera = {"shape": (64, 96, 1), "names": ["height", "width", "channel"], "info": {"is_depth_map": True}}
    kinds = {"filmed": "video", "whole": "image", "real": "image"}
    features = {name: {**copy.deepcopy(camera), "dtype": kind} for name, kind in kinds.items()}
    dataset = LeRobotDataset.create("local/depth", 10, features, root=root)
    for depth in np.random.default_rng(0).integers(0, 9000, (LENGTH, 64, 96, 1)).astype(np.uint16):
        dataset.add_frame({"filmed": depth, "whole": depth, "real": (depth / 7000).astype(np.float32), "task": "look"})
    dataset.save_episode(parallel_encoding=False)
    dataset.finalize()


def save_depth(root: Path, file: Path) -> None:
    dataset = LeRobotDataset("local/depth", root=root)
    np.savez(file, **{name: [dataset[at][name] for at in range(LENGTH)] for name in dataset.meta.depth_keys})


def add_language(root: Path) -> None:
    """As `lerobot-annotate` does, which leaves the columns' types to pyarrow."""
    message = {"role": "assistant", "content": None, "style": None, "camera": None, "tool_calls": None}
    subtask = {**message, "content": "lift", "style": "subtask", "timestamp": 0.5}
    speech = {**message, "tool_calls": [{"type": "function", "function": {"name": "say", "arguments": {"text": "Up"}}}]}
    (file,) = root.glob("data/*/*.parquet")
    rows = pq.read_table(file)
    events = [[speech] if frame == 5 else [] for frame in rows["frame_index"].to_pylist()]
    rows = rows.append_column("language_persistent", pa.array([[subtask]] * len(rows)))
    pq.write_table(rows.append_column("language_events", pa.array(events)), file)
    info = json.loads((root / "meta/info.json").read_text())
    info["features"].update(language_feature_info())
    (root / "meta/info.json").write_text(json.dumps(info))


def read(dataset: Any) -> list[dict[str, Any]]:
    """The sixth frame of each episode, with each picture as its mean."""
    items = [dataset[int(start) + 5] for start in dataset.meta.episodes["dataset_from_index"]]
    return [{**item, **{camera: item[camera].mean() for camera in dataset.meta.camera_keys}} for item in items]


def try_tools(export: Path, work: Path, source: Path | None = None) -> None:
    exported = LeRobotDataset("local/export", root=export)
    results = {"export": exported, "deleted": delete_episodes(exported, [0], work / "deleted")}
    results |= split_dataset(exported, {"first": [0], "second": [1]}, work)
    if source is not None:
        results["source"] = original = LeRobotDataset("local/source", root=source)
        results["before"] = merge_datasets([exported, original], "local/before", work / "before")
        results["after"] = merge_datasets([original, exported], "local/after", work / "after")
        kept = (0, original.num_episodes)
        others = [episode for episode in range(results["after"].num_episodes) if episode not in kept]
        results["one_of_each"] = delete_episodes(results["after"], others, work / "one_of_each")
    items = {name: read(dataset) for name, dataset in results.items()}
    (work / "read.json").write_text(json.dumps(items, default=lambda value: value.tolist()))


if __name__ == "__main__":
    paths = [Path(argument) for argument in sys.argv[2:]]
    {"record": record, "record-depth": record_depth, "depth": save_depth, "try": try_tools}[sys.argv[1]](*paths)
    # The work is done, and a native thread of LeRobot's libraries sometimes aborts the interpreter's own shutdown.
    os._exit(0)
