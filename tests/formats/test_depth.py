"""Depth keeps its values from every source to every output."""

import io
import json

import av
import made
import numpy as np
import pyarrow.parquet as pq
import pytest
import requests
import torch
from bag_files import raw, write_bag
from episode_files import write_aloha, write_zarr
from imported import Table
from PIL import Image

from windrow.lerobot import WindrowDataset

MILLIMETRES = np.random.default_rng(0).integers(0, 65_536, (4, 16, 24, 1)).astype(np.uint16)
METRES = (MILLIMETRES / 7000).astype(np.float32)
BOTH = pytest.mark.parametrize("depth", [MILLIMETRES, METRES], ids=["mm", "m"])


def pinned(table, folder, depth):
    encoding = "16UC1" if depth.dtype == np.uint16 else "32FC1"
    table.take(write_bag(folder, [raw(step / 10, each, encoding) for step, each in enumerate(depth)]))
    return table.pin(align={"fps": 10, "task": "look", "columns": {"depth": {"topic": "/top"}}})


def depth_of(version, frames="rgb"):
    return version.batch(range(len(version)), frames)["depth"].combine_chunks().to_numpy_ndarray()[:, 0]


@BOTH
@pytest.mark.parametrize("write", [write_aloha, write_zarr])
def test_arrays_of_depth_are_cameras(table, folder, depth, write):
    table.take(write(folder / "in", [{"action": np.zeros((4, 1)), "depth": depth[..., 0]}]))
    np.testing.assert_array_equal(depth_of(table.pin()), depth, strict=True)


@BOTH
def test_batches_frames_and_statistics(table, folder, server, depth):
    version = pinned(table, folder, depth)

    np.testing.assert_array_equal(depth_of(version, "jpeg"), depth, strict=True)
    np.testing.assert_array_equal(version.torch()[1]["depth"][0, 0], depth[1, ..., 0], strict=True)
    small = version.derive(images={"depth": {"crop": [1, 0, 15, 24], "resize": [5, 8]}})
    np.testing.assert_array_equal(depth_of(small), depth[:, 2::3, 1::3], strict=True)
    url = f"{server.url}/api/v1/versions/{version.id}/samples/2/frame?column=depth"
    np.testing.assert_array_equal(Image.open(io.BytesIO(requests.get(url).content)), depth[2, ..., 0])
    assert Image.open(io.BytesIO(requests.get(url + "&format=jpeg").content)).mode == "RGB"
    stats = version.stats()["depth"]
    for measure in ("min", "max", "mean", "std"):
        np.testing.assert_allclose(stats[measure], getattr(depth.astype(float), measure)(), rtol=1e-5)


@BOTH
@pytest.mark.parametrize("unit", ["mm", "m"])
def test_the_drop_in_converts_units_and_does_not_augment(table, folder, depth, unit):
    version = pinned(table, folder, depth)
    dataset = WindrowDataset(version.id, image_transforms=torch.zeros_like, depth_output_unit=unit, client=table.client)
    wanted = depth.astype(float) * (1000 if depth is METRES else 1) / {"mm": 1, "m": 1000}[unit]

    assert dataset.meta.depth_keys == ["depth"]
    torch.testing.assert_close(dataset[3]["depth"], torch.tensor(wanted[3], dtype=torch.float32).movedim(-1, 0))
    np.testing.assert_allclose(dataset.meta.stats["depth"]["max"], [[[wanted.max()]]], rtol=1e-6, strict=True)


@BOTH
def test_exports(table, folder, depth):
    version = pinned(table, folder, depth)

    (file,) = version.export(folder / "rows", columns=["depth"])
    values = pq.read_table(file)["depth"].to_pylist()
    np.testing.assert_array_equal(np.reshape(values, depth.shape), depth)

    version.export(folder / "out", "lerobot")
    info = next((folder / "out").rglob("info.json"))
    unit = "m" if depth is METRES else "mm"
    assert json.loads(info.read_text())["features"]["depth"]["info"] == {"is_depth_map": True, "depth_unit": unit}
    again = Table(table.client)
    again.take(info.parents[1])
    np.testing.assert_array_equal(depth_of(again.pin()), depth, strict=True)


def test_lerobots_depth_video_gives_millimetres(table, folder):
    codes = np.random.default_rng(0).integers(0, 4096, (4, 64, 64)).astype(np.uint16)
    made.recording(folder / "in", [4], size=64)
    with av.open(next(folder.rglob("*.mp4")), "w") as video:
        options = {"x265-params": "lossless=1:log-level=none"}
        stream = video.add_stream("libx265", 10, options, width=64, height=64, pix_fmt="gray12le")
        for frame in [*(av.VideoFrame.from_ndarray(each, "gray12le") for each in codes), None]:
            video.mux(stream.encode(frame))
    # x265 changes a few codes of such noise, even when told to lose nothing.
    with av.open(next(folder.rglob("*.mp4"))) as video:
        codes = np.array([frame.to_ndarray() for frame in video.decode()])
    info = json.loads((folder / "in/meta/info.json").read_text())
    settings = {"video.depth_min": 0.2, "video.depth_max": 4, "video.shift": 1, "video.use_log": True}
    info["features"][made.CAMERA].update(shape=[64, 64, 1], info={"is_depth_map": True, **settings})
    (folder / "in/meta/info.json").write_text(json.dumps(info))

    table.take(folder / "in")

    served = table.read()[made.CAMERA]
    assert served.dtype == np.float32
    np.testing.assert_allclose(served[..., 0], 1000 * (1.2 * (5 / 1.2) ** (codes / 4095) - 1), atol=0.51)
