"""PyG's sampler on the same anchors. It prints samples a second and nodes a sample."""

import sys
import time
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import torch
from racing import BATCH_SIZE, FAN_OUT, KEYS, LINKS, TIMED
from torch_geometric.data import HeteroData
from torch_geometric.loader import NeighborLoader

EPOCHS = 40


def main(folder: Path, anchors: pa.Table) -> None:
    torch.set_num_threads(1)
    tables = {name: pq.read_table(folder / f"{name}.parquet").sort_by(key) for name, key in KEYS.items()}

    def positions(table: str, keys: pa.ChunkedArray) -> torch.Tensor:
        return torch.from_numpy(np.searchsorted(tables[table][KEYS[table]].to_numpy(), keys.to_numpy()))

    data = HeteroData()
    for name, table in tables.items():
        data[name].num_nodes = len(table)
        if name in TIMED:
            data[name].time = torch.tensor(table["date"].cast(pa.int64()).to_numpy())
    for name, link in LINKS.items():
        source, target = link["from"], link["to"]
        edges = torch.stack([torch.arange(len(tables[source])), positions(target, tables[source][link["column"]])])
        data[source, name, target].edge_index = edges
        data[target, f"rev_{name}", source].edge_index = edges.flip(0)
    loader = NeighborLoader(
        data,
        [FAN_OUT, FAN_OUT],
        ("drivers", positions("drivers", anchors["entity"])),
        input_time=torch.tensor(anchors["anchor_time"].cast(pa.int64()).to_numpy()),
        time_attr="time",
        temporal_strategy="last",
        batch_size=BATCH_SIZE,
        shuffle=True,
    )
    nodes = sum(batch.num_nodes for batch in loader)
    start = time.perf_counter()
    for _ in range(EPOCHS):
        for _ in loader:
            pass
    print(EPOCHS * len(anchors) / (time.perf_counter() - start), nodes / len(anchors))


if __name__ == "__main__":
    main(Path(sys.argv[1]), pq.read_table(sys.argv[2]))
