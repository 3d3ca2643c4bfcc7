import pytest
import torch

import windrow
from windrow.lerobot import WindrowDataset

FRONT = "observation.images.front"
WRIST = "observation.images.wrist"


def test_the_checks_find_the_demos_faults_and_their_trim_mends_one(client, demo):
    findings = demo.check()

    assert [(each["group"], each["check"], each["column"]) for each in findings] == [
        (3, "idle_ends", None),
        (6, "signal_jump", "observation.state"),
        (8, "frozen_video", WRIST),
        (10, "bad_exposure", FRONT),
    ]
    measures = {each["group"]: each["measures"] for each in demo.quality_report()["groups"]}
    assert min(measures, key=lambda group: measures[group][f"brightness:{FRONT}"]) == 10

    client.create_dataset("mended", "windows", {**demo.spec, "columns": ["action"], "frame_offsets": {}})
    before = client.pin("mended")
    trim = {name: findings[0][name] for name in ("group", "first", "last")}
    client.curate("mended", trim=[trim])
    after = client.pin("mended")
    assert [each["check"] for each in after.check()] == []
    assert after.diff(before)["groups"]["trimmed"][0]["to"] == [trim["first"], trim["last"]]
    assert "idle_ends" not in [each["check"] for each in before.check(idle_share=0.9)]
    assert client.restore("mended", 1)["spec"] == client.revisions("mended")[-1]["spec"]


def test_search_by_picture_or_vector_gives_versions_around_the_hits(demo):
    by_picture = demo.search(WRIST, like_samples=[50, -1], k=3)
    assert [hits[0]["row_id"] for hits in by_picture] == [50, len(demo) - 1]

    state = demo.torch()[50]["observation.state"][1:]
    (hits,) = demo.search("observation.state", state, k=4, where="episode_index > 0")
    (around,) = demo.derive_from_search("observation.state", state, k=4, where="episode_index > 0")

    assert [hit["distance"] for hit in hits] == sorted(hit["distance"] for hit in hits)
    served = around.batch(range(len(around))).select(["episode_index", "frame_index"]).to_pylist()
    assert served == sorted((hit["keys"] for hit in hits), key=lambda keys: tuple(keys.values()))
    assert min(keys["episode_index"] for keys in served) > 0


def test_the_drop_in_numbers_relabelled_tasks(client, demo):
    relabel = [{"group": 0, "column": "task", "value": "Wave.", "first": 5}]
    dataset = WindrowDataset(demo.derive(curation={"relabel": relabel}).id, client=client)

    items = dataset.__getitems__([4, 5, -1])

    assert items[1]["task"] == "Wave."
    assert [dataset.meta.tasks.iloc[int(item["task_index"])].name for item in items] == [each["task"] for each in items]


def test_the_drop_in_reads_a_mixture_with_renamed_cameras(client, demo):
    parts = [
        {
            "version": demo.derive(columns=[camera, "action"], frame_offsets={}).id,
            "name": camera,
            "weight": weight,
            "rename": {camera: "observation.image"},
        }
        for camera, weight in ((FRONT, 3), (WRIST, 1))
    ]
    client.create_dataset("both", "mixture", {"parts": parts})
    dataset = WindrowDataset(
        client.pin("both").id, delta_timestamps={"observation.image": [-1 / 15, 0]}, return_uint8=True, client=client
    )

    raw = next(dataset.version.loader(8))
    batch = dataset.reshape(raw, batched=True)

    assert batch["_dataset_name"].count(FRONT) == pytest.approx(6, abs=1)
    for name, index, frames in zip(batch["_dataset_name"], batch["index"], batch["observation.image"], strict=True):
        assert torch.equal(frames, demo.torch()[index - len(demo) * (name == WRIST)][name])
    assert (dataset.num_episodes, dataset.meta.camera_keys) == (24, ["observation.image"])
    assert dataset.meta.stats["observation.image"]["mean"].shape == (3, 1, 1)


def test_a_models_labels_are_loaded_at_once_and_the_history_names_it(server, client, pin):
    stored = pin({"episode_index": [row // 100 for row in range(5000)], "x": [0.0] * 5000})
    labels = [
        {"group": row // 100, "column": "subtask", "value": f"step {row % 7}", "first": row, "last": row}
        for row in range(5000)
    ]
    columns = {"subtask": {"type": "text", "default": ""}}

    windrow.Client(server.url, author="labeller-v2").curate(stored.dataset, columns=columns, relabel=labels)
    client.curate(stored.dataset, skip=[{"group": 0, "first": 1, "last": 98}])

    labelled = client.pin(stored.dataset)
    assert labelled.rows(["subtask"])["subtask"].to_pylist() == [label["value"] for label in labels]
    assert labelled.batch([0, 1])["frame_index"].to_pylist() == [0, 99]
    assert client.revisions(stored.dataset)[1]["author"] == "labeller-v2"


def test_a_pause_inside_an_episode_is_found_and_its_skip_leaves_the_motion(client, pin):
    motion = [*range(40), *[40] * 60, *range(41, 81)]
    stored = pin({"action": [[float(value), 0.0] for value in motion]})

    (pause,) = [each for each in stored.check() if each["check"] == "idle_stretch"]
    client.curate(stored.dataset, skip=[{name: pause[name] for name in ("group", "first", "last")}])

    left = client.pin(stored.dataset).torch()[:]
    assert {int(each["action"][0][0]) for each in left} >= set(range(81)) - {40}
    assert len(left) < 85
