"""`java -jar` goes on from an unpacked jar, and after its first stop from a class-data archive."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from local_server import JAR, local_server

import windrow


def classes_in(archive):
    options = [f"-XX:SharedArchiveFile={archive}", "-XX:+PrintSharedArchiveAndExit"]
    return set(subprocess.check_output(["java", *options, "-jar", archive.with_name("windrow.jar")], text=True).split())


def test_the_second_start_maps_the_archive_that_the_first_left(tmp_path, monkeypatch):
    monkeypatch.setenv("WINDROW_START_CACHE", str(tmp_path / "start cache"))
    # Any other jar than the built one is started as users start it.
    jar = Path(shutil.copy(JAR, tmp_path))

    with local_server("-XX:TieredStopAtLevel=1", jar=jar) as server:
        first = Path(f"/proc/{server.process.pid}/maps").read_text()
        server.stop()
        server.start()
        second = Path(f"/proc/{server.process.pid}/maps").read_text()
        words = Path(f"/proc/{server.process.pid}/cmdline").read_text().split("\0")
        left = [list(windrow.Client(server.url).transport.items(route)) for route in ("/tables", "/datasets")]

    (archive,) = tmp_path.glob("start cache/*/classes.jsa")
    listed = set(re.findall(r"^[a-z]\S+", archive.with_suffix(".jsa.list").read_text().replace("/", "."), re.MULTILINE))
    archived = classes_in(archive)
    assert "io.windrow.server.runs.RunController" in listed & archived
    # The first server had no data, so only its rehearsal can have decoded a frame.
    assert "io.windrow.engine.media.decode.GopDecoding" in archived
    # The JVM leaves out a few classes that were compiled for old versions of Java, and all that were not linked.
    assert len(listed - archived) < 0.1 * len(listed)
    assert left == [[], []]
    assert (str(archive) in first, str(archive) in second) == (False, True)
    assert {"-XX:TieredStopAtLevel=1", f"--windrow.home={server.home}"} <= set(words)


def test_a_cache_that_cannot_be_made_is_named_and_the_start_goes_on(tmp_path):
    (tmp_path / "a file").touch()
    environment = {**os.environ, "WINDROW_START_CACHE": str(tmp_path / "a file/cache")}
    command = ["java", "-XX:TieredStopAtLevel=1", "-jar", JAR, f"--windrow.home={tmp_path}", "--server.port=no-port"]

    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)

    assert "starts without its start cache" in done.stderr
    assert "a file" in done.stderr
    assert "no-port" in done.stdout + done.stderr
