"""HDF5, zarr and RLDS imports give the arrays that h5py and zarr were given."""

import itertools
import json
import random
import shutil
import warnings

import h5py
import numcodecs
import numpy as np
import pytest
import zarr
from episode_files import (
    encoded,
    made_episodes,
    rlds_record,
    tfrecord,
    write_aloha,
    write_group,
    write_rlds,
    write_robomimic,
    write_zarr,
)
from local_server import local_server

import windrow

NAMES = itertools.count()
WRITERS = {
    "robomimic": lambda folder, episodes: write_robomimic(folder / "demos.hdf5", episodes),
    "aloha": lambda folder, episodes: write_aloha(folder / "aloha", episodes),
    "zarr": lambda folder, episodes: write_zarr(folder / "buffer.zarr", episodes),
    "zarr 3": lambda folder, episodes: write_zarr(folder / "buffer.zarr", episodes, 3),
    "zip": lambda folder, episodes: write_zarr(folder / "buffer.zarr.zip", episodes),
    "rlds": lambda folder, episodes: write_rlds(folder / "rlds", episodes),
}


@pytest.fixture(scope="module")
def server():
    with local_server() as running:
        yield running


@pytest.fixture(scope="module")
def client(server):
    return windrow.Client(server.url)


@pytest.fixture
def folder(server):
    path = server.folder / f"files{next(NAMES)}"
    path.mkdir()
    return path


class Table:
    def __init__(self, client):
        self.client, self.name, self.warned = client, f"episodes.t{next(NAMES)}", ""

    def take(self, source, mode="create", **options):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            rows = self.client.import_table(source, self.name, mode=mode, options=options)["rows"]
        self.warned = " ".join(str(each.message) for each in caught)
        return rows

    def refusal(self, source, mode="create", **options):
        with pytest.raises(windrow.WindrowError) as refused:
            self.take(source, mode, **options)
        assert refused.value.code != "INTERNAL"
        return refused.value.detail

    def pin(self, **spec):
        name = f"d{next(NAMES)}"
        self.client.create_dataset(name, "windows", {"query": {"table": self.name}, **spec})
        return self.client.pin(name)

    def read(self):
        version = self.pin()
        batch = version.batch(range(len(version)))
        columns = {name: batch[name].combine_chunks() for name in batch.column_names}
        return {
            name: column.to_numpy_ndarray()[:, 0]
            if hasattr(column, "to_numpy_ndarray")
            else np.array(column.to_pylist()).reshape(-1)
            for name, column in columns.items()
        }

    def expect(self, episodes):
        served = self.read()
        lengths = [len(episode["action"]) for episode in episodes]
        assert served["episode_index"].tolist() == np.repeat(range(len(lengths)), lengths).tolist()
        assert served["frame_index"].tolist() == [frame for length in lengths for frame in range(length)]
        assert served["index"].tolist() == list(range(sum(lengths)))
        for name in episodes[0]:
            wanted = np.concatenate([episode[name] for episode in episodes])
            np.testing.assert_array_equal(served[name.replace("/", ".")], wanted, name)
        return served


@pytest.fixture
def table(client):
    return Table(client)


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


@pytest.mark.parametrize(
    "layout", [{"compression": "gzip", "shuffle": True}, {"compression": "lzf"}, {"chunks": True, "fletcher32": True}]
)
def test_hdf5_chunks_and_types(table, folder, layout):
    episodes = made_episodes(150, 40)
    for episode in episodes:
        episode["obs/top"] //= 64
        for dtype in ["i1", "u1", ">i2", "u4", ">i8", "u8", "f2", ">f4"]:
            episode[f"type_{dtype.strip('>')}"] = (
                (episode["action"] * 40 + 125 * ("u" in dtype)).clip(0 if "u" in dtype else -120, 120).astype(dtype)
            )
    table.take(write_robomimic(folder / "demos.h5", episodes, **layout))
    table.expect(episodes)


def test_hdf5_episodes_are_told_from_other_groups(client, folder):
    many = [{"action": np.full((2, 1), number)} for number in range(150)]
    one = {"action": np.zeros((3, 1)), "0/joint": np.ones(3), "1/joint": np.arange(3)}
    for source, episodes in [
        (write_robomimic(folder / "many.h5", many), many),
        (write_aloha(folder / "one", [one]), [one]),
    ]:
        table = Table(client)
        table.take(source)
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


def test_a_changed_byte_fails_an_hdf5_checksum(table, folder):
    episodes = made_episodes(5)
    path = write_robomimic(folder / "demos.h5", episodes, fletcher32=True)
    values = episodes[0]["action"].tobytes()
    path.write_bytes(path.read_bytes().replace(values, bytes([values[0] ^ 1]) + values[1:]))
    assert "'action' at step 0: a chunk's checksum is wrong" in table.refusal(path)


def test_hdf5_facts_texts_and_what_is_left_out(table, folder):
    path = write_robomimic(folder / "demos.hdf5", made_episodes(3, 5), first=0)
    with h5py.File(path, "a") as file:
        file["mask/train"] = np.array([b"demo_0"])
        for number, demo in enumerate(file["data"].values()):
            steps = len(demo["action"])
            demo.attrs.update(goal=f"öffne {number}", success=bool(number), model_file="x" * 5000)
            demo["note"] = [f"step {step}" for step in range(steps)]
            demo["longer"], demo["empty"] = np.zeros(steps + 1), np.zeros((steps, 0))
            demo["elsewhere"] = h5py.ExternalLink(str(folder / "other.hdf5"), "/x")
            demo.create_dataset("sparse", (steps, 2), "f4", chunks=(1, 1), fillvalue=7)[0, 1] = 1

    table.take(path, task="goal", rename={"obs.top": "observation.images.top"}, exclude=["obs.points"])

    served = table.read()
    assert served["task"].tolist() == ["öffne 0"] * 3 + ["öffne 1"] * 5
    assert served["task_index"].tolist() == served["success"].tolist() == [0] * 3 + [1] * 5
    assert served["note"][2:4].tolist() == ["step 2", "step 0"]
    assert served["sparse"][:2].tolist() == [[7, 1], [7, 7]]
    assert served["observation.images.top"].shape == (8, 18, 22, 3)
    assert "obs.points" not in served
    for name in ["/mask", "model_file", "longer", "empty", "elsewhere"]:
        assert f"'{name}' is left out" in table.warned


