"""`windrow-lerobot-train`: LeRobot's own trainer, reading a Windrow version named by `--dataset.repo_id`.

LeRobot has no plug-in point for datasets, so this replaces some functions in its trainer's module. The trainer still
builds a `DataLoader` for training, but never reads it, because the replacement for `cycle` yields a run's batches.
"""

import json
import logging
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
import torch

from windrow.client import Client
from windrow.errors import WindrowError
from windrow.lerobot._datasets import make_datasets, training_split
from windrow.lerobot._parts import samples_of
from windrow.lerobot.dataset import WindrowDataset, reference
from windrow.loader import Loader, shared_key
from windrow.transforms import Transforms

_RECORD = Path("training_state", "windrow.json")
_REPLACED = ("make_train_eval_datasets", "cycle", "save_checkpoint")


class _Training:
    """The functions that replace the trainer's own, and what they share. The trainer calls them in this order."""

    _cfg: Any
    _record: dict[str, Any]
    _dataset: WindrowDataset
    _loader: Loader

    def __init__(self, trainer: Any) -> None:
        self._client = Client()
        self._frames: Any = os.environ.get("WINDROW_FRAMES", "rgb")
        self._own_save_checkpoint = trainer.save_checkpoint
        self._own_make_dataloaders: Any = getattr(trainer, "make_dataloaders", None)
        self._data_ranks: tuple[int, int] | None = None

    def make_train_eval_datasets(self, cfg: Any) -> tuple[WindrowDataset, WindrowDataset | None]:
        if cfg.resume:
            self._record = _read_record(cfg.checkpoint_path)
            source = self._client.version(self._record["source"])
            if self._record.get("split") != training_split(source):
                logging.warning("The run began on all of the version's splits, and goes on with them, 'val' included.")
        else:
            source = self._client.version(reference(cfg.dataset.repo_id, cfg.dataset.revision))
            self._record = {"source": source.id, "split": training_split(source)}
        self._cfg = cfg
        self._dataset, evaluation = make_datasets(cfg, source, self._record.get("split"), self._frames)
        if evaluation is not None:
            if self._record.get("split") and not (cfg.eval_steps or cfg.resume or _is_given("eval_steps")):
                cfg.eval_steps = cfg.save_freq if 0 < cfg.save_freq < cfg.steps else cfg.steps
            logging.info(
                "Training on %d episodes, with %d held out for evaluation",
                self._dataset.num_episodes,
                evaluation.num_episodes,
            )
        return self._dataset, evaluation

    def make_dataloaders(self, cfg: Any, dataset: Any, evaluation: Any, step: int, parallel_dims: Any) -> Any:
        """Records the data-parallel rank. Only LeRobot's main branch has this, where processes may share one rank."""
        self._data_ranks = parallel_dims.dp_rank, parallel_dims.dp_world_size
        return self._own_make_dataloaders(cfg, dataset, evaluation, step, parallel_dims)

    def cycle(self, _unread: Any) -> Iterator[dict[str, Any]]:
        from accelerate import PartialState

        state = PartialState()
        self._loader = self._open(*(self._data_ranks or (state.process_index, state.num_processes)))
        return self._batches(state.device)

    def _open(self, rank: int, world_size: int) -> Loader:
        cfg, dataset = self._cfg, self._dataset
        options = {
            "column_transforms": dataset.column_transforms,
            "rank": rank,
            "world_size": world_size,
            "frames": self._frames,
            "num_workers": cfg.num_workers,
            "multiprocessing_context": cfg.dataloader_multiprocessing_context,
            # With nothing to augment, the workers are threads that fetch a step each.
            "prefetch": cfg.prefetch_factor
            if dataset.column_transforms and cfg.num_workers
            else max(cfg.num_workers, 2),
        }
        if cfg.resume:
            trained = self._client.version(self._record["version"])
            if samples_of(trained) != samples_of(dataset.version):
                raise ValueError(
                    f"{cfg.checkpoint_path} was trained on other samples than these flags select. Resume with its own"
                    " episodes, eval_split and policy, or start from its weights with --policy.path."
                )
            loader = Loader(trained, self._client.run(self._record["run"]), **options)
            # Only the step is restored. Flags may have changed the augmentation, so callbacks are not compared.
            loader.load_state_dict({**loader.state_dict(), "step": self._record["step"]})
        else:
            fields = {"seed": cfg.seed or 0, "epochs": None, "name": cfg.job_name, "idempotency_key": shared_key()}
            loader = dataset.version.loader(cfg.batch_size * world_size, **fields, **options)
        batch_size = loader.run["batch_size"]
        if loader.total_steps == 0 or batch_size < world_size:
            raise ValueError(
                f"{len(dataset)} samples in batches of {batch_size} leave some of {world_size} ranks without data."
                " Use fewer ranks, or a smaller batch_size."
            )
        logging.info("Windrow run %s: step %d, global batch %d", loader.run_id, loader.step, batch_size)
        if batch_size != cfg.batch_size * world_size:
            logging.warning("The run keeps its global batch of %d, whatever --batch_size and the ranks.", batch_size)
        return loader

    def _batches(self, device: torch.device) -> Iterator[dict[str, Any]]:
        from lerobot.utils.random_utils import set_seed

        for batch in self._loader:
            # A checkpoint has only the first rank's random state, and evaluation draws other numbers after a resume.
            # With a seed for each step, neither can change the dropout and the noise that follow.
            if self._cfg.seed is not None:
                set_seed(int(np.random.SeedSequence([self._cfg.seed, self._loader.step]).generate_state(1)[0]))
            # Frames are copied to the device as uint8, and the trainer converts them to floats there.
            yield {
                name: value.to(device) if torch.is_tensor(value) else value
                for name, value in self._dataset.reshape(batch, batched=True).items()
            }

    def save_checkpoint(self, checkpoint_dir: Path, **arguments: Any) -> None:
        from accelerate import PartialState

        self._own_save_checkpoint(checkpoint_dir=checkpoint_dir, **arguments)
        if PartialState().is_main_process:
            state = self._loader.state_dict()
            record = {**self._record, **{name: state[name] for name in ("version", "fingerprint", "run", "step")}}
            (checkpoint_dir / _RECORD).write_text(json.dumps(record, indent=2) + "\n")
            # This folder is what people copy to the robot or push to the Hub.
            self._loader.version.transforms().save(checkpoint_dir / "pretrained_model" / Transforms.FILE_NAME)
            self._loader.save_checkpoint(checkpoint_dir.name)


