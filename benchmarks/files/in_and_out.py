"""Import, export and token batches beside pyarrow, with a small heap. docs/performance.md has the method."""

import os
import time
from collections.abc import Callable
from pathlib import Path

import made
import numpy as np
import pyarrow as pa
import pyarrow.csv as csv
import pyarrow.parquet as pq
from local_server import local_server

import windrow
from windrow._jobs import run_job

SIZE = int(float(os.environ.get("FILE_GB", "2")) * 1e9)
BUDGET = 32_768
# About two sort windows.
BASELINE_STEPS = 200


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def report(what: str, own: float, peer: float, target: int) -> None:
    print(f"{what}: {own:.1f} s, pyarrow {peer:.1f} s, ratio {own / peer:.2f} (target: at most {target})")


def rewrite(source: Path, target: Path) -> None:
    file = pq.ParquetFile(source)
    with pq.ParquetWriter(target, file.schema_arrow, compression="zstd") as writer:
        for group in range(file.num_row_groups):
            writer.write_table(file.read_row_group(group))
    target.unlink()


def convert(source: Path, target: Path) -> None:
    batches = csv.open_csv(source, csv.ReadOptions(block_size=16 << 20))
    with pq.ParquetWriter(target, batches.schema, compression="zstd") as writer:
        for batch in batches:
            writer.write_batch(batch)
    target.unlink()


def take(source: Path, steps: list[list[int]]) -> list[pa.Table]:
    """It reads each row group once for all the steps, which is the least that it could read."""
    file = pq.ParquetFile(source)
    wanted = np.unique(np.concatenate(steps))
    found, first = [], 0
    for group in range(file.num_row_groups):
        end = first + file.metadata.row_group(group).num_rows
        own = wanted[(first <= wanted) & (wanted < end)]
        if len(own):
            found.append(file.read_row_group(group, ["id", "tokens"]).take(own - first))
        first = end
    rows = pa.concat_tables(found).combine_chunks()
    return [rows.take(np.searchsorted(wanted, step)) for step in steps]


def token_batches(version: windrow.Version, source: Path) -> None:
    steps: list[list[int]] = []
    tokens = padded = 0
    loader = version.loader(max_tokens=BUDGET, pad_values={"tokens": 0})
    start = time.perf_counter()
    for batch in loader:
        if not steps:
            print(f"first token batch, from an empty cache: {time.perf_counter() - start:.1f} s")
        steps.append(batch["id"].tolist())
        tokens += int(batch["tokens_mask"].sum())
        padded += batch["tokens"].numel()
    own = sum(map(len, steps)) / (time.perf_counter() - start)
    peer = sum(map(len, steps[:BASELINE_STEPS])) / seconds(lambda: take(source, steps[:BASELINE_STEPS]))
    print(
        f"token batches: {own:,.0f} samples/s, pyarrow {peer:,.0f}, ratio {own / peer:.2f} (target: at least 1);"
        f" padding {1 - tokens / padded:.1%} (target: under 3%)"
    )


def main() -> None:
    with local_server("-Xmx512m") as server:
        client = windrow.Client(server.url, progress=False)
        source, copy = server.folder / "documents.parquet", server.folder / "copy.parquet"
        made.documents(source, SIZE)
        peer = seconds(lambda: rewrite(source, copy))
        report("Parquet import", seconds(lambda: client.import_table(source, "bench.documents")), peer, 2)
        client.create_dataset("all", "sequences", {"query": {"table": "bench.documents"}})
        whole = client.pin("all")
        route = f"/versions/{whole.id}/exports"
        report(
            "Parquet export", seconds(lambda: run_job(client.transport, route, {"format": "parquet"}, False)), peer, 2
        )
        token_batches(whole.derive(columns=["id", "tokens"], length_columns=["tokens"]), source)
        source.unlink()

        text = server.folder / "measurements.csv"
        made.measurements(text, SIZE)
        peer = seconds(lambda: convert(text, copy))
        report("CSV import", seconds(lambda: client.import_table(text, "bench.measurements")), peer, 3)


if __name__ == "__main__":
    main()
