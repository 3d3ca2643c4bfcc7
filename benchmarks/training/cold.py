"""Times training on a server that has just started, with empty caches."""

import contextlib
import importlib.util
import itertools
import os
import shutil
import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from local_server import Server, local_server
from new_trainer import in_new_trainer
from work import BATCH_SIZE, Policy, Recording

import windrow

TRIALS = int(os.environ.get("TRIALS", "3"))
WARMING_EPOCHS = 30


class Bench:
    """A server that has imported a recording."""

    def __init__(self, server: Server, recording: Recording) -> None:
        self.server = server
        self.client = windrow.Client(server.url, progress=False)
        self.recording = recording
        self.numbers = itertools.count()
        self.client.import_table(recording.folder, "bench.recording")

    def pin(self, policy: Policy, **more: Any) -> windrow.Version:
        name = f"policy{next(self.numbers)}"
        spec = {"query": {"table": "bench.recording"}, "frame_offsets": policy.offsets(self.recording.cameras)}
        self.client.create_dataset(name, "windows", {**spec, "boundary": "pad", **more})
        return self.client.pin(name)


@contextlib.contextmanager
def bench(recording: Recording, cache_bytes: int | None = None) -> Iterator[Bench]:
    """Without a size, the frame cache has the server's default."""
    cache = [] if cache_bytes is None else [f"--windrow.reads.frame-cache-size={cache_bytes}B"]
    with local_server(f"--windrow.import-roots={recording.folder}", *cache) as server:
        yield Bench(server, recording)


def restart_empty(server: Server) -> None:
    server.stop()
    shutil.rmtree(server.home / "cache")
    server.start()


class Case(NamedTuple):
    version: windrow.Version
    shared_memory: bool = True
    is_warm: bool = False
    """Whether the server first serves the version for a while, which shows what a long warm-up gains."""


def median_rates(cold: Bench, epochs: list[int], *cases: Case) -> list[list[float]]:
    """Each case's samples a second in stretches of one run, each of some epochs. The first includes creating the run.

    The cases take turns, so that a slow minute of the machine does not fall on all trials of one.
    """
    turns = [[_trial(cold, epochs, case) for case in cases] for _ in range(TRIALS)]
    return [[statistics.median(rates) for rates in zip(*trials, strict=True)] for trials in zip(*turns, strict=True)]


def _trial(cold: Bench, epochs: list[int], case: Case) -> list[float]:
    restart_empty(cold.server)
    if case.is_warm:
        in_new_trainer(_train, cold.server.url, case.version.id, [WARMING_EPOCHS], case.shared_memory)
        _empty_cache(cold.client)
    return in_new_trainer(_train, cold.server.url, case.version.id, epochs, case.shared_memory)


def _empty_cache(client: windrow.Client) -> None:
    """Frames that were sent to a trainer as it left stay leased for some seconds."""
    for _ in range(30):
        client.clear_storage("cache")
        if client.storage_totals()["cache"] == 0:
            return
        time.sleep(1)
    raise RuntimeError("The cache cannot be emptied, so a first epoch would not be one")


def _train(url: str, version_id: str, epochs: list[int], shared_memory: bool) -> list[float]:
    warnings.simplefilter("ignore", windrow.WindrowWarning)
    start = time.perf_counter()
    version = windrow.Client(url, shared_memory=shared_memory).version(version_id)
    rates = []
    # The run goes on after the last stretch, so each pays for as much prefetching as it gains from.
    with contextlib.closing(version.loader(BATCH_SIZE, epochs=None)) as loader:
        for count in epochs:
            steps = count * -(-len(version) // BATCH_SIZE)
            samples = sum(len(batch["action"]) for batch in itertools.islice(loader, steps))
            began, start = start, time.perf_counter()
            rates.append(samples / (start - began))
    return rates


def lerobot_python() -> str | None:
    return os.environ.get("LEROBOT_PYTHON") or (sys.executable if importlib.util.find_spec("lerobot") else None)


def peer_rate(python: str, peer: str, recording: Recording, policy: str) -> float:
    command = [python, str(Path(__file__).with_name("peers.py")), peer, str(recording.folder), policy]
    return float(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.split()[-1])


def verdict(met: bool, target: str) -> str:
    return f"target: {target}, {'met' if met else 'MISSED'}"
