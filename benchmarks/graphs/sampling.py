"""Neighbourhoods of the Formula 1 tables, beside PyG. docs/performance.md has the method."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

from local_server import local_server
from racing import BATCH_SIZE, KEYS, SPEC

import windrow

EPOCHS = 20


def measured(what: str, *command: object) -> float:
    printed = subprocess.run([str(part) for part in command], check=True, stdout=subprocess.PIPE, text=True).stdout
    rate, nodes = map(float, printed.split()[-2:])
    print(f"{what}: {rate:,.0f} samples/s, {nodes:.1f} nodes a sample")
    return rate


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
        if peer := os.environ.get("PYG_PYTHON"):
            rate = measured(
                "PyG's NeighborLoader", peer, Path(__file__).with_name("neighbor_loader.py"), folder, anchors
            )
            print(f"ratio: {own / rate:.2f} (target: at least 1)")
        else:
            print("PyG is not measured: set PYG_PYTHON to an interpreter that has it, with pyg-lib.")
        for _ in range(2):
            start = time.perf_counter()
            samples = sum(len(batch["entity"]) for batch in version.loader(BATCH_SIZE, epochs=EPOCHS))
        print(f"through HTTP, to tensors: {samples / (time.perf_counter() - start):,.0f} samples/s")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
