"""openpi's scripts and GR00T's dataset class themselves, each in the interpreter that a variable names."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from needs import require
from robots import CAMERA, STATE, imported

import windrow
from windrow import openpi

TESTS = Path(__file__).parent
STEPS = [
    {"op": "relative", "column": "action", "to": STATE, "dims": list(range(6))},
    *({"op": "normalize", "column": column, "method": "mean_std"} for column in ("action", STATE)),
    {"op": "pad", "column": "action", "width": 8},
]


@pytest.fixture
def run_openpi(environment, tmp_path):
    root = os.environ.get("OPENPI_ROOT")
    require(root, "openpi", "Name a checkout of openpi, with its .venv, in OPENPI_ROOT.")

    def run(job, script, *arguments, status=0):
        command = [
            Path(root, ".venv/bin/python"),
            TESTS / "tiny_openpi.py",
            job,
            Path(root, "scripts", script),
            *arguments,
        ]
        variables = {**environment, "JAX_NUM_CPU_DEVICES": "2", "JAX_PLATFORMS": "cpu", "HOME": str(tmp_path)}
        ended = subprocess.run(command, cwd=tmp_path, env=variables, capture_output=True, text=True, check=False)
        assert ended.returncode == status, ended.stderr[-5000:]
        return ended.stdout + ended.stderr

    return run


def pin_arm(server, client, name, **spec):
    table = imported(server, client, "cr5_real_v21")
    columns = {"columns": [CAMERA, STATE, "action"], "images": {CAMERA: {"resize": [24, 32]}}}
    client.create_dataset(name, "windows", {"query": {"table": table}, **columns, **spec})
    return client.pin(name)


def test_openpis_script_finds_the_statistics_that_the_version_fitted(server, client, run_openpi, tmp_path):
    # openpi counts padded actions, which these samples lack, and leaves out a last short batch, which they lack too.
    version = pin_arm(server, client, "pi0-statistics", transforms=STEPS, skip_anchors={"tail": 4})

    run_openpi("statistics", "compute_norm_stats.py", version.reference)

    theirs = json.loads((tmp_path / "assets/tiny" / version.reference / "norm_stats.json").read_text())["norm_stats"]
    unscaled = version.derive(
        columns=[STATE, "action"], images=None, frame_offsets={"action": range(5)}, boundary="pad", transforms=STEPS[:1]
    )
    samples = next(unscaled.loader(len(unscaled), framework="numpy"))
    for (key, own), column in zip(openpi.norm_stats(version, 5).items(), (STATE, "action"), strict=True):
        rows = samples[column].reshape(-1, len(own["mean"]))
        assert theirs[key]["mean"] == pytest.approx(own["mean"], abs=1e-5)
        # openpi subtracts squares in float32.
        assert theirs[key]["std"] == pytest.approx(own["std"], abs=2e-3)
        for measure, share in (("q01", 0.01), ("q99", 0.99)):
            # Its quantile is the edge of a bin near one value, where Windrow's lies between two.
            below, above = (np.quantile(rows, share + side / len(rows), axis=0) for side in (-1, 1))
            assert np.all(
                np.abs(np.subtract(theirs[key][measure], own[measure]))
                <= above - below + np.ptp(rows, axis=0) / 500 + 1e-6
            )


def test_openpis_trainer_resumes_to_the_losses_of_an_unbroken_training(server, client, run_openpi, tmp_path):
    version = pin_arm(server, client, "pi0", transforms=STEPS)
    flags = ["train", "train.py", "tiny", "--data.repo-id=pi0", "--exp-name=arm", "--save-interval=3"]
    checkpoints = tmp_path / "checkpoints/tiny/arm"

    def losses(log):
        return re.findall(r"Step \d+: .*", log)

    unbroken = losses(run_openpi(*flags, "--num-train-steps=20"))
    shutil.rmtree(checkpoints)
    first = losses(run_openpi(*flags, "--num-train-steps=8"))
    client.curate("pi0", exclude=[{"group": 0}])
    client.pin("pi0")
    second = losses(run_openpi(*flags, "--num-train-steps=20", "--resume", "--num-workers=1"))

    assert (len(unbroken), first + second) == (20, unbroken)
    assert windrow.Transforms.load(checkpoints / "19").steps[0] == version.transforms().steps[0]
    saved = json.loads((checkpoints / "19/assets/pi0/norm_stats.json").read_text())["norm_stats"]
    assert saved == openpi.norm_stats(version, 5)


def test_a_config_that_would_subtract_other_dimensions_or_twice_is_refused(server, client, run_openpi):
    pin_arm(server, client, "pi0-clipped", transforms=[STEPS[0], {**STEPS[1], "clip": 3}, *STEPS[2:]])
    pin_arm(server, client, "pi0-plain", transforms=STEPS)
    flags = ["train", "train.py", "tiny", "--exp-name=arm", "--num-train-steps=2", "--overwrite"]

    fewer = run_openpi(*flags, "--data.repo-id=pi0-plain", "--data.relative-joints=4", status=1)
    assert "in the dimensions [4, 5]" in fewer
    assert "remove DeltaActions" in run_openpi(*flags, "--data.repo-id=pi0-clipped", status=1)
    assert "Step 1:" in run_openpi(*flags, "--data.repo-id=pi0-clipped", "--data.relative-joints=0")


@pytest.mark.parametrize("recording", ["cr5_real_v21", "gr00t_picknplace_v20"])
def test_gr00t_reads_an_export_as_windrow_serves_it(server, client, tmp_path, recording):
    python = os.environ.get("GR00T_PYTHON")
    require(python, "gr00t", "Name an interpreter that has Isaac-GR00T in GR00T_PYTHON.")
    spec = {"query": {"table": imported(server, client, recording)}, "curation": {"exclude": [{"group": 0}]}}
    client.create_dataset(recording, "windows", {**spec, "frame_offsets": {"action": list(range(16))}})
    version = client.pin(recording)
    version.export(tmp_path, "lerobot", layout="v2.1")

    subprocess.run([python, TESTS / "through_gr00t.py", tmp_path / "data", tmp_path / "read.npz"], check=True)

    read, sample = np.load(tmp_path / "read.npz"), version.torch()[3]
    camera = next(column["name"] for column in version.columns if column["role"] == "camera")
    assert read["action"] == pytest.approx(sample["action"].numpy())
    assert read["state"] == pytest.approx(sample[STATE].numpy())
    assert read["mean"] == pytest.approx(version.stats()["action"]["mean"])
    assert np.abs(read["picture"].astype(int) - sample[camera][0].permute(1, 2, 0).numpy()).max() <= 2
    assert [str(read["text"])] == sample["task"]
