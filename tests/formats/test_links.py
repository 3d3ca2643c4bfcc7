"""Imports that leave the videos where they are."""

import os
import shutil
import tempfile

import av
import pytest
from imported import Table
from local_server import JAR
from made import CAMERA, recording

from windrow import WindrowError

FIRST = f"videos/chunk-000/{CAMERA}/episode_000000.mp4"


def pixels(version, indices=None):
    return version.batch(indices or range(len(version)))[CAMERA].to_pylist()


def refusal(version):
    with pytest.raises(WindrowError) as refused:
        pixels(version, [0])
    assert refused.value.code == "SOURCE_CHANGED"
    return refused.value.detail


def stored_bytes(server, table):
    return sum(file.stat().st_size for file in server.home.glob(f"warehouse/*/{table.name.split('.')[1]}/**/*.video"))


@pytest.fixture
def source(folder):
    return recording(folder / "arm", [9, 6], size=64)


@pytest.fixture
def copied(client, source):
    table = Table(client)
    table.take(source)
    return table


def test_a_link_serves_and_exports_what_a_copy_does_and_can_be_copied_in_later(
    server, client, table, source, copied, tmp_path
):
    table.take(source, videos="link")
    linked, expected = table.pin(), pixels(copied.pin())
    later = Table(client)
    later.take(f"table://{table.name}")

    assert pixels(linked) == expected
    assert stored_bytes(server, table) < stored_bytes(server, copied) / 10
    assert stored_bytes(server, later) == pytest.approx(stored_bytes(server, copied), rel=0.01)
    assert table.take(source, "append", videos="link") == 0
    (video,) = [file for file in linked.export(tmp_path, "lerobot", layout="v2.1") if file.name.endswith("0.mp4")]
    with av.open(video) as exported:
        assert exported.streams.video[0].frames == 9
    before = (source / FIRST).read_bytes()
    linked.delete()
    client.delete_dataset(linked.dataset)
    client.delete_table(table.name)
    assert (source / FIRST).read_bytes() == before
    shutil.rmtree(source)
    assert pixels(later.pin()) == expected


def test_a_changed_or_missing_file_is_named_and_the_others_are_served(table, source):
    table.take(source, videos="link")
    version, video = table.pin(), source / FIRST
    expected, original, times = pixels(version), video.read_bytes(), video.stat()

    video.write_bytes(original[:-1] + b"?")
    assert f"'{video}' has changed" in refusal(version)
    assert pixels(version, [9, 14]) == [expected[9], expected[14]]
    video.unlink()
    assert f"'{video}' is gone" in refusal(version)
    video.write_bytes(original)
    os.utime(video, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert pixels(version) == expected


def test_a_link_is_followed_only_below_the_import_roots(table, source):
    table.take(source, videos="link")
    version = table.pin()
    # The checkout is outside this server's roots. The file keeps its size and its time.
    with tempfile.TemporaryDirectory(dir=JAR.parent) as outside:
        (source / FIRST).symlink_to(shutil.move(source / FIRST, outside))

        assert "is not below an import root" in refusal(version)


def test_an_object_in_s3_is_linked_by_its_etag(client, s3, table, source, copied, folder):
    prefix = f"formats/{folder.name}"
    s3.upload(source, prefix)
    table.take(f"s3://{prefix}", videos="link")
    version, expected = table.pin(), pixels(copied.pin())
    assert pixels(version, [12]) == [expected[12]]

    with s3.files.open_output_stream(f"{prefix}/{FIRST}", compression=None) as out:
        out.write((source / FIRST).read_bytes()[:-1] + b"?")
    assert f"'s3://{prefix}/{FIRST}' has changed" in refusal(version)
    s3.files.delete_file(f"{prefix}/{FIRST}")
    # Stores differ in whether they call a missing object gone, or of another ETag.
    assert f"'s3://{prefix}/{FIRST}'" in refusal(version)
    s3.upload(source, prefix)
    assert pixels(version) == expected


def test_files_that_do_not_stay_cannot_be_linked(table, source, hub):
    shutil.copytree(source, hub.root / "linked")

    assert "of the Hub do not stay" in table.refusal("hf://lab/linked", videos="link")
    assert "'symlink'" in table.refusal(source, videos="symlink", on_error="fail")