def test_pictures_are_cameras_however_they_are_stored(table, folder):
    (episode,) = made_episodes(4)
    pictures = episode["obs/top"]
    files = [encoded(picture) for picture in pictures]
    with h5py.File(folder / "episode_0.hdf5", "w") as file:
        write_group(
            file,
            {
                "action": episode["action"],
                "floats": pictures.astype(np.float32),
                "planes": pictures.transpose(0, 3, 1, 2),
                "grey": pictures[..., :1],
                "fixed": np.array(files, "S4000"),
                "padded": np.array([list(each.ljust(4000, b"\0")) for each in files], np.uint8),
                "jpeg": np.array([encoded(np.full((18, 22, 3), 200, np.uint8), "JPEG")] * 4),
                "deep": np.array([encoded(np.full((8, 8), 999, np.uint16))] * 4),
            },
        )
        ragged = file.create_dataset("ragged", (4,), h5py.vlen_dtype(np.uint8))
        for step, each in enumerate(files):
            ragged[step] = np.frombuffer(each, np.uint8)

    table.take(folder)

    served = table.read()
    for name in ["floats", "planes", "fixed", "padded", "ragged"]:
        np.testing.assert_array_equal(served[name], pictures, name, strict=True)
    np.testing.assert_array_equal(served["grey"], pictures[..., :1].repeat(3, -1))
    np.testing.assert_allclose(served["jpeg"], 200, atol=2)
    assert "'deep' is left out" in table.warned


def test_a_later_episode_can_change_the_columns(table, folder):
    episodes = made_episodes(3, 3)
    episodes[0].update(gain=np.arange(3, dtype=np.int16), field=np.zeros((3, 4, 4, 3), np.float32))
    episodes[1].update(gain=np.full(3, 0.5), field=np.zeros((3, 4, 4, 3), np.float32))
    episodes[1]["field"][2] = 0.25
    table.take(write_aloha(folder, episodes))
    table.expect(episodes)

    episodes[1]["extra"] = np.arange(3)
    table.take(write_aloha(folder, episodes), "overwrite", exclude=["extra", "nothing"])
    assert "'nothing'" in table.warned
    other = Table(table.client)
    other.take(folder)
    assert other.pin().rows(["extra"])["extra"].to_pylist() == [None] * 3 + [0, 1, 2]
    assert "episode_9.hdf5" in other.warned


@pytest.mark.parametrize("codec", ["blosclz", "lz4", "lz4hc", "zlib", "zstd"])
def test_zarr_reads_every_blosc_codec_and_shuffle(client, folder, codec):
    rng = np.random.default_rng(0)
    # A long pattern that repeats needs the codec's far references.
    far = np.tile(rng.integers(0, 9, 12_000), 6).reshape(24, -1)
    episode = {
        "action": np.round(rng.normal(size=(24, 1001)), 1),
        "far": far.astype(np.uint8),
        "flat": np.ones((24, 4000), np.float32),
    }
    for shuffle, blocksize in [(0, 0), (1, 4096), (2, 0), (2, 1000)]:
        table = Table(client)
        blosc = numcodecs.Blosc(codec, 9, shuffle, blocksize)
        table.take(
            write_zarr(
                folder / f"{shuffle}-{blocksize}", [episode], chunk=lambda shape: (17, *shape[1:]), compressors=blosc
            )
        )
        table.expect([episode])


@pytest.mark.parametrize(
    ("zarr_format", "layout"),
    [
        (2, {"compressors": None, "chunk_key_encoding": {"name": "v2", "separator": "/"}}),
        (2, {"compressors": numcodecs.LZ4()}),
        (2, {"compressors": numcodecs.Zlib()}),
        (3, {"compressors": [zarr.codecs.GzipCodec(), zarr.codecs.Crc32cCodec()]}),
        (3, {"compressors": zarr.codecs.BloscCodec(), "serializer": zarr.codecs.BytesCodec(endian="big")}),
    ],
)
def test_zarr_chunks_may_cut_every_axis(table, folder, zarr_format, layout):
    episodes = made_episodes(6, 5)
    episodes[0]["action"][:4] = 0
    table.take(
        write_zarr(
            folder / "b", episodes, zarr_format, lambda shape: (4, *(length // 2 + 1 for length in shape[1:])), **layout
        )
    )
    table.expect(episodes)
    assert "chunks of 'action' have no file" in table.warned


def test_zarr_names_what_it_cannot_read(table, folder):
    path = write_zarr(folder / "b", made_episodes(2, 3))
    root = zarr.open_group(path)
    root.create_array("data/sound", data=np.arange(50))
    root.create_array("data/packed", data=np.arange(5), compressors=numcodecs.BZ2())
    root.create_array("meta/score", data=np.array([4, 9]))
    table.take(path)
    assert table.read()["meta.score"].tolist() == [4, 4, 9, 9, 9]
    assert "'sound' is left out" in table.warned
    assert "'bz2'" in table.warned

    shutil.rmtree(path / "meta")
    assert "meta/episode_ends" in table.refusal(path, "overwrite")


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
