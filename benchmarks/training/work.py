"""The batches that every contender must deliver."""

import json
from dataclasses import dataclass
from pathlib import Path

BATCH_SIZE = 32


@dataclass(frozen=True)
class Policy:
    """Offsets in frames."""

    observations: tuple[int, ...]
    actions: range

    def offsets(self, cameras: list[str]) -> dict[str, list[int]]:
        observed = {name: list(self.observations) for name in [*cameras, "observation.state"]}
        return {**(observed if self.observations != (0,) else {}), "action": list(self.actions)}


POLICIES = {"ACT": Policy((0,), range(100)), "Diffusion": Policy((-1, 0), range(-1, 15))}


@dataclass(frozen=True)
class Recording:
    """A LeRobot folder whose videos hold one frame for each row, in order."""

    folder: Path
    fps: float
    rows: int
    cameras: list[str]
    decoded_bytes: int

    @staticmethod
    def at(folder: Path) -> "Recording":
        info = json.loads((folder / "meta/info.json").read_text())
        shapes = {name: each["shape"] for name, each in info["features"].items() if each["dtype"] == "video"}
        row_bytes = sum(height * width * channels for height, width, channels in shapes.values())
        return Recording(folder, info["fps"], info["total_frames"], list(shapes), row_bytes * info["total_frames"])

    def videos(self, camera: str) -> list[Path]:
        return sorted(file for file in (self.folder / "videos").rglob("*.mp4") if camera in file.parts)
