"""How long LeRobot's trainer waits for data, with image augmentation on. docs/performance.md has the method."""

import os
import re
import statistics
import subprocess
import tempfile
from pathlib import Path

from cold import TRIALS, bench, lerobot_python, restart_empty, verdict
from work import POLICIES, Recording

STEPS = 60
FLAGS = [
    *("--policy.type=act", "--policy.dim_model=32", "--policy.dim_feedforward=32", "--policy.n_heads=2"),
    *("--policy.n_encoder_layers=1", "--policy.use_vae=false", "--policy.pretrained_backbone_weights=null"),
    *("--policy.device=cpu", "--policy.push_to_hub=false", "--dataset.image_transforms.enable=true"),
    *("--batch_size=8", "--num_workers=2", f"--steps={STEPS}", "--log_freq=1", "--save_checkpoint=false"),
]


def waited(python: str, module: str, *source: str, url: str = "") -> tuple[float, float]:
    """The waits that the trainer logs: for the first step, in which its workers start, and for all the others."""
    with tempfile.TemporaryDirectory() as scratch:
        command = [
            python,
            str(Path(__file__).with_name("tiny_backbone.py")),
            module,
            *FLAGS,
            *source,
            f"--output_dir={scratch}/out",
        ]
        done = subprocess.run(command, env={**os.environ, "WINDROW_URL": url}, capture_output=True, text=True)
    waits = re.findall(r"data_s:([\d.]+)", done.stderr)
    if len(waits) != STEPS:
        raise RuntimeError(f"The trainer logged {len(waits)} of {STEPS} steps:\n{done.stderr}")
    return float(waits[0]), sum(map(float, waits[1:]))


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
            turns.append((*ours, *theirs))
    our_first, our_rest, their_first, their_rest = map(statistics.median, zip(*turns, strict=True))
    ratio = our_rest / their_rest
    print(f"Waiting for the first step: {our_first:.1f} s, and {their_first:.1f} s with LeRobot's own loader")
    print(f"Waiting in the next {STEPS - 1}: {our_rest:.1f} s and {their_rest:.1f} s")
    print(f"  ratio {ratio:.2f} ({verdict(ratio <= 1 / 3, 'at most a third')})")


if __name__ == "__main__":
    main()
