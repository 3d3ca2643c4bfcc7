"""A server whose home is on a small disk of its own, which the tests fill."""

import base64
import contextlib
import os
import shutil
import signal
import subprocess

import pytest
import requests
from local_server import Server
from made import recording, windows
from needs import require
from services import eventually

import windrow

MB = 1 << 20


@pytest.fixture(scope="module")
def server(folder):
    disk = folder / "small-disk"
    disk.mkdir()
    mount = subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256m,mode=755", "tmpfs", disk], check=False)
    require(mount.returncode == 0, "mount", "Run it as root on Linux, where it can mount a small disk.")
    # The server's log stays on the large disk.
    place = folder / "beside-small-disk"
    place.mkdir()
    (place / "home").symlink_to(disk)
    try:
        running = Server(place, ())
        yield running
        running.stop()
    finally:
        subprocess.run(["umount", "--lazy", disk], check=True)


@pytest.fixture(scope="module")
def run(server):
    client = windrow.Client(server.url)
    client.import_table(recording(server.folder / "arm", [6, 6]).name, "robots.arm")
    client.create_dataset("arm", "windows", windows("robots.arm"))
    made = client.transport.create("/runs", {"version": client.pin("arm").id, "batch_size": 2})
    return f"{server.url}/api/v1/runs/{made['id']}"


@contextlib.contextmanager
def filled(server, free):
    filler = server.home / "filler"
    with filler.open("wb") as file:
        os.posix_fallocate(file.fileno(), 0, shutil.disk_usage(server.home).free - free)
    try:
        yield
    finally:
        filler.unlink()


def checkpoint(run):
    state = base64.b64encode(os.urandom(2 * MB)).decode()
    return requests.post(f"{run}/checkpoints", json={"step": 1, "state": state})


def saved(run):
    return [each["id"] for each in requests.get(f"{run}/checkpoints").json()["items"]]


def test_checkpoints_are_refused_before_they_stop_the_database(server, run):
    with filled(server, 50 * MB):
        answers = [checkpoint(run) for _ in range(16)]
        upload = windrow.Client(server.url).transport.create("/uploads", {})["id"]
        sent = requests.put(f"{server.url}/api/v1/uploads/{upload}/files?path=a.csv", bytes(MB))

        assert {answer.status_code for answer in answers} == {201, 507}
        assert "keeps 32 MB for its database" in answers[-1].json()["detail"]
        assert sent.json()["code"] == "DISK_FULL"
        assert requests.get(f"{run}/batches/0").status_code == 200
        assert saved(run) == [answer.json()["id"] for answer in reversed(answers) if answer.ok]

    assert checkpoint(run).status_code == 201


def test_database_that_a_full_disk_stopped_is_named_and_comes_back(server, run):
    assert checkpoint(run).status_code == 201
    before = saved(run)
    postmaster = int((server.home / "postgres/data/postmaster.pid").read_text().split()[0])

    with filled(server, 0):
        # As PostgreSQL does when it cannot write its log. Its lock file stays, so that no room comes free.
        os.link(server.home / "postgres/data/postmaster.pid", server.home / "lock-file")
        os.kill(postmaster, signal.SIGKILL)
        refusal = eventually(lambda: (answer := requests.get(run)).status_code == 503 and answer.json())
        assert "The disk of Windrow's home has 0 MB free" in refusal["detail"]

    assert eventually(lambda: saved(run)) == before
    assert checkpoint(run).status_code == 201
