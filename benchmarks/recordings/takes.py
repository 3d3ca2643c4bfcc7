"""Makes up recordings: two JPEG cameras at 30 Hz, and joints at 500 Hz."""

import io
from functools import cache
from pathlib import Path
from typing import Any

import h5py
import numpy as np
from PIL import Image
from rosbags.rosbag2 import StoragePlugin, Writer
from rosbags.typesys import Stores, get_typestore

FPS = 30
JOINT_HZ = 500
CAMERAS = ("top", "wrist")
JOINTS = [f"joint_{number}" for number in range(7)]
_START = 1_700_000_000 * 10**9


@cache
def _jpegs() -> list[bytes]:
    """A blurred pattern that slides by, with a sensor's noise."""
    random = np.random.default_rng(0)
    coarse = Image.fromarray(random.integers(0, 256, (30, 40, 3), np.uint8))
    scene = np.asarray(coarse.resize((640, 480), Image.Resampling.BICUBIC))
    files = []
    for shift in range(0, 640, 4):
        pixels = (np.roll(scene, shift, 1) + random.normal(0, 4, scene.shape)).clip(0, 255).astype(np.uint8)
        file = io.BytesIO()
        Image.fromarray(pixels).save(file, "JPEG", quality=85)
        files.append(file.getvalue())
    return files


def picture(take: int, camera: int, frame: int) -> bytes:
    """Decoders ignore what follows a JPEG's end. Here it makes each file differ, so that no store can share them."""
    return _jpegs()[(frame + 80 * camera) % len(_jpegs())] + f"{take} {camera} {frame}".encode()


def frames_in(size: float) -> int:
    """How many frames of each camera a recording of so many bytes has."""
    return int(size / (len(CAMERAS) * np.mean([len(file) for file in _jpegs()]) + 330 * JOINT_HZ / FPS))


def write_mcap(folder: Path, take: int, frames: int) -> Path:
    store = get_typestore(Stores.ROS2_HUMBLE)
    types: dict[str, Any] = {name.split("/")[-1]: kind for name, kind in store.types.items()}
    events = [(frame * 10**9 // FPS, camera, frame) for frame in range(frames) for camera in range(len(CAMERAS))]
    events += [(step * 10**9 // JOINT_HZ, -1, step) for step in range(frames * JOINT_HZ // FPS)]
    with Writer(folder / "bag", version=9, storage_plugin=StoragePlugin.MCAP) as bag:
        topics = {f"/{name}": "sensor_msgs/msg/CompressedImage" for name in CAMERAS}
        topics["/joint_states"] = "sensor_msgs/msg/JointState"
        connections = [bag.add_connection(topic, kind, typestore=store) for topic, kind in topics.items()]
        for offset, source, number in sorted(events):
            time = _START + take * 3600 * 10**9 + offset
            header = types["Header"](types["Time"](*divmod(time, 10**9)), "base")
            if source < 0:
                angles = np.sin(number / JOINT_HZ + np.arange(len(JOINTS)) + take)
                message = types["JointState"](header, JOINTS, angles, angles / 2, angles / 3)
            else:
                message = types["CompressedImage"](header, "jpeg", np.frombuffer(picture(take, source, number), "u1"))
            bag.write(connections[source], time, store.serialize_cdr(message, connections[source].msgtype))
    file = (folder / "bag/bag.mcap").rename(folder / f"take_{take}.mcap")
    (folder / "bag/metadata.yaml").unlink()
    (folder / "bag").rmdir()
    return file


def write_frames(folder: Path, take: int, frames: int) -> None:
    """The same pictures with a row for each frame, in HDF5."""
    with h5py.File(folder / f"episode_{take}.hdf5", "w") as file:
        file["observation.state"] = np.zeros((frames, len(JOINTS)), np.float32)
        for number, camera in enumerate(CAMERAS):
            pictures = file.create_dataset(f"observation.images.{camera}", (frames,), h5py.vlen_dtype(np.uint8))
            for frame in range(frames):
                pictures[frame] = np.frombuffer(picture(take, number, frame), np.uint8)
