"""What HDF5, zarr and RLDS imports have in common: they give the arrays that were written."""

import json
import random
import shutil

import numcodecs
import numpy as np
import pytest
from episode_files import (
    made_episodes,
    rlds_record,
    tfrecord,
    write_aloha,
    write_rlds,
    write_robomimic,
    write_zarr,
)
from imported import Table

import windrow

WRITERS = {
    "robomimic": lambda folder, episodes: write_robomimic(folder / "demos.hdf5", episodes),
    "aloha": lambda folder, episodes: write_aloha(folder / "aloha", episodes),
    "zarr": lambda folder, episodes: write_zarr(folder / "buffer.zarr", episodes),
    "zarr 3": lambda folder, episodes: write_zarr(folder / "buffer.zarr", episodes, 3),
    "zip": lambda folder, episodes: write_zarr(folder / "buffer.zarr.zip", episodes),
    "rlds": lambda folder, episodes: write_rlds(folder / "rlds", episodes),
}


@pytest.mark.parametrize("layout", WRITERS)
def test_every_layout_gives_its_arrays_and_an_append_only_what_is_new(table, folder, layout):
    episodes = made_episodes(9, 4, 12, 12)
    episodes[3] = {**episodes[2], "obs/top": episodes[3]["obs/top"]}
    table.take(WRITERS[layout](folder, episodes[:3]), fps=10)
    served = table.expect(episodes[:3])
    np.testing.assert_allclose(served["timestamp"], served["frame_index"] / 10, rtol=1e-6)

    (folder / "later").mkdir()
    later = WRITERS[layout](folder / "later", episodes)
    assert "fps" in table.refusal(later, "append", fps=30)
    assert table.take(later, "append", fps=10) == 12
    assert "already has" in table.warned
    table.expect(episodes)


def test_other_files_keep_their_formats(client, folder):
    (folder / "sales.csv").write_text("day,sold\n" + "1,2\n" * 5000)
    write_robomimic(folder / "weights.h5", [{"action": np.zeros(1)}])
    assert client.preview_import(folder)["format"] == "csv"
    assert "nothing in a known format" in Table(client).refusal(shutil.make_archive(f"{folder}-sales", "zip", folder))

    (folder / "sales.csv").write_text("day,sold\n1,2\n")
    assert client.preview_import(folder)["format"] == "hdf5"
    write_zarr(folder / "pusht/replay.zarr", made_episodes(2))
    assert client.preview_import(shutil.make_archive(f"{folder}-pusht", "zip", folder, "pusht"))["format"] == "zarr"


def test_rlds_adds_the_split_and_is_never_read_as_json(table, folder):
    episodes = [{**episode, "order": [f"job {number}"] * 2} for number, episode in enumerate(made_episodes(2, 2, 2))]
    path = write_rlds(folder / "rlds", episodes)
    (path / "made-train.tfrecord-00002-of-00003").unlink()
    table.take(folder, task="order")
    served = table.expect(episodes[:2])
    assert (set(served["split"]), served["task_index"].tolist()) == ({"train"}, [0, 0, 1, 1])
    assert "2 of its 3 shards" in table.warned

    for shard in path.glob("made-*"):
        shard.unlink()
    (path / "dataset_info.json").write_text("{}")
    assert "has no shard" in table.refusal(path, "overwrite")


@pytest.mark.parametrize(
    ("layout", "damaged"), [("aloha", "episode_10.hdf5"), ("rlds", "*-00001-of-*"), ("zarr", "data/obs/top/1.0.0.0")]
)
@pytest.mark.parametrize("kept", [0, 0.5])
def test_a_cut_off_file_is_named_or_skipped(table, folder, layout, damaged, kept):
    episodes = made_episodes(7, 7, 7)
    path = WRITERS[layout](folder, episodes)
    (file,) = path.glob(damaged)
    file.write_bytes(file.read_bytes()[: int(kept * file.stat().st_size)])

    assert file.name in table.refusal(path)
    assert table.name not in [each["name"] for each in table.client.tables()]
    table.take(path, on_error="skip")
    assert file.name in table.warned
    table.expect(episodes[::2])


def test_an_episode_that_differs_from_the_others_is_named(table, folder):
    episodes = made_episodes(3, 3, 3, 3)
    episodes[0]["obs/count"] = episodes[0]["obs/count"][:2]
    episodes[2]["action"] = episodes[2]["action"][:, :2]
    path = write_robomimic(folder / "demos.hdf5", episodes)
    assert "demo_9: 'obs.count' has 2 steps" in table.refusal(path)
    assert "demo_11: 'action' is float32 of shape [2]" in table.refusal(path, exclude=["obs.count"])
    table.take(path, on_error="skip")
    table.expect(episodes[1::2])


@pytest.mark.parametrize(
    ("options", "named"),
    [
        ({"fps": 0}, "options.fps"),
        ({"video": {"codec": "gif"}}, "options.video"),
        ({"task": "action"}, "no text"),
        ({"rename": {"acton": "a"}}, "'acton'"),
        ({"rename": {"action": "index"}}, "'index'"),
    ],
)
def test_a_wrong_option_is_named(table, folder, options, named):
    assert named in table.refusal(write_aloha(folder, made_episodes(2)), **options)


@pytest.mark.parametrize("codec", ["h264", "av1"])
def test_pictures_become_video_that_exports_for_lerobot(table, folder, codec):
    shades = np.arange(20, 220, 20, np.uint8)
    episodes = [
        {"action": np.zeros((5, 2), np.float32), "top": np.tile(half[:, None, None, None], (1, 32, 48, 3))}
        for half in (shades[:5], shades[5:])
    ]
    table.take(write_aloha(folder / "in", episodes), fps=10, task="wave", video={"codec": codec, "quality": 10})

    np.testing.assert_allclose(table.read()["top"].mean((1, 2, 3)), shades, atol=3)
    table.pin().export(folder / "out", "lerobot")
    info = json.loads(next((folder / "out").rglob("info.json")).read_text())
    assert (info["fps"], info["total_frames"], info["features"]["top"]["dtype"]) == (10, 10, "video")


@pytest.mark.parametrize("layout", ["robomimic", "zarr", "zarr 3", "zip", "rlds"])
def test_random_damage_is_read_or_refused(client, folder, layout):
    rng = random.Random(layout)
    episodes = made_episodes(4)
    episodes[0]["obs/top"] //= 128
    blosc = numcodecs.Blosc("blosclz", 9, 2)
    path = (
        write_zarr(folder / "b", episodes, compressors=blosc) if layout == "zarr" else WRITERS[layout](folder, episodes)
    )
    files = sorted(file for file in path.rglob("*") if file.is_file()) or [path]
    refusals = {}
    for _ in range(80):
        file = rng.choice(files)
        sound = file.read_bytes()
        # A record's checksum would stop all damage before the parser, so it is made anew.
        is_record = "tfrecord" in file.name
        data = bytearray(rlds_record(episodes[0])[1] if is_record else sound)
        for _ in range(rng.randint(1, 4)):
            data[rng.randrange(min(len(data), rng.choice([40, 4000])))] = rng.choice(
                [0, 57, 127, 255, rng.randrange(256)]
            )
        file.write_bytes(tfrecord(bytes(data)) if is_record else data)
        try:
            client.preview_import(path)
        except windrow.WindrowError as error:
            refusals[error.code] = error.detail
        file.write_bytes(sound)
    assert list(refusals) == ["INVALID_SOURCE"], refusals
