"""Fetching the next steps while the trainer computes."""

import functools
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Generic, TypeVar

from windrow._threads import LingeringThreads
from windrow.errors import WindrowError

T = TypeVar("T")

MOST_STEPS = 8
"""The most steps in one request."""
_MOST_BYTES = 32 << 20
_LONGEST_SECONDS = 0.25

_THREADS = LingeringThreads("windrow-fetch")


@dataclass(frozen=True)
class Span(Generic[T]):
    """Consecutive steps that came in one response, and its size in bytes."""

    steps: Sequence[T]
    size: int


@dataclass(frozen=True)
class _Request(Generic[T]):
    first: int
    count: int
    answer: "Future[tuple[Span[T], float]]"


class Prefetcher(Generic[T]):
    """Keeps `depth` requests ahead, each on its own thread.

    A request costs about as much as a small batch does. So if the trainer has to wait for small, quick steps, each
    request asks for more of them, up to `most`.
    """

    def __init__(
        self, fetch: Callable[[int, int, threading.Event], Span[T]], depth: int, end: int | None, most: int = 1
    ) -> None:
        self._fetch = fetch
        self._depth = depth
        self._end = end
        self._most = most if depth else 1
        self._count = 1
        self._largest = 1
        self._received: dict[int, T] = {}
        self._pending: deque[_Request[T]] = deque()
        self._abandoned = threading.Event()

    def get(self, step: int) -> T:
        while step not in self._received:
            self._receive(step)
        return self._received.pop(step)

    def clear(self) -> None:
        self._abandoned.set()
        self._abandoned = threading.Event()
        self._pending.clear()
        self._received.clear()

    def _receive(self, step: int) -> None:
        if not self._pending or self._pending[0].first != step:
            self.clear()
            self._ask(step)
        while len(self._pending) <= self._depth:
            following = self._pending[-1].first + self._pending[-1].count
            if self._end is not None and following >= self._end:
                break
            self._ask(following)
        request = self._pending.popleft()
        has_to_wait = not request.answer.done()
        try:
            span, seconds = request.answer.result()
        except WindrowError as error:
            if request.count == 1 or error.code == "UNREACHABLE":
                raise
            # The steps before the faulty one are still owed to the trainer.
            self._most = self._count = 1
            self.clear()
            return
        self._received = dict(enumerate(span.steps, step))
        steps = len(span.steps)
        if steps < request.count:
            self._most = steps
        # An epoch's last step may be far smaller than those that follow.
        self._largest = max(self._largest, span.size // steps)
        fitting = min(_MOST_BYTES / self._largest, steps * _LONGEST_SECONDS / seconds)
        self._count = max(1, min(self._most, int(fitting), 2 * self._count if has_to_wait else self._count))

    def _ask(self, first: int) -> None:
        count = self._count if self._end is None else min(self._count, self._end - first)
        request: _Request[T] = _Request(first, count, Future())
        self._pending.append(request)
        _THREADS.run(functools.partial(self._run, request, self._abandoned))

    def _run(self, request: _Request[T], abandoned: threading.Event) -> None:
        start = time.perf_counter()
        try:
            span = self._fetch(request.first, request.count, abandoned)
            request.answer.set_result((span, time.perf_counter() - start))
        except Exception as failure:
            request.answer.set_exception(failure)
