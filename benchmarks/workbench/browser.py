"""Makes the datasets that the browser is timed on, and starts it. docs/performance.md has the method."""

import os
import subprocess

import numpy as np
from local_server import local_server
from made_recording import footage, pattern, write_recording

import windrow

LONG_EPISODE = 900


def main() -> None:
    with local_server() as server:
        client = windrow.Client(server.url, progress=False)

        def define(name: str) -> None:
            client.import_table(server.folder / name, f"bench.{name}")
            client.create_dataset(name, "windows", {"query": {"table": f"bench.{name}"}})

        for name, count in ("few", 50), ("many", 50_000):
            lengths = np.random.default_rng(0).integers(4, 13, count).tolist()
            write_recording(server.folder / name, lengths, ["observation.images.top"], (48, 64), pattern(48, 64))
            define(name)
            client.version(client.transport.get(f"/datasets/{name}/review")["rows"]["id"]).check()
        cameras = ["observation.images.top", "observation.images.wrist"]
        write_recording(server.folder / "footage", [LONG_EPISODE], cameras, (480, 640), footage())
        define("footage")
        command = ["npm", "--prefix", "frontend", "run", "--silent", "bench"]
        subprocess.run(command, check=True, env={**os.environ, "WINDROW_URL": server.url})


if __name__ == "__main__":
    main()
