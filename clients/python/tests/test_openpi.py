"""What `windrow.openpi` hands to openpi. test_real_openpi.py runs openpi itself."""

import json

import numpy as np
import pytest

from windrow import openpi

STATE = "observation.state"
PI0 = [
    {"op": "relative", "column": "action", "to": STATE, "dims": [0, 1, 2, 3, 4]},
    *({"op": "normalize", "column": column, "method": "quantile"} for column in ("action", STATE)),
    *({"op": "pad", "column": column, "width": 32} for column in ("action", STATE)),
]


def opened(client, version):
    fps = openpi.LeRobotDatasetMetadata(version.id, client=client).fps
    return openpi.LeRobotDataset(
        version.id, delta_timestamps={"action": [row / fps for row in range(5)]}, client=client
    )


@pytest.fixture(scope="module")
def arm(demo):
    windows = {"frame_offsets": None, "delta_timestamps": None, "fps": None, "tolerance_s": None, "images": None}
    return demo.derive(**windows, columns=[STATE, "action"], splits=None, split=None)


def test_openpi_gets_stored_values_and_the_statistics_of_its_own_relative_actions(client, arm, tmp_path):
    version = arm.derive(transforms=PI0)
    items = opened(client, version)[:]
    tasks = openpi.LeRobotDatasetMetadata(version.id, client=client).tasks

    written = json.loads(openpi.write_norm_stats(version, tmp_path / "assets/pick", 5).read_text())["norm_stats"]

    assert items[0]["action"][0].tolist() == arm.rows(["action"])["action"][0].as_py()
    assert all(tasks[int(item["task_index"])] == item["task"] for item in items)
    mask = np.arange(6) < 5
    deltas = np.concatenate(
        [(item["action"].numpy() - item[STATE].numpy() * mask)[~item["action_is_pad"]] for item in items]
    )
    for key, rows in (("actions", deltas), ("state", np.stack([item[STATE] for item in items]))):
        rows = rows.astype(float)
        expected = {
            "mean": rows.mean(0),
            "std": rows.std(0),
            "q01": np.quantile(rows, 0.01, 0),
            "q99": np.quantile(rows, 0.99, 0),
        }
        assert written[key] == {name: pytest.approx(values, abs=1e-5) for name, values in expected.items()}


@pytest.mark.parametrize("beyond_openpi", [{"per_offset": True}, {"clip": 1}, {"method": "min_max"}, {"dims": [0, 1]}])
def test_steps_that_openpi_lacks_are_all_done_by_windrow_and_not_again(client, arm, beyond_openpi):
    version = arm.derive(transforms=[PI0[0], {**PI0[1], **beyond_openpi}, *PI0[2:]])
    dataset = opened(client, version)

    assert dataset[3]["action"].tolist() == dataset.handover.fitted.torch()[3]["action"].tolist()
    assert dataset[3]["action"].shape == (5, 32)
    neutral = {"mean": [0] * 32, "std": [1] * 32, "q01": [-1] * 32, "q99": [1] * 32}
    assert openpi.norm_stats(version, 5) == {"state": neutral, "actions": neutral}


def test_statistics_that_were_not_fitted_are_not_made_up(arm):
    with pytest.raises(ValueError, match=r"no normalize step for 'observation.state'"):
        openpi.norm_stats(arm.derive(transforms=PI0[:2]), 5)
    with pytest.raises(ValueError, match=r"has \['action'"):
        openpi.norm_stats(arm.derive(columns=["action"]), 5)
