"""Produces the next steps in worker processes, so that callbacks run in parallel with separate random generators."""

import itertools
from collections.abc import Callable, Iterator
from typing import Any

import torch.utils.data

from windrow._steps import Step, StepReader
from windrow.errors import WindrowError


class Workers:
    """Wraps a `DataLoader`, which keeps steps in order, passes tensors in shared memory and detects dead processes."""

    def __init__(
        self, reader: StepReader, waited: Callable[[], float], count: int, depth: int, context: str | None
    ) -> None:
        self._reader = reader
        self._waited = waited
        self._options: dict[str, Any] = {
            "num_workers": count,
            "prefetch_factor": max(depth, 1),
            "multiprocessing_context": context,
        }
        self._ahead: dict[int, Iterator[Step | WindrowError]] = {}

    def get(self, step: int) -> Step:
        # The iterator is stored again only on success. After a failure, the next call starts new workers.
        steps = self._ahead.pop(step) if step in self._ahead else self._start(step)
        made = next(steps)
        if isinstance(made, WindrowError):
            del steps
            raise made
        self._ahead = {step + 1: steps}
        return made

    def clear(self) -> None:
        self._ahead = {}

    def _start(self, first: int) -> Iterator[Step | WindrowError]:
        self.clear()
        end, waited = self._reader.run["total_steps"], self._waited
        numbers = itertools.count(first) if end is None else range(first, end)
        loader = torch.utils.data.DataLoader(
            _Steps(self._reader),
            batch_size=None,
            sampler=((number, waited()) for number in numbers),
            # Without its own generator, the DataLoader would seed its workers from the trainer's, and advance it.
            generator=torch.Generator(),
            **self._options,
        )
        return iter(loader)


class _Steps(torch.utils.data.Dataset[Step | WindrowError]):
    def __init__(self, reader: StepReader) -> None:
        self._reader = reader

    def __getitem__(self, request: tuple[int, float]) -> Step | WindrowError:
        """Returns a server error instead of raising it, since a `DataLoader` keeps only a raised error's text."""
        try:
            fetched = self._reader.fetch(*request)
        except WindrowError as refusal:
            return refusal
        return self._reader.transform(fetched)
