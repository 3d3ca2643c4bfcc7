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


def waited(python: str, module: str, *source: str, url: str = "") -> tuple[float, float, float]:
    """The wait for the first step, in which the workers start. Then the waits for the others, and their whole time."""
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
    times = [(float(asked), float(got)) for asked, got in re.findall(r"^batch (\S+) (\S+)$", done.stdout, re.M)]
    if len(times) != STEPS:
        raise RuntimeError(f"The trainer took {len(times)} of {STEPS} steps:\n{done.stderr}")
    waits = [got - asked for asked, got in times]
    return waits[0], sum(waits[1:]), times[-1][1] - times[0][1]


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
    medians = map(statistics.median, zip(*turns, strict=True))
    our_first, our_rest, our_whole, their_first, their_rest, their_whole = medians
    ratio = our_rest / their_rest
    print(f"Waiting for the first step: {our_first:.1f} s, and {their_first:.1f} s with LeRobot's own loader")
    print(f"Waiting in the next {STEPS - 1}: {our_rest:.1f} s and {their_rest:.1f} s")
    print(f"  of {our_whole:.1f} s and {their_whole:.1f} s in all")
    print(f"  ratio {ratio:.2f} ({verdict(ratio <= 1 / 3, 'at most a third')})")


if __name__ == "__main__":
    main()
