"""The launcher and the drop-in with LeRobot itself, in the interpreter that `LEROBOT_PYTHON` names."""

import json
import os
import re
import shlex
import shutil
import signal
import subprocess
from pathlib import Path

import pytest
from local_server import local_server
from needs import sample_data
from robots import mixed_robots

import windrow

NAMED = os.environ.get("LEROBOT_PYTHON", "")
PYTHON = os.path.abspath(shutil.which(NAMED) or NAMED)
TESTS = Path(__file__).parent
RECORDINGS = Path(os.environ.get("SAMPLE_DATA") or "absent", "lerobot")
MANUAL = (TESTS.parents[2] / "docs/python.md").read_text()
TRAIN, RESUME, ON_TWO_RANKS = map(shlex.split, re.findall(r"```sh\n(.*windrow-lerobot-train .*)\n```", MANUAL))
SMALL = [
    *("--policy.dim_model=32", "--policy.dim_feedforward=32", "--policy.n_heads=2", "--policy.n_encoder_layers=1"),
    *("--policy.n_vae_encoder_layers=1", "--policy.chunk_size=8", "--policy.n_action_steps=8", "--policy.device=cpu"),
    *("--policy.pretrained_backbone_weights=null", "--batch_size=4", "--max_eval_samples=8", "--log_freq=1"),
]

NORMALISES_NOTHING = """
import sys, torch
from lerobot.configs import PreTrainedConfig
from lerobot.policies import make_pre_post_processors
before, after = make_pre_post_processors(PreTrainedConfig.from_pretrained(sys.argv[1]), sys.argv[1])
values = torch.randn(1, 44)
torch.testing.assert_close(before({"observation.state": values})["observation.state"], values)
torch.testing.assert_close(after(values), values)
"""

pytestmark = [pytest.mark.lerobot, pytest.mark.usefixtures("lerobot_installed")]


@pytest.fixture(scope="module")
def server():
    with local_server("--windrow.demo=true") as running:
        yield running


@pytest.fixture(scope="module")
def client(server):
    return windrow.Client(server.url)


@pytest.fixture(scope="module")
def launcher(tmp_path_factory):
    """The command as pip would install it."""
    module, function = re.search(
        r'windrow-lerobot-train = "(.*):(.*)"', (TESTS.parent / "pyproject.toml").read_text()
    ).groups()
    script = tmp_path_factory.mktemp("bin") / "windrow-lerobot-train"
    script.write_text(f"#!{PYTHON}\nfrom {module} import {function}\nif __name__ == '__main__':\n    {function}()\n")
    script.chmod(0o755)
    torchrun = script.with_name("torchrun")
    torchrun.write_text(f'#!/bin/sh\nexec "{PYTHON}" -m torch.distributed.run "$@"\n')
    torchrun.chmod(0o755)
    return script


@pytest.fixture
def run(server, launcher, tmp_path):
    environment = {
        **os.environ,
        "PATH": f"{launcher.parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(Path(windrow.__file__).parents[1]),
        "WINDROW_URL": server.url,
        "HF_HUB_OFFLINE": "1",
        "HF_HOME": str(tmp_path / "hub"),
        "OMP_NUM_THREADS": "1",
    }

    def run_command(*command, status=0):
        # A file, since a killed trainer's workers would hold a pipe open.
        with (tmp_path / "log").open("w+") as log:
            ended = subprocess.run(command, cwd=tmp_path, env=environment, stdout=log, stderr=log, check=False)
            log.seek(0)
            output = log.read()
        assert ended.returncode == status, output[-5000:]
        return output

    return run_command


@pytest.fixture(scope="module")
def spec(server, client):
    """The real recording where the sample data is at hand, and else the demo's."""
    recording = server.demo_recording
    if RECORDINGS.is_dir():
        recording = shutil.copytree(RECORDINGS / "cr5_real_v21", server.folder / "cr5")
    client.import_table(recording, "robots.pick")
    camera = next(name for name in client.table("robots.pick")["features"] if name.startswith("observation.images"))
    spec = {
        "query": {"table": "robots.pick"},
        "columns": [camera, "observation.state", "action"],
        "images": {camera: {"resize": [48, 64]}},
    }
    client.create_dataset("pick", "windows", spec)
    return spec


def record_in(checkpoint):
    return json.loads((checkpoint / "training_state/windrow.json").read_text())


def episodes_of(version):
    return set(version.groups()["episode_index"].to_pylist())


