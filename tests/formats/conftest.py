import tempfile

import pytest
from hub import HubStandIn
from imported import NAMES, Table
from local_server import local_server

import windrow


@pytest.fixture(scope="session")
def hub(tmp_path_factory):
    with HubStandIn(tmp_path_factory.mktemp("hub")) as running:
        yield running


@pytest.fixture(scope="session")
def server(s3, hub):
    s3.files.create_dir("formats")
    settings = {
        "import-roots": f"{tempfile.gettempdir()},s3://formats",
        "catalog.s3.endpoint": f"http://127.0.0.1:{s3.port}",
        "catalog.s3.access-key": s3.key,
        "catalog.s3.secret-key": s3.secret,
    }
    with pytest.MonkeyPatch.context() as environment:
        environment.setenv("HF_ENDPOINT", hub.url)
        environment.setenv("NO_PROXY", "127.0.0.1,localhost")
        # A parser that believed a damaged length would run out of this heap.
        with local_server("-Xmx512m", *(f"--windrow.{key}={value}" for key, value in settings.items())) as running:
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
