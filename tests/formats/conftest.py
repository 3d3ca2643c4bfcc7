import pytest
from imported import NAMES, Table
from local_server import local_server

import windrow


@pytest.fixture(scope="session")
def server():
    # A parser that believed a damaged length would run out of this heap.
    with local_server("-Xmx512m") as running:
        yield running


@pytest.fixture(scope="session")
def client(server):
    return windrow.Client(server.url)


@pytest.fixture
def folder(server):
    path = server.folder / f"files{next(NAMES)}"
    path.mkdir()
    return path


@pytest.fixture
def table(client):
    return Table(client)
