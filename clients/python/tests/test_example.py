"""The example trainer, in real processes that are killed."""

import json
import multiprocessing
import shutil
import signal
import socket
from pathlib import Path

import pytest
import torch
from forked import run_script

EXAMPLE = Path(__file__).parents[3] / "examples/train_policy.py"
KILLED = Path(__file__).with_name("killed.py")
FLAGS = ["--batch-size=50", "--epochs=3", "--save-every=5"]


@pytest.fixture(scope="module")
def train(server):
    # Each trainer is forked from a process that has imported PyTorch, since that takes longer than the training.
    forks = multiprocessing.get_context("forkserver")
    forks.set_forkserver_preload(["torch", "torch._dynamo", "pyarrow"])

    def run(output, ranks, kill_at_step=None):
        """Gives the global batch of each step that all ranks finished."""
        for log in output.glob("rank-*.jsonl"):
            log.unlink()
        with socket.create_server(("127.0.0.1", 0)) as probe:
            group = {"MASTER_ADDR": "127.0.0.1", "MASTER_PORT": str(probe.getsockname()[1]), "WORLD_SIZE": str(ranks)}
        killer = [str(KILLED), str(kill_at_step)] if kill_at_step else []
        command = [*killer, str(EXAMPLE), f"--output={output}", *FLAGS]
        variables = [{"WINDROW_URL": server.url, **group, "RANK": str(rank)} for rank in range(ranks)]
        processes = [forks.Process(target=run_script, args=(command, each)) for each in variables]
        for process in processes:
            process.start()
        try:
            for process in processes:
                process.join(240)
            assert [process.exitcode for process in processes] == [-signal.SIGKILL if kill_at_step else 0] * ranks
        finally:
            for process in processes:
                process.kill()
                process.join()
        return read_steps(output, ranks)

    return run


def read_steps(output, ranks):
    shares = {}
    for log in sorted(output.glob("rank-*.jsonl")):
        for line in log.read_text().split("\n")[:-1]:
            entry = json.loads(line)
            shares.setdefault(entry["step"], []).append(entry)
    return {
        step: [i for entry in some for i in entry["samples"]] for step, some in shares.items() if len(some) == ranks
    }


def test_a_killed_training_sees_the_same_batches_and_ends_with_the_same_weights(train, demo, tmp_path):
    whole = train(tmp_path / "unbroken", 2)
    per_epoch = len(demo) // 50
    assert len(whole) == 3 * per_epoch
    losses = [json.loads(line)["loss"] for line in (tmp_path / "unbroken/rank-0.jsonl").read_text().splitlines()]
    assert sum(losses[-5:]) < sum(losses[:5]) / 2

    first = train(tmp_path / "same", 2, kill_at_step=12)
    shutil.copytree(tmp_path / "same", tmp_path / "changing")

    rest = train(tmp_path / "same", 2)
    assert min(rest) == 10
    assert {**first, **rest} == whole
    weights = [torch.load(tmp_path / name / "checkpoint.pt")["policy"] for name in ("unbroken", "same")]
    torch.testing.assert_close(*weights, rtol=0, atol=0)

    second = train(tmp_path / "changing", 1, kill_at_step=per_epoch + 4)
    third = train(tmp_path / "changing", 3)
    assert per_epoch < min(third) < 2 * per_epoch
    for part in (first, second, third):
        assert part.items() <= whole.items()
    assert first.keys() | second.keys() | third.keys() == whole.keys()
