"""Batches from a server that has just started to tensors in this process. docs/performance.md has the method."""

import contextlib
import os
import statistics
import sys
import time
import warnings
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path
from typing import Any

from cold import Case, bench, lerobot_python, median_rates, peer_rate, verdict
from limits import caching_limit, decoding_limit, resident_outside
from local_server import local_server
from work import BATCH_SIZE, POLICIES, Recording

import windrow
from windrow.loader import Loader

READERS = 16
MEMORY_EPOCHS = 20
TRANSFORMS = [
    {"op": "relative", "column": "action", "to": "observation.state", "dims": list(range(6))},
    {"op": "normalize", "column": "action", "method": "quantile"},
    {"op": "pad", "column": "action", "width": 32},
]


def _peers(recording: Recording, name: str) -> tuple[float, float | None]:
    python = lerobot_python()
    lerobot = peer_rate(python, "lerobot", recording, name) if python else None
    baseline = peer_rate(sys.executable, "baseline", recording, name)
    shown = f"LeRobot {lerobot:.0f}" if lerobot else "LeRobot not installed (set LEROBOT_PYTHON)"
    print(f"{name} on {recording.folder.name}, in samples/s: baseline {baseline:.0f}, {shown}")
    return baseline, lerobot


def _show(case: str, speed: float, peers: tuple[float, float | None], target: float | None = None) -> None:
    baseline, lerobot = peers
    line = f"  {case:36}{speed:8,.0f} {speed / baseline:6.1f}x baseline"
    if lerobot:
        line += f" {speed / lerobot:6.1f}x LeRobot"
        line += f" ({verdict(speed / lerobot >= target, f'at least {target}')})" if target else ""
    print(line)


def act(recording: Recording) -> None:
    peers, policy = _peers(recording, "ACT"), POLICIES["ACT"]
    with bench(recording) as cold:
        transformed = cold.pin(policy, transforms=TRANSFORMS)
        resized = cold.pin(policy, images={name: {"resize": [224, 224]} for name in recording.cameras})
        # The first epoch is this version's. It is pinned last, since a server warms up with the one it used last.
        plain = cold.pin(policy)
        cases = Case(plain), Case(transformed), Case(plain, shared_memory=False), Case(resized)
        (first, cached), (_, changed), (_, by_socket), (_, small) = median_rates(cold, [1, 5], *cases)
    _show("first epoch", first, peers, 2.7)
    _show("the next five", cached, peers, 20)
    print(f"  with transforms: {changed / cached:.2f} of that ({verdict(changed >= 0.9 * cached, 'at least 0.9')})")
    _show("the next five, through the socket", by_socket, peers)
    _show("the next five, at 224 by 224", small, peers, 80)
    decoding = decoding_limit(recording)
    print(f"  the first epoch is at {first / decoding:.0%} of the decoding limit")
    _show("only decoding and filling a cache", 1 / (1 / decoding + 1 / caching_limit(recording)), peers)


def warm(recording: Recording) -> None:
    peers, policy = _peers(recording, "ACT"), POLICIES["ACT"]
    with bench(recording) as cold:
        resized = cold.pin(policy, images={name: {"resize": [224, 224]} for name in recording.cameras})
        transformed = cold.pin(policy, transforms=TRANSFORMS)
        cases = [Case(version, is_warm=True) for version in (cold.pin(policy), transformed, resized)]
        (first, cached), (_, changed), (_, small) = median_rates(cold, [1, 5], *cases)
    _show("warm server, first epoch", first, peers)
    _show("warm server, the next five", cached, peers)
    print(f"  with transforms: {changed / cached:.2f} of that")
    _show("warm server, next five at 224 by 224", small, peers)


def diffusion(recording: Recording) -> None:
    peers = _peers(recording, "Diffusion")
    with bench(recording) as cold:
        [(first, cached)] = median_rates(cold, [1, 5], Case(cold.pin(POLICIES["Diffusion"])))
    _show("first epoch", first, peers, 2.7)
    _show("the next five", cached, peers, 20)


def small_cache(recording: Recording) -> None:
    peers = _peers(recording, "ACT")
    for case, cache_bytes, target in ("cache off", 0, 1.6), ("cache a quarter", recording.decoded_bytes // 4, 2):
        with bench(recording, cache_bytes) as cold:
            [(_, second)] = median_rates(cold, [1, 1], Case(cold.pin(POLICIES["ACT"])))
        _show(f"second epoch, {case}", second, peers, target)


def resume_times(recording: Recording) -> None:
    with bench(recording, 0) as off:
        version = off.pin(POLICIES["ACT"])

        def seconds(step: int) -> float:
            loader = version.loader(BATCH_SIZE, epochs=None, drop_last=True, seed=next(off.numbers))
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
        version = small.pin(POLICIES["ACT"])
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
    parts = {
        "act": act,
        "warm": warm,
        "diffusion": diffusion,
        "small-cache": small_cache,
        "resume": resume_times,
        "memory": memory,
    }
    with contextlib.ExitStack() as stack:
        given = os.environ.get("RECORDING")
        folder = Path(given) if given else stack.enter_context(local_server("--windrow.demo=true")).demo_recording
        parts[sys.argv[1]](Recording.at(folder.resolve()))


if __name__ == "__main__":
    main()
