import os
import shutil
import tempfile
from pathlib import Path

import pytest
from cluster import Cluster
from services import Postgres, S3Server

# Neither pyarrow nor a server may look for credentials beyond those that it is given.
os.environ["AWS_EC2_METADATA_DISABLED"] = "true"


def pytest_addoption(parser):
    parser.addoption(
        "--rounds", type=int, default=16, help="of the fault test; five times as many of the recordings' fuzzing"
    )
    parser.addoption("--seed", type=int, default=0, help="of the fault test, and of the recordings' fuzzing")


@pytest.fixture(scope="session")
def folder():
    made = Path(tempfile.mkdtemp(prefix="windrow-")).resolve()
    # Under root, PostgreSQL and the image's command run as another user.
    made.chmod(0o755)
    yield made
    shutil.rmtree(made)


@pytest.fixture(scope="session")
def s3(tmp_path_factory):
    with S3Server(tmp_path_factory.mktemp("store") / "s3") as server:
        yield server


@pytest.fixture(scope="session")
def postgres(folder):
    with Postgres(folder / "postgres") as server:
        yield server


@pytest.fixture(scope="module")
def cluster(request, folder, s3, postgres):
    """A database and a bucket of the module's own, with no server yet."""
    with Cluster(folder, request.module.__name__.replace("_", ""), s3, postgres) as made:
        yield made
