"""Batches from the server to tensors in this process, beside the peers. docs/performance.md has the method."""

import contextlib
import importlib.util
import itertools
import os
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from limits import decoding_limit, resident_outside, wait_until_idle
from local_server import Server, local_server
from work import BATCH_SIZE, POLICIES, Policy, Recording

import windrow
from windrow.loader import Loader

TARGETS = {
    "frame cache off": 1.6,
    "first epoch, cache empty": 2.7,
    "later epochs, cache a quarter": 2,
    "later epochs, all cached": 12,
    "later epochs, 224 by 224": 50,
}
READERS = 16
MEMORY_EPOCHS = 20
_NAMES = itertools.count()


class Bench:
    """A server with a frame cache of a given size."""

    def __init__(self, server: Server, recording: Recording) -> None:
        self.server = server
        self.client = windrow.Client(server.url, progress=False)
        self.recording = recording

    def unread_version(self, policy: Policy) -> windrow.Version:
        """Of a new copy of the recording, so that no cache knows its frames."""
        name = f"copy{next(_NAMES)}"
        self.client.import_table(self.recording.folder, f"bench.{name}")
        spec = {"query": {"table": f"bench.{name}"}, "frame_offsets": policy.offsets(self.recording.cameras)}
        self.client.create_dataset(name, "windows", {**spec, "boundary": "pad"})
        return self.client.pin(name)

    def rate(self, version: windrow.Version, skipped: int, timed: int) -> float:
        """Samples a second over some epochs of a run, after others. The run goes on, so prefetching is paid for."""
        wait_until_idle(self.server.process.pid)
        loader = version.loader(BATCH_SIZE, epochs=None, seed=next(_NAMES))
        steps = -(-len(version) // BATCH_SIZE)
        for _ in itertools.islice(loader, skipped * steps):
            pass
        start = time.perf_counter()
        samples = sum(len(batch["action"]) for batch in itertools.islice(loader, timed * steps))
        return samples / (time.perf_counter() - start)


@contextlib.contextmanager
def bench(recording: Recording, cache_bytes: int) -> Iterator[Bench]:
    flags = [f"--windrow.import-roots={recording.folder}", f"--windrow.reads.frame-cache-size={cache_bytes}B"]
    with local_server(*flags) as server:
        yield Bench(server, recording)


def windrow_rates(recording: Recording, policy: Policy) -> list[float]:
    with bench(recording, 0) as off:
        uncached = off.rate(off.unread_version(policy), 2, 2)
    with bench(recording, recording.decoded_bytes // 4) as small:
        quarter = small.rate(small.unread_version(policy), 3, 3)
    with bench(recording, 6 * recording.decoded_bytes) as roomy:
        version = roomy.unread_version(policy)
        resizing = version.derive(images={name: {"resize": [224, 224]} for name in recording.cameras})
        resized = roomy.rate(resizing, 100, 40)
        cached = roomy.rate(version, 5, 10)
        first = statistics.median(roomy.rate(roomy.unread_version(policy), 0, 1) for _ in range(3))
    return [uncached, first, quarter, cached, resized]


def peer_rate(python: str, peer: str, recording: Recording, policy: str) -> float:
    command = [python, str(Path(__file__).with_name("peers.py")), peer, str(recording.folder), policy]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()[-1])


def verdict(met: bool, target: str) -> str:
    return f"target: {target}, {'met' if met else 'MISSED'}"


def compare(recording: Recording, name: str) -> None:
    python = os.environ.get("LEROBOT_PYTHON") or (sys.executable if importlib.util.find_spec("lerobot") else None)
    lerobot = peer_rate(python, "lerobot", recording, name) if python else None
    baseline = peer_rate(sys.executable, "baseline", recording, name)
    rates = windrow_rates(recording, POLICIES[name])
    limit = decoding_limit(recording)
    print(
        f"{name} on {recording.folder.name}, in samples/s: baseline {baseline:.0f}, decoding limit {limit:.0f},",
        end=" ",
    )
    print(f"LeRobot {lerobot:.0f}" if lerobot else "LeRobot not installed (set LEROBOT_PYTHON)")
    for (case, target), speed in zip(TARGETS.items(), rates, strict=True):
        line = (
            f"  {case:32}{speed:8,.0f} {speed / baseline:6.1f}x baseline ({verdict(speed >= baseline, 'at least 1')})"
        )
        if lerobot:
            line += f" {speed / lerobot:6.1f}x LeRobot ({verdict(speed / lerobot >= target, f'at least {target}')})"
        print(line)
    print(f"  first epoch: {rates[1] / limit:.0%} of the decoding limit ({verdict(rates[1] / limit >= 0.75, '75%')})")


def resume_times(recording: Recording) -> None:
    with bench(recording, 0) as off:
        version = off.unread_version(POLICIES["ACT"])

        def seconds(step: int) -> float:
            loader = version.loader(BATCH_SIZE, epochs=None, drop_last=True, seed=next(_NAMES))
            loader.step = step
            loader.save_checkpoint()
            start = time.perf_counter()
            next(off.client.resume(loader.run_id, prefetch=0))
            return time.perf_counter() - start

        turns = [(seconds(0), seconds(1_000_000)) for _ in range(20)][5:]
    near, far = (statistics.median(times) * 1000 for times in zip(*turns, strict=True))
    print(f"First batch after a resume: {near:.0f} ms at step 0, {far:.0f} ms at step 1,000,000, {far / near:.2f}x")


def memory(recording: Recording) -> None:
    with bench(recording, recording.decoded_bytes // 4) as small, ThreadPoolExecutor(READERS) as threads:
        version = small.unread_version(POLICIES["ACT"])
        run = version.loader(READERS * BATCH_SIZE, epochs=MEMORY_EPOCHS).run
        ranks = [Loader(version, run, rank=rank, world_size=READERS) for rank in range(READERS)]

        def drain(loader: Any) -> int:
            return sum(len(batch["action"]) for batch in loader)

        reading = [threads.submit(drain, loader) for loader in ranks]
        peaks = [0] * 4
        while wait(reading, 0.5).not_done:
            quarter = min(3, 4 * min(loader.step for loader in ranks) // run["total_steps"])
            peaks[quarter] = max(
                peaks[quarter], resident_outside(small.server.process.pid, small.server.home / "cache")
            )
        if sum(each.result() for each in reading) != MEMORY_EPOCHS * len(version):
            raise RuntimeError("The readers missed samples")
    shown = ", ".join(f"{peak >> 20:,}" for peak in peaks)
    print(f"Server memory outside the cache, {READERS} readers, peak in each quarter of {MEMORY_EPOCHS} epochs:")
    print(f"  {shown} MiB ({verdict(max(peaks) < 1.5 * 2**30, 'under 1,536')})")


def main() -> None:
    warnings.simplefilter("ignore", windrow.WindrowWarning)
    with contextlib.ExitStack() as stack:
        given = os.environ.get("RECORDING")
        folder = Path(given) if given else stack.enter_context(local_server("--windrow.demo=true")).demo_recording
        recording = Recording.at(folder.resolve())
        if sys.argv[1] in POLICIES:
            compare(recording, sys.argv[1])
        else:
            {"resume": resume_times, "memory": memory}[sys.argv[1]](recording)


if __name__ == "__main__":
    main()
