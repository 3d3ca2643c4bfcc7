"""Fitting transforms on a new server, and applying them on a robot. docs/performance.md has the method."""

import json
import os
import subprocess
import tempfile
import time
import timeit
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from local_server import local_server
from numpy.typing import NDArray

import windrow

STATE = "observation.state"
HORIZON, JOINTS, WIDTH, EPISODE = 50, 6, 32, 500
STEPS = [
    {"op": "relative", "column": "action", "to": STATE, "dims": list(range(JOINTS))},
    {"op": "normalize", "column": "action", "method": "quantile"},
    {"op": "normalize", "column": STATE, "method": "quantile"},
    {"op": "pad", "column": "action", "width": WIDTH},
]


@contextmanager
def fitted(source: Path) -> Iterator[tuple[windrow.Version, float]]:
    """Gives the first version that a new server pins, and the seconds that the pin took."""
    with local_server("-Xmx512m", f"--windrow.import-roots={source.parent}") as server:
        client = windrow.Client(server.url, progress=False)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", windrow.WindrowWarning)
            client.import_table(source, "bench.arm")
        windows = {"frame_offsets": {"action": range(HORIZON)}, "boundary": "pad"}
        client.create_dataset("arm", "windows", {"query": {"table": "bench.arm"}, **windows, "transforms": STEPS})
        start = time.perf_counter()
        version = client.pin("arm")
        yield version, time.perf_counter() - start


def against_openpi(recording: Path) -> None:
    with fitted(recording) as (version, seconds):
        own = version.transforms().steps[1]["statistics"]
        again = []
        for first in range(1, 6):
            version.client.curate("arm", trim=[{"group": 0, "first": first}])
            again.append(timeit.timeit(lambda: version.client.pin("arm"), number=1))
    print(
        f"pin with a fit of the recording: {seconds:.2f} s as a server's first, {np.median(again):.2f} s after a trim"
    )
    root = os.environ.get("OPENPI_ROOT")
    if not root:
        print("against openpi: skipped. Name a checkout whose .venv also has LeRobot 0.6.1 in OPENPI_ROOT.")
        return
    script = Path(__file__).with_name("openpi_statistics.py")
    command = [f"{root}/.venv/bin/python", str(script), str(recording), str(HORIZON), str(JOINTS)]
    variables = {**os.environ, "PYTHONPATH": f"{root}/scripts", "HF_HUB_OFFLINE": "1"}
    peer = json.loads(subprocess.check_output(command, env=variables).splitlines()[-1])
    print(
        f"openpi's script: {peer['seconds']:.1f} s, {peer['seconds'] / seconds:.0f} and"
        f" {peer['seconds'] / np.median(again):.0f} times as long (target: at least 100)"
    )
    bin_width = np.subtract(own["max"], own["min"]) / 5000
    for name, which in (("real", "without padded actions"), ("all", "with them")):
        gaps = {
            measure: float(np.max(np.abs(np.subtract(values, own[measure])) / np.maximum(bin_width, 1e-30)))
            for measure, values in peer[name].items()
        }
        print(
            f"largest differences {which}, in its histogram's bins: "
            + ", ".join(f"{m} {gap:.2f}" for m, gap in gaps.items())
        )


def made_up(file: Path, rows: int) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
    """Writes random walks, and gives the states and actions by episode."""
    random = np.random.default_rng(0)
    states = random.standard_normal((rows // EPISODE, EPISODE, JOINTS), np.float32).cumsum(axis=1)
    actions = states + random.standard_normal(states.shape, np.float32)
    episodes, frames = np.divmod(np.arange(rows), EPISODE)
    lists = {
        name: pa.FixedSizeListArray.from_arrays(each.ravel(), JOINTS)
        for name, each in ((STATE, states), ("action", actions))
    }
    pq.write_table(pa.table({"episode_index": episodes, "frame_index": frames, **lists}), file)
    return states, actions


def growth(root: Path) -> windrow.Transforms:
    times = []
    for rows in (1_000_000, 10_000_000):
        states, actions = made_up(root / "walks.parquet", rows)
        with fitted(root / "walks.parquet") as (version, seconds):
            transforms = version.transforms()
        times.append(seconds)
        own = transforms.steps[1]["statistics"]
        below = np.zeros((2, JOINTS))
        for offset in range(HORIZON):
            relative = actions[:, offset:] - states[:, : EPISODE - offset]
            below += [(relative < np.float32(own[name])).sum(axis=(0, 1)) for name in ("q01", "q99")]
        error = np.abs(below / own["count"] - [[0.01], [0.99]]).max()
        print(
            f"pin with a fit of {rows:,} rows: {seconds:.1f} s; the ranks of q01 and q99 are off by at most {error:.4%}"
        )
    print(f"ten times the rows take {times[1] / times[0]:.1f} times as long (target: at most 12)")
    return transforms


def on_the_robot(transforms: windrow.Transforms) -> None:
    (centre, spread), (state_centre, state_spread) = (
        (np.add(each["q99"], each["q01"]) / 2, np.subtract(each["q99"], each["q01"]) / 2)
        for each in (step["statistics"] for step in transforms.steps[1:3])
    )
    random = np.random.default_rng(0)
    values = {STATE: random.normal(size=JOINTS), "action": random.normal(size=(HORIZON, JOINTS))}

    def apply() -> dict[str, Any]:
        padded = np.zeros((HORIZON, WIDTH), np.float32)
        padded[:, :JOINTS] = (values["action"] - values[STATE] - centre) / spread
        return {"action": padded, STATE: ((values[STATE] - state_centre) / state_spread).astype(np.float32)}

    output = apply()["action"]

    def invert() -> Any:
        return output[:, :JOINTS] * spread + centre + values[STATE]

    np.testing.assert_allclose(transforms.apply(values)["action"], output, atol=1e-6)
    np.testing.assert_allclose(transforms.invert("action", output, values), invert(), atol=1e-9)
    for name, works in (
        ("apply", (lambda: transforms.apply(values), apply)),
        ("invert", (lambda: transforms.invert("action", output, values), invert)),
    ):
        own, direct = (
            np.median([[timeit.timeit(work, number=1000) for work in works] for _ in range(31)], axis=0) * 1000
        )
        print(f"{name}: {own:.1f} µs, directly in NumPy {direct:.1f} µs, ratio {own / direct:.1f} (target: at most 3)")


if __name__ == "__main__":
    if recording := os.environ.get("RECORDING"):
        against_openpi(Path(recording).resolve())
    with tempfile.TemporaryDirectory(prefix="windrow-fit-") as scratch:
        on_the_robot(growth(Path(scratch).resolve()))
