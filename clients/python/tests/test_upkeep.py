"""Undoing imports and freeing space, through the command, which calls each of the client's methods."""

import pytest

from windrow import cli


@pytest.fixture
def command(server, capsys):
    def run(*words, status=0):
        assert cli.main(["--url", server.url, *words]) == status
        return "".join(capsys.readouterr())

    return run


def test_a_wrong_import_is_undone_redone_and_deleted(client, command):
    client.write_table([{"episode_index": number} for number in (0, 1, 2, 5)], "upkeep.days")
    assert "delete it" in command("undo", "upkeep.days", status=1)
    client.write_table([{"episode_index": 9}], "upkeep.days", mode="overwrite")

    assert command("undo", "upkeep.days") == "upkeep.days now has 4 rows, in snapshot 3.\n"
    history = [line.split() for line in command("history", "upkeep.days").splitlines()[1:]]
    assert [row[2:5] for row in history] == [["restore", "4", "-"], ["overwrite", "1", "9"], ["create", "4", "0-2,5"]]
    assert "1 row," in command("restore", "upkeep.days", "2")

    assert command("reclaim", "upkeep.days") == "Freed 0 bytes of upkeep.days.\n"
    offered = command("reclaim", "upkeep.days", "--keep-days=0", "--dry-run")
    assert command("reclaim", "upkeep.days", "--keep-days=0") == offered.replace("Would free", "Freed")
    assert len(client.table_history("upkeep.days")) == 1

    assert "table upkeep.days" in command("storage")
    command("delete", "table", "upkeep.days")
    assert "table upkeep.days" not in command("storage")


def test_a_bookmark_is_no_checkpoint(client, command, numbers):
    checkpoint = numbers.loader(batch_size=2).save_checkpoint()
    run = checkpoint["run"]
    client.bookmark(run, 1, "spike")

    assert "names no run" in command("delete", "checkpoint", checkpoint["id"], status=1)
    command("delete", "checkpoint", f"{run}/{checkpoint['id']}")
    assert client.checkpoints(run) == []
    assert [mark["name"] for mark in client.bookmarks(run)] == ["spike"]


def test_clearing_the_cache_frees_its_frames_and_changes_no_batch(client, command, demo):
    batch = bytes(demo.read_batch([0, 1], "rgb").body)
    before = client.storage_totals()["cache"]

    command("storage", "--clear", "cache")
    assert client.storage_totals()["cache"] < before - len(batch) / 2
    assert bytes(demo.read_batch([0, 1], "rgb").body) == batch