def test_a_killed_training_resumes_to_the_weights_of_an_unbroken_one(client, spec, launcher, run, tmp_path):
    client.curate("pick", exclude=[{"group": 1, "reason": "dropped it"}], trim=[{"group": 2, "first": 5}])
    client.edit_dataset("pick", splits={"seed": 2, "fractions": {"train": 0.6, "val": 0.4}})
    version = client.pin("pick")
    flags = [*SMALL, "--steps=7", "--save_freq=3", "--dataset.image_transforms.enable=true"]
    checkpoints = tmp_path / "outputs/pick/checkpoints"

    def weights(step):
        return (checkpoints / f"{step:06}/pretrained_model/model.safetensors").read_bytes()

    unbroken = run(*TRAIN, *flags, "--num_workers=0")
    halfway, final = weights(3), weights(7)
    shutil.rmtree(checkpoints.parent)
    run(PYTHON, TESTS / "killed.py", "4", launcher, *TRAIN[1:], *flags, "--num_workers=1", status=-signal.SIGKILL)
    assert record_in(checkpoints / "last")["step"] == 3
    client.curate("pick", exclude=[{"group": 3}])
    client.pin("pick")
    resumed = run(*RESUME, "--num_workers=2", "--dataloader_multiprocessing_context=fork")

    assert (weights(7) == final, final == halfway) == (True, False)
    record = record_in(checkpoints / "last")
    train, val = (episodes_of(version.derive(split=name)) for name in ("train", "val"))
    assert episodes_of(client.version(record["version"])) == train
    assert f"Training on {len(train)} episodes, with {len(val)} held out" in resumed
    losses = [re.findall(r"step (\d): eval_loss=([\d.]+)", log) for log in (unbroken, resumed)]
    assert [step for step, _ in losses[0]] == ["3", "6"]
    assert losses[1] == losses[0][1:]
    assert [each["step"] for each in client.checkpoints(record["run"])] == [7, 6, 3]


def test_two_ranks_share_a_run_and_eval_split_needs_no_task_column(client, spec, run, tmp_path):
    client.edit_dataset("pick", curation=None, splits=None)
    everything = episodes_of(client.pin("pick"))

    log = run(*ON_TWO_RANKS, *SMALL, "--steps=2", "--num_workers=0", "--dataset.eval_split=0.1", "--eval_steps=2")

    (last,) = tmp_path.glob("outputs/train/*/*/checkpoints/last")
    trained = client.version(record_in(last)["version"])
    assert [each["batch_size"] for each in client.runs(trained)] == [8]
    assert episodes_of(trained) < everything
    assert max(everything) not in episodes_of(trained)
    assert "step 2: eval_loss=" in log


def test_the_demos_raw_recording_trains_a_policy(client, run, tmp_path):
    align = client.suggest_alignment("demo.raw_takes")
    images = {name: {"resize": [48, 64]} for name in align["columns"] if "images" in name}
    client.create_dataset("raw", "windows", {"query": {"table": "demo.raw_takes"}, "align": align, "images": images})
    client.pin("raw")
    command = [word.replace("repo_id=pick", "repo_id=raw") for word in TRAIN]

    log = run(*command, *SMALL, "--steps=30", "--num_workers=0", "--policy.optimizer_lr=1e-3")

    losses = [float(loss) for loss in re.findall(r" loss:([\d.]+)", log)]
    assert sum(losses[-5:]) < sum(losses[:5]) / 2
    (last,) = tmp_path.glob("outputs/*/checkpoints/last")
    assert client.version(record_in(last)["version"]).alignment["observation.images.wrist"]["stale"] > 0


def test_the_drop_in_gives_what_lerobots_dataset_gives(server, client, run):
    recording = shutil.copytree(sample_data() / "lerobot/cr5_two_cameras_v30", server.folder / "two")
    client.import_table(recording, "robots.two")
    client.create_dataset("two", "windows", {"query": {"table": "robots.two"}})

    run(PYTHON, TESTS / "against_lerobot.py", recording, client.pin("two").id)


def test_two_robots_train_one_policy_whose_checkpoint_undoes_each_ones_steps(server, client, run, tmp_path):
    mixture = mixed_robots(server, client, "robots")
    command = [word.replace("repo_id=pick", "repo_id=robots") for word in TRAIN]

    log = run(*command, *SMALL, "--steps=30", "--num_workers=0", "--policy.optimizer_lr=1e-3")

    losses = [float(loss) for loss in re.findall(r" loss:([\d.]+)", log)]
    assert sum(losses[-5:]) < sum(losses[:5]) / 2
    (last,) = tmp_path.glob("outputs/*/checkpoints/last")
    transforms = windrow.Transforms.load(last / "pretrained_model")
    assert transforms.fingerprint == client.version(record_in(last)["version"]).fingerprint != mixture.fingerprint
    assert [len(part.invert("action", [0] * 44)) for part in transforms.parts.values()] == [7, 44]
    run(PYTHON, "-c", NORMALISES_NOTHING, last / "pretrained_model")
