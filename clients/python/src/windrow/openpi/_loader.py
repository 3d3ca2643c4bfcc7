"""openpi's `DataLoader`, on a Windrow run."""

import dataclasses
import itertools
from collections.abc import Iterator
from typing import Any

import numpy as np

from windrow._frameworks import Jax
from windrow.loader import Loader
from windrow.openpi import statistics
from windrow.openpi.dataset import LeRobotDataset

_SAMPLES_COMPARED = 8


class RunLoader:
    """Yields observations and actions on the devices, from the step at which `loader` stands."""

    def __init__(self, loader: Loader, data_config: Any, devices: Jax, num_batches: int | None) -> None:
        self._loader = loader
        self._data_config = data_config
        self._devices = devices
        self._num_batches = num_batches

    def data_config(self) -> Any:
        return self._data_config

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        from openpi.models.model import Observation

        for batch in itertools.islice(self._loader, self._num_batches):
            placed = self._devices.place(batch, "the batch")
            yield Observation.from_dict(placed), placed["actions"]


class Pipeline:
    """Puts one sample of a run through a config's transforms, which openpi has only as layers around a dataset."""

    def __init__(self, dataset: LeRobotDataset, data_config: Any) -> None:
        from openpi import transforms
        from openpi.training import data_loader

        items: Any = _Items(dataset)
        if data_config.prompt_from_task:
            tasks = dict(enumerate(dataset.meta.tasks.index))
            items = data_loader.TransformedDataset(items, [transforms.PromptFromLeRobotTask(tasks)])
        self._layers = data_loader.transform_dataset(items, data_config)

    def __call__(self, sample: dict[str, Any]) -> Any:
        return self._layers[sample]


@dataclasses.dataclass(frozen=True)
class _Items:
    """A dataset whose index is the sample itself."""

    dataset: LeRobotDataset

    def __getitem__(self, sample: dict[str, Any]) -> dict[str, Any]:
        return self.dataset.reshape(sample, batched=False)


def with_statistics(data_config: Any, dataset: LeRobotDataset) -> Any:
    """Gives a config the version's statistics, after checking that its transforms then give the version's values.

    A version without transforms pins neither, so the config stays as it is.
    """
    from openpi import transforms

    pinned = dataset.handover.fitted.transforms()
    if not any(robot.steps for robot in pinned.parts.values() or [pinned]):
        return data_config
    fitted = statistics.of_handover(dataset.handover)
    norm_stats = {
        key: transforms.NormStats(**{measure: np.array(values) for measure, values in summary.items()})
        for key, summary in fitted.items()
    }
    data_config = dataclasses.replace(data_config, norm_stats=norm_stats)
    before_model = Pipeline(dataset, dataclasses.replace(data_config, model_transforms=transforms.Group()))
    places = np.linspace(0, len(dataset) - 1, _SAMPLES_COMPARED).astype(int)
    given, wanted = (each.torch().__getitems__(list(places)) for each in (dataset.version, dataset.handover.fitted))
    for sample, expected in zip(given, wanted, strict=True):
        made = before_model(sample)
        for key, column in dataset.handover.columns.items():
            _require_equal(key, np.asarray(made[key]), np.asarray(expected[column]), fitted[key], dataset, data_config)
    return data_config


def _require_equal(
    key: str, made: Any, expected: Any, summary: dict[str, list[float]], dataset: LeRobotDataset, data_config: Any
) -> None:
    spread = np.minimum(summary["std"], np.subtract(summary["q99"], summary["q01"]))
    width = min(len(spread), made.shape[-1])
    # openpi adds 1e-6 to a spread and works in float32, so a dimension that hardly moves may differ widely.
    tolerance = 0.01 * (1 + np.abs(expected[..., :width])) + 1e-4 / np.maximum(spread[:width], 1e-12)
    wrong = np.argwhere(np.abs(made[..., :width] - expected[..., :width]) > tolerance)
    if len(wrong):
        method = "quantile" if data_config.use_quantile_norm else "mean_std"
        fix = (
            f"Give the config's DeltaActions the dimensions of the version's relative step, let it change nothing else,"
            f" and normalize with {method}, as this model does."
            if dataset.handover.left_to_openpi
            else "Windrow does all of this version's steps, so remove DeltaActions and the like from the config."
        )
        raise ValueError(
            f"The config's transforms give other {key} than {dataset.repo_id} pins, in the dimensions"
            f" {sorted(set(wrong[:, -1].tolist()))}. {fix}"
        )
