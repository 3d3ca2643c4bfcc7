"""The two classes that openpi's data loader takes from LeRobot."""

import warnings
from collections.abc import Mapping, Sequence

from windrow.client import Client
from windrow.errors import WindrowWarning
from windrow.lerobot import WindrowDataset
from windrow.lerobot._datasets import training_split, with_own_fit
from windrow.openpi._handover import Handover
from windrow.version import Frames, Version


class LeRobotDatasetMetadata:
    """The `fps` and the `tasks` of a version, such as `pick@3`."""

    def __init__(self, repo_id: str, *, client: Client | None = None) -> None:
        source = (client or Client()).version(repo_id)
        self.repo_id = repo_id
        self.fps = _rate(source)
        with warnings.catch_warnings():
            # The dataset itself gives these warnings.
            warnings.simplefilter("ignore", WindrowWarning)
            plain = WindrowDataset(with_own_fit(source).id, split=training_split(source), client=source.client)
        self.tasks: dict[int, str] = dict(enumerate(plain.meta.tasks.index))


class LeRobotDataset(WindrowDataset):
    """A version's training samples, before those of its last steps that openpi does by itself."""

    def __init__(
        self,
        repo_id: str,
        delta_timestamps: Mapping[str, Sequence[float]] | None = None,
        *,
        frames: Frames = "rgb",
        client: Client | None = None,
    ) -> None:
        source = (client or Client()).version(repo_id)
        rate = _rate(source)
        offsets = {name: [round(each * rate) for each in seconds] for name, seconds in (delta_timestamps or {}).items()}
        self.handover = Handover.of(source, offsets)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", WindrowWarning)
            super().__init__(self.handover.served().id, frame_offsets=offsets, frames=frames, client=source.client)
        self.repo_id = self.meta.repo_id = repo_id


def _rate(version: Version) -> float:
    """openpi only turns rows into seconds with it. So 1 does for a mixture of several rates, or a table with none."""
    return float(version.robot()["fps"] or 1)
