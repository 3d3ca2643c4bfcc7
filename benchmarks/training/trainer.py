"""How long LeRobot's trainer waits for data, with image augmentation on. docs/performance.md has the method."""

import os
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from cold import TRIALS, bench, lerobot_python, restart_empty, verdict
from work import POLICIES, Recording

STEPS = 20
# The smallest policy that LeRobot has with a camera. Its backbone is a ResNet all the same.
FLAGS = [
    *("--policy.type=act", "--policy.dim_model=32", "--policy.dim_feedforward=32", "--policy.n_heads=2"),
    *("--policy.n_encoder_layers=1", "--policy.use_vae=false", "--policy.pretrained_backbone_weights=null"),
    *("--policy.device=cpu", "--policy.push_to_hub=false", "--dataset.image_transforms.enable=true"),
    *("--batch_size=2", "--num_workers=2", f"--steps={STEPS}", "--log_freq=1", "--save_checkpoint=false"),
]


def waited(python: str, module: str, *source: str, url: str = "") -> float:
    """The sum of the waits that the trainer logs."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [python, "-m", module, *FLAGS, *source, f"--output_dir={scratch}/out"]
        done = subprocess.run(command, env={**os.environ, "WINDROW_URL": url}, capture_output=True, text=True)
    waits = re.findall(r"data_s:([\d.]+)", done.stderr)
    if len(waits) != STEPS:
        raise RuntimeError(f"The trainer logged {len(waits)} of {STEPS} steps:\n{done.stderr}")
    return sum(map(float, waits))


def main() -> None:
    python = lerobot_python()
    if not python or not os.environ.get("RECORDING"):
        print("LeRobot's trainer is not measured: set LEROBOT_PYTHON and RECORDING.")
        return
    recording = Recording.at(Path(os.environ["RECORDING"]).resolve())
    turns = []
    with bench(recording) as cold:
        version = cold.pin(POLICIES["ACT"])
        for _ in range(TRIALS):
            folder = ("--dataset.repo_id=local/recording", f"--dataset.root={recording.folder}")
            theirs = waited(python, "lerobot.scripts.lerobot_train", *folder)
            restart_empty(cold.server)
            ours = waited(python, "windrow.lerobot.train", f"--dataset.repo_id={version.id}", url=cold.server.url)
            turns.append((ours, theirs))
    ours, theirs = map(statistics.median, zip(*turns, strict=True))
    print(f"Waiting for data in {STEPS} steps: {ours:.2f} s, and {theirs:.2f} s with LeRobot's own loader")
    print(f"  ratio {ours / theirs:.2f} ({verdict(ours <= theirs / 3, 'at most a third')})")


if __name__ == "__main__":
    main()