def _read_record(checkpoint: Path) -> dict[str, Any]:
    if not (checkpoint / _RECORD).is_file():
        raise ValueError(
            f"{checkpoint} has no {_RECORD}, so it was not trained on Windrow. Resume it with lerobot-train, or start"
            " from its weights with --policy.path."
        )
    return dict(json.loads((checkpoint / _RECORD).read_text()))


def _is_given(*flags: str) -> bool:
    return any(argument.partition("=")[0] == f"--{flag}" for argument in sys.argv[1:] for flag in flags)


def _allowing_splits(validate: Callable[[Any], None]) -> Callable[[Any], None]:
    """LeRobot refuses `--eval_steps` without `--dataset.eval_split`, not knowing that a version has splits."""

    def validate_all_else(cfg: Any) -> None:
        eval_steps, cfg.eval_steps = cfg.eval_steps, 0
        validate(cfg)
        cfg.eval_steps = eval_steps

    return validate_all_else


def main() -> None:
    try:
        from lerobot.scripts import lerobot_train
    except ImportError as missing:
        raise SystemExit(
            f"windrow-lerobot-train needs LeRobot ({missing}). Install windrow-client[lerobot]."
        ) from missing
    lacking = [name for name in _REPLACED if not hasattr(lerobot_train, name)]
    if lacking:
        raise SystemExit(f"This LeRobot's trainer has no {', '.join(lacking)}. Install LeRobot 0.6.1.")
    training = _Training(lerobot_train)
    for name in (*_REPLACED, "make_dataloaders"):
        if hasattr(lerobot_train, name):
            setattr(lerobot_train, name, getattr(training, name))
    config = lerobot_train.TrainPipelineConfig
    config.validate = _allowing_splits(config.validate)
    # LeRobot refuses to start with no place on the Hub to push to.
    if _is_given("policy.type", "policy.path") and not _is_given("policy.push_to_hub", "policy.repo_id", "config_path"):
        sys.argv.append("--policy.push_to_hub=false")
    try:
        lerobot_train.main()
    except WindrowError as refusal:
        raise SystemExit(f"windrow-lerobot-train: {refusal}") from refusal


if __name__ == "__main__":
    main()
