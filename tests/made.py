"""Makes small tables and recordings, and a dataset of each kind on them."""

import datetime
import hashlib
import json

import av
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from bag_files import joints, raw, write_bag

CAMERA = "observation.images.top"


def recording(root, lengths, seed=0, fps=10, size=32):
    """A LeRobot v2.1 folder of noise, with a keyframe every four frames."""
    random = np.random.default_rng(seed)
    videos = root / f"videos/chunk-000/{CAMERA}"
    for folder in (root / "meta", root / "data/chunk-000", videos):
        folder.mkdir(parents=True)
    features = {"action": {"dtype": "float32", "shape": [2]}, CAMERA: {"dtype": "video", "shape": [size, size, 3]}}
    (root / "meta/info.json").write_text(json.dumps({"codebase_version": "v2.1", "fps": fps, "features": features}))
    (root / "meta/tasks.jsonl").write_text('{"task_index": 0, "task": "wave"}\n')
    episodes = (json.dumps({"episode_index": number, "length": length}) for number, length in enumerate(lengths))
    (root / "meta/episodes.jsonl").write_text("\n".join(episodes))
    for episode, length in enumerate(lengths):
        frames = np.arange(length)
        rows = {
            "action": random.random((length, 2), np.float32).tolist(),
            "timestamp": (frames / fps).astype(np.float32),
            "frame_index": frames,
            "episode_index": [episode] * length,
            "index": frames + sum(lengths[:episode]),
            "task_index": [0] * length,
        }
        table = pa.table(rows)
        table = table.set_column(0, "action", table["action"].cast(pa.list_(pa.float32())))
        pq.write_table(table, root / f"data/chunk-000/episode_{episode:06d}.parquet")
        with av.open(videos / f"episode_{episode:06d}.mp4", "w") as video:
            stream = video.add_stream("libx264", fps, {"g": "4"}, width=size, height=size)
            for _ in frames:
                picture = random.integers(0, 256, (size, size, 3), np.uint8)
                video.mux(stream.encode(av.VideoFrame.from_ndarray(picture)))
            video.mux(stream.encode())
    return root


def windows(table):
    return {"query": {"table": table}, "frame_offsets": {CAMERA: [-1, 0], "action": [0, 1, 2]}, "boundary": "pad"}


def _tokenizer():
    words = ["?", "red", "green", "hat", "cap"]
    model = {"type": "WordLevel", "vocab": {word: number for number, word in enumerate(words)}, "unk_token": "?"}
    return {"version": "1.0", "added_tokens": [], "pre_tokenizer": {"type": "Whitespace"}, "model": model}


def every_kind(client, folder):
    """Pins a dataset of each kind, named after it. The folder is an import root."""
    client.import_table(recording(folder / "recording", [9, 6, 7]).name, "made.arm")
    notes = [" ".join(["red", "hat", "green", "cap", "sock"][: 1 + n * 7 % 5]) for n in range(30)]
    days = [datetime.date(2024, 1, 1 + n) for n in range(30)]
    orders = {
        "id": range(30),
        "buyer": [n % 4 for n in range(30)],
        "day": days,
        "note": notes,
        "price": np.arange(30) / 8,
    }
    for name, columns in {"orders": orders, "buyers": {"id": range(4)}}.items():
        pq.write_table(pa.table(columns), folder / f"{name}.parquet")
        client.import_table(f"{name}.parquet", f"made.{name}")
    (folder / "tokenizer.json").write_text(json.dumps(_tokenizer()))
    specs = {
        "windows": {**windows("made.arm"), "curation": {"trim": [{"group": 0, "first": 1}]}},
        "sequences": {
            "query": {"table": "made.orders"},
            "columns": ["price", "note"],
            "tokenize": {"columns": ["note"], "tokenizer": client.store_tokenizer("tokenizer.json")},
            "length_columns": ["note"],
        },
        "temporal": {
            "tables": {
                "buyers": {"table": "made.buyers", "primary_key": "id"},
                "orders": {"table": "made.orders", "primary_key": "id", "time": "day"},
            },
            "links": {"buyer": {"from": "orders", "column": "buyer", "to": "buyers"}},
            "entity": {"table": "buyers"},
            "anchors": {"schedule": [{"start": "2024-01-05", "end": "2024-01-20", "every": "P5D"}]},
            "neighborhoods": {"main": {"hops": [{"~buyer": 2}]}},
            "labels": {"orders": {"agg": "count", "rows": {"path": ["~buyer"], "window": ["P0D", "P7D"]}}},
        },
    }
    versions = {}
    for kind, spec in specs.items():
        client.create_dataset(kind, kind, spec)
        versions[kind] = client.pin(kind)
    parts = [
        {"version": versions["windows"].id, "name": "all", "weight": 1},
        {"version": versions["windows"].derive(stride=2).id, "name": "sparse", "weight": 2},
    ]
    client.create_dataset("mixture", "mixture", {"parts": parts})
    return {**versions, "mixture": client.pin("mixture")}


def _bags(folder):
    """Two takes with joints, a camera that is late, and depth."""
    random = np.random.default_rng(2)
    folder.mkdir()
    for take in range(2):
        messages = [joints(10 * take + step / 25, random.random(3)) for step in range(30)]
        for step in range(12):
            time = 10 * take + step / 10
            messages.append(raw(time + 0.04, random.integers(0, 256, (32, 32, 3), np.uint8), "rgb8"))
            messages.append(raw(time, random.integers(0, 4000, (4, 6), np.uint16), "16UC1", topic="/depth"))
        write_bag(folder, messages, name=f"take_{take}")
    return folder


def two_robots(client, folder):
    """Pins aligned bags with transforms and annotations, and their mixture with the arm of `every_kind`."""
    client.import_table(_bags(folder / "bags").name, "made.bags")
    sources = {
        CAMERA: {"topic": "/top", "latency_s": 0.04},
        "observation.depth": {"topic": "/depth"},
        "observation.state": {"topic": "/joints", "field": "position", "pick": "linear"},
        "action": {"topic": "/joints", "field": "position", "pick": "next"},
    }
    served = [
        {"op": "normalize", "column": "action", "method": "quantile"},
        {"op": "pad", "column": "action", "width": 4},
    ]
    aligned = {
        **windows("made.bags"),
        "align": {"fps": 10, "task": "reach", "columns": sources},
        "transforms": [{"op": "relative", "column": "action", "to": "observation.state"}, *served],
        "curation": {
            "columns": {"success": {"type": "boolean", "default": True}},
            "relabel": [{"group": 1, "column": "success", "value": False, "first": 4, "last": 7}],
            "skip": [{"group": 0, "first": 2, "last": 3}],
        },
    }
    parts = {}
    for name, spec in {"aligned": aligned, "padded": {**windows("made.arm"), "transforms": served}}.items():
        client.create_dataset(name, "windows", spec)
        parts[name] = client.pin(name)
    mixed = [
        {"version": parts[name].derive(columns=[CAMERA, "action", *more]).id, "name": name}
        for name, more in {"aligned": ["observation.state"], "padded": []}.items()
    ]
    client.create_dataset("robots", "mixture", {"parts": mixed, "missing": "zeros"})
    return parts["aligned"], client.pin("robots")


def digest(version):
    """The SHA-256 of one batch that holds every sample of the version."""
    return hashlib.sha256(version.read_batch(range(len(version)), "rgb").body).hexdigest()


def contents(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}
