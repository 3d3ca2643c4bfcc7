"""One step of a run: fetching it, and putting its samples through the callbacks."""

import threading
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from windrow._callbacks import Callbacks, random_states, restore_random_states, seed_everything
from windrow._collate import collate, split
from windrow._frameworks import Framework
from windrow._http import Reply, Transport, path
from windrow._prefetch import Span
from windrow._tensors import to_batch
from windrow.graphs import GraphBatches, Links

_STEPS = "Windrow-Steps"


@dataclass(frozen=True)
class Step:
    batch: Any
    epoch: int
    position: int


@dataclass(frozen=True)
class StepReader:
    """Everything that a thread or a worker process needs to produce one rank's share of any step."""

    transport: Transport
    run: Mapping[str, Any]
    query: Mapping[str, Any]
    links: Links | None
    callbacks: Callbacks
    framework: Framework

    def fetch(self, step: int, waited: float) -> Step:
        """Reads one step. `waited` tells the server's metrics how many seconds the trainer has waited for data."""
        return self.fetch_span(step, 1, waited).steps[0]

    def fetch_span(self, first: int, count: int, waited: float, abandoned: threading.Event | None = None) -> Span[Step]:
        """Reads up to `count` steps in one request. The server may send fewer, and a released one sends one."""
        arrays, allocate = self.framework.receiver()
        reply = self.transport.read(
            "GET",
            path("runs", self.run["id"], "batches", first),
            query=self.query,
            headers={"Windrow-Waited": f"{waited:.6f}", **({_STEPS: str(count)} if count > 1 else {})},
            abandoned=abandoned,
            turn=first + self.query["rank"],
            allocate=allocate,
        )
        table = reply.table()
        graphs = None if self.links is None else GraphBatches(table, reply.body, self.links, arrays)
        steps, start = [], 0
        for epoch, position, rows in _steps_in(reply, len(table)):
            # A graph takes hundreds of short calls, at each of which fetching threads would trade the interpreter's
            # lock. So it is left for `transform` to build.
            batch = (
                to_batch(table if rows == len(table) else table.slice(start, rows), reply.body, arrays)
                if graphs is None
                else partial(graphs.of, start, start + rows)
            )
            steps.append(Step(batch, epoch, position))
            start += rows
        return Span(steps, reply.body.size)

    def transform(self, step: Step) -> Step:
        """Runs the callbacks. They use the global random generators, so only one thread per process may call this."""
        if self.links is not None:
            return replace(step, batch=step.batch())
        if not self.callbacks:
            return step
        trainers = random_states()
        try:
            samples = []
            for position, sample in enumerate(split(step.batch), step.position):
                seed_everything(self.run["seed"], step.epoch, position)
                samples.append(self.callbacks(sample))
        finally:
            restore_random_states(trainers)
        if not samples:
            return step
        if self.callbacks.adapter is not None:
            return replace(step, batch=collate(samples, self.framework))
        changed = {
            name: collate([sample[name] for sample in samples], self.framework)
            for name in self.callbacks.column_transforms
        }
        return replace(step, batch={**step.batch, **changed})


def _steps_in(reply: Reply, rows: int) -> list[list[int]]:
    """For each step of a response: its epoch, its position in that epoch, and its number of rows."""
    listed = reply.headers[_STEPS] or f"{reply.headers['Windrow-Epoch']} {reply.headers['Windrow-Position']} {rows}"
    return [[int(number) for number in step.split()] for step in listed.split(",")]
