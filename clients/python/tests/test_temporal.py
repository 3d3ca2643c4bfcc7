"""Related tables to graphs, and the features that every kind shares."""

import json
import subprocess
import sys
from pathlib import Path

import pyarrow.parquet as pq
import pytest
import requests
import torch
from spans import assert_spans_match

from windrow import WindrowError
from windrow.graphs import hetero_data

EXAMPLE = Path(__file__).parents[3] / "examples/train_on_orders.py"
LABELS = {"spent": {"agg": "max", "column": "id", "rows": {"path": ["~buyer"], "window": ["P0D", "P3D"]}}}


@pytest.fixture(scope="module")
def errors(server, environment):
    command = [sys.executable, EXAMPLE, "--folder", server.folder / "shop", "--epochs=5"]
    return json.loads(subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout)


@pytest.fixture(scope="module")
def shop(client, errors):
    events = {"orders": {"rows": {"path": ["~buyer"], "window": ["-P20D", "P0D"]}}}
    return client.version("spending").derive(split="val", labels=LABELS, events=events, timeline={"events": ["orders"]})


def test_the_example_learns(errors):
    assert errors["model"] < 0.7 * errors["mean"]


def test_a_first_batch_does_not_wait_for_pandas_to_be_imported(errors, environment):
    program = (
        "import sys, windrow;"
        "next(windrow.Client().version('spending').loader(8, framework='numpy'))['neighborhoods'];"
        "sys.exit('pandas' in sys.modules)"
    )

    assert subprocess.run([sys.executable, "-c", program], env=environment, check=False).returncode == 0


def test_a_batch_is_its_samples_side_by_side(shop):
    batch = next(shop.loader(50))
    samples = shop.batch(batch["_sample_index"].tolist()).to_pylist()
    data = hetero_data(batch)
    data.validate()
    assert data["customers"].key[data["customers"].hop == 0].tolist() == [sample["entity"] for sample in samples]
    orders, products = data["orders", "item", "products"].edge_index
    assert torch.equal(data["orders"].batch[orders], data["products"].batch[products])
    assert list(zip(data["orders"].key[orders].tolist(), data["products"].key[products].tolist(), strict=True)) == [
        (graph["nodes"]["orders"][edge["from"]]["key"], graph["nodes"]["products"][edge["to"]]["key"])
        for graph in (sample["neighborhoods"]["main"] for sample in samples)
        for edge in graph["edges"]["item"]
    ]
    assert (data["orders"].time <= batch["anchor_time"][data["orders"].batch]).all()
    labels = [sample["label"]["spent"] for sample in samples]
    assert None in labels
    assert [None if value.isnan() else value for value in batch["label"]["spent"]] == labels


def test_a_rank_with_no_samples_gets_an_empty_graph(shop):
    batch = next(shop.loader(1, rank=0, world_size=2))
    assert batch["neighborhoods"]["main"]["edges"]["buyer"].shape == (2, 0)


def test_steps_of_one_response_are_separate_graphs(shop):
    assert_spans_match(shop.loader(3), 12)
    assert_spans_match(shop.loader(2, rank=0, world_size=3), 3)
    assert_spans_match(shop.loader(max_tokens=200, rank=1, world_size=2), 6)


def test_token_budgets_count_the_timeline_and_resume(client, shop):
    loader = shop.loader(max_tokens=200, seed=1)
    batch = next(loader)
    sizes = [each["timeline"] for each in shop.sizes(batch["_sample_index"].tolist())]
    assert sizes == batch["timeline"]["_sample"].bincount(minlength=len(sizes)).tolist()
    assert max(sizes) * len(sizes) <= 200
    loader.save_checkpoint()
    assert torch.equal(next(client.resume(loader.run_id))["entity"], next(loader)["entity"])


def test_mixtures_and_exports_take_it_like_any_kind(client, shop, tmp_path):
    parts = [{"version": shop.id, "name": "val"}, {"version": shop.derive(split="train").id, "name": "train"}]
    client.create_dataset("both-splits", "mixture", {"parts": parts})
    batch = next(client.pin("both-splits").loader(40))
    assert batch["split"] == batch["_dataset_name"]
    assert int((hetero_data(batch)["customers"].hop == 0).sum()) == 40
    served = shop.batch(range(len(shop))).drop_columns("_sample_index")
    assert pq.read_table(shop.export(tmp_path)[0]).to_pylist() == served.to_pylist()


def test_any_entity_can_be_asked_for(server, shop):
    (sample,) = shop.batch([7]).to_pylist()
    anchor = {"entity": sample["entity"], "time": sample["anchor_time"]}
    (asked,) = shop.query([anchor], labels=True).to_pylist()
    assert asked == {name: sample[name] for name in sample.keys() - {"_sample_index", "split"}}
    assert "label" not in shop.query([anchor]).column_names
    with pytest.raises(WindrowError, match="entity 9999") as refusal:
        shop.query([{**anchor, "entity": 9999}])
    assert refusal.value.errors[0]["code"] == "UNKNOWN_ENTITY"
    assert shop.fit()["statistics"]["products"]["price"]["mean"] == pytest.approx(41)
    reply = requests.post(f"{server.url}/api/v1/versions/{shop.id}/batch", json={"indices": [7]})
    assert "neighborhoods;dur=" in reply.headers["Server-Timing"]
