import itertools
import os
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from local_server import local_server
from needs import require

import windrow

_NAMES = itertools.count()


@pytest.fixture(scope="session")
def lerobot_installed() -> None:
    require(os.environ.get("LEROBOT_PYTHON"), "lerobot", "Run `make test-lerobot`, or set LEROBOT_PYTHON.")


@pytest.fixture(scope="session")
def server():
    with local_server("--windrow.demo=true", "--windrow.reads.in-flight=64MB") as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    return windrow.Client(server.url)


@pytest.fixture(scope="session")
def environment(server):
    """For programs that use this checkout's package."""
    source = Path(windrow.__file__).parents[1]
    paths = os.pathsep.join([str(source), *filter(None, [os.environ.get("PYTHONPATH")])])
    return {**os.environ, "WINDROW_URL": server.url, "PYTHONPATH": paths, "OMP_NUM_THREADS": "1"}


@pytest.fixture(scope="session")
def demo(client):
    return client.version("pick-and-place@1")


@pytest.fixture(scope="session")
def pin(server, client):
    """Pins one episode with the given columns."""

    def pin_columns(columns, **spec):
        name = f"made{next(_NAMES)}"
        rows = len(next(iter(columns.values())))
        table = pa.table({"episode_index": [0] * rows, "frame_index": range(rows), **columns})
        pq.write_table(table, server.folder / f"{name}.parquet")
        client.import_table(server.folder / f"{name}.parquet", f"tests.{name}")
        client.create_dataset(name, "windows", {"query": {"table": f"tests.{name}"}, **spec})
        return client.pin(name)

    return pin_columns


@pytest.fixture(scope="session")
def numbers(pin):
    """23 samples whose `x` is their index."""
    return pin({"x": [float(i) for i in range(23)]})
