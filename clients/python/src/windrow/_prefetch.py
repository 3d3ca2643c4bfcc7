"""Fetching the next steps while the trainer computes."""

import functools
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

from windrow._threads import LingeringThreads

T = TypeVar("T")

_THREADS = LingeringThreads("windrow-fetch")


class Prefetcher(Generic[T]):
    """Fetches up to `depth` steps ahead, each on its own thread."""

    def __init__(self, fetch: Callable[[int, threading.Event], T], depth: int, end: int | None) -> None:
        self._fetch = fetch
        self._depth = depth
        self._end = end
        self._pending: dict[int, Future[T]] = {}
        self._abandoned = threading.Event()

    def get(self, step: int) -> T:
        if step not in self._pending:
            self.clear()
        last = step + self._depth if self._end is None else min(step + self._depth, self._end - 1)
        for each in range(step, last + 1):
            if each not in self._pending:
                future: Future[T] = Future()
                self._pending[each] = future
                _THREADS.run(functools.partial(self._run, each, future, self._abandoned))
        return self._pending.pop(step).result()

    def clear(self) -> None:
        self._abandoned.set()
        self._abandoned = threading.Event()
        self._pending.clear()

    def _run(self, step: int, future: "Future[T]", abandoned: threading.Event) -> None:
        try:
            future.set_result(self._fetch(step, abandoned))
        except Exception as failure:
            future.set_exception(failure)
