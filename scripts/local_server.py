"""A server from the built jar, in a temporary home, for tests and benchmarks.

`python local_server.py COMMAND...` starts a server with the demo, runs the command, and stops the server.
The command finds the server in WINDROW_URL and the demo's LeRobot folder in DEMO_RECORDING.
"""

import contextlib
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

JAR = Path(__file__).resolve().parents[1] / "backend/server/target/windrow.jar"
QUICK_JVM = f"@{Path(__file__).resolve().with_name('quick-jvm.options')}"
_PATIENCE_SECONDS = 300
# The folder that scripts/make-quick-start filled. `make test` names it; without it, the jar starts as users start it.
_QUICK_START = os.environ.get("WINDROW_QUICK_START")


def java_command(*options: str, jar: Path = JAR) -> list[str]:
    """The command that runs the server's jar with the given JVM options."""
    if not _QUICK_START or jar != JAR:
        return ["java", *options, "-jar", str(jar)]
    quick = [QUICK_JVM, f"-XX:SharedArchiveFile={_QUICK_START}/classes.jsa"]
    # A test that limits the heap is about memory, so it keeps the garbage collector that users get.
    if not any(option.startswith("-Xmx") for option in options):
        quick.append("-XX:+UseSerialGC")
    return ["java", *quick, *options, "-jar", f"{_QUICK_START}/windrow.jar"]


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


class Server:
    """A server process whose home and log are in `folder`. Flags that begin with -X go to the JVM."""

    def __init__(self, folder: Path, flags: tuple[str, ...], jar: Path = JAR) -> None:
        self.port = port = free_port()
        self.url = f"http://localhost:{port}"
        self.folder = folder
        self.home = folder / "home"
        self.demo_recording = self.home / "staging/demo"
        self.raw_demo_recording = self.home / "staging/demo-raw"
        self.log = folder / "server.log"
        java = java_command(*(flag for flag in flags if flag.startswith("-X")), jar=jar)
        settings = [flag for flag in flags if not flag.startswith("-X")]
        self._command = [*java, f"--windrow.home={self.home}", f"--server.port={port}", *settings]
        if _QUICK_START and "--windrow.demo=true" in flags:
            subprocess.run(["cp", "-a", f"{_QUICK_START}/demo-home", self.home], check=True)
        self.start()

    def start(self) -> None:
        with self.log.open("w") as log:
            # Its working directory is its import root, unless a flag names others.
            self.process = subprocess.Popen(self._command, cwd=self.folder, stdout=log, stderr=subprocess.STDOUT)
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while "Windrow is ready" not in self.log.read_text():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.stop()
                raise RuntimeError(f"The server did not start. Has `make build` run?\n{self.log.read_text()}")
            time.sleep(0.1)

    def stop(self, how: signal.Signals = signal.SIGTERM) -> None:
        self.process.send_signal(how)
        self.process.wait()


@contextlib.contextmanager
def local_server(*flags: str, jar: Path = JAR) -> Iterator[Server]:
    with tempfile.TemporaryDirectory(prefix="windrow-") as folder:
        # Under root, PostgreSQL may run as another user.
        Path(folder).chmod(0o755)
        server = Server(Path(folder).resolve(), flags, jar)
        try:
            yield server
        finally:
            server.stop()


if __name__ == "__main__":
    with local_server("--windrow.demo=true") as running:
        names = {"WINDROW_URL": running.url, "DEMO_RECORDING": str(running.demo_recording)}
        status = subprocess.run(sys.argv[1:], env={**os.environ, **names}, check=False).returncode
    sys.exit(status)
