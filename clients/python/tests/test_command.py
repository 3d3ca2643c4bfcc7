"""The `windrow` command, and the package as people install it."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest

from windrow.cli import main

PACKAGE = Path(__file__).parents[1]


@pytest.fixture
def windrow(server, capsys):
    def run(*arguments, status=0):
        assert main(["--url", server.url, *map(str, arguments)]) == status
        printed = capsys.readouterr()
        return printed.err if status else printed.out

    return run


def test_a_recording_goes_from_import_to_a_version(server, demo, windrow, tmp_path):
    spec = tmp_path / "spec.json"
    spec.write_text(json.dumps({"query": {"table": "cli.arm"}, "stride": 2}), "utf-16")

    assert f"{len(demo):,} rows" in windrow(
        "import", server.demo_recording, "cli.arm", "--exclude", "observation.images.wrist"
    )
    windrow("define", "by-command", spec)
    assert "by-command@1" in windrow("pin", "by-command", "-m", "red \x1b[31m")
    windrow("define", "by-command", '{"query": {"table": "cli.arm"}}', "--replace")
    assert f"by-command@2: {len(demo):,} samples" in windrow("pin", "by-command")

    assert "red  [31m" in windrow("list", "versions", "by-command")
    assert "cli.arm" in windrow("list", "tables")
    assert json.loads(windrow("show", "by-command@1"))["spec"]["stride"] == 2
    assert "observation.images.wrist" not in json.loads(windrow("show", "cli.arm"))["features"]


def test_topics_are_listed_and_a_latency_is_saved_only_when_asked(client, windrow):
    assert "sensor_msgs/msg/JointState" in windrow("topics", "demo.raw_takes")
    windrow("define", "takes", windrow("suggest", "demo.raw_takes"))

    assert "has a latency of 0.1" in windrow("latency", "takes", "observation.images.front", "observation.state")
    assert client.dataset("takes")["revision"] == 1
    assert "no column 'front'" in windrow("latency", "takes", "front", "action", status=1)
    assert "gives no numbers" in windrow("latency", "takes", "observation.images.front", "task", status=1)
    assert "holds no streams" in windrow("topics", "demo.pick_and_place", status=1)


def test_mistakes_end_in_a_sentence(windrow):
    assert "not JSON" in windrow("define", "broken", "{query}", status=1)
    assert "absent.json" in windrow("define", "broken", "absent.json", status=1)
    assert "no table 'no.such'" in windrow("define", "broken", '{"query": {"table": "no.such"}}', status=1)
    assert "'nothing'" in windrow("show", "nothing", status=1)


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_package_works_outside_the_checkout_without_torch(server, source, tmp_path):
    def call(*command, **options):
        return subprocess.run(command, cwd=tmp_path, check=True, stdout=subprocess.PIPE, text=True, **options).stdout

    copy = tmp_path / "repository/clients/python"
    shutil.copytree(PACKAGE, copy, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    offline = ["--no-deps", "--no-index", "--no-build-isolation", "--no-cache-dir"]
    if source == "wheel":
        call(sys.executable, "-m", "pip", "wheel", *offline, copy)
        requirement = next(tmp_path.glob("windrow_client-*.whl"))
    else:
        for step in (["init"], ["add", "."], ["commit", "-m", "Copy"]):
            call("git", "-C", "repository", "-c", "user.name=test", "-c", "user.email=test@localhost", *step)
        requirement = f"git+{(tmp_path / 'repository').as_uri()}#subdirectory=clients/python"
    call(sys.executable, "-m", "pip", "install", *offline, "--target", "site", requirement)
    (tmp_path / "site/torch.py").write_text("raise ImportError('PyTorch is an extra')")

    environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site"), "WINDROW_URL": server.url}
    assert "pick-and-place" in call(tmp_path / "site/bin/windrow", "list", env=environment)
    assert (tmp_path / "site/windrow/py.typed").exists()
    assert (tmp_path / "site/bin/windrow-lerobot-train").exists()


def test_a_token_is_made_listed_and_revoked(windrow):
    secret = windrow("token", "night shift", "trainer", "--days", 7).strip()
    row = windrow("list", "tokens").splitlines()[1]
    windrow("revoke", row.split()[0])

    assert secret.startswith("wr_")
    assert "night shift  trainer" in row
    assert row.endswith("-")
    assert not windrow("list", "tokens").splitlines()[1].endswith("-")


def test_options_reach_an_import_and_an_export(server, windrow, tmp_path):
    (server.folder / "days.csv").write_text("day\n01/04/2025\n03/04/2025\n05/04/2025\n")
    windrow("import", "days.csv", "cli.days", "--option", "date_order=dmy", "--where", "day > '2025-04-01'")
    windrow("define", "days", '{"query": {"table": "cli.days"}}', "--kind", "sequences")
    windrow("pin", "days")

    assert "2 files" in windrow("export", "days", tmp_path, "--set", "rows_per_file=1")
    assert str(pq.read_table(tmp_path / "data-00001.parquet")["day"][0]) == "2025-04-05"
    windrow("manifest", "days@1", tmp_path / "manifest.json")
    assert json.loads((tmp_path / "manifest.json").read_text())["manifest"]["num_samples"] == 2
