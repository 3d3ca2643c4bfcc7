"""Backup and restore. The homes of earlier releases are stored as backups, so their replay is tested here too."""

import functools
import gzip
import json
import subprocess

import numpy as np
import pytest
from local_server import Server, java_command
from release import RELEASES, answers

import windrow


def command(*words, home):
    return subprocess.run([*java_command(), *words, f"--windrow.home={home}"], capture_output=True, text=True)


@pytest.fixture(scope="module")
def restored(folder):
    """Restores a backup and starts a server on it. Tests that ask for the same one share the server."""
    servers = []

    @functools.cache
    def start(backup, name, *flags):
        place = folder / f"restored-{name}"
        done = command("restore", backup, home=place / "home")
        assert done.returncode == 0, done.stdout
        servers.append(Server(place, flags))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


def assert_covers(now, then, where=""):
    """Asserts that `now` has all that `then` had. A later release may add fields."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert_covers(now[name], value, f"{where}/{name}")
    elif isinstance(then, list):
        assert len(now) == len(then), where
        for pair in zip(now, then, strict=True):
            assert_covers(*pair, where)
    elif where.endswith("/pixels"):
        np.testing.assert_allclose(list(bytes.fromhex(now)), list(bytes.fromhex(then)), atol=4, err_msg=where)
    else:
        assert now == then, where


@pytest.mark.parametrize("release", sorted(RELEASES.iterdir()), ids=lambda release: release.name)
def test_home_of_a_release_opens_and_replays(release, restored):
    then = json.loads(gzip.decompress((release / "answers.json.gz").read_bytes()))
    client = windrow.Client(restored(release / "home.zip", release.name).url)

    assert_covers(answers(client), then)
    assert len(then["batches"]) > 40
    assert client.pin("temporal").number == 1
    assert client.pin("windows").number == 2


def test_running_server_is_backed_up_and_nothing_is_overwritten(restored, tmp_path):
    release = min(RELEASES.iterdir())
    server = restored(release / "home.zip", release.name)
    client = windrow.Client(server.url)
    secret = client.create_token("kept", "trainer")["secret"]
    client.pin("windows")
    backup = tmp_path / "backup.zip"

    assert command("backup", backup, home=server.home).returncode == 0
    copy = restored(backup, "copy", "--windrow.auth.enabled=true")

    assert answers(windrow.Client(copy.url, secret)) == answers(client)
    assert backup.stat().st_mode & 0o077 == 0
    copy.stop()
    assert "has one already" in command("restore", backup, home=copy.home).stdout
    damaged = bytearray(backup.read_bytes())
    damaged[len(damaged) // 2] ^= 1
    backup.write_bytes(damaged)
    refused = command("restore", backup, home=tmp_path / "home")
    assert refused.returncode == 1
    assert "is no whole backup" in refused.stdout
    assert [file.name for file in (tmp_path / "home").iterdir()] == ["server.lock"]
