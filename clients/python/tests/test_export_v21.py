"""The layout that GR00T reads, with a file for each episode."""

import json

import av
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from needs import sample_data
from robots import CAMERA, imported

from windrow import WindrowError, WindrowWarning


def exported(version, folder, **fields):
    version.export(folder, "lerobot", layout="v2.1", **fields)
    return folder / "data"


def meta(root, name):
    text = (root / "meta" / name).read_text("ascii" if name.endswith("l") else "utf-8")
    return [json.loads(line) for line in text.splitlines()] if name.endswith("l") else json.loads(text)


def file_of(root, kind, episode, camera=None):
    return root / meta(root, "info.json")[kind].format(episode_chunk=0, episode_index=episode, video_key=camera)


def frames(file):
    with av.open(file) as video:
        return np.stack([frame.to_ndarray() for frame in video.decode(video=0)])


def pinned(client, name, table, **spec):
    client.create_dataset(name, "windows", {"query": {"table": table}, **spec})
    return client.pin(name)


def test_whole_episodes_are_copied_and_a_cut_between_keyframes_is_encoded(server, client):
    source, camera = sample_data() / "lerobot/gr00t_picknplace_v20", "observation.images.ego_view"
    edits = {"exclude": [{"group": group} for group in (0, 3, 4)], "trim": [{"group": 2, "first": 7, "last": 46}]}
    version = pinned(client, "for-gr00t", imported(server, client, source.name), curation=edits)

    with pytest.warns(WindrowWarning, match="VIDEO_ENCODED"):
        root = exported(version, server.folder / "for-gr00t")

    originals = [frames(file_of(source, "video_path", episode, camera)) for episode in (1, 2)]
    copied, cut = (frames(file_of(root, "video_path", episode, camera)) for episode in (0, 1))
    assert (
        [each["length"] for each in meta(root, "episodes.jsonl")] == [len(copied), len(cut)] == [len(originals[0]), 40]
    )
    np.testing.assert_array_equal(copied, originals[0])
    errors = [np.abs(cut.astype(int) - originals[1][first : first + 40]).mean() for first in (6, 7, 8)]
    assert errors[1] < min(errors[0], errors[2], 2)
    assert meta(root, "modality.json") == meta(source, "modality.json")
    rows, stored = (pq.read_table(file_of(each, "data_path", at)) for each, at in ((root, 1), (source, 2)))
    assert rows["action"].to_pylist() == stored["action"].to_pylist()[7:47]
    texts = [{task["task_index"]: task["task"] for task in meta(each, "tasks.jsonl")} for each in (root, source)]
    column = "annotation.human.action.task_description"
    assert texts[0][rows[column][0].as_py()] == texts[1][stored[column][7].as_py()]
    assert (
        meta(root, "episodes_stats.jsonl")[1]["stats"]["action"]["max"]
        == np.max(rows["action"].to_pylist(), 0).tolist()
    )
    assert client.import_table(root, "mixed.back")["rows"] == len(version)


def test_a_modality_is_made_from_the_names(server, client, tmp_path):
    edits = {"relabel": [{"group": 0, "column": "task", "value": "öffne die Tür"}]}
    root = exported(pinned(client, "named", imported(server, client, "cr5_real_v21"), curation=edits), tmp_path)

    assert meta(root, "modality.json") == {
        "state": {"joints": {"start": 0, "end": 6, "original_key": "observation.state"}},
        "action": {
            "joints": {"start": 0, "end": 6, "original_key": "action"},
            "gripper": {"start": 6, "end": 7, "original_key": "action"},
        },
        "video": {"top": {"original_key": CAMERA}},
        "annotation": {"human.task_description": {"original_key": "task_index"}},
    }
    assert meta(root, "episodes.jsonl")[0]["tasks"] == ["öffne die Tür"]


def test_jpeg_cameras_become_video_and_annotations_columns(client, tmp_path):
    align = client.suggest_alignment("demo.raw_takes")
    curation = {
        "exclude": [{"group": group} for group in range(1, 12)],
        "columns": {"subtask": {"type": "text", "default": ""}},
        "relabel": [{"group": 0, "column": "subtask", "value": "reach", "first": 1, "last": 2}],
    }
    steps = [{"op": "normalize", "column": "action", "method": "mean_std"}]
    version = pinned(client, "raw-gr00t", "demo.raw_takes", align=align, curation=curation, transforms=steps)

    with pytest.warns(WindrowWarning) as warned:
        root = exported(version, tmp_path)

    assert {str(each.message).partition(":")[0] for each in warned} == {"TRANSFORMS_LEFT_OUT", "VIDEO_ENCODED"}
    rows = pq.read_table(file_of(root, "data_path", 0))
    assert rows["subtask"].to_pylist()[:4] == ["", "reach", "reach", ""]
    cameras = [entry["original_key"] for entry in meta(root, "modality.json")["video"].values()]
    assert [len(frames(file_of(root, "video_path", 0, camera))) for camera in cameras] == [len(rows)] * 2


@pytest.mark.parametrize(("kind", "layout"), [("lerobot", "2.1"), ("parquet", "v2.1")])
def test_a_wrong_layout_is_refused(pin, tmp_path, kind, layout):
    with pytest.raises(WindrowError, match=f"layout is '{layout}'"):
        pin({"x": pa.array([1.0])}).export(tmp_path, kind, layout=layout, metadata={"fps": "10"})
