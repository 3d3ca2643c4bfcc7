"""Writes episodes as HDF5, zarr and RLDS. An episode is a dict from an array's path to its steps."""

import io
import json
import struct
import zlib

import h5py
import numpy as np
import zarr
from PIL import Image


def made_episodes(*lengths, seed=0):
    rng = np.random.default_rng(seed)
    return [
        {
            "action": rng.normal(size=(steps, 3)).astype(np.float32),
            "obs/points": rng.normal(size=(steps, 2, 5)),
            "obs/count": rng.integers(0, 60_000, steps).astype(np.uint16),
            "obs/touch": rng.random(steps) > 0.5,
            "obs/top": rng.integers(0, 256, (steps, 18, 22, 3), np.uint8),
        }
        for steps in lengths
    ]


def encoded(picture, format="PNG"):
    out = io.BytesIO()
    Image.fromarray(picture).save(out, format)
    return out.getvalue()


def write_group(group, episode, **layout):
    for name, values in episode.items():
        group.create_dataset(name, data=values, **layout)
    return group


def write_robomimic(path, episodes, first=9, **layout):
    with h5py.File(path, "w") as file:
        for number, episode in enumerate(episodes, first):
            write_group(file.create_group(f"data/demo_{number}"), episode, **layout)
    return path


def write_aloha(folder, episodes, first=9):
    folder.mkdir(exist_ok=True)
    for number, episode in enumerate(episodes, first):
        with h5py.File(folder / f"episode_{number}.hdf5", "w") as file:
            write_group(file, episode)
    return folder


def write_zarr(path, episodes, zarr_format=2, chunk=lambda shape: (7, *shape[1:]), **layout):
    store = zarr.storage.ZipStore(path, mode="w") if path.suffix == ".zip" else zarr.storage.LocalStore(path)
    root = zarr.create_group(store, zarr_format=zarr_format)
    for name in episodes[0]:
        values = np.concatenate([episode[name] for episode in episodes])
        array = root.create_array(
            f"data/{name}", shape=values.shape, dtype=values.dtype, chunks=chunk(values.shape), **layout
        )
        array[:] = values
    root.create_array("meta/episode_ends", data=np.cumsum([len(episode["action"]) for episode in episodes]))
    store.close()
    return path


def _varint(number):
    number &= 2**64 - 1
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _field(number, payload):
    return _varint(number << 3 | 2) + _varint(len(payload)) + payload


def _masked_crc32c(data):
    crc = 0xFFFFFFFF
    for byte in data:
        crc ^= byte
        for _ in range(8):
            crc = crc >> 1 ^ (0x82F63B78 if crc & 1 else 0)
    crc ^= 0xFFFFFFFF
    return struct.pack("<I", ((crc >> 15 | crc << 17) + 0xA282EAD8) & 0xFFFFFFFF)


def tfrecord(payload):
    length = struct.pack("<Q", len(payload))
    return length + _masked_crc32c(length) + payload + _masked_crc32c(payload)


def _feature(values):
    """The description in features.json, and the list in the record, as TensorFlow Datasets makes them."""

    def tensor(encoding):
        shape = {"dimensions": [str(length) for length in values.shape[1:]]}
        return {"tensor": {"shape": shape, "dtype": values.dtype.name, "encoding": encoding}}

    def texts(items):
        return _field(1, b"".join(_field(1, item) for item in items))

    if isinstance(values, list):
        return {"text": {}}, texts(text.encode() for text in values)
    if values.ndim == 4:
        return {"image": {"dtype": "uint8"}}, texts(map(encoded, values))
    if values.dtype == np.float64:
        return tensor("zlib"), texts(zlib.compress(step.tobytes()) for step in values)
    if values.dtype == np.float32:
        return tensor("none"), _field(2, _field(1, values.tobytes()))
    return tensor("none"), _field(3, _field(1, b"".join(_varint(int(value)) for value in values.ravel())))


def rlds_record(episode):
    """Gives the description of the steps, and the record's payload."""
    steps, entries = {}, b""
    for name, values in episode.items():
        described, stored = _feature(values)
        *groups, leaf = name.split("/")
        parent = steps
        for group in groups:
            parent = parent.setdefault(group, {"featuresDict": {"features": {}}})["featuresDict"]["features"]
        parent[leaf] = described
        entries += _field(1, _field(1, f"steps/{name}".encode()) + _field(2, stored))
    return {"sequence": {"feature": {"featuresDict": {"features": steps}}}}, _field(1, entries)


def write_rlds(folder, episodes):
    """One shard for each episode."""
    folder.mkdir()
    for number, episode in enumerate(episodes):
        steps, payload = rlds_record(episode)
        (folder / f"made-train.tfrecord-{number:05}-of-{len(episodes):05}").write_bytes(tfrecord(payload))
    (folder / "features.json").write_text(json.dumps({"featuresDict": {"features": {"steps": steps}}}))
    return folder
