"""`windrow-openpi-train SCRIPT CONFIG ...`: openpi's `scripts/train.py`, reading the version that `repo_id` names.

openpi has no plug-in point for data, so this replaces two of its functions and then runs the script.
"""

import json
import logging
import runpy
import sys
from pathlib import Path
from typing import Any

from windrow._frameworks import Jax
from windrow.client import Client
from windrow.errors import WindrowError
from windrow.lerobot._parts import samples_of
from windrow.loader import Loader
from windrow.openpi._loader import Pipeline, RunLoader, with_statistics
from windrow.openpi.dataset import LeRobotDataset, LeRobotDatasetMetadata
from windrow.transforms import Transforms

_RECORD = "windrow.json"


class _Training:
    """The functions that replace openpi's own, and what they share. The script calls them in this order."""

    _record_file: Path
    _first_step: int
    _loader: Loader
    _transforms: Transforms

    def __init__(self, checkpoints: Any) -> None:
        self._client = Client()
        self._own_initialize = checkpoints.initialize_checkpoint_dir

    def initialize_checkpoint_dir(self, checkpoint_dir: Any, **options: Any) -> tuple[Any, bool]:
        manager, resuming = self._own_initialize(checkpoint_dir, **options)
        self._record_file = Path(checkpoint_dir, _RECORD)
        # A checkpoint has the number of the last step that it was trained on.
        self._first_step = manager.latest_step() + 1 if resuming else 0
        own_save = manager.save

        def save(step: int, items: dict[str, Any]) -> Any:
            def save_assets(folder: Any) -> None:
                items["assets"](folder)
                self._transforms.save(Path(folder, Transforms.FILE_NAME))

            if self._loader.rank == 0:
                self._client.bookmark(self._loader.run_id, step, f"checkpoint {step}")
            return own_save(step, {**items, "assets": save_assets})

        manager.save = save
        return manager, resuming

    def create_data_loader(
        self, config: Any, *, sharding: Any = None, shuffle: bool = False, num_batches: int | None = None
    ) -> RunLoader:
        data_config = config.data.create(config.assets_dirs, config.model)
        record = self._read_record() if self._first_step else None
        source = record["source"] if record else self._client.version(data_config.repo_id).id
        fps = LeRobotDatasetMetadata(source, client=self._client).fps
        seconds = [row / fps for row in range(config.model.action_horizon)]
        dataset = LeRobotDataset(source, dict.fromkeys(data_config.action_sequence_keys, seconds), client=self._client)
        dataset.repo_id = data_config.repo_id
        data_config = with_statistics(data_config, dataset)
        self._transforms = dataset.handover.fitted.transforms()

        devices = Jax(sharding)
        rank, world_size = devices.ranks()
        options: dict[str, Any] = {
            "adapter": Pipeline(dataset, data_config),
            "rank": rank,
            "world_size": world_size,
            "num_workers": config.num_workers,
            "multiprocessing_context": "spawn",
        }
        if record:
            run = self._client.run(record["run"])
            trained = self._client.version(run["version"])
            if run["batch_size"] != config.batch_size or samples_of(trained) != samples_of(dataset.version):
                raise ValueError(
                    f"{self._record_file.parent} was trained in batches of {run['batch_size']}, or with another"
                    " horizon. Resume with its own config, or start a new experiment from its weights."
                )
            self._loader = Loader(trained, run, **options)
            self._loader.load_state_dict({**self._loader.state_dict(), "step": self._first_step})
        else:
            fields = {"seed": config.seed, "shuffle": "full" if shuffle else "none", "epochs": None, "drop_last": True}
            key = devices.shared_key()
            self._loader = dataset.version.loader(
                config.batch_size, name=config.exp_name, idempotency_key=key, **fields, **options
            )
            if rank == 0:
                record = {"source": source, "run": self._loader.run_id}
                self._record_file.write_text(json.dumps(record, indent=2) + "\n")
        if self._loader.total_steps == 0:
            raise ValueError(f"{len(dataset)} samples do not fill a batch of {config.batch_size}. Use a smaller one.")
        doer = "openpi does the last steps" if dataset.handover.left_to_openpi else "Windrow does any steps"
        logging.info("Windrow run %s: step %d; %s", self._loader.run_id, self._loader.step, doer)
        return RunLoader(self._loader, data_config, devices, num_batches)

    def _read_record(self) -> dict[str, Any]:
        if not self._record_file.is_file():
            raise ValueError(
                f"{self._record_file.parent} has no {_RECORD}, so it was not trained on Windrow. Resume it with"
                " openpi's own script, or start a new experiment from its weights."
            )
        return dict(json.loads(self._record_file.read_bytes()))


def main() -> None:
    if len(sys.argv) < 2 or not Path(sys.argv[1]).is_file():
        raise SystemExit("Usage: windrow-openpi-train scripts/train.py CONFIG --exp-name NAME --data.repo-id pick@3")
    try:
        from openpi.training import checkpoints, data_loader
    except ImportError as missing:
        raise SystemExit(f"windrow-openpi-train needs openpi ({missing}). Run it in openpi's environment.") from missing
    training = _Training(checkpoints)
    checkpoints.initialize_checkpoint_dir = training.initialize_checkpoint_dir
    data_loader.create_data_loader = training.create_data_loader
    sys.argv = sys.argv[1:]
    try:
        runpy.run_path(sys.argv[0], run_name="__main__")
    except WindrowError as refusal:
        raise SystemExit(f"windrow-openpi-train: {refusal}") from refusal


if __name__ == "__main__":
    main()
