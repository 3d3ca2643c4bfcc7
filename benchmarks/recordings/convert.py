"""`convert.py OUTPUT FILE...` is a team's own script, with rosbags and LeRobot. It prints its seconds."""

import io
import os
import sys
import time
from pathlib import Path
from typing import Any

import numpy as np
from lerobot.datasets import LeRobotDataset
from PIL import Image
from rosbags.highlevel import AnyReader

FPS = 30
CAMERAS = ("top", "wrist")
FEATURES = {
    "observation.state": {"dtype": "float32", "shape": (7,), "names": None},
    **{f"observation.images.{name}": {"dtype": "video", "shape": (480, 640, 3), "names": None} for name in CAMERAS},
}


def add_episode(dataset: Any, file: Path) -> None:
    """Each tick takes the last message of each topic."""
    latest: dict[str, Any] = {}
    first, frames = 0, 0
    with AnyReader([file]) as reader:
        for connection, logged, data in reader.messages():
            if len(latest) <= len(CAMERAS):
                first = logged
            while first + frames * 10**9 / FPS < logged and len(latest) > len(CAMERAS):
                pictures = {
                    f"observation.images.{name}": np.asarray(Image.open(io.BytesIO(latest[f"/{name}"].data)))
                    for name in CAMERAS
                }
                state = latest["/joint_states"].position.astype(np.float32)
                dataset.add_frame({**pictures, "observation.state": state, "task": "wave"})
                frames += 1
            latest[connection.topic] = reader.deserialize(data, connection.msgtype)
    dataset.save_episode()


if __name__ == "__main__":
    start = time.perf_counter()
    made = LeRobotDataset.create("local/takes", FPS, FEATURES, root=sys.argv[1], image_writer_threads=os.cpu_count())
    for name in sys.argv[2:]:
        add_episode(made, Path(name))
    made.finalize()
    print(time.perf_counter() - start, flush=True)
    # A native thread of LeRobot's libraries sometimes aborts the interpreter's own shutdown.
    os._exit(0)
