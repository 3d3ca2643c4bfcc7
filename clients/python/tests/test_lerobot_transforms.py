"""The LeRobot drop-in on versions with transforms."""

import numpy as np
import pyarrow as pa
import pytest
import torch
from robots import CAMERA, STATE, mixed_robots

from windrow import WindrowWarning
from windrow.lerobot import WindrowDataset

CHUNK = {"action": [0, 1, 2]}


@pytest.fixture(scope="module")
def arm(pin):
    rng = np.random.default_rng(3)
    joints = 50 + rng.normal(size=(30, 2)).cumsum(0)
    columns = {"joints": joints, "goal": joints + rng.normal(size=(30, 2))}
    steps = [
        {"op": "relative", "column": "goal", "to": "joints"},
        {"op": "concat", "columns": ["goal", "grip"], "into": "action"},
        {"op": "normalize", "column": "action", "method": "mean_std", "dims": [0, 1]},
        {"op": "pad", "column": "action", "width": 4},
    ]
    lists = {name: pa.FixedSizeListArray.from_arrays(rows.ravel(), 2) for name, rows in columns.items()}
    return pin({**lists, "grip": 10 + rng.random(30), "episode_index": [0] * 10 + [1] * 20}, transforms=steps)


def test_a_policy_normalises_only_what_the_version_left_and_that_by_the_served_values(client, arm):
    dataset = WindrowDataset(arm.id, frame_offsets=CHUNK, client=client)
    real = torch.cat([item["action"][~item["action_is_pad"]] for item in dataset[:]]).numpy()
    stats = dataset.meta.stats["action"]

    assert dataset.features["action"] == {"dtype": "float32", "shape": (4,), "names": None}
    assert set(dataset.meta.stats) <= set(dataset.features)
    assert dataset[0]["action_dim_mask"].tolist() == [True, True, True, False]
    by_policy = (real - stats["mean"]) / stats["std"]
    np.testing.assert_array_equal(by_policy[:, [0, 1, 3]], real[:, [0, 1, 3]])
    assert by_policy.mean(0) == pytest.approx([0] * 4, abs=1e-5)
    assert by_policy.std(0) == pytest.approx([1, 1, 1, 0], abs=1e-5)
    for low, high in (("min", "max"), ("q01", "q99"), ("q10", "q90")):
        assert (stats[low][:2].tolist(), stats[high][:2].tolist()) == ([-1, -1], [1, 1])


def test_selected_episodes_keep_the_statistics_of_all(client, arm):
    whole = WindrowDataset(arm.id, frame_offsets=CHUNK, client=client)
    later = WindrowDataset(arm.id, frame_offsets=CHUNK, episodes=[1], drop_n_last_frames=2, client=client)

    assert torch.equal(later[0]["action"], whole[10]["action"])
    stored = arm.rows(["goal", "grip"]).to_pylist()[10]
    assert later.get_raw_item(0)["goal"].tolist() == pytest.approx(stored["goal"])
    assert later.get_raw_item(0)["grip"].item() == pytest.approx(stored["grip"])


def test_two_real_robots_are_one_dataset_and_each_keeps_its_own_scale(server, client):
    with pytest.warns(WindrowWarning, match="differ in fps"):
        dataset = WindrowDataset(mixed_robots(server, client, "two-robots").id, frame_offsets=CHUNK, client=client)
    arm, humanoid = dataset[0], dataset[-1]

    assert arm["action"].shape == humanoid["action"].shape == (3, 44)
    assert [item["action_dim_mask"].sum() for item in (arm, humanoid)] == [7, 44]
    assert [(bool(item[f"{CAMERA}_present"]), bool(item[CAMERA].any())) for item in (arm, humanoid)] == [
        (True, True),
        (False, False),
    ]
    assert dataset.meta.stats[STATE]["std"].tolist() == [1] * 44
    assert {dataset.meta.stats[camera]["mean"].shape for camera in dataset.meta.camera_keys} == {(3, 1, 1)}
    states = dataset.version.derive(columns=[STATE]).torch()[:530]
    assert torch.cat([each[STATE] for each in states]).std(0)[:6].tolist() == pytest.approx([1] * 6, abs=0.01)
    assert [len(dataset.get_raw_item(at)["action"]) for at in (0, -1)] == [7, 44]
