"""`windrow-lerobot-train`: LeRobot's own trainer, reading a Windrow version named by `--dataset.repo_id`."""

import json
import logging
import math
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import torch

from windrow.client import Client
from windrow.lerobot.dataset import WindrowDataset
from windrow.lerobot.metadata import Metadata
from windrow.loader import Loader, shared_key

_RECORD = Path("training_state", "windrow.json")


class _Batches:
    """No `DataLoader`, which Accelerate would shard a second time."""

    def __init__(self, loader: Loader, dataset: WindrowDataset, on_gpu: bool) -> None:
        self._loader = loader
        self._dataset = dataset
        self._on_gpu = on_gpu

    def __iter__(self) -> Iterator[dict[str, Any]]:
        for batch in self._loader:
            # Frames cross to the GPU as bytes, before the trainer makes floats of them.
            yield {
                name: value.cuda() if self._on_gpu and torch.is_tensor(value) else value
                for name, value in self._dataset.reshape(batch, batched=True).items()
            }


class _Training:
    """The three functions that replace the trainer's own, and what they share."""

    def __init__(self, save_checkpoint: Any) -> None:
        self._client = Client()
        self._save_checkpoint = save_checkpoint
        self._frames: Any = os.environ.get("WINDROW_FRAMES", "rgb")
        self._record: dict[str, Any] = {}
        self._loader: Loader | None = None

    def make_train_eval_datasets(self, cfg: Any) -> tuple[WindrowDataset, WindrowDataset | None]:
        from lerobot.transforms import ImageTransforms

        self._record = (
            _read_record(cfg.checkpoint_path)
            if cfg.resume
            else {"source": self._client.version(cfg.dataset.repo_id).id}
        )
        meta = Metadata(cfg.dataset.repo_id, self._client.version(self._record["source"]))
        training, held_out = _split(cfg.dataset, meta)
        transforms = ImageTransforms(cfg.dataset.image_transforms) if cfg.dataset.image_transforms.enable else None
        dropped = getattr(cfg.trainable_config, "drop_n_last_frames", 0)
        dataset = self._dataset(cfg, meta, episodes=training, image_transforms=transforms, drop_n_last_frames=dropped)
        return dataset, self._dataset(cfg, meta, episodes=held_out) if held_out else None

    def _dataset(self, cfg: Any, meta: Metadata, **options: Any) -> WindrowDataset:
        from lerobot.datasets.factory import resolve_delta_timestamps
        from lerobot.utils.constants import IMAGENET_STATS

        dataset = WindrowDataset(
            self._record["source"],
            delta_timestamps=resolve_delta_timestamps(cfg.trainable_config, meta, cfg.rename_map),
            tolerance_s=cfg.tolerance_s,
            return_uint8=True,
            frames=self._frames,
            client=self._client,
            **options,
        )
        dataset.meta.repo_id = cfg.dataset.repo_id
        for camera in dataset.meta.camera_keys if cfg.dataset.use_imagenet_stats else ():
            dataset.meta.stats[camera].update(
                {name: torch.tensor(values).numpy() for name, values in IMAGENET_STATS.items()}
            )
        return dataset

    def make_dataloaders(
        self, cfg: Any, dataset: WindrowDataset, held_out: WindrowDataset | None, step: int, dims: Any
    ) -> tuple[_Batches, Any]:
        options = {
            "column_transforms": dataset.column_transforms,
            "rank": dims.dp_rank,
            "world_size": dims.dp_world_size,
            "frames": self._frames,
        }
        if cfg.resume:
            loader = Loader(dataset.version, self._client.run(self._record["run"]), **options)
            # Flags may change the augmentation, so the record has no say in the callbacks.
            loader.load_state_dict(
                {**loader.state_dict(), "fingerprint": self._record["fingerprint"], "step": self._record["step"]}
            )
        else:
            batch_size = cfg.batch_size * dims.dp_world_size
            fields = {"seed": cfg.seed or 0, "epochs": None, "name": cfg.job_name, "idempotency_key": shared_key()}
            loader = dataset.version.loader(batch_size, **fields, **options)
        if loader.total_steps == 0 or loader.run["batch_size"] < dims.dp_world_size:
            raise ValueError(
                f"{len(dataset)} samples in batches of {loader.run['batch_size']} leave some of {dims.dp_world_size}"
                " ranks without data. Use fewer ranks, or a smaller batch_size."
            )
        logging.info("Windrow run %s: step %d, global batch %d", loader.run_id, loader.step, loader.run["batch_size"])
        self._loader = loader
        return _Batches(loader, dataset, dims.device_type == "cuda"), _evaluation_loader(cfg, held_out)

    def save_checkpoint(self, checkpoint_dir: Path, **arguments: Any) -> None:
        from lerobot.distributed import is_main_process

        self._save_checkpoint(checkpoint_dir=checkpoint_dir, **arguments)
        if is_main_process() and self._loader is not None:
            state = self._loader.state_dict()
            record = {
                "source": self._record["source"],
                **{name: state[name] for name in ("version", "fingerprint", "run", "step")},
            }
            (checkpoint_dir / _RECORD).write_text(json.dumps(record, indent=2) + "\n")
            self._loader.save_checkpoint(checkpoint_dir.name)


def _read_record(checkpoint: Path) -> dict[str, Any]:
    if not (checkpoint / _RECORD).is_file():
        raise ValueError(
            f"{checkpoint} has no {_RECORD}, so it was not trained on Windrow. Resume it with lerobot-train, or start"
            " from its weights with --policy.path."
        )
    return dict(json.loads((checkpoint / _RECORD).read_text()))


def _split(config: Any, meta: Metadata) -> tuple[list[int] | None, list[int]]:
    """As LeRobot does, it holds out the last episodes of each task."""
    if config.episodes is None and not config.exclude_episodes and not config.eval_split:
        return None, []
    chosen = sorted(
        set(meta.episodes.present if config.episodes is None else config.episodes) - set(config.exclude_episodes or ())
    )
    by_task: dict[str | None, list[int]] = {}
    for episode in set(chosen).intersection(meta.episodes.present) if config.eval_split else ():
        by_task.setdefault(meta.episodes["tasks"][episode][0], []).append(episode)
    held_out = {each for some in by_task.values() for each in sorted(some)[-math.ceil(len(some) * config.eval_split) :]}
    return [episode for episode in chosen if episode not in held_out], sorted(held_out)


def _evaluation_loader(cfg: Any, dataset: WindrowDataset | None) -> Any:
    if dataset is None:
        return None
    stride = math.ceil(len(dataset) / cfg.max_eval_samples) if cfg.max_eval_samples > 0 else 1
    return torch.utils.data.DataLoader(torch.utils.data.Subset(dataset, range(0, len(dataset), stride)), cfg.batch_size)


def main() -> None:
    try:
        from lerobot.scripts import lerobot_train
    except ImportError as missing:
        raise SystemExit(
            f"windrow-lerobot-train needs LeRobot ({missing}). Install windrow-client[lerobot]."
        ) from missing
    replaced = ("make_train_eval_datasets", "make_dataloaders", "save_checkpoint")
    if not all(hasattr(lerobot_train, name) for name in replaced):
        raise SystemExit(f"This LeRobot's trainer lacks one of {', '.join(replaced)}. Install LeRobot 0.6.2.")
    training = _Training(lerobot_train.save_checkpoint)
    for name in replaced:
        setattr(lerobot_train, name, getattr(training, name))
    lerobot_train.main()


if __name__ == "__main__":
    main()
