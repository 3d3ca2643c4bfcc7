"""Made-up LeRobot folders of any size."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

FPS = 30
TASKS = [f"Put object {number} into the bin" for number in range(40)]
VIDEO = "videos/{video_key}/chunk-{chunk_index:03d}/file-{file_index:03d}.mp4"


def write_parquet(path: Path, columns: dict[str, object]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    pq.write_table(pa.table(columns), path)


def encode(encoding: list[str], frames: int, video: Path) -> None:
    command = ["ffmpeg", "-nostdin", "-v", "error", *encoding, "-frames:v", str(frames), str(video)]
    subprocess.run(command, check=True, env={**os.environ, "SVT_LOG": "1"})


def looped(encoding: list[str], frames: int, clip: Path) -> list[str]:
    """An encoding that repeats a short clip without encoding it again."""
    encode(encoding, frames, clip)
    return ["-stream_loop", "-1", "-i", str(clip), "-c", "copy"]


def pattern(height: int, width: int) -> list[str]:
    source = ["-f", "lavfi", "-i", f"testsrc2=size={width}x{height}:rate={FPS}"]
    return [*source, "-c:v", "libx264", "-preset", "ultrafast", "-g", "2"]


def write_recording(
    folder: Path,
    lengths: list[int],
    cameras: list[str],
    size: tuple[int, int],
    encoding: list[str],
    per_video: int = 1000,
) -> None:
    """A LeRobot v3.0 folder. `encoding` gives the ffmpeg command its input and its codec.

    Videos with the same number of frames would come out the same, so they are hard links to one file.
    """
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

    file = episodes // per_video
    in_video = starts - starts[file * per_video]
    listed: dict[str, object] = {"episode_index": episodes, "length": lengths, "data/chunk_index": 0 * file}
    listed |= {"data/file_index": 0 * file, "dataset_from_index": starts, "dataset_to_index": ends}
    made: dict[int, Path] = {}
    for camera in cameras:
        places = {"chunk_index": 0 * file, "file_index": file, "from_timestamp": in_video / FPS}
        places["to_timestamp"] = (in_video + lengths) / FPS
        listed |= {f"videos/{camera}/{name}": values for name, values in places.items()}
        for number, frames in enumerate(np.bincount(file, lengths).astype(int)):
            video = folder / VIDEO.format(video_key=camera, chunk_index=0, file_index=number)
            video.parent.mkdir(parents=True, exist_ok=True)
            if made.setdefault(frames, video) == video:
                encode(encoding, frames, video)
            else:
                video.hardlink_to(made[frames])
    write_parquet(folder / "meta/episodes/chunk-000/file-000.parquet", listed)

    features = {name: {"dtype": str(values.dtype), "shape": [1]} for name, values in numbers.items()}
    features |= {name: {"dtype": "float32", "shape": [7]} for name in signals}
    features |= {camera: {"dtype": "video", "shape": [*size, 3]} for camera in cameras}
    info = {"codebase_version": "v3.0", "fps": FPS, "features": features, "video_path": VIDEO}
    info |= {"total_episodes": len(lengths), "total_frames": int(ends[-1]), "total_tasks": len(TASKS)}
    info["data_path"] = "data/chunk-{chunk_index:03d}/file-{file_index:03d}.parquet"
    (folder / "meta/info.json").write_text(json.dumps(info))


def footage() -> list[str]:
    """Real pictures where there is a recording, encoded as LeRobot does."""
    videos = sorted(Path(os.environ["RECORDING"]).rglob("*.mp4")) if os.environ.get("RECORDING") else []
    source = ["-stream_loop", "-1", "-i", str(videos[0])] if videos else ["-f", "lavfi", "-i", "testsrc2"]
    timing = ["-vf", f"scale=640:480,setpts=N/{FPS}/TB", "-r", str(FPS), "-pix_fmt", "yuv420p"]
    return [*source, *timing, "-c:v", "libsvtav1", "-preset", "12", "-g", "2", "-crf", "30"]
