"""The default limits, and many readers, on a server with a 512 MiB heap."""

import base64
import collections
import http.client
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
import requests
from local_server import local_server
from made import CAMERA, recording, windows

import windrow


@pytest.fixture(scope="module")
def server():
    with local_server("-Xmx512m", "-XX:+ExitOnOutOfMemoryError") as running:
        yield running
        assert " ERROR " not in running.log.read_text()


@pytest.fixture(scope="module")
def version(server):
    client = windrow.Client(server.url)
    client.import_table(recording(server.folder / "arm", [60, 60], size=320), "robots.arm")
    client.create_dataset("arm", "windows", windows("robots.arm"))
    return client.pin("arm")


def decoded(server):
    metrics = requests.get(f"{server.url}/actuator/prometheus").text.splitlines()
    return float(next(line for line in metrics if line.startswith("windrow_frames_decoded_total")).split()[1])


def test_each_limit_is_refused_by_name_before_any_frame_is_decoded(server, version):
    # A run with cameras would be decoded ahead.
    version.client.create_dataset("actions", "windows", {"query": {"table": "robots.arm"}, "columns": ["action"]})
    run = version.client.pin("actions").loader(1).run_id
    before = decoded(server)
    samples = f"/versions/{version.id}"
    wide = {**windows("robots.arm"), "frame_offsets": {"action": list(range(65_537))}}
    cases = [
        ("request-size", f"{samples}/batch", json.dumps({"indices": [0] * 6_000_000})),
        ("nesting-depth", "/previews", '{"kind": "windows", "spec": ' + "[" * 64 + "]" * 64 + "}"),
        ("nesting-depth", "/previews", "[" * (16 << 20)),
        ("indices", f"{samples}/batch", json.dumps({"indices": [0] * 65_537})),
        ("indices", f"{samples}/batch", '{"indices":[' + "1000," * 3_000_000 + "0]}"),
        ("indices", f"{samples}/lookup", json.dumps({"keys": [{"index": 0}] * 65_537})),
        ("indices", f"{samples}/lookup", '{"keys":[' + "{}," * 5_500_000 + "{}]}"),
        ("indices", "/runs", json.dumps({"version": version.id, "batch_size": 65_537})),
        ("response-size", f"{samples}/batch", json.dumps({"indices": [0] * 7000})),
        ("offsets", "/previews", json.dumps({"kind": "windows", "spec": wide})),
        (
            "checkpoint-size",
            f"/runs/{run}/checkpoints",
            json.dumps({"step": 0, "state": base64.b64encode(bytes((8 << 20) + 1)).decode()}),
        ),
    ]

    for limit, route, body in cases:
        headers = {"Content-Type": "application/json", "Idempotency-Key": limit}
        answer = requests.post(f"{server.url}/api/v1{route}", body, headers=headers)
        assert answer.status_code in (413, 422), (limit, answer.text)
        assert f"windrow.limits.{limit}" in answer.json()["detail"]

    crowded = requests.post(f"{server.url}/api/v1/previews", json={"kind": "windows", "spec": [{}] * 4_000_000})
    assert crowded.status_code == 413
    assert decoded(server) == before
    state = base64.b64encode(bytes(8 << 20)).decode()
    assert version.client.transport.create(f"/runs/{run}/checkpoints", {"step": 0, "state": state})["state"] == state


def test_body_that_is_declared_too_large_is_refused_unsent(server):
    connection = http.client.HTTPConnection("localhost", server.port, timeout=60)
    connection.request(
        "POST", "/api/v1/previews", b"{", {"Content-Type": "application/json", "Content-Length": str(1 << 29)}
    )

    assert connection.getresponse().status == 413


def test_large_requests_at_once_are_refused_or_put_off(server, version):
    body = '{"keys":[' + "{}," * 5_500_000 + "{}]}"

    def send(_):
        url = f"{server.url}/api/v1/versions/{version.id}/lookup"
        return requests.post(url, body, headers={"Content-Type": "application/json"}).status_code

    with ThreadPoolExecutor(32) as threads:
        assert set(threads.map(send, range(32))) <= {413, 429}


def test_64_readers_get_batches_or_429_while_the_ui_answers(server, version):
    run = version.client.transport.create("/runs", {"version": version.id, "batch_size": 60, "epochs": None})["id"]
    gate = threading.Barrier(65, timeout=60)

    def read(reader):
        gate.wait()
        outcomes = []
        for step in range(reader, 128, 64):
            with requests.get(f"{server.url}/api/v1/runs/{run}/batches/{step}", stream=True) as answer:
                size = sum(len(chunk) for chunk in answer.iter_content(1 << 20))
                outcomes.append(answer.status_code)
                assert "Retry-After" in answer.headers if answer.status_code == 429 else size > 60 * 2 * 320 * 320 * 3
        return outcomes

    pages = [
        "/",
        "/api/v1/datasets",
        f"/api/v1/versions/{version.id}/samples/0",
        f"/api/v1/versions/{version.id}/rows/3/picture?column={CAMERA}",
    ]
    with ThreadPoolExecutor(64) as threads:
        readers = [threads.submit(read, reader) for reader in range(64)]
        gate.wait()
        shown = [requests.get(server.url + page).status_code for page in pages]
        assert not all(reader.done() for reader in readers)
    statuses = collections.Counter(status for reader in readers for status in reader.result())

    assert shown == [200] * len(pages)
    assert set(statuses) <= {200, 429}
    assert statuses[200] > 0
