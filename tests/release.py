"""Stores a release's home, answers and interfaces, so that tests can hold every later build to them.

    python tests/release.py NUMBER [JAR]

It fills tests/releases/NUMBER from the built jar, or from an earlier one, and from this checkout's last commit and
generated clients. Run `make build clients` first. A stored release is never changed.
"""

import base64
import gzip
import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pyarrow as pa
from client_names import client_names

RELEASES = Path(__file__).parent / "releases"
STEPS = 12
ENGINE_CALLERS = ("benchmarks/src", "backend/spark/src")


def described(table):
    """A digest of a batch's values. Pixels depend on the CPU, so some of them are kept in its place."""
    pixels = []
    for field in table.schema:
        if "uint8" in str(field.type):
            values = table[field.name].combine_chunks()
            while not pa.types.is_uint8(values.type):
                values = values.storage if isinstance(values, pa.ExtensionArray) else values.flatten()
            pixels += values.to_pylist()[::997]
            table = table.drop_columns(field.name)
    text = json.dumps([[f"{field.name} {field.type}" for field in table.schema], table.to_pylist()], default=str)
    return {"values": hashlib.sha256(text.encode()).hexdigest(), "pixels": bytes(pixels).hex()}


def answers(client):
    """The server's lists of everything that it stores, and a digest of each version's and each run's batches."""
    transport = client.transport
    routes = ["/datasets", "/tables", "/runs", "/jobs"]
    batches = {}
    for dataset in client.datasets():
        routes += [f"/datasets/{dataset['name']}/{what}" for what in ("versions", "revisions")]
        for version in client.versions(dataset["name"]):
            batches[version.id] = described(version.batch(range(len(version))))
    for run in client.runs():
        routes.append(f"/runs/{run['id']}/checkpoints")
        for step in range(min(STEPS, run["total_steps"])):
            route = f"/runs/{run['id']}/batches/{step}"
            batches[route] = described(transport.read("GET", route).table())
    return {"lists": {route: list(transport.items(route)) for route in routes}, "batches": batches}


def _fill(client, folder):
    from made import every_kind, recording, two_robots

    versions = every_kind(client, folder)
    client.import_table(recording(folder / "again", [4], seed=1).name, "made.arm", mode="overwrite")
    orders = [
        ("windows", {"batch_size": 4, "seed": 3, "epochs": 2}),
        ("windows", {"batch_size": 5, "shuffle": "block", "block_size": 3, "window_blocks": 2}),
        ("sequences", {"max_tokens": 16, "sort_window": 10}),
        ("temporal", {"batch_size": 4}),
        ("mixture", {"batch_size": 6}),
    ]
    runs = [client.transport.create("/runs", {"version": versions[kind].id, **order}) for kind, order in orders]
    state = base64.b64encode(bytes(range(256))).decode()
    saved = client.transport.create(f"/runs/{runs[0]['id']}/checkpoints", {"step": 2, "state": state})
    client.transport.create("/runs", {"version": runs[0]["version"], "from_checkpoint": saved["id"], "batch_size": 3})
    for version in two_robots(client, folder):
        client.transport.create("/runs", {"version": version.id, "batch_size": 5, "seed": 1})


def _store(number, jar=None):
    checkout = RELEASES.resolve().parents[1]
    sys.path += [str(checkout / folder) for folder in ("scripts", "clients/python/src")]
    import local_server
    import requests

    import windrow

    built, folder = local_server.JAR, RELEASES / number
    folder.mkdir(parents=True)
    subprocess.run(
        ["git", "archive", "-o", folder.resolve() / "engine-callers.zip", "HEAD", *ENGINE_CALLERS],
        cwd=checkout,
        check=True,
    )
    local_server.JAR = jar or built
    with local_server.local_server() as server:
        client = windrow.Client(server.url, author="tests")
        _fill(client, server.folder)
        for name, content in {
            "answers": answers(client),
            "openapi": requests.get(f"{server.url}/v3/api-docs").json(),
            "client-names": client_names(checkout),
        }.items():
            (folder / f"{name}.json.gz").write_bytes(gzip.compress(json.dumps(content).encode(), mtime=0))
        # A backup migrates nothing, so it holds the database as that release left it.
        subprocess.run(
            ["java", "-jar", built, "backup", folder / "home.zip", f"--windrow.home={server.home}"], check=True
        )


if __name__ == "__main__":
    _store(*sys.argv[1:])
