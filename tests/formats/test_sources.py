"""Each format of robot data is detected and read in an upload, in S3 and on the Hub."""

import pytest
from bag_files import joints, write_bag
from episode_files import made_episodes, write_aloha, write_rlds, write_zarr
from imported import NAMES, Table

EPISODES = made_episodes(3, 2)
WRITERS = {"hdf5": write_aloha, "rlds": write_rlds, "zarr": write_zarr}


@pytest.fixture
def everywhere(client, s3, hub):
    """Gives a folder to fill, and a function that publishes it and lists its sources."""
    folder = hub.root / f"set{next(NAMES)}"

    def sources():
        upload = client.transport.create("/uploads", None)
        for file in (file for file in folder.rglob("*") if file.is_file()):
            query = {"path": str(file.relative_to(folder))}
            client.transport.read("PUT", f"/uploads/{upload['id']}/files", memoryview(file.read_bytes()), query=query)
        s3.upload(folder, f"formats/{folder.name}")
        return [upload["source"], f"s3://formats/{folder.name}", f"hf://lab/{folder.name}"]

    return folder, sources


@pytest.mark.parametrize("format", WRITERS)
def test_episodes(client, everywhere, format):
    folder, sources = everywhere
    WRITERS[format](folder, EPISODES)
    for source in sources():
        table = Table(client)
        table.take(source)
        table.expect(EPISODES)


@pytest.mark.parametrize("layout", ["mcap", "bag lz4", "db3 file"])
def test_recordings(client, everywhere, layout):
    folder, sources = everywhere
    folder.mkdir()
    for take in range(2):
        write_bag(folder, [joints(take + step / 10, [take, step]) for step in range(2)], layout, f"take_{take}")
    for source in sources():
        table = Table(client)
        table.take(source)
        assert table.take(source, "append") == 0
        assert table.align({"q": {"topic": "/joints", "field": "position"}})["q"].tolist() == [
            [0, 0],
            [0, 1],
            [1, 0],
            [1, 1],
        ]
