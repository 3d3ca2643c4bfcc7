"""A trainer on the server's machine reads frames from the cache's files."""

import re
import stat
import time

import pytest
import requests
import torch

import windrow
from windrow import _shared_memory

INDICES = [0, 5, 5, 700]


@pytest.fixture
def opened(server, demo):
    def version(**options):
        return windrow.Client(server.url, **options).version(demo.id)

    return version


@pytest.fixture
def over_http(opened):
    return opened(shared_memory=False).read_batch(INDICES, "rgb")


def leases(server):
    return float(
        re.search(r"^windrow_frame_leases\S* (\S+)", requests.get(f"{server.url}/actuator/prometheus").text, re.M)[1]
    )


def test_it_is_chosen_by_itself_and_gives_the_bytes_of_http(server, opened, over_http):
    reply = opened().read_batch(INDICES, "rgb")

    assert ("Windrow-Lease" in reply.headers, "Windrow-Lease" in over_http.headers) == (True, False)
    assert reply.body.tobytes() == over_http.body.tobytes()
    assert leases(server) == 0
    assert stat.S_IMODE((server.home / "cache/frames").stat().st_mode) == 0o700


def test_a_batch_of_several_record_batches_with_padding_is_put_together(opened):
    camera = "observation.images.front"
    versions = (opened(shared_memory=each).derive(pad_values={camera: 7}) for each in (True, False))
    shared, plain = (version.read_batch(range(400), "rgb") for version in versions)

    assert shared.table()[camera].num_chunks > 1
    assert shared.body.tobytes() == plain.body.tobytes()


def test_a_client_that_cannot_read_the_folder_or_guesses_gets_http(server, demo, opened, over_http, monkeypatch):
    monkeypatch.setattr(_shared_memory, "_LEASES", "not-on-this-machine")
    reply = opened().read_batch(INDICES, "rgb")
    key = (server.home / "cache/frames/windrow-leases").read_bytes()[:36].decode()
    # A machine that mounts the folder over a network has the key, but another boot id.
    headers = {_shared_memory.HEADER: key + "0" * 36}
    guessed = requests.post(f"{server.url}/api/v1/versions/{demo.id}/batch", json={"indices": INDICES}, headers=headers)

    assert reply.body.tobytes() == guessed.content == over_http.body.tobytes()


def test_a_trainer_that_stalls_past_its_lease_never_gets_another_frame(server, client, opened, over_http, monkeypatch):
    copy, stalls = _shared_memory._copy, []

    def stalled(file, frames):
        if not stalls:
            stalls.append(leases(server))
            while leases(server):
                time.sleep(0.5)
            client.clear_storage("cache")
            opened(shared_memory=False).batch(range(200, 260))
        copy(file, frames)

    monkeypatch.setattr(_shared_memory, "_copy", stalled)
    reply = opened().read_batch(INDICES, "rgb")

    assert stalls == [1]
    assert "Windrow-Lease" not in reply.headers
    assert reply.body.tobytes() == over_http.body.tobytes()


def test_a_restart_between_the_answer_and_the_copy_is_noticed(server, opened, over_http, monkeypatch):
    copy, restarts = _shared_memory._copy, []

    def late(file, frames):
        if not restarts:
            restarts.append(server.stop())
            server.start()
            other = opened()
            other.client.clear_storage("cache")
            other.batch(range(200, 260))
        copy(file, frames)

    version = opened()
    monkeypatch.setattr(_shared_memory, "_copy", late)

    assert version.read_batch(INDICES, "rgb").body.tobytes() == over_http.body.tobytes()
    assert restarts


def test_with_pin_memory_the_tensors_are_views_of_one_buffer_of_pytorchs(demo):
    plain, pinned = (next(demo.loader(3, seed=1, pin_memory=each)) for each in (False, True))

    names = ("observation.images.front", "observation.images.wrist", "action")
    assert len({pinned[name].untyped_storage().data_ptr() for name in names}) == 1
    assert pinned["action"].is_pinned() == torch.cuda.is_available()
    torch.testing.assert_close({name: pinned[name] for name in names}, {name: plain[name] for name in names})
