"""From MCAP files to batches, beside rosbags and LeRobot, with a small heap. docs/performance.md has the method."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import takes
from local_server import Server, local_server
from rosbags.highlevel import AnyReader

import windrow

SIZE = float(os.environ.get("FILE_GB", "2")) * 1e9
TAKES = 100
BATCH = 32


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def align(latency: float = 0) -> dict[str, Any]:
    cameras = {f"observation.images.{name}": {"topic": f"/{name}", "latency_s": latency} for name in takes.CAMERAS}
    state = {"topic": "/joint_states", "field": "position"}
    return {"fps": takes.FPS, "task": "wave", "columns": {**cameras, "observation.state": state}}


@contextmanager
def new_server(root: Path, heap: str = "512m") -> Iterator[tuple[Server, windrow.Client]]:
    # Files that were written before must not be flushed on this server's time.
    os.sync()
    with local_server(f"-Xmx{heap}", f"--windrow.import-roots={root}", "--windrow.reads.frame-cache-size=0") as server:
        yield server, windrow.Client(server.url, progress=False)


def import_and_pin(client: windrow.Client, source: Path, name: str = "takes") -> tuple[float, float]:
    imported = timed(lambda: client.import_table(source, f"bench.{name}"))
    client.create_dataset(name, "windows", {"query": {"table": f"bench.{name}"}, "align": align()})
    return imported, timed(lambda: client.pin(name))


def read_with_rosbags(file: Path) -> None:
    with AnyReader([file]) as reader:
        for connection, _, data in reader.messages():
            reader.deserialize(data, connection.msgtype)


def copy_to_disk(file: Path) -> None:
    copy = file.with_suffix(".copy")
    subprocess.run(["dd", f"if={file}", f"of={copy}", "bs=4M", "conv=fsync", "status=none"], check=True)
    copy.unlink()


def one_large_file(root: Path) -> float:
    """Gives the seconds that its import and its pin take together."""
    file = takes.write_mcap(root, 0, takes.frames_in(SIZE))
    with new_server(root) as (server, client):
        peer, disk = timed(lambda: read_with_rosbags(file)), timed(lambda: copy_to_disk(file))
        imported, pinned = import_and_pin(client, file)
        print(
            f"import of {file.stat().st_size / 1e9:.2f} GB: {imported:.1f} s, rosbags reads it in {peer:.1f} s,"
            f" ratio {imported / peer:.2f} (target: at most 1); copying it to disk takes {disk:.1f} s"
        )
        before = set(server.home.glob("warehouse/*/*/bucket-*/*"))
        repins = []
        for latency in (0.01, 0.02, 0.03):
            client.edit_dataset("takes", align=align(latency))
            repins.append(timed(lambda: client.pin("takes")))
        new = set(server.home.glob("warehouse/*/*/bucket-*/*")) - before
        repin = statistics.median(repins)
        print(
            f"first pin: {pinned:.2f} s; after changing a latency: {repin:.2f} s, {repin / imported:.3f} of the import"
            f" (target: at most 0.05), with {len(new)} new data files beside {len(before)}"
        )
    file.unlink()
    return imported + pinned


def against_a_script(own: float, files: list[Path], root: Path) -> None:
    python = os.environ.get("LEROBOT_PYTHON")
    if not python:
        print(
            "import and pin against a script: skipped. Name an interpreter with LeRobot and rosbags in LEROBOT_PYTHON."
        )
        return
    command: list[str | Path] = [python, Path(__file__).with_name("convert.py"), root / "converted", *files]
    peer = float(subprocess.run(command, check=True, capture_output=True, text=True).stdout.split()[-1])
    print(
        f"import and pin: {own:.1f} s; a script with LeRobot's writer takes {peer:.0f} s for {len(files)}% of as much,"
        f" so it is {peer * TAKES / len(files) / own:.0f} times as slow (target: at least 10)"
    )


def peak_memory(server: Server) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) >> 10


def batches(client: windrow.Client, frames: Path) -> None:
    client.import_table(frames, "bench.frames", options={"fps": takes.FPS, "task": "wave"})
    client.create_dataset("frames", "windows", {"query": {"table": "bench.frames"}})
    versions = [
        each.derive(columns=list(align()["columns"])) for each in (client.version("takes"), client.pin("frames"))
    ]
    random = np.random.default_rng(0)

    def seconds(version: windrow.Version) -> float:
        return timed(lambda: version.read_batch(random.integers(len(version), size=BATCH).tolist(), "rgb"))

    rounds = [[seconds(version) for version in versions] for _ in range(60)]
    aligned, plain = BATCH / np.median(rounds[10:], axis=0)
    print(
        f"shuffled batches: {aligned:.0f} samples/s, a frame table {plain:.0f}, ratio {aligned / plain:.2f}"
        " (target: at least 0.9)"
    )


def main(root: Path) -> None:
    own = one_large_file(root)
    few, many, frames = (root / name for name in ("few", "many", "frames"))
    for folder in (few, many, frames):
        folder.mkdir()
    length = takes.frames_in(SIZE / TAKES)
    files = [takes.write_mcap(many, take, length) for take in range(TAKES)]
    for take, file in enumerate(files[: TAKES // 10]):
        (few / file.name).hardlink_to(file)
        takes.write_frames(frames, take, length)

    # A JVM fills whatever heap it has, so only a small one shows whether memory grows with the recordings.
    with new_server(root, "192m") as (server, client):
        small = sum(import_and_pin(client, few)), peak_memory(server)
        batches(client, frames)
    with new_server(root, "192m") as (server, client):
        large = sum(import_and_pin(client, many)), peak_memory(server)
    print(
        f"import and pin of {TAKES} recordings: {large[0]:.1f} s and {large[1]} MiB, of a tenth {small[0]:.1f} s and"
        f" {small[1]} MiB, ratios {large[0] / small[0]:.1f} (target: at most 12) and {large[1] / small[1]:.2f} (flat)"
    )
    against_a_script(own, files[:5], root)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="windrow-takes-") as scratch:
        main(Path(scratch).resolve())
