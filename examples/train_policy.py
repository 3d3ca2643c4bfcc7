"""Trains a small policy on the demo, and survives being killed.

    python examples/train_policy.py
    torchrun --nproc-per-node 2 examples/train_policy.py

Start it again, on any number of processes, and it goes on from its last checkpoint with the same global batches.
"""

import argparse
import json
import os
from pathlib import Path
from typing import Any

import torch
import torch.distributed as distributed
from torch import nn

import windrow

CAMERA = "observation.images.front"
STATE = "observation.state"
HORIZON = 8


class Policy(nn.Module):
    """Predicts the next actions, in standard deviations, from one frame and the joint angles."""

    def __init__(self, joints: int) -> None:
        super().__init__()
        self.eye = nn.Sequential(
            nn.Conv2d(3, 8, 4, stride=4), nn.ReLU(), nn.Conv2d(8, 16, 4, stride=4), nn.ReLU(), nn.Flatten()
        )
        self.head = nn.Sequential(nn.Linear(16 * 3 * 4 + joints, 128), nn.ReLU(), nn.Linear(128, HORIZON * joints))

    def forward(self, frames: torch.Tensor, state: torch.Tensor) -> Any:
        return self.head(torch.cat([self.eye(frames), state], dim=1)).unflatten(1, (HORIZON, state.shape[1]))


def flicker(frames: torch.Tensor) -> torch.Tensor:
    """Varies the brightness. The loader seeds it by the sample's position in the run, so a resume repeats it."""
    return frames / 255 * (0.8 + 0.4 * torch.rand(()))


def start(client: windrow.Client, options: argparse.Namespace) -> Any:
    version = client.version(options.dataset).derive(
        columns=[CAMERA, STATE, "action"],
        frame_offsets={"action": range(HORIZON)},
        images={CAMERA: {"resize": [48, 64]}},
        boundary="pad",
    )
    return version.loader(
        options.batch_size, epochs=options.epochs, drop_last=True, column_transforms={CAMERA: flicker}
    )


def save(path: Path, checkpoint: dict[str, Any]) -> None:
    """Saves the weights and the loader's position in one file, by a rename, so that a crash cannot leave half of it."""
    torch.save(checkpoint, path.with_suffix(".part"))
    path.with_suffix(".part").replace(path)


def train(options: argparse.Namespace) -> None:
    client = windrow.Client()
    path = options.output / "checkpoint.pt"
    saved = torch.load(path) if path.exists() else None
    loader = client.resume(saved["loader"], column_transforms={CAMERA: flicker}) if saved else start(client, options)
    stats = loader.version.stats()

    def standardised(batch: dict[str, Any], name: str) -> Any:
        return (batch[name] - torch.tensor(stats[name]["mean"])) / torch.tensor(stats[name]["std"]).clamp(min=1e-3)

    torch.manual_seed(0)
    policy = Policy(len(stats[STATE]["mean"]))
    optimizer = torch.optim.Adam(policy.parameters(), 1e-3)
    if saved:
        policy.load_state_dict(saved["policy"])
        optimizer.load_state_dict(saved["optimizer"])
    model = nn.parallel.DistributedDataParallel(policy) if distributed.is_initialized() else policy

    for batch in loader:
        predicted = model(batch[CAMERA][:, 0], standardised(batch, STATE)[:, 0])
        errors = (predicted - standardised(batch, "action")).square().mean(2) * ~batch["action_is_pad"]
        # Ranks' shares may differ in size, so each sample is weighted by the global batch.
        loss = errors.mean(1).sum() * loader.world_size / loader.run["batch_size"]
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()

        entry = {"step": loader.step - 1, "epoch": loader.epoch, "rank": loader.rank, "loss": loss.item()}
        with (options.output / f"rank-{loader.rank}.jsonl").open("a") as log:
            print(json.dumps({**entry, "samples": batch["_sample_index"].tolist()}), file=log)
        if loader.rank == 0 and (loader.step % options.save_every == 0 or loader.step == len(loader)):
            save(
                path,
                {"policy": policy.state_dict(), "optimizer": optimizer.state_dict(), "loader": loader.state_dict()},
            )
            loader.save_checkpoint()
            print(f"step {loader.step} of {len(loader)}, epoch {loader.epoch}: loss {loss.item():.3f}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--dataset", default="pick-and-place@latest")
    parser.add_argument("--batch-size", type=int, default=32, help="over all processes")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--save-every", type=int, default=10)
    parser.add_argument("--output", type=Path, default=Path("outputs/policy"))
    options = parser.parse_args()
    options.output.mkdir(parents=True, exist_ok=True)
    if "RANK" in os.environ:
        distributed.init_process_group("gloo")
    train(options)
    if distributed.is_initialized():
        distributed.barrier()
        distributed.destroy_process_group()


if __name__ == "__main__":
    main()
