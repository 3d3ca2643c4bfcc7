"""A million frames, and a tenth of that, each on a server that has just started. docs/performance.md has the method."""

import contextlib
import itertools
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from cold import lerobot_python, peer_rate, restart_empty
from limits import resident_outside
from local_server import local_server
from made_recording import looped, pattern, write_recording
from work import BATCH_SIZE, POLICIES, Recording

import windrow

EPISODES = 2000
EPISODE = 500
SIZE = (96, 128)
CAMERAS = ["observation.images.top"]
SAMPLES = 50_000


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def open_gallery(client: windrow.Client) -> None:
    """What the gallery asks for before its pictures."""
    rows = client.transport.get("/datasets/arm/review")["rows"]["id"]
    client.transport.read("GET", f"/versions/{rows}/groups")


def measure(recording: Recording) -> dict[str, float]:
    cache = f"--windrow.reads.frame-cache-size={recording.decoded_bytes // 10}B"
    with local_server("-Xmx1g", f"--windrow.import-roots={recording.folder}", cache) as server:
        client = windrow.Client(server.url, progress=False)
        figures = {"import, s": seconds(lambda: client.import_table(recording.folder, "bench.arm"))}
        spec = {"query": {"table": "bench.arm"}, "frame_offsets": POLICIES["ACT"].offsets(CAMERAS), "boundary": "pad"}
        client.create_dataset("arm", "windows", spec)
        figures["pin, s"] = seconds(lambda: client.pin("arm"))
        figures["gallery, s"] = seconds(lambda: open_gallery(client))
        figures["quality checks, s"] = seconds(lambda: client.version("arm@1").check())
        restart_empty(server)
        with contextlib.closing(client.version("arm@1").loader(BATCH_SIZE)) as loader:
            steps = itertools.islice(loader, SAMPLES // BATCH_SIZE)
            figures["samples/s"] = SAMPLES / seconds(lambda: sum(1 for _ in steps))
        figures["memory outside the cache, MiB"] = resident_outside(server.process.pid, server.home / "cache") >> 20
        return figures


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        encoding = looped(pattern(*SIZE), EPISODE, Path(scratch, "clip.mp4"))
        results = []
        for episodes in EPISODES // 10, EPISODES:
            folder = Path(scratch, str(episodes))
            write_recording(folder, [EPISODE] * episodes, CAMERAS, SIZE, encoding, per_video=100)
            results.append(measure(Recording.at(folder)))
        tenth, whole = results
        print(f"{EPISODES // 10:,} and {EPISODES:,} episodes of {EPISODE} frames")
        for name, value in whole.items():
            print(f"  {name:32}{tenth[name]:10,.2f}{value:10,.2f}{value / tenth[name]:8.1f}x")
        if python := lerobot_python():
            lerobot = peer_rate(python, "lerobot", Recording.at(folder), "ACT")
            print(f"  LeRobot at the full size: {lerobot:,.0f} samples/s, ratio {whole['samples/s'] / lerobot:.1f}")


if __name__ == "__main__":
    main()
