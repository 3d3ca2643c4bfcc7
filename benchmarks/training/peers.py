"""One peer's best samples a second: `peers.py baseline|lerobot FOLDER POLICY`. It runs without Windrow."""

import sys
import time
import warnings
from pathlib import Path
from typing import Any

import pyarrow.parquet as pq
import torch
from torch.utils.data import DataLoader, Dataset
from torchcodec.decoders import VideoDecoder
from work import BATCH_SIZE, POLICIES, Policy, Recording

MOST_SAMPLES = 3200


class BareFrames(Dataset[Any]):
    """An item is one call of torchcodec's `get_frames_at` for each camera."""

    def __init__(self, recording: Recording, policy: Policy) -> None:
        files = sorted((recording.folder / "data").rglob("*.parquet"))
        self.in_episode = [i for file in files for i in pq.read_table(file)["frame_index"].to_pylist()]
        self.frames = [
            [(video, i) for video in recording.videos(camera) for i in range(len(VideoDecoder(video)))]
            for camera in recording.cameras
        ]
        self.offsets = policy.observations
        self.decoders: dict[Path, VideoDecoder] = {}

    def __len__(self) -> int:
        return len(self.in_episode)

    def __getitem__(self, row: int) -> list[torch.Tensor]:
        pictures = []
        for video, ordinal in (frames[row] for frames in self.frames):
            if video not in self.decoders:
                self.decoders[video] = VideoDecoder(video, seek_mode="approximate")
            wanted = [ordinal + max(offset, -self.in_episode[row]) for offset in self.offsets]
            pictures.append(self.decoders[video].get_frames_at(wanted).data)
        return pictures


def lerobot_dataset(recording: Recording, policy: Policy) -> Any:
    from lerobot.datasets.lerobot_dataset import LeRobotDataset

    seconds = {
        name: [i / recording.fps for i in offsets] for name, offsets in policy.offsets(recording.cameras).items()
    }
    return LeRobotDataset(
        "local/recording",
        root=recording.folder,
        delta_timestamps=seconds,
        video_backend="torchcodec",
        return_uint8=True,
    )


def rate(dataset: Any, workers: int) -> float:
    """An epoch, or the start of a long one, once the workers have started and opened their videos."""
    order = torch.randperm(len(dataset))[:MOST_SAMPLES].tolist()
    sampler = order[: BATCH_SIZE * max(1, workers)]
    loader = DataLoader(dataset, BATCH_SIZE, sampler=sampler, num_workers=workers, persistent_workers=workers > 0)
    for _ in loader:
        pass
    sampler[:] = order
    start = time.perf_counter()
    batches = sum(1 for _ in loader)
    seconds = time.perf_counter() - start
    if batches * BATCH_SIZE < len(order):
        raise RuntimeError(f"The epoch had only {batches} batches")
    return len(order) / seconds


def main() -> None:
    warnings.filterwarnings("ignore", "This DataLoader will create")
    peer, recording, policy = sys.argv[1], Recording.at(Path(sys.argv[2])), POLICIES[sys.argv[3]]
    if peer == "baseline":
        print(rate(BareFrames(recording, policy), 2))
    else:
        # No workers comes last: decoders opened in this process would be shared by workers forked later.
        print(max(rate(lerobot_dataset(recording, policy), workers) for workers in (4, 2, 0)))


if __name__ == "__main__":
    main()
