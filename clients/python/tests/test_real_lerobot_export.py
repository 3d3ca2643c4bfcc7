"""Exports under the real LeRobot, whose interpreter is `LEROBOT_PYTHON`."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pyarrow.parquet as pq
import pytest
from local_server import local_server
from needs import sample_data

import windrow
from windrow.lerobot import WindrowDataset

pytestmark = [
    pytest.mark.lerobot,
    pytest.mark.usefixtures("lerobot_installed"),
    pytest.mark.filterwarnings("ignore::windrow.WindrowWarning"),
]
RENUMBERED = ("episode_index", "index", "task_index")


@pytest.fixture(scope="module")
def server():
    """Without the demo, which is slow to draw."""
    with local_server() as running:
        yield running


@pytest.fixture(scope="module")
def client(server):
    return windrow.Client(server.url)


def lerobot(work, *arguments):
    command = [os.environ["LEROBOT_PYTHON"], Path(__file__).with_name("lerobot_tools.py"), *arguments]
    environment = {**os.environ, "HF_HUB_OFFLINE": "1", "HF_HOME": str(work / "hub")}
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr[-4000:]


def export_and_try(client, source, work, excluded, merge=True):
    """What LeRobot reads of each episode, by the name of the dataset that its tools made."""
    client.import_table(source, f"exports.{source.name}")
    curation = {"exclude": [{"group": episode} for episode in excluded]}
    client.create_dataset(source.name, "windows", {"query": {"table": f"exports.{source.name}"}, "curation": curation})
    client.pin(source.name).export(work, "lerobot", name="export")
    lerobot(work, "try", work / "export", work, *[source] * merge)
    return json.loads((work / "read.json").read_text())


def sample(server, name):
    return shutil.copytree(sample_data() / "lerobot" / name, server.folder / name)


def assert_same(items, expected):
    """Pictures may have been encoded again."""
    for item, other in zip(items, expected, strict=True):
        assert item.keys() == other.keys()
        for name in item.keys() - RENUMBERED:
            assert item[name] == (pytest.approx(other[name], abs=0.01) if "images" in name else other[name]), name


def assert_tools_keep_the_frames(read, kept):
    assert_same(read["export"], [read["source"][episode] for episode in kept])
    assert_same(read["deleted"], read["export"][1:])
    assert_same(read["first"] + read["second"], read["export"][:2])
    assert_same(read["before"], read["export"] + read["source"])
    assert_same(read["after"], read["source"] + read["export"])
    assert_same(read["one_of_each"], [read["source"][0], read["export"][0]])


def statistics(folder):
    return json.loads((folder / "meta/stats.json").read_text())


def test_lerobots_own_recording_comes_back_fit_for_its_tools(server, client, tmp_path):
    source = server.folder / "recorded_by_lerobot"
    lerobot(tmp_path, "record", source)

    read = export_and_try(client, source, tmp_path, excluded=[0])

    assert_tools_keep_the_frames(read, kept=[1, 2])
    assert read["export"][0]["language_persistent"][0]["content"] == "lift"
    assert "Up" in json.dumps(read["export"][0]["language_events"])
    rebuilt = statistics(tmp_path / "deleted")
    assert rebuilt.keys() == statistics(source).keys()
    assert rebuilt["action"]["mean"] == [3.5, 20]
    assert np.ravel(rebuilt["observation.images.top"]["mean"]) == pytest.approx([168 / 255] * 3, abs=0.02)


def test_a_real_recording_merges_with_its_export(server, client, tmp_path):
    read = export_and_try(client, sample(server, "cr5_two_cameras_v30"), tmp_path, excluded=[0, 1, 4, 5, 6, 7, 8, 9])

    assert_tools_keep_the_frames(read, kept=[2, 3])


def test_gr00ts_annotations_name_their_episodes_tasks(server, client, tmp_path):
    source = sample(server, "gr00t_picknplace_v20")

    read = export_and_try(client, source, tmp_path, excluded=[0, 1, 3], merge=False)

    tasks = pq.read_table(tmp_path / "export/meta/tasks.parquet")["task"].to_pylist()
    assert ["meat" in item["task"] for item in read["export"]] == [True, False]
    for item in read["export"]:
        assert tasks[item["annotation.human.action.task_description"]] == item["task"]
        assert tasks[item["annotation.human.validity"]] == "valid"
    kept, original = (json.loads((root / "meta/modality.json").read_text()) for root in (tmp_path / "export", source))
    assert kept == original
    assert statistics(tmp_path / "deleted")["action"]["count"] == [328]


def test_depth_is_what_lerobot_reads_in_the_drop_in_and_in_an_export(server, client, tmp_path):
    lerobot(tmp_path, "record-depth", server.folder / "depth")
    client.import_table(server.folder / "depth", "exports.depth")
    client.create_dataset("depth", "windows", {"query": {"table": "exports.depth"}})
    client.pin("depth").export(tmp_path, "lerobot", name="export")
    lerobot(tmp_path, "depth", server.folder / "depth", tmp_path / "source.npz")
    lerobot(tmp_path, "depth", tmp_path / "export", tmp_path / "export.npz")

    source, export = np.load(tmp_path / "source.npz"), np.load(tmp_path / "export.npz")
    items = WindrowDataset("depth", client=client)[:]
    for name in ("filmed", "whole", "real"):
        np.testing.assert_array_equal([item[name] for item in items], source[name], name, strict=True)
        np.testing.assert_array_equal(export[name], source[name], name, strict=True)
