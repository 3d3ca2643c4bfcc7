"""Neighbourhoods of the Formula 1 tables, beside PyG. docs/performance.md has the method."""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from local_server import Server, local_server
from new_trainer import in_new_trainer
from racing import BATCH_SIZE, KEYS, SPEC

import windrow

EPOCHS = 40
IDLE_SECONDS = 5


def measured(what: str, *command: object) -> float:
    printed = subprocess.run([str(part) for part in command], check=True, stdout=subprocess.PIPE, text=True).stdout
    rate, nodes = map(float, printed.split()[-2:])
    print(f"{what}: {rate:,.0f} samples/s, {nodes:.1f} nodes a sample")
    return rate


def through_http(server: Server, version: windrow.Version, idle_seconds: float = 0) -> list[float]:
    """On a server that has just started: the rate of the first epochs, and of five times as many after them."""
    server.stop()
    server.start()
    time.sleep(idle_seconds)
    return in_new_trainer(train, server.url, version.id)


def train(url: str, version_id: str) -> list[float]:
    rates = []
    for epochs in EPOCHS, 5 * EPOCHS:
        start = time.perf_counter()
        loader = windrow.Client(url).version(version_id).loader(BATCH_SIZE, epochs=epochs)
        samples = sum(len(batch["entity"]) for batch in loader)
        rates.append(samples / (time.perf_counter() - start))
    return rates


def main(folder: Path) -> None:
    with local_server(f"--windrow.import-roots={folder}") as server:
        client = windrow.Client(server.url, progress=False)
        for table in KEYS:
            client.import_table(folder / f"{table}.parquet", f"f1.{table}")
        client.create_dataset("places", "temporal", SPEC)
        version = client.pin("places")
        (anchors,) = version.export(server.folder, columns=["entity", "anchor_time"])
        warehouse, cache = server.home / "warehouse", server.folder / "cache"
        own = measured("the engine, one thread", "benchmarks/run", "sampler", warehouse, cache, json.dumps(SPEC))
        peer, script = os.environ.get("PYG_PYTHON"), Path(__file__).with_name("neighbor_loader.py")
        trials, peer_rates = [], []
        # They take turns, so that a slow minute of the machine does not fall on all trials of one.
        for _ in range(3):
            trials.append([*through_http(server, version), through_http(server, version, IDLE_SECONDS)[0]])
            if peer:
                peer_rates.append(measured("PyG's NeighborLoader", peer, script, folder, anchors))
    first, later, rested = map(statistics.median, zip(*trials, strict=True))
    print(f"through HTTP, to tensors: {first:,.0f} samples/s for {EPOCHS} epochs, then {later:,.0f}")
    print(f"  the first {EPOCHS}, if the trainer is started {IDLE_SECONDS} s later: {rested:,.0f}")
    if peer:
        rate = statistics.median(peer_rates)
        print(f"times PyG: the engine {own / rate:.2f} (target: at least 1)")
        print(f"  through HTTP {first / rate:.2f}, then {later / rate:.2f} (target: at least 1.5)")
        print(f"  started later {rested / rate:.2f}")
    else:
        print("PyG is not measured: set PYG_PYTHON to an interpreter that has it, with pyg-lib.")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
