"""A run as a stream of whole batches."""

import base64
import contextlib
import functools
import io
import threading
import time
import uuid
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import torch
import torch.distributed as distributed

from windrow._callbacks import Callbacks, random_states, require_columns, restore_random_states, seed_everything
from windrow._collate import collate, pad, split
from windrow._http import Transport, path
from windrow._prefetch import Prefetcher
from windrow._tensors import Batch, to_batch
from windrow.errors import StateMismatchError, WindrowError
from windrow.graphs import Links, links_of, to_graph_batch
from windrow.version import Frames, Transform, Version

if TYPE_CHECKING:
    from windrow.client import Client

_OWN_OPTIONS = ("column_transforms", "adapter", "pad_values", "rank", "world_size", "prefetch", "frames")
# Starts the checkpoint states that this client wrote; others' are opaque.
_STATE_MARK = b"windrow-loader\n"


@dataclass(frozen=True)
class _Step:
    batch: Batch
    epoch: int
    position: int


class Loader:
    """This rank's share of each step of a run, from `step` to the run's end.

    It is no `DataLoader`, and has no worker processes. A loop that was left can be entered again, and goes on.
    """

    def __init__(
        self,
        version: Version,
        run: Mapping[str, Any],
        *,
        column_transforms: Mapping[str, Transform] | None = None,
        adapter: Transform | None = None,
        pad_values: Mapping[str, float] | None = None,
        rank: int | None = None,
        world_size: int | None = None,
        prefetch: int = 2,
        frames: Frames = "rgb",
    ) -> None:
        if prefetch < 0:
            raise ValueError(f"prefetch is {prefetch}. Give the number of steps to fetch ahead, 0 or more.")
        self.version = version
        self.rank, self.world_size = _ranks(rank, world_size)
        self._callbacks = Callbacks(version, column_transforms, adapter)
        self._pad_values = dict(pad_values or {})
        require_columns(version, "pad_values", self._pad_values)
        self._query = {"rank": self.rank, "world_size": self.world_size, "frames": frames}
        self._prefetch = prefetch
        # Callbacks take one sample at a time, which a graph cannot be cut into.
        self._links = None if self._callbacks else links_of(version)
        self._open(run, 0)

    def _open(self, run: Mapping[str, Any], step: int) -> None:
        self.run = dict(run)
        self.run_id: str = run["id"]
        self.total_steps: int | None = run["total_steps"]
        self.step = step
        """The next step to hand out."""
        self.epoch: int | None = None
        """That of the last batch handed out."""
        self._waits: deque[float] = deque()
        transport = self.version.client.transport
        fetch = functools.partial(_fetch, transport, self.run_id, self._query, self._links, self._waits)
        self._steps = Prefetcher(fetch, self._prefetch, self.total_steps)

    def __len__(self) -> int:
        if self.total_steps is None:
            raise TypeError("The run has no total_steps: it never ends, or its steps were too many to count.")
        return self.total_steps

    def __bool__(self) -> bool:
        return True

    def __iter__(self) -> "Loader":
        return self

    def __next__(self) -> Any:
        if self.total_steps is not None and self.step >= self.total_steps:
            raise StopIteration
        asked = time.monotonic()
        try:
            fetched = self._steps.get(self.step)
        except WindrowError as error:
            if error.code == "END_OF_RUN":
                raise StopIteration from None
            raise
        self._waits.append(time.monotonic() - asked)
        batch = self._transformed(fetched) if self._callbacks else fetched.batch
        for name, value in self._pad_values.items():
            batch[name], batch[f"{name}_mask"] = pad(name, batch[name], value)
        self.step += 1
        self.epoch = fetched.epoch
        return batch

    def _transformed(self, step: _Step) -> Any:
        """On the caller's thread, because the random generators that callbacks draw from are global."""
        trainers = random_states()
        try:
            samples = []
            for position, sample in enumerate(split(step.batch), step.position):
                seed_everything(self.run["seed"], step.epoch, position)
                samples.append(self._callbacks(sample))
        finally:
            restore_random_states(trainers)
        if not samples:
            return step.batch
        if self._callbacks.adapter is not None:
            return collate(samples)
        changed = {name: collate([sample[name] for sample in samples]) for name in self._callbacks.column_transforms}
        return {**step.batch, **changed}

    def state_dict(self) -> dict[str, Any]:
        """The position after the last batch handed out. It is the same on every rank, callbacks' states aside."""
        return {**self._callbacks.state_dict(), "version": self.version.id, "run": self.run_id, "step": self.step}

    def load_state_dict(self, state: Mapping[str, Any]) -> None:
        """Goes on from a saved position, in the run that it was saved in."""
        if "run" not in state:
            raise StateMismatchError("The state names no run. Give one that a loader's state_dict returned.")
        run = self.run if state["run"] == self.run_id else self.version.client.run(state["run"])
        self._callbacks.load_state_dict(state)
        self._steps.clear()
        self._open(run, state["step"])

    def save_checkpoint(self, name: str | None = None) -> dict[str, Any]:
        """Stores `state_dict()` on the server, durably. Call it on one rank."""
        file = io.BytesIO()
        torch.save(self.state_dict(), file)
        body = {"step": self.step, "name": name, "state": base64.b64encode(_STATE_MARK + file.getvalue()).decode()}
        return dict(self.version.client.transport.create(path("runs", self.run_id, "checkpoints"), body))

    def close(self) -> None:
        """Lets go of the batches fetched ahead."""
        self._steps.clear()


