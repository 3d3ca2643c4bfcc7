"""HDF5 imports give the arrays that h5py was given."""

import h5py
import numpy as np
import pytest
from episode_files import (
    encoded,
    made_episodes,
    write_aloha,
    write_group,
    write_robomimic,
)
from imported import Table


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
    np.testing.assert_array_equal(served["deep"], np.full((4, 8, 8, 1), 999, np.uint16), strict=True)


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
