"""Chooses the training and evaluation datasets of `windrow-lerobot-train`, from LeRobot's flags and the splits."""

import inspect
import logging
import math
import warnings
from types import SimpleNamespace
from typing import Any

import torch

from windrow.errors import WindrowWarning
from windrow.lerobot._derive import TRAIN
from windrow.lerobot._parts import parts_of, with_parts
from windrow.lerobot.dataset import WindrowDataset
from windrow.version import Frames, Version

_VALIDATION = ("val", "validation", "valid", "eval", "dev")


def training_split(source: Version) -> str | None:
    """Returns `train` if the version holds all its splits, or None if it has none or was pinned with just one."""
    return TRAIN if any(part.open_splits for part in parts_of(source)) else None


def with_own_fit(source: Version) -> Version:
    """The version without borrowed statistics, which may hold only for one policy's windows."""
    parts = parts_of(source)
    return with_parts(
        source,
        [part.derive(statistics_from=None) if "statistics_from" in part.version.spec else part for part in parts],
    )


def make_datasets(
    cfg: Any, source: Version, split: str | None, frames: Frames
) -> tuple[WindrowDataset, WindrowDataset | None]:
    from lerobot.transforms import ImageTransforms

    flags = cfg.dataset
    _refuse_relative_twice(cfg, source)
    plain = WindrowDataset(with_own_fit(source).id, split=split, client=source.client)
    common = {"frame_offsets": _frame_offsets(cfg, plain), "frames": frames, "return_uint8": True, "root": flags.root}

    def dataset(version: Version, **options: Any) -> WindrowDataset:
        with warnings.catch_warnings():
            # Opening `plain` has already raised these warnings.
            warnings.simplefilter("ignore", WindrowWarning)
            made = WindrowDataset(version.id, client=source.client, **common, **options)
        made.repo_id = made.meta.repo_id = flags.repo_id
        return made

    excluded = set(getattr(flags, "exclude_episodes", None) or ())
    episodes = None
    if flags.episodes is not None or excluded:
        episodes = sorted(set(plain.meta.selection.episodes if flags.episodes is None else flags.episodes) - excluded)

    evaluation = None
    # A version pinned with `"split": "train"` still knows its other splits.
    opened = _with_all_splits(source) if cfg.eval_steps > 0 and not flags.eval_split else source
    validation = _validation_split(opened) if split or opened is not source else None
    if validation:
        if flags.eval_split:
            logging.warning("--dataset.eval_split is not used: the version has the split '%s'.", validation)
        evaluation = dataset(opened, split=validation)
        if excluded.intersection(evaluation.meta.selection.episodes):
            kept = sorted(set(evaluation.meta.selection.episodes) - excluded)
            evaluation = dataset(opened, split=validation, episodes=kept)
    elif flags.eval_split:
        episodes, held_out = _hold_out(plain, episodes, flags.eval_split)
        evaluation = dataset(source, split=split, episodes=held_out)
    elif cfg.eval_steps > 0:
        raise ValueError(
            f"--eval_steps is {cfg.eval_steps}, but {source.reference} has no split 'val' with samples in it. Give its"
            " dataset one, or add --dataset.eval_split."
        )
    elif split:
        logging.warning("%s has no split 'val' with samples in it, so nothing is evaluated.", source.reference)

    training = dataset(
        source,
        split=split,
        episodes=episodes,
        image_transforms=ImageTransforms(flags.image_transforms) if flags.image_transforms.enable else None,
        drop_n_last_frames=getattr(cfg.trainable_config, "drop_n_last_frames", 0),
    )
    if flags.use_imagenet_stats:
        _use_imagenet_stats(training)
    return training, evaluation


def _refuse_relative_twice(cfg: Any, source: Version) -> None:
    has_steps = any(part.steps for part in parts_of(source))
    if has_steps and getattr(cfg.trainable_config, "use_relative_actions", False):
        raise ValueError(
            f"--policy.use_relative_actions would subtract states from actions that {source.reference} has transformed"
            " already. Turn it off, and give the dataset a `relative` step if it has none."
        )


def _frame_offsets(cfg: Any, dataset: WindrowDataset) -> dict[str, list[int]]:
    """Returns the policy's windows as row offsets.

    LeRobot computes them in seconds from `fps`. With an `fps` of 1, the seconds equal the row offsets, which also
    works for a mixture whose parts have different frame rates.
    """
    from lerobot.datasets.factory import resolve_delta_timestamps

    meta = SimpleNamespace(features=dataset.features, fps=1)
    # Only LeRobot's main branch takes a rename_map here.
    renames = [cfg.rename_map] if "rename_map" in inspect.signature(resolve_delta_timestamps).parameters else []
    seconds = resolve_delta_timestamps(cfg.trainable_config, meta, *renames) or {}
    return {name: [round(each) for each in offsets] for name, offsets in seconds.items()}


def _use_imagenet_stats(dataset: WindrowDataset) -> None:
    from lerobot.utils.constants import IMAGENET_STATS

    for camera in dataset.meta.camera_keys:
        dataset.meta.stats[camera].update({name: torch.tensor(each).numpy() for name, each in IMAGENET_STATS.items()})


def _with_all_splits(source: Version) -> Version:
    parts = parts_of(source)
    return with_parts(
        source, [part.derive(split=None) if part.version.spec.get("split") == TRAIN else part for part in parts]
    )


def _validation_split(version: Version) -> str | None:
    parts = parts_of(version)
    return next((name for name in _VALIDATION if any(part.open_splits.get(name) for part in parts)), None)


def _hold_out(dataset: WindrowDataset, episodes: list[int] | None, share: float) -> tuple[list[int], list[int]]:
    """As LeRobot does, it holds out the last episodes of each task."""
    present = dataset.meta.selection.episodes
    chosen = present if episodes is None else episodes
    tasks = dataset.meta.episodes["tasks"]
    by_task: dict[tuple[str, ...], list[int]] = {}
    for episode in sorted(set(chosen).intersection(present)):
        by_task.setdefault(tuple(tasks[episode][:1]), []).append(episode)
    held_out = {each for some in by_task.values() for each in some[-math.ceil(len(some) * share) :]}
    if held_out.issuperset(chosen):
        raise ValueError(
            f"--dataset.eval_split={share} holds out at least one episode of each of {len(by_task)} tasks, which leaves"
            f" none of {len(chosen)} to train on. Give the dataset `splits` instead."
        )
    return [episode for episode in chosen if episode not in held_out], sorted(held_out)
