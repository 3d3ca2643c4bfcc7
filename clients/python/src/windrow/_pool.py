"""Produces the next steps in worker processes, for loaders that must not need PyTorch."""

import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor

from windrow._steps import Step, StepReader

# Set only in a worker process.
_reader: StepReader


class Pool:
    """Workers are spawned by default, because a forked process would hang on the locks of JAX's threads."""

    def __init__(
        self, reader: StepReader, waited: Callable[[], float], count: int, depth: int, context: str | None
    ) -> None:
        self._reader = reader
        self._waited = waited
        self._count = count
        self._depth = count * max(depth, 1)
        self._context = multiprocessing.get_context(context or "spawn")
        self._executor: ProcessPoolExecutor | None = None
        self._pending: dict[int, Future[Step]] = {}

    def get(self, step: int) -> Step:
        if self._executor is None or step not in self._pending:
            self.clear()
            self._executor = ProcessPoolExecutor(self._count, self._context, _start, (self._reader,))
        end = self._reader.run["total_steps"]
        try:
            for each in range(step, step + self._depth + 1):
                if each not in self._pending and (end is None or each < end):
                    self._pending[each] = self._executor.submit(_make, each, self._waited())
            return self._pending.pop(step).result()
        except Exception:
            # The next call starts new workers.
            self.clear()
            raise

    def clear(self) -> None:
        if self._executor is not None:
            self._executor.shutdown(wait=False, cancel_futures=True)
        self._executor = None
        self._pending = {}


def _start(reader: StepReader) -> None:
    global _reader
    _reader = reader
    threading.Thread(target=_end_with_trainer, daemon=True).start()


def _end_with_trainer() -> None:
    """A killed trainer cannot stop its workers."""
    if trainer := multiprocessing.parent_process():
        trainer.join()
        os._exit(1)


def _make(step: int, waited: float) -> Step:
    return _reader.transform(_reader.fetch(step, waited))
