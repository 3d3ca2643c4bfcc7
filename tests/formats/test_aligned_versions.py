"""An aligned version has the rows that its definition says, and does all that a version of a frame table does."""

import json

import numpy as np
import pyarrow.parquet as pq
import pytest
from bag_files import START, compressed, joints, nanos, write_bag
from episode_files import encoded
from imported import Table

import windrow
from windrow.lerobot import WindrowDataset

COLUMNS = {
    "observation.images.top": {"topic": "/top"},
    "observation.state": {"topic": "/joints", "field": "position"},
    "action": {"topic": "/commands", "field": "position", "pick": "next"},
}
ALIGN = {"fps": 10, "max_gap_s": 0.15, "task": "wave", "columns": COLUMNS}


def picked(times, values, tick, pick):
    """The value at a tick, and the distance to the furthest message that gives it."""
    before, after = np.searchsorted(times, tick, "right") - 1, np.searchsorted(times, tick, "left")
    ages = tick - times[before], times[after] - tick
    if pick == "linear":
        return np.interp(tick, times, values), max(ages)
    side = {"previous": 0, "next": 1, "nearest": int(ages[1] < ages[0])}[pick]
    return values[(before, after)[side]], ages[side]


@pytest.mark.parametrize("seed", range(4))
def test_random_streams_align_as_a_search_of_each_tick_does(table, folder, seed):
    rng = np.random.default_rng(seed)
    picks = ["previous", "next", "nearest", "linear"]
    sent = {pick: (np.unique(rng.integers(0, 600, 150)) / 200, rng.normal(size=150)) for pick in picks}
    messages = [joints(time, [value], f"/{pick}") for pick in picks for time, value in zip(*sent[pick], strict=False)]
    table.take(write_bag(folder, messages))
    fps, latencies = [10, 29.97, 7, 200][seed], dict(zip(picks, (rng.integers(-20, 20, 4) / 200).tolist(), strict=True))
    columns = {
        pick: {"topic": f"/{pick}", "field": "position", "pick": pick, "latency_s": latencies[pick]} for pick in picks
    }

    served = table.align(columns, fps=fps, max_gap_s=0.05, dtype="float64")

    times = {pick: np.array([nanos(time - latencies[pick]) - START for time in sent[pick][0]]) for pick in picks}
    first, last = max(each[0] for each in times.values()), min(each[-1] for each in times.values())
    rows = {}
    for frame in range(int((last - first) / 1e9 * fps) + 2):
        if (tick := first + round(frame * 1e9 / fps)) <= last:
            found = [picked(times[pick], sent[pick][1][: len(times[pick])], tick, pick) for pick in picks]
            if max(age for _, age in found) <= 50_000_000:
                rows[frame] = [value for value, _ in found]
    assert 0 < len(rows) < frame - 1
    assert served["frame_index"].tolist() == list(rows)
    np.testing.assert_allclose(np.hstack([served[pick] for pick in picks]), list(rows.values()), atol=1e-9)


@pytest.fixture(scope="module")
def takes(server, client):
    """Three takes of 20 frames. A frame's shade and its joints tell its place. The second take loses 4 pictures."""
    folder = server.folder / "takes"
    folder.mkdir()
    for take in range(3):
        messages = []
        for step in range(20):
            time, picture = 100 * take + step / 10, np.full((32, 32, 3), 60 * take + 3 * step, np.uint8)
            messages += [joints(time, [take, step]), joints(time, [-take, step + 1], "/commands")]
            if take != 1 or not 8 <= step < 12:
                messages.append(compressed(time, encoded(picture), "png"))
        write_bag(folder, messages, name=f"take_{take}")
    table = Table(client)
    table.take(folder)
    return table


def test_a_new_latency_is_a_new_version_that_writes_no_data(takes, server):
    def files():
        return set(server.home.glob(f"warehouse/*/{takes.name.split('.')[1]}/bucket-*/*"))

    before, version = files(), takes.pin(align=ALIGN)
    late = version.derive(align={**ALIGN, "columns": {**COLUMNS, "action": {**COLUMNS["action"], "latency_s": 0.1}}})

    assert files() == before != set()
    assert (version.alignment["observation.images.top"]["stale"], len(version)) == (3, 57)
    assert [each.batch([0])["action"].to_pylist() for each in (version, late)] == [[[0, 1]], [[0, 2]]]
    difference = late.diff(version)
    assert "latency_s" in json.dumps(difference["spec"])


def test_edits_statistics_search_and_runs(takes):
    curation = {"exclude": [{"group": 0}], "trim": [{"group": 2, "first": 15}]}
    version = takes.pin(align=ALIGN, curation=curation)

    assert version.groups()["_rows"].to_pylist() == [20, 5]
    assert version.stats()["observation.state"]["min"] == [1, 0]
    ((hit,),) = version.search("observation.state", [[2, 17.1]], k=1)
    assert hit["keys"] == {"episode_index": 2, "frame_index": 17}
    seen = [row for batch in version.loader(batch_size=2) for row in batch["observation.state"][:, 0].tolist()]
    kept = [[1, step] for step in range(20) if step not in (9, 10, 11)] + [[2, step] for step in range(15, 20)]
    assert sorted(seen) == kept


def test_the_drop_in_numbers_its_items_around_a_dropout(takes):
    version = takes.pin(align=ALIGN, columns=list(COLUMNS))
    dataset = WindrowDataset(version.id, episodes=[1, 2], delta_timestamps={"action": [0, 0.1]}, client=takes.client)

    item = dataset[8]
    assert (len(dataset), dataset.fps, dataset.meta.names["action"]) == (36, 10, ["waist", "elbow"])
    assert (item["frame_index"], item["episode_index"], item["task"]) == (12, 1, "wave")
    assert item["action"].tolist() == [[-1, 13], [-1, 14]]
    assert item["observation.images.top"].unique().item() == pytest.approx(96 / 255)
    assert dataset.absolute_to_relative_idx[int(item["index"])] == 8


def test_an_export_is_a_lerobot_dataset_that_mixes_with_its_source(takes, folder):
    version = takes.pin(align=ALIGN, columns=list(COLUMNS))
    with pytest.warns(windrow.WindrowWarning, match="STALE_ROWS"):
        version.export(folder, "lerobot")
    assert pq.read_table(next(folder.rglob("data/chunk-*/*.parquet"))).num_rows == 60

    copy = Table(takes.client)
    copy.take(next(folder.rglob("info.json")).parents[1])
    parts = [{"version": version.id, "name": "raw"}, {"version": copy.pin(columns=list(COLUMNS)).id, "name": "copy"}]
    takes.client.create_dataset("raw-and-copy", "mixture", {"parts": parts})
    batch = takes.client.pin("raw-and-copy").batch([19, 57 + 19])
    for name in COLUMNS:
        assert batch[name][0] == batch[name][1], name
