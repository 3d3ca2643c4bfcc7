"""Zarr imports give the arrays that zarr was given."""

import shutil

import numcodecs
import numpy as np
import pytest
import zarr
from episode_files import (
    made_episodes,
    write_zarr,
)
from imported import Table


@pytest.mark.parametrize("codec", ["blosclz", "lz4", "lz4hc", "zlib", "zstd"])
def test_zarr_reads_every_blosc_codec_and_shuffle(client, folder, codec):
    rng = np.random.default_rng(0)
    # A long pattern that repeats needs the codec's far references.
    far = np.tile(rng.integers(0, 9, 12_000), 6).reshape(24, -1)
    episode = {
        "action": np.round(rng.normal(size=(24, 1001)), 1),
        "far": far.astype(np.uint8),
        "flat": np.ones((24, 4000), np.float32),
    }
    for shuffle, blocksize in [(0, 0), (1, 4096), (2, 0), (2, 1000)]:
        table = Table(client)
        blosc = numcodecs.Blosc(codec, 9, shuffle, blocksize)
        table.take(
            write_zarr(
                folder / f"{shuffle}-{blocksize}", [episode], chunk=lambda shape: (17, *shape[1:]), compressors=blosc
            )
        )
        table.expect([episode])


@pytest.mark.parametrize(
    ("zarr_format", "layout"),
    [
        (2, {"compressors": None, "chunk_key_encoding": {"name": "v2", "separator": "/"}}),
        (2, {"compressors": numcodecs.LZ4()}),
        (2, {"compressors": numcodecs.Zlib()}),
        (3, {"compressors": [zarr.codecs.GzipCodec(), zarr.codecs.Crc32cCodec()]}),
        (3, {"compressors": zarr.codecs.BloscCodec(), "serializer": zarr.codecs.BytesCodec(endian="big")}),
    ],
)
def test_zarr_chunks_may_cut_every_axis(table, folder, zarr_format, layout):
    episodes = made_episodes(6, 5)
    episodes[0]["action"][:4] = 0
    table.take(
        write_zarr(
            folder / "b", episodes, zarr_format, lambda shape: (4, *(length // 2 + 1 for length in shape[1:])), **layout
        )
    )
    table.expect(episodes)
    assert "chunks of 'action' have no file" in table.warned


def test_zarr_names_what_it_cannot_read(table, folder):
    path = write_zarr(folder / "b", made_episodes(2, 3))
    root = zarr.open_group(path)
    root.create_array("data/sound", data=np.arange(50))
    root.create_array("data/packed", data=np.arange(5), compressors=numcodecs.BZ2())
    root.create_array("meta/score", data=np.array([4, 9]))
    table.take(path)
    assert table.read()["meta.score"].tolist() == [4, 4, 9, 9, 9]
    assert "'sound' is left out" in table.warned
    assert "'bz2'" in table.warned

    shutil.rmtree(path / "meta")
    assert "meta/episode_ends" in table.refusal(path, "overwrite")
