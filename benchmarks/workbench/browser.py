"""Makes the datasets that the browser is timed on, and starts it. docs/performance.md has the method."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from local_server import local_server

import windrow

FPS = 30
TASKS = [f"Put object {number} into the bin" for number in range(40)]
LONG_EPISODE = 900
EPISODES_PER_VIDEO = 1000
VIDEO = "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4"


def write_parquet(path: Path, columns: dict[str, object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path)


def write_recording(
    folder: Path, lengths: list[int], cameras: list[str], size: tuple[int, int], encoding: list[str]
) -> None:
    """A LeRobot v3.0 folder. `encoding` gives the ffmpeg command its input and its codec."""
    episodes = np.arange(len(lengths))
    ends = np.cumsum(lengths)
    starts = ends - lengths
    episode = np.repeat(episodes, lengths)
    frame = np.arange(ends[-1]) - starts[episode]
    joints = np.random.default_rng(0).normal(size=(ends[-1], 7)).cumsum(0).astype(np.float32)
    numbers = {"episode_index": episode, "frame_index": frame, "index": np.arange(ends[-1])}
    numbers |= {"task_index": episode % len(TASKS), "timestamp": (frame / FPS).astype(np.float32)}
    signals = dict.fromkeys(["observation.state", "action"], pa.FixedSizeListArray.from_arrays(joints.ravel(), 7))
    write_parquet(folder / "data/chunk-000/file-000.parquet", {**numbers, **signals})
    write_parquet(folder / "meta/tasks.parquet", {"task_index": range(len(TASKS)), "task": TASKS})

    file = episodes // EPISODES_PER_VIDEO
    in_video = starts - starts[file * EPISODES_PER_VIDEO]
    listed: dict[str, object] = {"episode_index": episodes, "length": lengths, "data/chunk_index": 0 * file}
    listed |= {"data/file_index": 0 * file, "dataset_from_index": starts, "dataset_to_index": ends}
    for camera in cameras:
        places = {"chunk_index": 0 * file, "file_index": file, "from_timestamp": in_video / FPS}
        places["to_timestamp"] = (in_video + lengths) / FPS
        listed |= {f"videos/{camera}/{name}": values for name, values in places.items()}
        for number, frames in enumerate(np.bincount(file, lengths).astype(int)):
            video = folder / VIDEO.format(video_key=camera, chunk_index=0, file_index=number)
            video.parent.mkdir(parents=True, exist_ok=True)
            command = ["ffmpeg", "-nostdin", "-v", "error", *encoding, "-frames:v", str(frames), str(video)]
            subprocess.run(command, check=True, env={**os.environ, "SVT_LOG": "1"})
    write_parquet(folder / "meta/episodes/chunk-000/file-000.parquet", listed)

    features = {name: {"dtype": str(values.dtype), "shape": [1]} for name, values in numbers.items()}
    features |= {name: {"dtype": "float32", "shape": [7]} for name in signals}
    features |= {camera: {"dtype": "video", "shape": [*size, 3]} for camera in cameras}
    info = {"codebase_version": "v3.0", "fps": FPS, "features": features, "video_path": VIDEO}
    info["data_path"] = "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
    (folder / "meta/info.json").write_text(json.dumps(info))


def footage() -> list[str]:
    """Real pictures where there is a recording, encoded as LeRobot does."""
    videos = sorted(Path(os.environ["RECORDING"]).rglob("*.mp4")) if os.environ.get("RECORDING") else []
    source = ["-stream_loop", "-1", "-i", str(videos[0])] if videos else ["-f", "lavfi", "-i", "testsrc2"]
    timing = ["-vf", f"scale=640:480,setpts=N/{FPS}/TB", "-r", str(FPS), "-pix_fmt", "yuv420p"]
    return [*source, *timing, "-c:v", "libsvtav1", "-preset", "12", "-g", "2", "-crf", "30"]


def main() -> None:
    tiny = [
        "-f",
        "lavfi",
        "-i",
        f"testsrc2=size=64x48:rate={FPS}",
        "-c:v",
        "libx264",
        "-preset",
        "ultrafast",
        "-g",
        "2",
    ]
    with local_server() as server:
        client = windrow.Client(server.url, progress=False)

        def define(name: str) -> None:
            client.import_table(server.folder / name, f"bench.{name}")
            client.create_dataset(name, "windows", {"query": {"table": f"bench.{name}"}})

        for name, count in ("few", 50), ("many", 50_000):
            lengths = np.random.default_rng(0).integers(4, 13, count).tolist()
            write_recording(server.folder / name, lengths, ["observation.images.top"], (48, 64), tiny)
            define(name)
            client.version(client.transport.get(f"/datasets/{name}/review")["rows"]["id"]).check()
        cameras = ["observation.images.top", "observation.images.wrist"]
        write_recording(server.folder / "footage", [LONG_EPISODE], cameras, (480, 640), footage())
        define("footage")
        command = ["npm", "--prefix", "frontend", "run", "--silent", "bench"]
        subprocess.run(command, check=True, env={**os.environ, "WINDROW_URL": server.url})


if __name__ == "__main__":
    main()