def _fetch(
    transport: Transport,
    run: str,
    query: Mapping[str, Any],
    links: Links | None,
    waits: deque[float],
    step: int,
    abandoned: threading.Event,
) -> _Step:
    # The server's metrics cannot see how long the training loop stood still, so each request tells them.
    waited = 0.0
    with contextlib.suppress(IndexError):
        while True:
            waited += waits.popleft()
    reply = transport.read(
        "GET",
        path("runs", run, "batches", step),
        query=query,
        headers={"Windrow-Waited": f"{waited:.6f}"},
        abandoned=abandoned,
        turn=step + query["rank"],
    )
    batch = to_batch(reply) if links is None else to_graph_batch(reply, links)
    return _Step(batch, int(reply.headers["Windrow-Epoch"]), int(reply.headers["Windrow-Position"]))


def start(version: Version, options: Mapping[str, Any]) -> Loader:
    """Creates a run from the options that are its fields, and opens it with the others."""
    own = {name: value for name, value in options.items() if name in _OWN_OPTIONS}
    fields = {name: value for name, value in options.items() if name not in own}
    # Wrong options must not leave a run behind.
    Loader(version, {"id": "", "total_steps": 0}, **own)
    world_size = _ranks(own.get("rank"), own.get("world_size"))[1]
    if world_size > 1 and "from_checkpoint" not in fields:
        fields.setdefault("drop_last", True)
        if fields.get("max_tokens") is not None:
            fields.setdefault("batch_multiple", world_size)
    key = fields.pop("idempotency_key", None) or (shared_key() if own.get("rank") is None else None)
    run = version.client.transport.create("/runs", {"version": version.id, **fields}, key)
    return Loader(version, run, **own)


def resume(
    client: "Client", saved: str | Mapping[str, Any], batch_size: int | None, options: Mapping[str, Any]
) -> Loader:
    run = client.run(saved if isinstance(saved, str) else saved["run"])
    loader = Loader(client.version(run["version"]), run, **options)
    state = _latest_state(loader) if isinstance(saved, str) else saved
    loader.load_state_dict(state)
    if batch_size is None or batch_size == run["batch_size"]:
        return loader
    # The keys make all ranks, and a second try after a crash, arrive at one new run.
    key = f"{loader.run_id}-{loader.step}"
    point = {"step": loader.step, "name": "before a change of batch size"}
    checkpoint = client.transport.create(path("runs", loader.run_id, "checkpoints"), point, f"fork-{key}")
    fields = {"version": run["version"], "from_checkpoint": checkpoint["id"], "batch_size": batch_size}
    forked = client.transport.create("/runs", fields, f"fork-{key}-{batch_size}")
    loader.load_state_dict({**state, "run": forked["id"], "step": 0})
    return loader


def _latest_state(loader: Loader) -> Mapping[str, Any]:
    try:
        checkpoint = loader.version.client.transport.get(path("runs", loader.run_id, "checkpoints", "latest"))
    except WindrowError as error:
        if error.code != "NOT_FOUND":
            raise
        return loader.state_dict()
    stored = base64.b64decode(checkpoint["state"] or "")
    if not stored.startswith(_STATE_MARK):
        return {**loader.state_dict(), "step": checkpoint["step"]}
    return dict(torch.load(io.BytesIO(stored.removeprefix(_STATE_MARK)), map_location="cpu", weights_only=True))


def _is_distributed() -> bool:
    return distributed.is_available() and distributed.is_initialized()


def _ranks(rank: int | None, world_size: int | None) -> tuple[int, int]:
    if rank is None and world_size is None:
        return (distributed.get_rank(), distributed.get_world_size()) if _is_distributed() else (0, 1)
    if rank is None or world_size is None or not 0 <= rank < world_size:
        raise ValueError(f"rank is {rank} and world_size is {world_size}. Give both, with 0 <= rank < world_size.")
    return rank, world_size


def shared_key() -> str:
    """One idempotency key for all ranks, so that they create one run and each sees any refusal."""
    key = [str(uuid.uuid4())]
    if _is_distributed():
        distributed.broadcast_object_list(key, src=0)
    return key[0]
