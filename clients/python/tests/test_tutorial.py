"""Follows docs/tutorial.md from its first numbered step, with the code blocks of the page itself."""

import contextlib
import re
import runpy
import shlex
import socket
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np
import pytest
import torch
from local_server import Server

PAGE = (Path(__file__).parents[3] / "docs/tutorial.md").read_text()
BLOCKS = re.findall(r"^```(\w+)\n(.*?)^```", PAGE[PAGE.index("\n## 1. ") :], re.MULTILINE | re.DOTALL)
# The command that the page's virtual environment provides.
WINDROW = f"""
windrow() {{ {shlex.quote(sys.executable)} -c 'import sys, windrow.cli; sys.exit(windrow.cli.main())' "$@"; }}
"""


def test_the_tutorial_resumes_to_the_weights_of_an_unbroken_training_and_drives_a_robot(
    server: Server,
    environment: dict[str, str],
    tmp_path: Path,
    monkeypatch: pytest.MonkeyPatch,
    capsys: pytest.CaptureFixture[str],
) -> None:
    monkeypatch.setenv("WINDROW_URL", server.url)
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    variables = {**environment, "SOURCE": str(server.raw_demo_recording)}
    session: dict[str, Any] = {}
    outputs = []
    for language, block in BLOCKS:
        if language == "sh" and block.startswith("python "):
            # A new interpreter would spend most of its time importing PyTorch. test_example.py kills real processes.
            monkeypatch.setattr(sys, "argv", shlex.split(block)[1:])
            if "robot.py" in block:
                monkeypatch.setattr(socket.socket, "connect", None)
            with contextlib.suppress(SystemExit):
                runpy.run_path(sys.argv[0], run_name="__main__")
            outputs.append(capsys.readouterr().out)
        elif language == "sh":
            shell = ["bash", "-euc", WINDROW + block]
            outputs.append(subprocess.check_output(shell, env=variables, text=True, timeout=240))
        elif language == "text":
            assert outputs[-1].startswith(block)
        elif file := re.match(r"# (\w+\.py)", block):
            (tmp_path / file[1]).write_text(block)
        else:
            exec(block, session)
            outputs.append(capsys.readouterr().out)

    monkeypatch.undo()
    assert {row["episode_index"] for row in session["curated"].groups().to_pylist()} == set(range(12)) - {6, 8, 10}
    front = session["curated"].spec["align"]["columns"]["observation.images.front"]
    assert front["latency_s"] == pytest.approx(0.12, abs=0.015)
    unbroken, stopped, resumed, driven = (output.splitlines() for output in outputs[-4:])
    losses = [float(line.split()[-1]) for line in unbroken if "loss" in line]
    assert sum(losses[-3:]) / 3 < losses[0] / 2
    assert stopped[-1].startswith("step 20 of")
    assert stopped + resumed[1:] == unbroken
    weights = [torch.load(tmp_path / name)["policy"] for name in ("unbroken.pt", "resumed.pt")]
    torch.testing.assert_close(*weights, rtol=0, atol=0)
    angles = np.array([line.partition(":")[2].split() for line in driven], float)
    recorded = session["curated"].stats()["observation.state"]
    reach = np.subtract(recorded["max"], recorded["min"])
    assert np.all((angles > recorded["min"] - reach) & (angles < recorded["max"] + reach))
    assert np.max(np.ptp(angles, axis=0) / reach) > 0.1
