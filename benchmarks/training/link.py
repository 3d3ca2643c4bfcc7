"""An import that links its videos, beside one that copies them. docs/performance.md has the method."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from cold import TRIALS, verdict
from local_server import local_server
from made_recording import footage, looped, write_recording

import windrow

GIGABYTES = float(os.environ.get("VIDEO_GB", "20"))
EPISODE = 900
EPISODES_PER_VIDEO = 20
CAMERAS = ["observation.images.top", "observation.images.wrist"]


def seconds(recording: Path, videos: str) -> float:
    with local_server(f"--windrow.import-roots={recording}") as server:
        began = time.perf_counter()
        windrow.Client(server.url, progress=False).import_table(
            recording, "bench.recording", options={"videos": videos}
        )
        return time.perf_counter() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        clip, recording = Path(scratch, "clip.mp4"), Path(scratch, "recording")
        encoding = looped(footage(), EPISODE, clip)
        episodes = round(GIGABYTES * 1e9 / clip.stat().st_size / len(CAMERAS))
        write_recording(recording, [EPISODE] * episodes, CAMERAS, (480, 640), encoding, EPISODES_PER_VIDEO)
        turns = [[seconds(recording, videos) for videos in ("link", "copy")] for _ in range(TRIALS)]
    linked, copied = map(statistics.median, zip(*turns, strict=True))
    ratio = linked / copied
    print(f"Import of {GIGABYTES:g} GB of video in {episodes * EPISODE:,} rows")
    print(f"  linked {linked:.1f} s, copied {copied:.1f} s, ratio {ratio:.2f} ({verdict(ratio <= 0.1, 'at most 0.1')})")


if __name__ == "__main__":
    main()
