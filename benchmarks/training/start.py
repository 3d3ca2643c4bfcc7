"""The time from the command to a ready server. docs/performance.md has the method."""

import contextlib
import os
import statistics
import time
from pathlib import Path

from cold import TRIALS, verdict
from local_server import Server, local_server


def seconds(server: Server) -> float:
    began = time.perf_counter()
    server.start()
    taken = time.perf_counter() - began
    server.stop()
    return taken


def main() -> None:
    released = os.environ.get("RELEASED_JAR")
    with contextlib.ExitStack() as stack:
        servers = [stack.enter_context(local_server())]
        if released:
            servers.append(stack.enter_context(local_server(jar=Path(released).resolve())))
        for server in servers:
            server.stop()
        turns = [[seconds(server) for server in servers] for _ in range(TRIALS)]
    own, *before = map(statistics.median, zip(*turns, strict=True))
    print(f"A later start, until ready: {own:.1f} s")
    if before:
        ratio = own / before[0]
        print(f"  the released build: {before[0]:.1f} s, ratio {ratio:.2f} ({verdict(ratio <= 0.5, 'at most 0.5')})")
    else:
        print("  The released build is not measured: set RELEASED_JAR.")


if __name__ == "__main__":
    main()
