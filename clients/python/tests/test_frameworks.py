"""Loaders for NumPy and JAX."""

import json
import socket
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch
from plain_callbacks import RunningSum, jitter

WITHOUT_TORCH = "import json, sys\nsys.modules['torch'] = None\nimport windrow\nclient = windrow.Client()\n"


@pytest.fixture
def start(environment):
    """Starts a program that cannot import PyTorch, with two devices for JAX. The result waits for its JSON."""

    def started(program):
        variables = {**environment, "JAX_NUM_CPU_DEVICES": "2", "JAX_PLATFORMS": "cpu"}
        command = [sys.executable, "-c", WITHOUT_TORCH + program]
        process = subprocess.Popen(command, env=variables, cwd=Path(__file__).parent, stdout=subprocess.PIPE)
        return lambda: json.loads(process.communicate(timeout=200)[0].splitlines()[-1])

    return started


def values(batches, name="x"):
    return [batch[name].flatten().tolist() for batch in batches]


@pytest.mark.parametrize("frames", ["rgb", "jpeg"])
def test_numpy_gives_pytorchs_values_with_the_channels_last(demo, frames):
    tensors, arrays = (next(demo.loader(3, seed=4, frames=frames, framework=name)) for name in ("torch", "numpy"))

    assert list(arrays) == list(tensors)
    for column in demo.columns:
        expected = tensors[column["name"]]
        expected = expected.movedim(-3, -1) if column["role"] == "camera" else expected
        assert isinstance(arrays[column["name"]], np.ndarray) == torch.is_tensor(expected)
        np.testing.assert_array_equal(arrays[column["name"]], expected)


def test_ragged_lists_are_padded_in_numpy(pin):
    version = pin({"ids": [[1, 2], None, [3]]})
    batch = next(version.loader(3, shuffle="none", pad_values={"ids": -1}, framework="numpy"))
    assert batch["ids"][:, 0].tolist() == [[1, 2], [-1, -1], [3, -1]]
    assert batch["ids_mask"].sum() == 3


def test_a_callbacks_arrays_are_checkpointed_and_either_framework_reads_them(client, numbers):
    loader = numbers.loader(5, shuffle="none", adapter=RunningSum(), framework="numpy")
    first = next(loader)
    loader.save_checkpoint()

    assert (first["pair"][1].tolist(), first["word"]) == ([False] * 4 + [True], ["a"] * 5)
    assert values(client.resume(loader.run_id, adapter=RunningSum(), framework="numpy"), "total") == values(
        loader, "total"
    )
    counter = RunningSum()
    client.resume(loader.run_id, adapter=counter)
    assert counter.total.tolist() == [10]
    counter.total = Path("no state")
    with pytest.raises(TypeError, match="pathlib"):
        numbers.loader(5, adapter=counter, framework="numpy").save_checkpoint()


def test_numpy_resumes_pytorchs_run_in_workers_without_pytorch(numbers, start):
    loader = numbers.loader(6, seed=1, column_transforms={"x": jitter})
    next(loader)
    loader.save_checkpoint()

    result = start(f"""
from plain_callbacks import jitter
loader = client.resume("{loader.run_id}", framework="numpy", column_transforms={{"x": jitter}}, num_workers=2)
batches = [batch["x"].ravel().tolist() for batch in loader]
print(json.dumps([batches, loader.save_checkpoint()["step"]]))""")

    assert result() == [values(loader), 4]


def test_two_jax_processes_share_one_run_over_four_devices_and_resume_it(client, pin, start):
    version = pin({"x": np.arange(23.0), "ids": [[7] * (row % 5) for row in range(23)], "stamp": [2**40] * 23})
    small = version.derive(columns=["x", "ids"])
    with socket.create_server(("localhost", 0)) as free:
        port = free.getsockname()[1]
    program = f"""
import jax
from jax.experimental.multihost_utils import process_allgather
jax.distributed.initialize("localhost:{port}", 2, RANK, cluster_detection_method="deactivate")
options = {{"framework": "jax", "pad_values": {{"ids": 0}}}}
loader = client.version("{small.id}").loader(8, seed=2, epochs=2, **options)
batches = [next(loader), *client.resume(loader.state_dict(), **options)]
refusals = []
for version, size in (("{small.id}", 6), ("{version.id}", 4)):
    try:
        next(client.version(version).loader(size, framework="jax"))
    except ValueError as refusal:
        refusals.append(str(refusal))
print(json.dumps({{
    "run": loader.run_id,
    "shards": [list(shard.data.shape) for shard in batches[0]["x"].addressable_shards],
    "x": [process_allgather(each["x"], tiled=True).ravel().tolist() for each in batches],
    "ids": [process_allgather(each["ids"], tiled=True).ravel().tolist() for each in batches],
    "refusals": refusals,
}}))"""

    first, second = (result() for result in [start(program.replace("RANK", rank)) for rank in "01"])

    assert first == second
    assert first["shards"] == [[2, 1], [2, 1]]
    whole = list(client.resume(first["run"], pad_values={"ids": 0}))
    assert (len(whole), first["x"], first["ids"]) == (4, values(whole), values(whole, "ids"))
    assert "batch_size is 6, and 4 devices" in first["refusals"][0]
    assert "'stamp' holds 1099511627776" in first["refusals"][1]


def test_a_wrong_framework_starts_no_run(client, pin):
    version = pin({"x": [1.0]})
    with pytest.raises(ValueError, match="'tensorflow'"):
        version.loader(1, framework="tensorflow")
    assert client.runs(version) == []
