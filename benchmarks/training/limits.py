"""What the machine allows, and what the server takes of it."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from work import Recording


def decoding_limit(recording: Recording) -> float:
    """Samples a second if every core only decoded, each frame once, with the ffmpeg command's decoder."""
    cores = len(os.sched_getaffinity(0))

    def seconds(video: Path) -> float:
        command = ["ffmpeg", "-nostdin", "-benchmark", "-threads", "1", "-i", str(video), "-f", "null", "-"]
        copies = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(cores)]
        return statistics.mean(float(re.findall(r"rtime=([\d.]+)s", copy.communicate()[1])[0]) for copy in copies)

    videos = [video for camera in recording.cameras for video in recording.videos(camera)]
    return cores * recording.rows / statistics.median(sum(map(seconds, videos)) for _ in range(3))


def caching_limit(recording: Recording) -> float:
    """Samples a second if every core only wrote decoded frames to a new file, whose pages the kernel must find."""
    sample = bytes(recording.decoded_bytes // recording.rows)
    with tempfile.TemporaryFile(buffering=0) as file:
        start = time.process_time()
        for _ in range(recording.rows):
            file.write(sample)
        return len(os.sched_getaffinity(0)) * recording.rows / (time.process_time() - start)


def resident_outside(pid: int, folder: Path) -> int:
    """A process's resident bytes, without its mappings of files in a folder."""
    total = 0
    counted = True
    for line in Path(f"/proc/{pid}/smaps").read_text().splitlines():
        if not line.split()[0].endswith(":"):
            counted = str(folder) not in line
        elif counted and line.startswith("Rss:"):
            total += int(line.split()[1]) << 10
    return total
