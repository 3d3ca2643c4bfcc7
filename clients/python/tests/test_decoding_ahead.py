"""The server starts on a run's frames before its trainer asks for one."""

import re
import time
import uuid

import pytest
import requests


def decoded(server):
    metrics = requests.get(f"{server.url}/actuator/prometheus").text
    return float(re.search(r"^windrow_frames_decoded_total\S* (\S+)", metrics, re.M)[1])


@pytest.mark.parametrize(("side", "key"), [(21, None), (23, str(uuid.uuid4()))], ids=["plain", "idempotent"])
def test_creating_a_run_is_enough(server, demo, side, key):
    # No other test has frames of this size in the cache.
    version = demo.derive(images={"observation.images.front": {"resize": [side, side]}})
    before = None
    while before != (before := decoded(server)):
        time.sleep(0.2)

    run = {"version": version.id, "batch_size": 4}
    requests.post(f"{server.url}/api/v1/runs", json=run, headers={"Idempotency-Key": key}).raise_for_status()

    deadline = time.monotonic() + 30
    while decoded(server) == before:
        assert time.monotonic() < deadline
        time.sleep(0.05)
