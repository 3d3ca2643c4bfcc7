"""Predicts what each customer of a made-up shop will spend next month, from the graph around them.

python examples/train_on_orders.py --folder DIR     # DIR is below one of the server's import roots
python examples/train_on_orders.py --version NAME   # any temporal version with train, val and one numeric label
"""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import torch
from torch_geometric.data import HeteroData
from torch_geometric.nn import HeteroConv, Linear, SAGEConv

import windrow
from windrow.graphs import hetero_data

WIDTH = 48
SPEC = {
    "tables": {
        "customers": {"table": "shop.customers", "primary_key": "id"},
        "products": {"table": "shop.products", "primary_key": "id"},
        "orders": {"table": "shop.orders", "primary_key": "id", "time": "day"},
    },
    "links": {
        "buyer": {"from": "orders", "column": "customer_id", "to": "customers"},
        "item": {"from": "orders", "column": "product_id", "to": "products"},
    },
    "entity": {"table": "customers"},
    "anchors": {"schedule": [{"start": "2024-03-01", "end": "2024-12-01", "every": "P30D"}]},
    "neighborhoods": {
        "main": {
            "hops": [{"~buyer": 16}, {"item": 1}],
            "fields": {
                "orders": {"age": {"age": "P30D"}},
                "products": {"price": {"column": "price", "encode": "standard"}},
            },
        }
    },
    "labels": {
        "spent": {"agg": "sum", "column": "price", "rows": {"path": ["~buyer", "item"], "window": ["P0D", "P30D"]}}
    },
    "splits": [{"name": "train", "until": "2024-09-01"}, {"name": "val", "from": "2024-09-01"}],
    "fit": {"cutoff": "2024-09-01", "columns": {"products": ["price"]}},
}


def pin_shop(client: windrow.Client, folder: Path) -> windrow.Version:
    """Each customer has an order rate and a typical price. A model can learn them only from the orders."""
    random = np.random.default_rng(0)
    customers, products = 500, 40
    buyers = np.repeat(np.arange(customers), random.poisson(random.uniform(10, 120, customers)))
    taste = random.integers(0, products, customers)
    tables = {
        "customers": {"id": np.arange(customers)},
        "products": {"id": np.arange(products), "price": np.linspace(2, 80, products)},
        "orders": {
            "id": np.arange(len(buyers)),
            "customer_id": buyers,
            "product_id": np.clip(taste[buyers] + random.integers(-3, 4, len(buyers)), 0, products - 1),
            "day": np.datetime64("2024-01-01") + random.integers(0, 366, len(buyers)),
        },
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, columns in tables.items():
        pq.write_table(pa.table(columns), folder / f"{name}.parquet")
        client.import_table(folder / f"{name}.parquet", f"shop.{name}", mode="overwrite")
    if all(dataset["name"] != "spending" for dataset in client.datasets()):
        client.create_dataset("spending", "temporal", SPEC)
    return client.pin("spending")


def inputs(nodes: Any) -> torch.Tensor:
    """The node features: every float field, with 0 for null. A table without float fields gets a constant."""
    fields = [
        values
        for name, values in nodes.items()
        if name not in ("key", "time") and torch.is_tensor(values) and values.is_floating_point()
    ]
    return torch.stack([torch.ones(nodes.num_nodes), *(field.float().nan_to_num() for field in fields)], dim=1)


class Model(torch.nn.Module):
    def __init__(self, graph: HeteroData, entity: str) -> None:
        super().__init__()
        self.entity = entity
        self.encoders = torch.nn.ModuleDict({table: Linear(-1, WIDTH) for table in graph.node_types})
        self.layers = torch.nn.ModuleList(
            HeteroConv({edge: SAGEConv(WIDTH, WIDTH) for edge in graph.edge_types}) for _ in range(2)
        )
        self.head = Linear(WIDTH, 1)

    def forward(self, graph: HeteroData) -> torch.Tensor:
        states = {table: self.encoders[table](inputs(graph[table])).relu() for table in graph.node_types}
        for layer in self.layers:
            states = {table: state.relu() for table, state in layer(states, graph.edge_index_dict).items()}
        predictions: torch.Tensor = self.head(states[self.entity][graph[self.entity].hop == 0])
        return predictions.squeeze(1)


def label(batch: dict[str, Any]) -> torch.Tensor:
    (values,) = batch["label"].values()
    return torch.as_tensor(values, dtype=torch.float32)


def train(version: windrow.Version, epochs: int) -> dict[str, float]:
    """Returns the model's mean absolute error on val, and the error of always predicting the mean of train."""
    torch.manual_seed(0)
    training, validation = version.derive(split="train"), version.derive(split="val")
    known = torch.cat([label(batch) for batch in training.loader(1024, shuffle="none")])
    mean, spread = known.mean(), known.std()
    example = hetero_data(next(training.loader(8)))
    model = Model(example, version.spec["entity"]["table"])
    model(example)
    optimizer = torch.optim.Adam(model.parameters(), 3e-3)
    for batch in training.loader(128, epochs=epochs):
        optimizer.zero_grad()
        torch.nn.functional.l1_loss(model(hetero_data(batch)), (label(batch) - mean) / spread).backward()
        optimizer.step()
    with torch.no_grad():
        pairs = [(model(hetero_data(batch)) * spread + mean, label(batch)) for batch in validation.loader(1024)]
    predicted, true = (torch.cat(parts) for parts in zip(*pairs, strict=True))
    return {"model": float((predicted - true).abs().mean()), "mean": float((mean - true).abs().mean())}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("--folder", type=Path)
    source.add_argument("--version")
    parser.add_argument("--epochs", type=int, default=10)
    options = parser.parse_args()
    server = windrow.Client()
    print(
        json.dumps(
            train(
                server.version(options.version) if options.version else pin_shop(server, options.folder), options.epochs
            )
        )
    )
